# yaml-language-server: $schema=meta/spec.schema.json
# A fictional shop. Once you have a spec of your own, delete this file and its folder of fixtures.
version: "1.0.0"
site: shop.example
changelog:
  - "1.0.0: first version"
locale: en-GB
page:
  require: ["main.product"]
fields:
  title:
    required: true
    strategies:
      - { type: css, selector: "main.product h1" }
      - { type: ld+json, path: name }
  price:
    required: true
    strategies: # tried in order; when the fallback keeps winning, you get a drift issue
      - { type: css, selector: "span.price" }
      - { type: ld+json, path: offers.price }
    validation: { min: 0.01, max: 10000 }
  currency:
    strategies:
      - { type: ld+json, path: offers.priceCurrency }
  availability:
    strategies:
      - { type: ld+json, path: offers.availability }

# Without `source`, scheduled runs leave a spec out. For a real shop, list its pages:
# source:
#   urls: ["https://shop.example/p/kettle"]
