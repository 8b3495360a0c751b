import { describe, expect, test } from "vitest";
import { extractWith, pageOf, specOf } from "../../../test/support/extract.ts";
import { jsonLd, PAGE_URL, productPage, recordOf } from "../../../test/support/product-pages.ts";
import { compileSpec } from "../compile.ts";
import { extractPage } from "../extract.ts";

const css = (selector, more = {}) => ({ type: "css", selector, ...more });
const ld = (path) => ({ type: "ld+json", path: `offers.${path}` });
const tag = (text, more = "") => `<span class="price${more}">${text}</span>`;
const declares = (price, more = {}) => ({ head: jsonLd({ offers: { price, priceCurrency: "USD", ...more } }) });
const RIGHT = tag("$27.99");
const priceOn = (body, options = {}, strategies = [css(".price")]) =>
  recordOf({ price: strategies }, productPage(body, options));

describe("a selector whose first match is not the price", () => {
  const card = (name, price) => `<li><a href="/p/${name}"><img src="x.jpg">${name}</a>${tag(price)}</li>`;
  const CHANGES: [string, { body?: string; before?: string }][] = [
    ["is struck through", { body: `<del>${tag("$39.99")}</del> <ins>${RIGHT}</ins>` }],
    ["is struck through", { body: `<span class="price" style="text-decoration:line-through">$39.99</span>${RIGHT}` }],
    ["is named as a former price (`was`)", { body: tag("$39.99", " price--was") + tag("$27.99", " price--now") }],
    ["is a former price (`statt`)", { body: `<p>Statt ${tag("$39.99")}</p><p>${RIGHT}</p>` }],
    ["stands beside the lower 27.99", { body: tag("$39.99", " a1") + tag("$27.99", " b2") }],
    [
      "stands beside the lower 27.99",
      {
        body: `<div>Regular price <p>${tag("$39.99", " base-price")}</p></div>Sale price<p>${tag("$27.99", " base-price")}</p>`,
      },
    ],
    ["is the list price (`rrp`)", { body: `<p>RRP ${tag("$39.99")}</p><p>${RIGHT}</p>` }],
    ["is an instalment (`payments`)", { body: `<p>4 payments of ${tag("$39.99")}</p>${RIGHT}` }],
    ["is hidden", { body: `<div class="d-none">${tag("$39.99")}</div>${RIGHT}` }],
    ["belongs to another product", { before: `<ul>${card("Saw", "$39.99")}${card("Rasp", "$5.00")}</ul>` }],
    ["belongs to another product", { before: `<aside>${tag("$39.99")}</aside>` }],
    ["is a fee or a threshold (`over`)", { before: `<p>Free shipping over ${tag("$39.99")}</p>` }],
    ["is in the site's header, menu or footer", { before: `<div class="minicart">${tag("$39.99")}</div>` }],
  ];

  test.each(CHANGES)("loses its turn where it %s", (says, { body = RIGHT, before }) => {
    const reason = `\`.price\` reads 39.99, which ${says}; the page sells at 27.99`;
    for (const head of ["", declares(27.99).head, declares(39.99).head]) {
      const { data, provenance } = priceOn(body, { before, head });
      expect(data.price).toBe("27.99");
      expect(provenance.price).toMatchObject({
        reason,
        read: "39.99",
        verified: head.includes("27.99") ? "confirmed" : "unconfirmed",
      });
    }
  });

  test("makes the record invalid where nothing else reads the price", () => {
    const message = "`.was` reads 39.99, which is struck through; the page sells at 27.99";
    expect(priceOn(`<s class="was">$39.99</s>${RIGHT}`, {}, [css(".was")])).toMatchObject({
      id: PAGE_URL,
      valid: false,
      data: { price: null },
      provenance: { price: { verified: "disputed", reason: message, read: "39.99", role: "former" } },
      errors: [{ category: "disputed", field: "price", message }],
    });
  });

  test("gives way to a later strategy only where the page bears that out", () => {
    const body = `<s class="was">$39.99</s><b>$27.99</b><i data-old="31.00"></i>`;
    expect(priceOn(body, declares(27.99), [css(".was"), ld("price")]).provenance.price).toMatchObject({
      strategy: 1,
      verified: "confirmed",
    });
    expect(
      priceOn(`<s class="was">$39.99</s><i data-old="31.00"></i>`, {}, [
        css(".was"),
        css("i", { attribute: "data-old" }),
      ]).valid,
    ).toBe(false);
  });
});

describe("a price is disputed", () => {
  const reasonOf = (...given) => priceOn(...given).errors[0]?.message;

  test.each([
    [
      "<p>$<b class=price>39</b><sup>99</sup></p>",
      "reads 39.00, which is only a part of 39.99; the page sells at 39.99",
    ],
    [
      "<p><b class=price>1</b><b>,299.00</b> USD</p>",
      "reads 1.00, which is only a part of 1299.00; the page sells at 1299.00",
    ],
    [
      `<p>${tag("£33.33")} ex VAT</p><p>£39.99 inc VAT</p>`,
      "reads 33.33, which is the price without tax; the page sells at 39.99",
    ],
    [
      `<p>Members: ${tag("$20.00")}</p><h2>$27.99</h2>`,
      "reads 20.00, which is a price for members (`members`); the page sells at 27.99",
    ],
    [`<p>Was ${tag("$39.99")}</p><p>See price in cart</p>`, "reads 39.99, which is a former price (`was`)"],
    [
      '<p>Was <b class="price">39.99</b></p><p>Now 27.99</p>',
      "reads 39.99, which is a former price (`was`); the page sells at 27.99",
    ],
  ])("in %s", (body, reason) => {
    expect(reasonOf(body)).toBe(`\`.price\` ${reason}`);
  });

  test("where unknown words stand before it, and the page shows another amount more plainly", () => {
    expect(priceOn(`<p>Greiðsludreifing frá aðeins ${tag("$10.00")}</p><p>${RIGHT}</p>`).data.price).toBe("27.99");
  });

  test("where the data gives another amount than the page shows", () => {
    expect(reasonOf(tag("$17.40"), declares(14.5), [ld("price")])).toBe(
      "`offers.price` reads 14.50, which the page does not show as its price; the page sells at 17.40",
    );
    expect(reasonOf(`<s>$39.99</s>${RIGHT}`, declares(39.99), [ld("price")])).toContain(
      "which on the page is struck through",
    );
  });

  test("where the URL selects another variant than the page shows", () => {
    const offers = [27.99, 35].map((price, index) => ({ price, url: `${PAGE_URL}?variant=40${index}` }));
    const { errors } = recordOf({ price: css(".price") }, productPage(RIGHT, { head: jsonLd({ offers }) }), {
      url: offers[1].url,
    });
    expect(errors[0].message).toContain("not the price of the variant that the URL selects; the page sells at 35.00");
  });

  test("where the page may be cut short, unless it is confirmed", () => {
    const cut = (options) => productPage(RIGHT, options).replace(/<\/main>.*/s, "");
    expect(recordOf({ price: css(".price") }, cut({})).errors[0].message).toContain("the page is cut short");
    expect(recordOf({ price: css(".price") }, cut(declares(27.99))).valid).toBe(true);
    expect(recordOf({ price: css(".price") }, productPage(RIGHT).replace(/<\/body>.*/s, "")).valid).toBe(true);
  });

  test("where a plugin gives it", () => {
    const fields = { price: { strategies: [{ type: "plugin" }] } };
    const { records } = extractWith(
      { fields },
      productPage(`<s>$39.99</s>${RIGHT}`),
      {},
      { candidates: [{ price: 39.99 }] },
    );
    expect(records[0].errors[0].category).toBe("disputed");
  });

  test("on one card of a listing, and not on the others", () => {
    const card = (name, prices) => `<li><a href="/p/${name}">${name}</a>${prices}</li>`;
    const html = `<ul>${card("saw", `<del>${tag("$39.99")}</del>${RIGHT}`)}${card("rasp", tag("$39.99"))}${card("file", `<s>${tag("$9.00")}</s>`)}</ul>`;
    const fields = { url: { strategies: [css("a", { attribute: "href" })] }, price: { strategies: [css(".price")] } };
    expect(extractWith({ records: { each: "li" }, fields }, html).records.map(({ data }) => data.price)).toEqual([
      "27.99",
      "39.99",
      null,
    ]);
  });
});

describe("a price is not disputed", () => {
  test.each([
    ["confirmed", "where the data agrees", RIGHT, declares(27.99), [css(".price")]],
    ["confirmed", "where the page shows what the data gave", RIGHT, declares(27.99), [ld("price")]],
    [
      "confirmed",
      "where another kind of strategy agrees",
      `${RIGHT}<script>x={"p":27.99}</script>`,
      {},
      [css(".price"), { type: "json", path: "p" }],
    ],
    [
      "confirmed",
      "where a hidden copy repeats the shown price",
      `<p hidden>${RIGHT}</p><b>$27.99</b>`,
      declares(27.99),
      [css(".price")],
    ],
    ["unconfirmed", "where the data lags behind the page", RIGHT, declares(39.99), [css(".price")]],
    ["unconfirmed", "where two selectors read one element", RIGHT, {}, [css(".price"), css("span")]],
    ["unconfirmed", "where only the data has it", "", declares(27.99), [ld("price")]],
    ["unconfirmed", "where the shop sells only by weight", `${RIGHT} / kg`, {}, [css(".price")]],
    ["unconfirmed", "where the shop shows only net prices", `${RIGHT} excl. VAT`, {}, [css(".price")]],
    ["unconfirmed", "at the low end of a range", `${RIGHT} – ${tag("$40.00")}`, {}, [css(".price")]],
  ])("but %s %s", (verified, _name, body, options, strategies) => {
    const { data, provenance } = priceOn(body, options, strategies);
    expect([data.price, provenance.price.verified, provenance.price.reason]).toEqual(["27.99", verified, undefined]);
  });

  test("under `verify: false`, or where the expected file states it", () => {
    const html = productPage(`<s class="was">$39.99</s>${RIGHT}`);
    const read = (rules, options = {}) =>
      extractWith({ fields: { price: { ...rules, strategies: [css(".was")] } } }, html, {}, options).records[0];
    expect(read({ verify: false }).provenance.price).toEqual({ strategy: 0, type: "css", raw: "$39.99" });
    expect(
      [read({}, { stated: [{ price: 39.99 }] }), read({}, { stated: [{ price: 27.99 }] })].map(({ valid }) => valid),
    ).toEqual([true, false]);
  });

  test("and names the former price beside it", () => {
    for (const options of [{}, declares(27.99)])
      expect(priceOn(`<s>$39.99</s>${RIGHT}`, options).provenance.price.former).toBe("39.99");
  });

  test("without parsing the rest of the page, where the JSON-LD confirms it", () => {
    const buyBox = `<div><h1>Cordless Drill</h1>${RIGHT}<p class="stock">In stock</p><button>Add to cart</button></div>`;
    // Past the limit on depth, which only a reader that gets this far would meet.
    const rest = `${`<p>${"A fine tool. ".repeat(50)}</p>`.repeat(200)}${"<div>".repeat(600)}`;
    const fields = { price: [css(".price")], currency: [ld("priceCurrency")], availability: [css(".stock")] };
    const spec = compileSpec(
      specOf({
        fields: Object.fromEntries(Object.entries(fields).map(([name, strategies]) => [name, { strategies }])),
      }),
    );
    const outcomeWith = (price) =>
      extractPage(
        spec,
        pageOf(`<title>Cordless Drill</title>${declares(price, { availability: "InStock" }).head}${buyBox}${rest}`),
      ).outcome;
    expect([outcomeWith(27.99), outcomeWith(30)]).toEqual(["ok", "over_limit"]);
  });
});

describe("a list price", () => {
  const read = (body, strategy = css("del")) =>
    recordOf({ price: css(".price"), list_price: strategy }, productPage(body));

  test("is null, and no dispute, where it is not above the price", () => {
    expect(read(RIGHT, css(".price"))).toMatchObject({ valid: true, data: { list_price: null } });
    expect(read(RIGHT, css(".price")).provenance.list_price).toBeUndefined();
  });

  test.each([
    [`<div class="related"><del>$60.00</del> $55.00</div>`, "belongs to another product"],
    ["<ul><li>Pack of 3 <del>$83.97</del> <b>$75.00</b></li></ul>", "is the former price of another offer on the page"],
    ["<p>Lowest price in 30 days: <del>$30.00</del></p>", "is an amount for comparison"],
    ["<del hidden>$30.00</del>", "is hidden"],
  ])("is null, with its reason, in %s", (more, says) => {
    const { valid, data, provenance } = read(RIGHT + more);
    expect([valid, data.price, data.list_price, provenance.list_price.verified]).toEqual([
      true,
      "27.99",
      null,
      "disputed",
    ]);
    expect(provenance.list_price.reason).toContain(says);
  });
});

test("a list price in the data is disputed where the page strikes another", () => {
  const priceSpecification = { priceType: "https://schema.org/ListPrice", price: 30 };
  const page = productPage(`<p><del>$36.00</del> ${RIGHT}</p>`, declares(23.33, { priceSpecification }));
  const { data, provenance } = recordOf({ price: css(".price"), list_price: ld("listPrice") }, page);
  expect([data.price, data.list_price]).toEqual(["27.99", null]);
  expect(provenance.list_price.reason).toContain("does not show; the product's former price is 36.00");
});

describe("a field with a role", () => {
  const body = `<p>${tag("£39.99")} inc VAT</p><p><i>£33.33</i> ex VAT</p><p>Members <u>£35.00</u></p><p>Used from £20.00</p><p>(£8.00/kg)</p>`;
  const read = (role, strategy) =>
    extractWith({ fields: { other: { role, strategies: [strategy] } } }, productPage(body)).records[0];

  test.each([
    ["net", "33.33"],
    ["member", "35.00"],
    ["used", "20.00"],
    ["unit", "8.00"],
    ["current", "39.99"],
  ])("%s is read by `auto`", (role, value) => {
    expect(read(role, { type: "auto" }).data.other).toBe(value);
  });

  test("is verified against that role", () => {
    expect(read("net", css("i")).data.other).toBe("33.33");
    expect(read("net", css(".price")).provenance.other.reason).toBe(
      "`.price` reads 39.99, which includes tax; the price without tax is 33.33",
    );
    expect(read("member", css("i")).provenance.other.verified).toBe("disputed");
  });
});

describe("a currency", () => {
  const USD = { type: "const", value: "USD" };
  const read = (body, currency, options = {}) =>
    recordOf({ price: css(".price"), currency }, productPage(body, options));

  test.each([
    [tag("86.21€"), {}, "the price is shown as `86.21€`"],
    [`${tag("$54.79")} <abbr>CAD</abbr>`, {}, "the price is shown as `$54.79 CAD`"],
    [tag("C$54.79"), declares(54.79), "the price is shown as `C$54.79`"],
    [tag("$54.79"), declares(54.79, { priceCurrency: "AUD" }), "the page declares its price in AUD"],
  ])("is disputed by %s", (body, options, reason) => {
    expect(read(body, USD, options).errors).toEqual([
      { category: "disputed", field: "currency", message: `\`const\` gives USD, but ${reason}` },
    ]);
  });

  test("gives way to a strategy that the page bears out", () => {
    expect(read(tag("86.21€"), [USD, css(".price")]).data.currency).toBe("EUR");
  });

  test("is confirmed by the page's data, and not by a shared sign", () => {
    expect([declares(27.99), {}].map((options) => read(RIGHT, USD, options).provenance.currency.verified)).toEqual([
      "confirmed",
      "unconfirmed",
    ]);
  });

  test("is held against the price's own text in a JSON reply", () => {
    const strategies = { price: { type: "json", path: "price" }, currency: USD };
    expect(['{"price":"86.21 €"}', '{"price":86.21}'].map((reply) => recordOf(strategies, reply).valid)).toEqual([
      false,
      true,
    ]);
  });
});

describe("availability", () => {
  const BUTTON = css("button", { present_means: "in_stock", absent_means: "out_of_stock" });
  const read = (body, strategies, options = {}) =>
    recordOf({ price: css(".price"), availability: strategies }, productPage(RIGHT + body, options));

  test.each([
    [
      "<p>Availability: Out Of Stock</p>",
      css("button", { present_means: "in_stock" }),
      {},
      "says `Availability: Out Of Stock`, which is out_of_stock",
    ],
    [
      '<p class="stock">Sold out</p>',
      ld("availability"),
      declares(27.99, { availability: "InStock" }),
      "says `Sold out`",
    ],
    ["", BUTTON, declares(27.99, { availability: "BackOrder" }), "declares backorder"],
    [
      "",
      css(".old-button", { present_means: "in_stock", absent_means: "out_of_stock" }),
      {},
      "has a buy button that can be pressed",
    ],
    [
      '<p class="in" hidden>In stock</p><p class="out">Out of stock</p>',
      css(".in"),
      {},
      "from an element that is hidden",
    ],
    ['<div class="related"><p class="stock">Sold out</p></div>', css(".stock"), {}, "belongs to another product"],
  ])("is null, with its reason, beside %j", (body, strategy, options, says) => {
    const { valid, data, provenance } = read(body, strategy, options);
    expect([valid, data.availability, provenance.availability.verified]).toEqual([true, null, "disputed"]);
    expect(provenance.availability.reason).toContain(says);
  });

  test("is the visible one of two badges", () => {
    const body = '<p class="stock" hidden>In stock</p><p class="stock">Out of stock</p>';
    expect(read(body, css(".stock")).data.availability).toBe("out_of_stock");
    expect(
      read(body, css(".stock[hidden]", { present_means: "in_stock", absent_means: "out_of_stock" })).data.availability,
    ).toBe("out_of_stock");
  });

  test("is confirmed where the page states it, and not by a button alone", () => {
    expect(read('<p class="stock">In stock</p>', css(".stock")).provenance.availability.verified).toBe("confirmed");
    expect(read("", BUTTON).provenance.availability.verified).toBe("unconfirmed");
  });

  test("may be translated by the spec", () => {
    expect(
      read('<p class="stock">Pre-order</p>', css(".stock", { map: { "Pre-order": "out_of_stock" } })).data.availability,
    ).toBe("out_of_stock");
  });
});

test("a product whose URL now leads to a listing is gone", () => {
  const card = (name) => `<li><a href="/p/${name}"><img src="x.jpg">${name}</a>${tag("$5.00")}</li>`;
  const html = `<title>Tools</title><h1>Tools</h1><ul>${card("Saw")}${card("Rasp")}</ul>`;
  const read = (url) =>
    extractWith({ fields: { price: { strategies: [css(".price")] } } }, html, { source: PAGE_URL, url });
  expect(read("https://shop.example/c/tools").outcome).toBe("gone");
  expect(read(PAGE_URL).records[0].errors[0].category).toBe("disputed");
});

describe("in a box that holds much else", () => {
  const PROSE = "Made of seasoned oak, and delivered with all that it takes to hang it.";

  test("raised cents after the selector's element are a part of its amount", () => {
    const { errors } = priceOn(`<div>${tag("$27")}<sup>99</sup> ${PROSE}</div>`);
    expect(errors[0].message).toContain("reads 27.00, which is only a part of 27.99");
  });

  test("a count of instalments is no amount", () => {
    expect(priceOn(`<div class="prices"><p>3 x ${tag("$9.33")}</p>${RIGHT}</div>`).data.price).toBe("27.99");
  });
});

test.each([
  [
    "another product's range",
    { before: `<aside>${tag("$5 – $9")}</aside>`, body: RIGHT },
    "belongs to another product",
  ],
  ["a struck range", { body: `<del>${tag("$35 – $49")}</del> ${RIGHT}` }, "is struck through"],
])("%s loses its turn, though it has no one value", (_name, { body, before }, says) => {
  const { data, provenance } = priceOn(body, { before });
  expect([data.price, provenance.price.reason]).toEqual(["27.99", expect.stringContaining(says)]);
});

test("the price that a disputed one was reduced to wins, though the page shows a second offer", () => {
  const body = `<p><del>${tag("$39.99")}</del> ${RIGHT}</p><p>Deluxe edition ${tag("$59.99")}</p>`;
  expect(priceOn(body).data.price).toBe("27.99");
});

test.each([
  ["Regular price $39.99 Sale price $27.99", {}, "27.99"],
  ["$39.99 $27.99", declares(27.99), "27.99"],
  ["$27.99 – $39.99", declares(27.99), "27.99"],
  ["$39.99 $27.99", declares(39.99), null],
  ["$39.99 $27.99", {}, null],
])("of the two amounts in %s, words or data tell the price", (text, options, price) => {
  expect(priceOn(tag(text), options).data.price).toBe(price);
});

test.each([
  ["beside a second offer", `<p>${RIGHT}</p><p>${tag("$59.99")} for the deluxe edition</p>`],
  ["with a sign that is not known", tag("от 27,99 б.р.")],
  ["in a subscription's box", `<p class="subscription">One-time purchase ${RIGHT}</p>`],
])("data that lags behind a price shown %s is disputed", (_name, body) => {
  const { errors } = priceOn(body, declares(31), [ld("price")]);
  expect(errors[0]).toMatchObject({ category: "disputed", message: expect.stringContaining("27.99") });
});

test("dinars have three decimals on an English page too", () => {
  const page = productPage(tag("999,000 TND"), declares(999, { priceCurrency: "TND" }));
  const read = (strategy) =>
    extractWith({ locale: "en", fields: { price: { strategies: [strategy] } } }, page).records[0];
  expect(read(ld("price")).provenance.price.verified).toBe("confirmed");
  expect(read(css(".price")).valid).toBe(false);
});

test("an XPath that ends in a text node is verified by where that stands", () => {
  const related = '<aside><a href="/p/saw">Saw</a><del>Was $59.00</del> $49.00</aside>';
  const strategies = { price: css(".price"), list_price: { type: "xpath", selector: "//del/text()" } };
  const { data, provenance } = recordOf(strategies, productPage(RIGHT + related));
  expect([data.list_price, provenance.list_price.reason]).toEqual([null, expect.stringContaining("another product")]);
});

test("the variant picker does not confirm its own list price", () => {
  const variations = [
    { variation_id: 1, attributes: { attribute_size: "s" }, display_price: 27.99, display_regular_price: 27.99 },
    { variation_id: 2, attributes: { attribute_size: "l" }, display_price: 35, display_regular_price: 50 },
  ];
  const page = productPage(`${RIGHT}<form data-product_variations='${JSON.stringify(variations)}'></form>`);
  const url = "https://shop.example/p/drill?attribute_size=l";
  const { data, provenance } = recordOf({ price: { type: "auto" }, list_price: { type: "auto" } }, page, { url });
  expect([data.price, data.list_price]).toEqual(["35.00", "50.00"]);
  expect(provenance.list_price).toMatchObject({ evidence: expect.stringContaining("picker"), verified: "unconfirmed" });
});

test("a range does not cover for data that lacks its low end", () => {
  const variations = [27.99, 40].map((price, id) => ({
    variation_id: id + 1,
    display_price: price,
    is_in_stock: true,
  }));
  const body = `<p>${RIGHT} – ${tag("$40.00")}</p><form class="variations_form" data-product_variations='${JSON.stringify(variations)}'></form>`;
  expect(priceOn(body, declares(31), [ld("price")]).provenance.price).toMatchObject({ verified: "disputed" });
});

test.each([`b4711x ${RIGHT}`, `${RIGHT} X100`])("a model's name is no number of instalments: %s", (body) => {
  expect(priceOn(`<p>${body}</p>`).data.price).toBe("27.99");
});

test.each([
  ["the cheapest", [false, true, true], "30.00"],
  ["all but the dearest", [false, false, true], "40.00"],
  ["a dearer one", [true, false, true], "20.00"],
  ["all", [false, false, false], "20.00"],
])("a range gives the cheapest variant that can be bought, with %s sold out", (_which, stock, price) => {
  const variations = stock.map((is_in_stock, index) => ({ display_price: 20 + 10 * index, is_in_stock }));
  const body = `<p>${tag("$20.00")} – ${tag("$40.00")}</p><form data-product_variations='${JSON.stringify(variations)}'></form>`;
  const head = jsonLd({ offers: { "@type": "AggregateOffer", lowPrice: 20, highPrice: 40 } });
  for (const primary of [{ type: "css", selector: ".price" }, ld("price")])
    expect(priceOn(body, { head }, [primary, { type: "auto" }]).data.price).toBe(price);
});

test("a link's stale stock state is data, which the page's own notice disputes", () => {
  const body = `<p class="note">OUT OF STOCK</p>${RIGHT}<link itemprop="availability" href="//schema.org/InStock">`;
  const availability = css('[itemprop="availability"]', { attribute: "href" });
  const { data, provenance } = recordOf({ availability }, productPage(body, { button: "" }));
  expect([data.availability, provenance.availability.verified]).toEqual([null, "disputed"]);
});
