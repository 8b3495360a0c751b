# yaml-language-server: $schema=meta/spec.schema.json
# A fictional German tool shop: visible markup first, JSON-LD as the fallback.
version: "1.2.0"
site: werkhaus.example
changelog:
  - "1.2.0: read the list price of items on sale"
  - "1.1.0: fall back to JSON-LD"
  - "1.0.0: first rules"
locale: de-DE

page:
  require: ["main.produkt"]
  empty: [".keine-treffer"]
  gone: [".artikel-entfernt"]

identity: [sku]

fields:
  sku:
    required: true
    strategies:
      - { type: css, selector: ".artikelnummer", pattern: 'Art\.-Nr\. (\S+)' }
      - { type: ld+json, path: sku }
  title:
    required: true
    strategies:
      - { type: css, selector: "h1" }
  price:
    required: { unless: { availability: [out_of_stock, discontinued] } }
    strategies:
      - { type: css, selector: ".kaufbox .preis-aktuell" }
      - { type: ld+json, path: offers.price }
    validation: { min: 0.5, max: 20000 }
  list_price:
    strategies:
      - { type: css, selector: ".kaufbox .preis-uvp" }
  currency:
    required: true
    strategies:
      - { type: const, value: EUR }
  availability:
    required: true
    strategies:
      - type: css
        selector: ".kaufbox .lieferstatus"
        map: { "/^Versand in \\d+ Wochen/": backorder }
      - { type: ld+json, path: offers.availability }

source:
  urls:
    - https://werkhaus.example/c/maschinen
    - https://werkhaus.example/c/werkstatt
    - https://werkhaus.example/c/restposten
  follow: { selector: ".kachel a" }
  max_rpm: 20
  headers: { Accept-Language: de }
