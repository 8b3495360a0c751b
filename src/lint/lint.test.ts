// Each rule on a spec that breaks it, and on the nearest one that does not. test/lint.test.ts covers files and messages.
import { describe, expect, test } from "vitest";
import { specOf } from "../../test/support/extract.ts";
import { lintSpec } from "./lint.ts";

const CSS = { type: "css", selector: "b" };
const PRICE = { price: { strategies: [CSS] } };
const LISTING = { records: { each: "li" }, identity: ["price"] };
const price = (rules) => ({ fields: { price: { ...PRICE.price, ...rules } } });
const field = (name, ...strategies) => ({ fields: { [name]: { strategies } } });
const source = (rules) => ({ source: rules });
const shops = (...hosts) => ({
  ...source({ urls_file: "a.csv" }),
  listedOrigins: hosts.map((one) => `https://${one}`),
});

/** Each finding as its code and the key that it points at. */
function lint(rules, whole = true) {
  const found = lintSpec(specOf({ fields: PRICE, ...rules }), (at) => ({ file: at.join(".") }), whole);
  return found.map(({ code, file }) => `${code} ${file}`);
}

describe.each([
  ["invalid-changelog changelog.0", { changelog: ["first"] }, { changelog: ["1.0.0: first"] }],
  ["changelog-mismatch changelog.0", { changelog: ["0.9.0: a", "1.0.0: b"] }, { changelog: ["1.0.0: b", "0.9.0: a"] }],
  ["invalid-selector page.gone.1", { page: { gone: ["a", "b["] } }, { page: { gone: ["a", "b[c]"] } }],
  ["invalid-regex source.sitemap.match", source({ sitemap: { match: "(" } }), source({ sitemap: { match: "/p/" } })],
  [
    "button-may-be-disabled fields.availability.strategies.0.selector",
    field("availability", { type: "css", selector: "button", present_means: "in_stock" }),
    field("availability", { type: "css", selector: "button:enabled", present_means: "in_stock" }),
  ],
  ["unknown-field identity.0", { identity: ["sku"] }, { identity: ["price"] }],
  [
    "unknown-field fields.price.required.unless.stock",
    price({ required: { unless: { stock: ["0"] } } }),
    price({ required: true }),
  ],
  ["no-fields fields", { fields: {} }, {}],
  ["invalid-field-name fields.toString", field("toString", CSS), field("größe", CSS)],
  ["missing-key fields.price", field("price"), { fields: { price: {} }, engine: "plugin", plugin: "a.mjs" }],
  ["invalid-header source.headers.A", source({ headers: { A: "b\nc" } }), source({ headers: { A: "b c" } })],
  ["reserved-header source.headers.Host", source({ headers: { Host: "a" } }), source({ headers: { Cookie: "a" } })],
  ["listing-without-identity records", { ...LISTING, ...field("price", { ...CSS, scope: "page" }) }, LISTING],
  [
    "option-without-effect fields.price.keep_fragment",
    price({ keep_fragment: true }),
    price({ type: "url", keep_fragment: true }),
  ],
  [
    "option-without-effect fields.price.validation.min",
    price({ type: "text", validation: { min: 1 } }),
    price({ validation: { min: 1 } }),
  ],
  [
    "invalid-literal fields.price.validation.enum.1",
    price({ validation: { enum: ["1", "many"] } }),
    price({ validation: { enum: ["1", "2"] } }),
  ],
  ["unknown-locale locale", { locale: "xx-XX" }, { locale: "de-CH" }],
  [
    "option-without-effect page.role",
    { page: { role: "listing" }, ...source({ follow: { selector: "a" } }) },
    { page: { role: "product" }, ...source({ follow: { selector: "a" } }) },
  ],
  [
    "page-role-unstated gate.max_failed_page_rate",
    { ...LISTING, gate: { max_failed_page_rate: 0.2 } },
    { ...LISTING, gate: { max_failed_page_rate: 0.2 }, page: { role: "product" } },
  ],
  ["missing-key plugin", { plugin: "a.mjs" }, { plugin: "a.mjs", engine: "plugin" }],
  [
    "min-above-max fields.price.validation.min",
    price({ validation: { min: 2, max: 1 } }),
    price({ validation: { min: 1, max: 1 } }),
  ],
  [
    "strategy-out-of-scope fields.price.strategies.0.type",
    { ...LISTING, records: { each: { type: "json", path: "$[*]" } } },
    {
      ...LISTING,
      records: { each: { type: "json", path: "$[*]" } },
      ...field("price", { type: "json", path: "price" }),
    },
  ],
  [
    "option-without-effect source.request.method",
    source({ request: { method: "GET", body: "a=1" } }),
    source({ request: { body: "a=1" } }),
  ],
  [
    "option-without-effect source.next.step",
    source({ next: { selector: "a", step: 24 } }),
    { ...LISTING, ...source({ next: { param: "from", step: 24 } }) },
  ],
  [
    "missing-key source.next.param",
    source({ next: { param: "page" } }),
    { ...LISTING, ...source({ next: { param: "page" } }) },
  ],
  ["invalid-value source.charset", source({ charset: "utf-9" }), source({ charset: "latin1" })],
  [
    "invalid-url source.urls.0",
    source({ urls: ["https://a:b@shop.example/"] }),
    source({ urls: ["https://shop.example/"] }),
  ],
  [
    "url-not-allowed source.before.0",
    source({ before: ["https://other.example/"] }),
    source({ before: ["https://www.shop.example/"] }),
  ],
  [
    "duplicate-strategy fields.price.strategies.1",
    field("price", CSS, { ...CSS, primary: true }),
    field("price", CSS, { ...CSS, attribute: "title" }),
  ],
  [
    "unreachable-strategy fields.price.strategies.1",
    field("price", { type: "const", value: 1 }, CSS),
    field("price", CSS, { type: "const", value: 1 }),
  ],
  ["unrelated-hosts source.urls_file", shops("shop.de", "other.de"), shops("shop.de", "www.shop.co.uk")],
])("%s", (finding, wrong, right) => {
  test("is found", () => expect(lint(wrong)).toEqual([finding]));
  test("is not found in its neighbour", () => expect(lint(right)).toEqual([]));
});

test("nothing is called missing in a spec that schema errors have left incomplete", () => {
  expect(lint({ fields: {}, identity: ["sku"], plugin: "a.mjs" }, false)).toEqual([]);
  expect(lint(field("price", { type: "" }, { type: "" }), false)).toEqual([]);
});
