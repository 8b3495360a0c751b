# yaml-language-server: $schema=meta/spec.schema.json
# A fictional shop whose prices no selector can read. The plugin gives the fields that have no strategies.
version: "1.0.0"
site: lanternworks.example
changelog:
  - "1.0.0: decode prices from the page's style sheet"
locale: de-DE
engine: plugin
plugin: plugins/lanternworks.mjs
page:
  require: ["main.product"]
  gone: ["main.discontinued"]
identity: [sku]
fields:
  sku:
    strategies:
      - { type: css, selector: "main.product", attribute: data-sku }
  title:
    required: true
    strategies:
      - { type: css, selector: "main.product h1" }
  price:
    required: { unless: { availability: [out_of_stock] } }
    validation: { min: 1, max: 5000 }
  list_price:
    validation: { min: 1, max: 5000 }
  currency:
    strategies:
      - { type: const, value: EUR }
  availability:
    strategies:
      - { type: css, selector: ".buy button:not([disabled])", present_means: in_stock }
      - { type: css, selector: ".buy .sold-out", present_means: out_of_stock, primary: true }
source:
  urls:
    - https://lanternworks.example/p/storm-lantern
    - https://lanternworks.example/p/reading-lamp
    - https://lanternworks.example/p/ship-lantern
    - https://lanternworks.example/p/candle-holder
