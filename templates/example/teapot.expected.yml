url: https://shop.example/p/teapot
records:
  - { title: Glass teapot, price: "18.00", currency: GBP, availability: out_of_stock }
