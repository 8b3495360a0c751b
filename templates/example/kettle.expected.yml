url: https://shop.example/p/kettle
records:
  - { title: Stovetop kettle, price: "34.50", currency: GBP, availability: in_stock }
