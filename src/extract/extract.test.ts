import { describe, expect, test } from "vitest";
import { extractWith } from "../../test/support/extract.ts";

const css = (selector, more = {}) => ({ type: "css", selector, ...more });
const one = (fields, html, rules = {}, input = {}) => extractWith({ fields, ...rules }, html, input).records[0];
const categories = (record) => record.errors.map(({ category }) => category);

describe("a field", () => {
  test("is won by the first strategy whose text reads as its type", () => {
    const record = one(
      { price: { strategies: [css(".none"), css("i"), css("u"), css("b")] } },
      "<i> </i><u>Call us</u><b>49,99 €</b>",
    );
    expect(record).toMatchObject({
      valid: true,
      version: "1.0.0",
      data: { price: "49.99" },
      provenance: { price: { strategy: 3, type: "css", raw: "49,99 €" } },
    });
  });

  test.each([
    ["<b>3.350</b>", {}, "ambiguous_value"],
    ["<b>0.50</b>", { min: 1 }, "out_of_range"],
    ["<b>500</b>", { max: 100 }, "out_of_range"],
    ["<b>7</b>", { enum: [5] }, "not_in_enum"],
    ["<b>7</b>", { pattern: "99$" }, "pattern_mismatch"],
  ])("%s with %j rejects the record and tries nothing else", (html, validation, category) => {
    const record = one({ price: { strategies: [css("b"), css("i")], validation } }, `${html}<i>5.99</i>`);
    expect(record).toMatchObject({ valid: false, data: { price: null }, errors: [{ category, field: "price" }] });
  });

  test("uses its record's currency and the spec's locale, but leaves machine values alone", () => {
    expect(
      one(
        { price: { strategies: [css("b")] }, currency: { strategies: [{ type: "const", value: "CLP" }] } },
        "<b>3.350</b>",
      ).data.price,
    ).toBe("3350.00");
    const fields = {
      price: { strategies: [css("b")] },
      net_price: { strategies: [css("b", { attribute: "data-Net" })] },
    };
    expect(one(fields, "<b data-net=1.299>1.299</b>", { locale: "de-DE" }).data).toEqual({
      price: "1299.00",
      net_price: "1.299",
    });
  });

  test("stores an enum member as the spec spells it", () => {
    expect(one({ color: { strategies: [css("b")], validation: { enum: ["Navy"] } } }, "<b>NAVY</b>").data.color).toBe(
      "Navy",
    );
  });

  test.each([
    ["100.00", true],
    ["100.90", true],
    ["101.10", false],
    ["3.350", false],
    ["soon", true],
  ])("cross-checked against %s is valid: %s", (other, valid) => {
    const record = one(
      { price: { strategies: [css("b"), css("i")], cross_check: { tolerance: 0.01 } } },
      `<b>100</b><i>${other}</i>`,
    );
    expect(categories(record)).toEqual(valid ? [] : ["cross_check_failed"]);
  });
});

describe("modifiers", () => {
  const read = (strategy, html, type = "text", rules = {}) =>
    one({ value: { type, strategies: [strategy] } }, html, rules, { url: "https://shop.example/p/42?x=1" }).data.value;

  test("`pattern` narrows, across line breaks", () => {
    expect(read(css("b", { pattern: "now (.+)" }), "<b>was $20\n now\u00a0$10</b>", "money")).toBe("10.00");
    expect(read({ type: "url", pattern: "/p/(\\d+)" }, "")).toBe("42");
  });

  test("`map` matches whole texts, or patterns in order, and other text moves on", () => {
    const map = { Available: "yes", "/^only \\d+/": "few", "/left/": "other" };
    expect(
      ["AVAILABLE", "Only 3 left", "not available"].map((text) => read(css("b", { map }), `<b>${text}</b>`)),
    ).toEqual(["yes", "few", null]);
  });

  test("`scale` is exact, and leaves mapped values alone", () => {
    expect(read({ type: "regex-json", pattern: '"cents":(\\d+)', scale: 0.01 }, '{"cents":10907}', "money")).toBe(
      "109.07",
    );
    expect(read(css("b", { map: { free: 5 }, scale: 0.01 }), "<b>Free</b>", "money")).toBe("5.00");
  });

  test("`present_means` and `absent_means` speak for the match itself", () => {
    const strategy = css("button", { present_means: "in_stock", absent_means: "out_of_stock" });
    expect(["<button></button>", "<p>"].map((html) => read(strategy, html, "availability"))).toEqual([
      "in_stock",
      "out_of_stock",
    ]);
  });

  test("`regex-json` tells a JSON value from displayed text, and undoes JSON escapes", () => {
    const german = { locale: "de-DE" };
    expect(read({ type: "regex-json", pattern: 'p":([\\d.]+)' }, '{"p":1.299}', "number", german)).toBe(1.299);
    expect(read({ type: "regex-json", pattern: "Preis: ([\\d.]+)" }, "Preis: 1.299 €", "number", german)).toBe(1299);
    expect(read({ type: "regex-json", pattern: 'n":"([^"]+)' }, '{"n":"Caf\\u00e9 1\\/2"}')).toBe("Café 1/2");
  });
});

describe("a record", () => {
  const fields = {
    price: { required: { unless: { availability: ["out_of_stock"] } }, strategies: [css("b")] },
    availability: { strategies: [css("i")] },
  };

  test("may lack a required value only where `unless` says so", () => {
    expect(one(fields, "<i>Sold out</i>")).toMatchObject({ valid: true, degraded: true });
    expect(categories(one(fields, "<i>In stock</i>"))).toEqual(["missing_required"]);
  });

  test("with nothing but constants is invalid", () => {
    expect(
      categories(
        one({ title: { strategies: [css("h1")] }, currency: { strategies: [{ type: "const", value: "EUR" }] } }, "<p>"),
      ),
    ).toEqual(["no_values"]);
  });

  test("has a hash of its content alone, and its page's normalised URL as identity", () => {
    const [a, b, c] = ["49.9", "49.90", "49.91"].map((price, n) =>
      one(fields, `<b>${price}</b>`, {}, { url: `https://shop.example/${n}?b=1&utm_source=x&a=2#top` }),
    );
    expect([a.hash === b.hash, a.hash === c.hash, a.id]).toEqual([true, false, "https://shop.example/0?a=2&b=1"]);
  });

  test("resolves links against the page, and is rejected for one that leaves the site", () => {
    const url = { url: { strategies: [css("a", { attribute: "href" })] } };
    expect(one(url, "<base href=/de/><a href=p/1>").id).toBe("https://shop.example/de/p/1");
    expect(categories(one(url, "<a href=//shop.example.else.example/p>"))).toEqual(["url_not_allowed"]);
  });
});

describe("a page", () => {
  const rules = {
    page: { require: ["main"], empty: [".none"], denied: [".login"], gone: [".removed"] },
    records: { each: "li" },
    identity: ["sku"],
    fields: {
      sku: { strategies: [css("li", { attribute: "id" })] },
      price: { strategies: [{ type: "xpath", selector: "//b" }] },
      brand: { strategies: [css("h1", { scope: "page" })] },
    },
  };

  test.each([
    ["<p class=login><main><li id=a>", "denied"],
    ["<p class=removed>", "gone"],
    ["<li id=a>", "selector_drift"],
    ["<main></main>", "selector_drift"],
    ["<main><p class=none></main>", "empty"],
    ["<main><p class=none hidden><li id=a></main>", "ok"],
  ])("%s is %s", (html, outcome) => {
    expect(extractWith(rules, html).outcome).toBe(outcome);
  });

  test("gives a record for each match, which sees only itself", () => {
    const { records } = extractWith(rules, "<main><h1>Acme</h1><li id=a><li id=b><b>2.00</b><li><b>3.00</b></main>");
    expect(records.map(({ data }) => Object.values(data))).toEqual([
      ["a", null, "Acme"],
      ["b", "2.00", "Acme"],
      [null, "3.00", "Acme"],
    ]);
    expect(categories(records[2])).toEqual(["missing_identity"]);
  });

  test("is explained strategy by strategy", () => {
    const { explanation } = extractWith(
      { fields: { price: { strategies: [css("u"), css("i"), css("b"), css("p")] } } },
      "<i>ask</i><b>1.00</b><p>2.00",
      {},
      { explain: true },
    );
    expect(explanation[0].price.map(({ result }) => result)).toEqual(["no_match", "unreadable", "won", "not_needed"]);
  });

  test("gives its links, or the URL for a JSON cursor", () => {
    const input = { url: "https://shop.example/api?size=2&after=a" };
    const source = { follow: { path: "$.items[*].href" }, next: { path: "$.cursor", param: "after" } };
    expect(
      extractWith({ ...rules, source }, '{"items":[{"href":"/p/1#x"},{"href":"/p/1"}],"cursor":"b&c"}', input, {
        listing: true,
      }),
    ).toMatchObject({
      follow: ["https://shop.example/p/1"],
      next: "https://shop.example/api?size=2&after=b%26c",
    });
  });
});

describe("a pattern that takes part of a number", () => {
  const regex = (pattern) => ({ type: "regex-json", pattern });
  const price = (strategy, text) =>
    one({ price: { required: true, strategies: [strategy] } }, `<b>${text}</b>`, { locale: "de-DE" });

  test.each([
    [css("b", { pattern: "([\\d.]+)" }), "$1,299.00"],
    [css("b", { pattern: "(\\d+,\\d\\d)" }), "1.299,00 €"],
    [css("b", { pattern: "([\\d,]+) €" }), "1\u00a0299,00 €"],
    [css("b", { pattern: "(\\d+) €" }), "49,99 €"],
    [regex('"price":(\\d+)'), '{"price":49.99}'],
    [regex('"price":"([\\d.]+)'), '{"price":"1,299.00"}'],
  ])("%j gives no price from %s", (strategy, text) => {
    expect(price(strategy, text).errors).toMatchObject([{ message: expect.stringContaining("reads only") }]);
  });

  test.each([
    [css("b", { pattern: "(\\d+)" }), "49,00 €", "49.00"],
    [css("b", { pattern: "^(\\d+)," }), "49,7,blue", "49.00"],
    [css("b", { pattern: "([\\d,]+) €" }), "Modell 2000 129,00 €", "129.00"],
    [css("b", { pattern: "ab ([\\d,]+)" }), "ab 9,99 100 Stück", "9.99"],
    [regex('"prices":\\[(\\d+)'), '{"prices":[1299,1599]}', "1299.00"],
  ])("%j still reads %s", (strategy, text, expected) => {
    expect(price(strategy, text).data.price).toBe(expected);
  });
});

test("`regex-json` reads character references as their characters", () => {
  const regex = (pattern) => ({ strategies: [{ type: "regex-json", pattern }] });
  const html = "<b>A &amp; B</b><i>1&nbsp;299,00&#8364;</i>";
  expect(one({ title: regex("<b>(.*?)<"), price: regex("<i>(.*?)<") }, html).data).toEqual({
    title: "A & B",
    price: "1299.00",
  });
});

test("`absent_means` does not turn a blank page into a sold-out product", () => {
  const stock = {
    price: { required: { unless: { availability: ["out_of_stock"] } }, strategies: [css("b")] },
    availability: { strategies: [css("button", { present_means: "in_stock", absent_means: "out_of_stock" })] },
  };
  const fields = { title: { strategies: [css("h1")] }, ...stock };
  expect(categories(one(fields, "<p>Back soon</p>"))).toEqual(["no_values"]);
  expect(one(fields, "<h1>Saw</h1>").valid).toBe(true);
  expect(one(fields, "<main></main>", { page: { require: ["main"] } }).valid).toBe(true);
  expect(one(stock, "<p>Sold out</p>").valid).toBe(true);
});

test("a failed cross-check names the strategies as `--explain` does", () => {
  const { errors } = one({ price: { cross_check: {}, strategies: [css("b"), css("i")] } }, "<b>1</b><i>2</i>");
  expect(errors[0].message).toBe("css #1 reads `1.00`, but css #2 reads `2.00`");
});
