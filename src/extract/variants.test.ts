import { describe, expect, test } from "vitest";
import { corpusBytes, corpusJson, hasCorpus } from "../../test/support/corpus.ts";
import { extractWith } from "../../test/support/extract.ts";

const url = "https://shop.example/products/drill";
const auto = { strategies: [{ type: "auto" }] };
const read = (type, more) => ({ strategies: [{ type, ...more }] });
const RULES = {
  records: { each: { type: "auto" } },
  identity: ["sku"],
  fields: { sku: auto, price: auto, list_price: auto, availability: auto },
};
const declared = (item) =>
  `<script type="application/ld+json">${JSON.stringify({ "@type": "Product", name: "Drill", ...item })}</script>`;
const shown = (price) => `<main><h1>Drill</h1><p class="price">€${price}</p><button>Add to cart</button></main>`;
const lines = (html, rules = RULES) =>
  extractWith(rules, html, { url }).records.map(({ data }) => Object.values(data).join(" ").trim());

const picker = (...variations) =>
  `<main><h1>Drill</h1><p class="price">€48.99 – €88.99</p><form data-product_variations='${JSON.stringify(variations)}'></form></main>`;
const script = (product) => `<script type="application/json">${JSON.stringify(product)}</script>`;
const IN_CENTS = [
  { id: 1, title: "Bare", sku: "BARE", price: 4899, compare_at_price: null, available: true },
  { id: 2, title: "Kit", sku: "", price: 8899, compare_at_price: 9900, available: false },
];

describe("records.each: auto", () => {
  test.each([
    [
      "a product group",
      declared({
        "@type": "ProductGroup",
        hasVariant: [
          {
            sku: "BARE",
            offers: [
              { price: 40, eligibleQuantity: { minValue: 10 } },
              { price: 48.99, availability: "InStock" },
            ],
          },
          { sku: "KIT", offers: { price: 88.99, availability: "SoldOut" } },
        ],
      }) + shown("48.99"),
      ["BARE 48.99  in_stock", "KIT 88.99  out_of_stock"],
    ],
    [
      "offers that each have a SKU, one of them used",
      declared({
        offers: [
          { sku: "BARE", price: 48.99 },
          { sku: "KIT", price: 88.99 },
          { sku: "OLD", price: 20, itemCondition: "UsedCondition" },
        ],
      }) + shown("48.99"),
      ["BARE 48.99", "KIT 88.99"],
    ],
    [
      "a variant picker, where one variation has only its product's SKU",
      declared({ sku: "DRILL" }) +
        picker(
          { variation_id: 7, sku: "DRILL", display_price: 48.99, display_regular_price: 48.99, is_in_stock: true },
          { variation_id: 8, sku: "KIT", display_price: 88.99, display_regular_price: 99, is_in_stock: false },
        ),
      ["7 48.99  in_stock", "KIT 88.99 99.00 out_of_stock"],
    ],
    [
      "script data in cents, beside another product's",
      script({ handle: "saw", variants: [...IN_CENTS, { id: 3, price: 100 }] }) +
        script({ handle: "drill", variants: IN_CENTS }) +
        shown("48.99"),
      ["BARE 48.99  in_stock", "2 88.99 99.00 out_of_stock"],
    ],
    ["one offer", declared({ sku: "DRILL", offers: { price: 48.99 } }) + shown("48.99"), ["DRILL 48.99  in_stock"]],
    [
      "several sellers of one thing",
      declared({ sku: "DRILL", offers: [{ price: 48.99 }, { price: 52 }] }) + shown("48.99"),
      ["DRILL 48.99  in_stock"],
    ],
    [
      "script data whose unit nothing tells",
      declared({ sku: "DRILL" }) + script({ handle: "drill", variants: IN_CENTS }) + shown("58.79"),
      ["DRILL 58.79  in_stock"],
    ],
  ])("reads %s", (_case, html, expected) => {
    expect(lines(html)).toEqual(expected);
  });

  const OFFERS = declared({
    brand: "Acme",
    offers: [
      { sku: "BARE", name: "Bare", price: 48.99, url: "?variant=1" },
      { sku: "KIT", name: "Kit", price: 88.99, url: "?variant=2" },
    ],
  });

  test("names a variant by its own URL, and gives its title, its label and its product's values", () => {
    const fields = {
      title: auto,
      variant: auto,
      brand: auto,
      code: read("ld+json", { path: "sku" }),
      product: read("css", { selector: "h1", scope: "parent" }),
    };
    const [, kit] = extractWith({ records: RULES.records, fields }, OFFERS + shown("48.99"), { url }).records;
    expect(kit).toMatchObject({
      id: `${url}?variant=2`,
      data: { title: "Drill - Kit", variant: "Kit", brand: "Acme", code: "KIT", product: "Drill" },
    });
  });

  test("disputes them all where the page sells at none of their prices", () => {
    const { records } = extractWith(RULES, OFFERS + shown("58.79"), { url });
    expect(records.map(({ errors }) => errors[0].category)).toEqual(["disputed", "disputed"]);
  });

  test("does not give every variant the price that the page shows", () => {
    const fields = { sku: auto, price: read("css", { selector: ".price", scope: "page" }) };
    const [bare, kit] = extractWith({ ...RULES, fields }, OFFERS + shown("48.99"), { url }).records;
    expect([bare.valid, kit.errors[0].message]).toEqual([
      true,
      expect.stringContaining("not this variant's price; it sells at 88.99"),
    ]);
  });

  test.skipIf(!hasCorpus)("on real pages, the labelled price is a variant's wherever variants are published", () => {
    const pages = Object.entries(corpusJson("modern", "products", "truth.json")).map(([name, truth]) => {
      const { records } = extractWith(RULES, corpusBytes("modern", "products", `${name}.html.gz`), { url: truth.url });
      return {
        name,
        truth,
        prices: records.filter((record) => record.url && record.valid).map(({ data }) => Number(data.price)),
      };
    });
    const withVariants = pages.filter(({ prices }) => prices.length > 0);
    expect(withVariants.length).toBeGreaterThanOrEqual(10);
    expect(
      withVariants.filter(({ truth, prices }) => !truth.price.some((price) => prices.includes(Number(price)))),
    ).toEqual([]);
  });
});

describe("scope: parent", () => {
  const inJson = (path, value) => {
    const fields = { sku: read("json", { path: "sku" }), title: read("json", { path: "title", scope: "parent" }) };
    return lines(JSON.stringify(value), { records: { each: { type: "json", path } }, identity: ["sku"], fields });
  };
  const PRODUCTS = {
    title: "Shop",
    products: [{ title: "Drill", variants: [{ sku: "A" }, { sku: "B" }] }, { variants: [{ sku: "C" }] }],
  };

  test.each(["$.products[*].variants[*]", "$..variants[*]", "products[?@.variants].variants[?@.sku]"])(
    "is the object that holds a record of %s",
    (path) => {
      expect(inJson(path, PRODUCTS)).toEqual(["A Drill", "B Drill", "C"]);
    },
  );

  test("looks past GraphQL's edges and nodes", () => {
    const edges = (...nodes) => ({ edges: nodes.map((node) => ({ node })) });
    const data = {
      products: edges(
        { title: "Drill", variants: edges({ sku: "A" }) },
        { title: "Saw", variants: edges({ sku: "B" }) },
      ),
    };
    expect(inJson("$.data.products.edges[*].node.variants.edges[*].node", { data })).toEqual(["A Drill", "B Saw"]);
  });

  test("is the product of a JSON-LD variant", () => {
    const fields = { sku: read("ld+json", { path: "sku" }), title: read("ld+json", { path: "name", scope: "parent" }) };
    const html = declared({ "@type": "ProductGroup", hasVariant: [{ sku: "A", name: "Bare" }, { sku: "B" }] });
    expect(
      lines(html, { records: { each: { type: "ld+json", path: "hasVariant" } }, identity: ["sku"], fields }),
    ).toEqual(["A Drill", "B Drill"]);
  });

  test.each([
    [
      "<article><h2>Drill</h2><ul><li>A<li>B</ul></article><article><ul><li>C</ul></article>",
      ["A Drill", "B Drill", "C"],
    ],
    ["<article><h2>Drill</h2></article><article><ul><li>C</ul></article>", ["C"]],
  ])("is the card around an element, and never another card", (html, expected) => {
    const fields = { sku: read("css", { selector: "li" }), title: read("css", { selector: "h2", scope: "parent" }) };
    expect(lines(html, { records: { each: "li" }, identity: ["sku"], fields })).toEqual(expected);
  });
});

test("a template makes a link of a handle, and none of an empty one", () => {
  const rules = {
    records: { each: { type: "json", path: "$[*]" } },
    fields: { url: read("json", { path: "handle", template: "/products/{}" }) },
  };
  expect(lines('[{"handle":"saw"},{"handle":""}]', rules)).toEqual(["https://shop.example/products/saw", ""]);
});

test("a variant's text may end in half an emoji", () => {
  const variants = IN_CENTS.map((variant) => ({ ...variant, id: `${variant.id}\ud83d` }));
  const other = script({ handle: "saw\ud83d", variants });
  expect(lines(other + script({ handle: "drill", variants }) + shown("48.99"))[0]).toBe("BARE 48.99  in_stock");
  const hasVariant = ["Red \ud83d", "Blue"].map((color) => ({ color, offers: { price: 48.99 } }));
  expect(lines(declared({ "@type": "ProductGroup", hasVariant }) + shown("48.99"))).toHaveLength(2);
});

test("a microdata offer whose `itemOffered` is plain text is not named after that element's tag", () => {
  const offer = (sku) =>
    `<p itemprop=offers itemscope><b itemprop=itemOffered>x</b><i itemprop=sku>${sku}</i><meta itemprop=name content="${sku} kit"><meta itemprop=price content=48.99></p>`;
  const html = `<div itemscope itemtype="https://schema.org/Product">${shown("48.99")}${offer("BARE")}${offer("FULL")}</div>`;
  expect(lines(html, { ...RULES, fields: { sku: auto, variant: auto } })).toEqual(["BARE BARE kit", "FULL FULL kit"]);
});
