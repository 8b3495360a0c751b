import { describe, expect, test } from "vitest";
import { extractWith } from "../../../test/support/extract.ts";
import { autoData, jsonLd, productPage, recordOf } from "../../../test/support/product-pages.ts";

const json = (path, more = {}) => ({ type: "json", path, ...more });
const PRICE = json("product.price");

/** Pages are read on 1 January 2027. */
function read(more, { strategies = [PRICE] as object[], body = "", head = "" } = {}) {
  const state = JSON.stringify({ product: { name: "Cordless Drill", price: 39.99, ...more } });
  return recordOf({ price: strategies }, productPage(body, { head: `${head}<script>window.s = ${state}</script>` }));
}

describe("a price from script data, on a page that shows none", () => {
  test.each([
    [{ salePrice: 27.99 }, "salePrice"],
    [{ sale_price: "$27.99", on_sale: true, salesRank: 4 }, "sale_price"],
    [{ salesPrice: 27.99 }, "salesPrice"],
    [{ price_sale: 27.99 }, "price_sale"],
    [{ priceNow: 27.99 }, "priceNow"],
    [{ price_selling: 27.99 }, "price_selling"],
    [{ clearance: { price: 27.99 } }, "clearance.price"],
    [{ clearancePrice: 27.99, isClearance: true, onSale: false }, "clearancePrice"],
    [{ clearancePrice: 27.99 }, "clearancePrice"],
    [{ price_after_discount: 27.99 }, "price_after_discount"],
    [{ finalPrice: { value: 27.99 } }, "finalPrice"],
    [{ promoPrice: 27.99, promoEnds: 1798848000 }, "promoPrice"],
    [{ promotion: { price: 27.99 } }, "promotion.price"],
    [{ promotion: { price: { centAmount: 2799, fractionDigits: 2 } } }, "promotion.price"],
    [
      { promotion: { price: 27.99, label: "Winter sale", campaign: 7, stacksWithCoupons: true, membersOnly: false } },
      "promotion.price",
    ],
    [{ promotion: { price: 27.99, startsAt: "2026-12-26T00:00:00Z", validTo: "2027-01-01" } }, "promotion.price"],
    [
      {
        promotions: [
          { price: 19.99, minQuantity: 3 },
          { price: 27.99, minQuantity: 1 },
        ],
      },
      "promotions[1].price",
    ],
  ])("is disputed beside %j", (more, path) => {
    const { data, provenance } = read(more);
    expect([data.price, provenance.price.reason]).toEqual([
      null,
      `\`product.price\` reads 39.99, but the same data has the lower \`${path}\`, 27.99`,
    ]);
  });

  test.each([
    { salePrice: 39.99 },
    { salePrice: 0 },
    { salePrice: null, promotion: null, promotions: [] },
    { salePrice: 27.99, onSale: false },
    { price_sale: 27.99, on_sale: false },
    { price_discount: 12, priceList: 3 },
    { special_price: "27.99", special_to_date: "2026-12-01 00:00:00" },
    { promotion: { amount: 12 }, discountPrice: 12, sale: 30 },
    { promotion: { price: 27.99 }, onPromotion: false },
    { promotion: { price: 27.99, isActive: false } },
    { promotion: { price: 27.99, expired: true } },
    { promotion: { price: 27.99, status: "SCHEDULED" } },
    { promotion: { price: 27.99, endDate: "2026-12-30" } },
    { promotion: { price: 27.99, validity: { from: "2027-02-01" } } },
    { promotion: { price: 27.99, membersOnly: true } },
    { promotion: { price: 27.99, requiresCard: true } },
    { promotion: { price: 27.99, new_customers_only: 1 } },
    { promotion: { price: 27.99, inStoreOnly: true } },
    { promotion: { price: 27.99, label: "Clubcard Price" } },
    { promotion: { price: 27.99, type: "MULTI_BUY" } },
    { promotion: { price: 27.99, text: "Buy 3 or more" } },
    { promotion: { price: 27.99, conditions: [{ min_qty: 3 }] } },
    { promotion: { price: 27.99, code: "SAVE30" } },
    { promotion: { price: 27.99, type: "BUNDLE" } },
    { promotion: { price: 27.99, terms: "Members only. Not valid in stores" } },
    { promotion: { price: 27.99, quantity: 2 } },
    { promotion: { price: 27.99, status: { active: false } } },
    { finalPrice: 39.98999999999 },
    { memberPrice: 27.99, unitPrice: 3.99, netPrice: 33.33, wholesalePrice: 20 },
    { related: { salePrice: 27.99 } },
  ])("stands beside %j", (more) => expect(read(more).data.price).toBe("39.99"));

  test.each([
    [json("$..price"), { salePrice: 27.99 }],
    [json("product.price.value"), { price: { value: 39.99 }, promotion: { price: { value: 27.99 } } }],
    [json("product.prices.regular"), { prices: { regular: 39.99, sale: 27.99 } }],
    [json("product.price.regular"), { price: { regular: 39.99, clearance: 27.99 } }],
    [json("product.price.list.value"), { price: { list: { value: 39.99 }, sales: { value: 27.99 } } }],
    [json("product.salePrice"), { salePrice: 39.99, promotion: { price: 27.99 } }],
    [json("product.variants[0].price"), { variants: [{ price: 39.99, salePrice: 27.99 }] }],
    [json("product.price", { scale: 0.01 }), { price: 3999, salePrice: 2799 }],
    [json("product.price", { scale: 0.01 }), { price: 3999, salePrice: "27.99" }],
    [{ type: "regex-json", pattern: '"price":([\\d.]+)' }, { salePrice: 27.99 }],
  ])("is disputed where %j reads it from %j", (strategy, more) => {
    expect(read(more, { strategies: [strategy] }).provenance.price.reason).toMatch(
      /reads 39\.99, .* lower .*, 27\.99$/,
    );
  });

  test.each([
    [json("product.price", { scale: 0.01 }), { price: 3999, salePrice: 39.99 }],
    [json("product.priceWithTax"), { price: 33.33, salePrice: 33.33, priceWithTax: 39.99 }],
    [json("product.prices.price"), { on_sale: false, prices: { price: 39.99, sale_price: 27.99 } }],
    [json("product.variants[0].price"), { salePrice: 27.99, variants: [{ price: 39.99 }] }],
  ])("stands where %j reads it from %j", (strategy, more) => {
    expect(read(more, { strategies: [strategy] }).data.price).toBe("39.99");
  });

  test("is right through a promotion, with a strategy for each price in either order", () => {
    const both = [PRICE, json("product.promotion.price")];
    const days = [null, { price: 27.99, active: true }, { price: 27.99, active: false }];
    for (const strategies of [both, both.toReversed()])
      expect(days.map((promotion) => read({ promotion }, { strategies }).data.price)).toEqual([
        "39.99",
        "27.99",
        "39.99",
      ]);
  });

  test.each([
    [true, undefined],
    [false, "39.99"],
  ])("gives way to a strategy with `primary: %s`, noting as misread: %s", (primary, misread) => {
    const { data, provenance } = read(
      { salePrice: 27.99 },
      { strategies: [PRICE, json("product.salePrice", { primary })] },
    );
    expect([data.price, provenance.price.read]).toEqual(["27.99", misread]);
  });

  test("is not restored by JSON-LD with the same amount", () => {
    const strategies = [PRICE, { type: "ld+json", path: "offers.price" }];
    const head = jsonLd({ offers: { price: 39.99 } });
    expect(read({ salePrice: 27.99 }, { strategies, head }).data.price).toBeNull();
  });
});

describe("the price that a shopper pays", () => {
  const SALE = json("product.salePrice", { primary: true });
  const strategies = [PRICE, SALE, json("product.promotion.price", { primary: true })];
  const auto = (more) => {
    const state = JSON.stringify({ product: { name: "Cordless Drill", price: 39.99, ...more } });
    return autoData(productPage("", { head: `<script>window.s = ${state}</script>` })).price;
  };

  test.each(["salesPrice", "price_sale", "priceNow", "clearancePrice", "priceAfterDiscount"])(
    "is `%s` to auto, beside a higher `price`",
    (key) => expect(auto({ [key]: 27.99 })).toBe("27.99"),
  );

  test.each([
    { salePrice: 27.99, saleEndDate: "0001-01-01T00:00:00" },
    { salePrice: 27.99, onSale: true, isSpecial: false },
    { salePrice: 27.99, isPromo: false },
    { salePrice: 27.99, sale: 1 },
    { salePrice: 27.99, sales: 0, membersOnly: true },
    { promotion: { price: 27.99 }, isClearance: false },
    { salePrice: 27.99, salesStartDate: "2027-06-01", salesEnabled: false },
    { promotion: { price: 27.99, endDate: "1970-01-01T00:00:00Z" } },
    { promotion: { price: 27.99, endDate: "01/02/2027" } },
    { promotion: { price: 27.99, minOrderValue: "0.00" } },
    { promotion: { price: 27.99, requiresCard: false, inStoreOnly: false } },
  ])("is the reduced one beside %j", (more) => {
    expect([read(more).data.price, read(more, { strategies }).data.price, auto(more)]).toEqual([
      null,
      "27.99",
      "27.99",
    ]);
  });

  test.each([
    { promotion: { price: 27.99, text: "Limited quantity" } },
    { promotion: { price: 27.99, terms: "Cannot be combined with any other coupon" } },
    { promotion: { price: 27.99, label: "No membership needed" } },
    { promotion: { price: 27.99, status: "EXTENDED" } },
    { promotion: { price: 27.99, quantity: 50 } },
    { promotion: { price: 27.99, badge: { enabled: false } } },
    { promotion: { price: 27.99 }, isSpecial: false },
    { promotion: { price: 39.99, salePrice: 27.99 } },
    { finalPrice: 27.99, isSpecial: false },
    { special_price: 27.99, sale: 0, new: 1 },
    { price: { sales: { value: 39.99 }, promotionalPrice: { value: 27.99 } } },
  ])("is not taken for the usual one beside %j", (more) => {
    expect(read(more).data.price).toBeNull();
    expect([null, "27.99"]).toContain(auto(more));
  });

  test.each([
    { promotion: { price: 27.99 }, hasPromotion: 0 },
    { promotion: { price: 27.99, status: false } },
    { promotion: { price: 27.99, endDate: "30/11/2026" } },
    { promotion: { price: 27.99, end_date_utc: "2026-12-01" } },
    { promoPrice: 27.99, onSale: false },
    { salePrice: 27.99, special: false },
    { salePrice: { value: 27.99, endDate: "2026-12-01" } },
    { clearancePrice: 27.99, clearanceInStoreOnly: true },
    { clearancePrice: 27.99, isClearanceExpired: true },
    { reducedPrice: 27.99, reducedPriceLabel: "Members only" },
    { priceInclVat: 39.99, priceGross: 399.9 },
    { newPrice: 59.99, priceSalesTax: 3.2, priceDealer: 20 },
  ])("is the usual one beside %j", (more) => {
    expect([read(more).data.price, read(more, { strategies }).data.price, auto(more)]).toEqual(Array(3).fill("39.99"));
  });

  describe.each([
    ["salePrice", "sale", "onSale"],
    ["salesPrice", "sales", "salesActive"],
    ["price_sale", "price_sale_", "priceSaleActive"],
    ["price_special", "price_special_", "is_special"],
    ["promoPrice", "promo", "hasPromo"],
    ["price_promotion", "price_promotion_", "promotion"],
    ["dealPrice", "deal", "isDeal"],
    ["discountedPrice", "discount", "hasDiscount"],
    ["reducedPrice", "reducedPrice", "isReduced"],
    ["clearancePrice", "clearance", "isClearance"],
    ["price_clearance", "price_clearance_", "clearance"],
    ["markdownPrice", "markdown", "onMarkdown"],
  ])("under `%s`", (key, subject, toggle) => {
    const both = [PRICE, json(`product.${key}`, { primary: true })];
    test.each([
      [{ [toggle]: true }, "27.99"],
      [{ [toggle]: false }, "39.99"],
      [{ [`${subject}StartDate`]: "2026-06-01", [`${subject}EndDate`]: "2027-06-01" }, "27.99"],
      [{ [`${subject}End`]: "2026-06-01" }, "39.99"],
      [{ [`${subject}From`]: "2027-06-01" }, "39.99"],
      [{ [`${subject}DateEnd`]: "2026-06-01" }, "39.99"],
      [{ [`${subject}EffectiveFrom`]: "2027-06-01" }, "39.99"],
      [{ [`${subject}MinQty`]: 3 }, "39.99"],
      [{ [`${subject}Type`]: "MEMBER" }, "39.99"],
      [{ [`${subject}RequiresLogin`]: true }, "39.99"],
    ])("follows %j", (terms, price) => {
      const more = { [key]: 27.99, ...terms };
      expect([read(more, { strategies: both }).data.price, auto(more)]).toEqual([price, price]);
    });
  });

  test.each([
    { priceReduced: 1 },
    { price_sale: "1" },
    { priceMarkdown: 12.5 },
    { promotion: { price: 27.99, priceMarkdown: 12.5 } },
    { newPrice: 27.99 },
    { pricePromotionAmount: 12.5 },
    { priceOffer: 1 },
    { specialPrice: 23.32, specialPriceInclTax: 27.99 },
    { finalPrice: 33.33, finalPriceInclTax: 39.99 },
    { discountedPrice: 27.99, promoMessage: "Extra 10% off with code SAVE10" },
    { price: { value: 39.99, promoPrice: 27.99, isPromo: true }, onSale: false },
    { specialPrice: 27.99, onSale: false, hasPromotion: true },
    { salePrice: 27.99, sale: { active: false } },
    { clearancePrice: 27.99, clearance: { endDate: "2026-06-01" } },
    { promoPrice: 27.99, promotion: { endDate: "2026-06-01" } },
    { priceAfterDiscount: 27.99, discount: { type: "member" } },
    { clearancePrice: 27.99, isReduced: true, onSale: false },
    { salesPrice: 33.33, salesPriceInclVat: 39.99 },
    { price: 49.99, salesPrice: 39.99, priceReduced: 27.99 },
    { salePrice: 23.32, salePriceInclVat: 27.99 },
    { promoPrice: 27.99, requiresCard: true },
    { clearancePrice: 27.99, inStoreOnly: true },
    { promotion: { price: 27.99, storeExclusive: true } },
  ])("is left open by %j", (more) => expect([read(more).data.price, auto(more)]).toEqual([null, null]));

  test.each([
    { clearancePrice: 27.99, clearanceQty: 3, clearanceCode: "CLR1", groundClearance: 12 },
    { markdownPrice: 27.99, descriptionMarkdown: "Members get free returns." },
    { dealPrice: 27.99, dealerName: "Drill Club", idealFor: ["club players"] },
    { reducedPrice: 27.99, reducedBy: 12 },
    { discountedPrice: 27.99, discount: { percent: 30, label: "Winter" } },
  ])("is not ruled out by other keys with its word in them: %j", (more) => {
    expect([read(more).data.price, auto(more)]).toEqual([null, "27.99"]);
  });

  test("is reduced where a fifth off equals the tax", () => {
    const more = { price: 399.2, priceInclVat: 499, salePrice: 319.36, salePriceInclVat: 399.2 };
    const at = (key) => read(more, { strategies: [json(`product.${key}`)] }).data.price;
    expect(Object.keys(more).map(at)).toEqual([null, null, null, "399.20"]);
  });

  test.each(["priceInclVat", "price_with_gst"])("is `%s`, beside a lower `price`", (key) => {
    const more = { [key]: 47.99 };
    expect(read(more).provenance.price.reason).toBe(
      `\`product.price\` reads 39.99, which lacks tax; the same data has \`${key}\`, 47.99`,
    );
    expect([read(more, { strategies: [PRICE, json(`product.${key}`)] }).data.price, auto(more)]).toEqual([
      "47.99",
      null,
    ]);
  });

  test.each([
    ["en-US", "current", "39.99"],
    ["en", "current", "39.99"],
    ["en-GB", "current", null],
    ["en-GB", "net", "39.99"],
  ])("under %s, a field of role %s that reads the amount before tax is %s", (locale, role, value) => {
    const rules = { locale, fields: { amount: { type: "money", role, strategies: [PRICE] } } };
    const data = JSON.stringify({ product: { price: 39.99, priceWithTax: 43.19 } });
    expect(extractWith(rules, data, { contentType: "application/json" }).records[0].data.amount).toBe(value);
  });

  test.each([
    [{ on_sale: false, prices: { price: "3999", sale_price: "2799", currency_minor_unit: 2 } }, "39.99"],
    [{ on_sale: true, prices: { price: "2799", sale_price: "2799", currency_minor_unit: 2 } }, "27.99"],
    [{ prices: { price: 39.99, salePrice: 27.99, saleEndDate: "2026-06-01" } }, "39.99"],
    [{ prices: { price: 39.99, salePrice: 27.99, saleEndDate: "2027-06-01" } }, "27.99"],
    [{ onSale: false, priceRange: { minimumPrice: { value: 39.99, special: 27.99 } } }, "39.99"],
    [{ onPromotion: false, price: { value: 39.99, promotionalPrice: 27.99 } }, "39.99"],
    [{ onSale: false, price: { sales: { value: 27.99 }, list: { value: 39.99 } } }, "27.99"],
    [{ price: { sales: { value: 27.99 }, minPrice: 19.99, formatted: "$39.99" } }, "27.99"],
    [{ pricing: { amount: 39.99, salesAmount: 27.99 } }, "27.99"],
    [{ price: { regularPrice: 39.99, salePrice: 27.99, onSale: false } }, null],
    [{ price: { value: 39.99, sales: 28 } }, null],
    [{ price: { value: 39.99, sales: 120 } }, "39.99"],
    [{ price: { minPrice: 27.99, maxPrice: 39.99, price: 39.99 } }, "27.99"],
    [{ isSpecial: false, price: { value: 39.99, salePrice: 27.99, onSale: true } }, "27.99"],
    [{ onSale: false, price: { value: 39.99, discounted: { value: 27.99 } } }, "27.99"],
    [{ price: 39.99, priceWithTax: 43.19 }, "39.99"],
    [{ priceNow: 1, priceWas: 2 }, "1.00"],
  ])("to auto, %j is %s", (more, price) => expect(auto({ price: undefined, ...more })).toBe(price));

  test("is not what may be a saving, where the data has no plain price", () => {
    expect(auto({ price: undefined, regularPrice: 39.99, priceMarkdown: 12.5 })).toBeNull();
    expect(auto({ price: undefined, priceValue: 39.99, priceMarkdown: 12.5 })).toBeNull();
  });

  test("is not a `salePrice` that is switched off, where that is below the regular one", () => {
    const at = (salePrice) => auto({ price: undefined, regularPrice: 39.99, salePrice, onSale: false });
    expect([at(27.99), at(39.99)]).toEqual([null, "39.99"]);
  });

  test("is under `sales`, inside a price", () => {
    expect(auto({ price: { sales: { value: 27.99 }, list: { value: 39.99 } } })).toBe("27.99");
  });

  test.each(["0.50", "27.9912"])("may be %s", (price) => {
    expect(read({ salePrice: Number(price) }, { strategies }).data.price).toBe(price);
  });

  test("may equal the order value that is delivered free", () => {
    expect(read({ salePrice: 30 }, { strategies, body: "<p>Free shipping over $30</p>" }).data.price).toBe("30.00");
  });
});

test.each(['<p class="price">$39.99</p>', "<p>Members pay $27.99</p>"])("%s outranks the data's promotion", (body) => {
  expect(read({ promotion: { price: 27.99 } }, { body }).data.price).toBe("39.99");
});

test("each record of a JSON response is held against its own data", () => {
  const items = [
    { id: "a", price: 39.99, salePrice: 27.99 },
    { id: "b", price: 19.99, salePrice: null },
  ];
  const rules = {
    records: { each: json("items[*]") },
    fields: { id: { strategies: [json("id")] }, price: { strategies: [json("price")] } },
  };
  const { records } = extractWith(rules, JSON.stringify({ items }), { contentType: "application/json" });
  expect(records.map(({ provenance }) => provenance.price.verified)).toEqual(["disputed", "unconfirmed"]);
});
