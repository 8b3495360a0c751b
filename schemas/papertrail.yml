# yaml-language-server: $schema=meta/spec.schema.json
# A fictional British stationer, read from its paginated listings: no product page is fetched.
version: "1.1.0"
site: papertrail.example
changelog:
  - "1.1.0: fall back to the data attribute where a price is shown only in the basket"
  - "1.0.0: first rules"
locale: en-GB

page:
  require: ["main.catalogue"]
  empty: [".no-results"]
  gone: [".range-closed"]

records:
  each: "main li.item"
identity: [url]

fields:
  url:
    required: true
    strategies:
      - { type: css, selector: "h2 a", attribute: href }
    drop_params: [position]
  title:
    required: true
    strategies:
      - { type: css, selector: "h2" }
  price:
    required: { unless: { availability: [out_of_stock] } }
    strategies:
      # The struck price inside it is skipped.
      - { type: css, selector: ".price" }
      - { type: css, selector: "button", attribute: data-pence, scale: 0.01 }
    validation: { min: 0.1, max: 5000 }
  list_price:
    strategies:
      - { type: css, selector: ".price del" }
  currency:
    required: true
    strategies:
      - { type: const, value: GBP }
  availability:
    required: true
    strategies:
      - { type: css, selector: ".stock" }
  reviews:
    type: integer
    strategies:
      - { type: css, selector: ".rating", pattern: '([\d,]+) reviews?' }

source:
  urls:
    - https://papertrail.example/notebooks
    - https://papertrail.example/pens
    - https://papertrail.example/inks
    - https://papertrail.example/paper
    - https://papertrail.example/desk
    - https://papertrail.example/clearance
  next: { selector: "a[rel=next]", max_pages: 20 }
