// Markup and data that are easy to misread.
import { describe, expect, test } from "vitest";
import { pageOf } from "../../test/support/extract.ts";
import { autoData, jsonLd, productPage, recordOf } from "../../test/support/product-pages.ts";
import { compileSelector } from "../page/selector.ts";
import { ProductView, viewOf } from "./view.ts";

describe("an offer with several price specifications", () => {
  const net = { price: 10, priceCurrency: "EUR", valueAddedTaxIncluded: false };
  const gross = { price: 12, priceCurrency: "EUR", valueAddedTaxIncluded: true };
  const leva = { price: 23.47, priceCurrency: "BGN" };
  const price = '<span class="price">€12.00</span>';

  test.each([
    ["net and gross", `<p>€10.00 ex VAT (${price} inc VAT)</p>`, [net, gross]],
    ["gross and net", `<p>${price} inc VAT (€10.00 ex VAT)</p>`, [gross, net]],
    ["two currencies", `<p>${price} / 23.47 лв.</p>`, [gross, leva]],
  ])("is read where the page shows them too: %s", (_name, body, priceSpecification) => {
    const block = jsonLd({ offers: { priceSpecification } });
    const strategies = [
      { type: "auto" },
      { type: "css", selector: ".price" },
      { type: "ld+json", path: "offers.price" },
    ];
    for (const head of [block, block + block])
      for (const strategy of strategies)
        expect(recordOf({ price: strategy }, productPage(body, { head })).data.price).toBe("12.00");
  });
});

describe("pence on a British page", () => {
  const british = (body, head = "") => autoData(productPage(body, { head }), { locale: "en-GB" });

  test.each([
    ["<p>85p</p><p>£1.70/kg</p>", "0.85", null],
    ["<p>85p each</p>", "0.85", null],
    ["<p>Price: 85p</p>", "0.85", null],
    ["<p>Only 85p</p>", "0.85", null],
    ["<p>Was 99p</p><p>Now 7p</p>", "0.07", "0.99"],
    ["<p>£1.20</p><p>24p per 100g</p><p>Save 30p</p>", "1.20", null],
    ["<p>£1.20</p><p>Records at 60p</p><p>4K 50p</p><p>720p</p>", "1.20", null],
  ])("in %s", (body, price, list_price) => {
    expect(british(body)).toMatchObject({ price, list_price, currency: "GBP" });
  });

  test("are not what follows another word", () => expect(british("<p>HD 60p</p>").price).toBeNull());

  test.each([
    "<ul><li>4K</li><li>60p</li></ul>",
    "<p>4K <b>60p</b></p>",
    "<p>24p, 25p, 30p, 50p, 60p</p>",
    "<p>50p / 60p</p>",
    "<dl><dt>Video</dt><dd>50p</dd></dl>",
    "<p>Full HD</p><p>From 24p to 60p</p>",
    "<p>Now with 60p</p>",
    '<p class="price">1080p</p>',
  ])("are not the video mode in %s", (body) => {
    const head = jsonLd({ offers: { price: 499, priceCurrency: "GBP" } });
    const declared = { price: { type: "ld+json", path: "offers.price" } };
    expect(british(body).price).toBeNull();
    expect(british(`${body}<div>£499.00</div>`).price).toBe("499.00");
    expect(recordOf(declared, productPage(body, { head }), { locale: "en-GB" }).data.price).toBe("499.00");
  });

  test.each([
    "<p>60p</p>",
    "<p>4K</p><p class=price>60p</p>",
    "<p>4K</p><p>60p each</p>",
    "<p>4K</p><p>Now 60p</p>",
    "<p>Now just 60p</p>",
    "<p class=price>60p/60p per 100g</p>",
    "<dl><dt>Video</dt><dd>4K</dd><dt>Price</dt><dd>60p</dd></dl>",
  ])("may be as many as a frame rate: %s", (body) => expect(british(body).price).toBe("0.60"));

  test("outrank a struck price that the data still declares", () => {
    const stale = jsonLd({ offers: { price: 1.2, priceCurrency: "GBP" } });
    expect(british("<p><s>£1.20</s> <b>85p</b></p>", stale)).toMatchObject({ price: "0.85", list_price: "1.20" });
  });
});

describe("a price inside a nav", () => {
  const [heading, price] = ["<h1>Cordless Drill</h1>", '<span class="price">$27.99</span>'];
  const button = "<button>Add to cart</button>";
  const priceOn = (body) =>
    recordOf({ price: { type: "css", selector: ".price" } }, `<title>Cordless Drill</title><body>${body}</body>`).data
      .price;

  test.each([
    `<nav><div>${heading}</div><div class="nav-price">${price}</div>${button}</nav>`,
    `<div>${heading}<nav class="product-nav">${price}${button}</nav></div>`,
  ])("is the product's in %s", (body) => expect(priceOn(body)).toBe("27.99"));

  test.each([`<nav><a href="/saw">Saw</a>${price}${button}</nav>${heading}`, `<nav>${price}</nav>${heading}`])(
    "is the menu's in %s",
    (body) => expect(priceOn(body)).toBeNull(),
  );

  test.each(["mini-cart", "related-products", "nav-upsell"])("is not the product's in one called %s", (name) => {
    const page = productPage(`<p>$19.99</p><nav class="${name}"><b>Saw</b>${price}${button}</nav>`);
    expect(autoData(page).price).toBe("19.99");
    expect(recordOf({ price: { type: "css", selector: "nav .price" } }, page).data.price).toBeNull();
  });
});

describe("a promotion in a script's data", () => {
  const dataOf = (more, body = "") => {
    const product = { name: "Cordless Drill", price: 39.99, ...more };
    return autoData(productPage(body, { head: `<script>window.state = ${JSON.stringify({ product })}</script>` }));
  };

  test.each([
    [{ promotion: { price: 27.99 } }, "27.99", "39.99"],
    [{ promotion: { price: { value: 27.99 }, isActive: true, currencyCode: "USD" } }, "27.99", "39.99"],
    [{ promoPrice: 27.99 }, "27.99", "39.99"],
    [{ promotion: { amount: 12.5 } }, "39.99", null],
    [{ promotion: { price: 49.99 } }, "39.99", null],
    [{ promotion: { price: 27.99, code: "SAVE" } }, "39.99", null],
    [{ promotion: { price: 27.99, active: false } }, "39.99", null],
    [{ promotion: { price: 27.99, label: "Members only" } }, "39.99", null],
    [{ promotion: { price: 27.99, status: "expired" } }, "39.99", null],
    [{ promotion: { price: 27.99, current: 12.5 } }, null, null],
    [{ promotion: { price: 27.99, label: "Summer" } }, null, null],
    [
      {
        promotions: [
          { price: 19.99, minQuantity: 3 },
          { price: 27.99, endDate: "2027-01-01" },
        ],
      },
      "27.99",
      "39.99",
    ],
    [{ specialPrice: 27.99, specialToDate: "2026-12-30" }, "39.99", null],
    [{ salePrice: 27.99, salesRank: 12, availableForSale: false }, "27.99", "39.99"],
    [{ promoPrice: 27.99, onPromotion: true }, "27.99", "39.99"],
    [{ promoPrice: 27.99, onPromotion: false }, "39.99", null],
    [{ promoPrice: 27.99, promoCode: "SAVE" }, "39.99", null],
    [{ discountedPrice: 27.99, discountPercent: 30 }, "27.99", "39.99"],
    [{ salePrice: 27.99, onSale: true }, "27.99", "39.99"],
    [{ salePrice: 27.99, onSale: false }, "39.99", null],
    [{ discountedPrice: 49.99 }, "39.99", null],
  ])("%j gives the price %s", (more, price, list_price) => expect(dataOf(more)).toMatchObject({ price, list_price }));

  test("yields to the price that the page shows", () => {
    expect(dataOf({ promotion: { price: 27.99 } }, '<p class="price">$39.99</p>').price).toBe("39.99");
  });
});

test("a box's view shares with the page's what is hidden, and a card's does not", () => {
  const html = `<title>Drill</title><div hidden id=frame><h1>Drill</h1><p hidden id=card><b>$5</b></p></div>`;
  const hiddenIn = (order) => {
    const page = pageOf(html);
    const [buyBox, card, amount] = ["#frame", "#card", "b"].map((source) => page.first(compileSelector(source)));
    const views = {
      whole: viewOf({ page }),
      box: new ProductView(page, undefined, { buyBox }),
      card: viewOf({ page, element: card }),
    };
    return Object.fromEntries(order.map((name) => [name, views[name].isHidden(amount)]));
  };
  for (const order of ["whole box card", "card box whole", "box card whole"])
    expect(hiddenIn(order.split(" "))).toEqual({ whole: true, box: true, card: false });
});

test("a stock label counts wherever the buy button beside it does", () => {
  const column = "<div><p>Availability: Out of stock</p><button>Add to cart</button></div>";
  const body = `${column}<p>${"Delivery terms. ".repeat(60)}</p><h1>Cordless Drill</h1><p class="price">$27.99</p>`;
  expect(autoData(`<title>Cordless Drill</title><body>${body}</body>`).availability).toBe("out_of_stock");
});
