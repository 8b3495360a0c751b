import { expect, test } from "vitest";
import { extractWith } from "../../../test/support/extract.ts";

const item = (type, inside, more = "") =>
  `<div itemscope itemtype="https://schema.org/${type}" ${more}>${inside}</div>`;
const offer = (price, availability = "InStock") =>
  item(
    "Offer",
    `${price}<link itemprop="availability" href="https://schema.org/${availability}">`,
    'itemprop="offers"',
  );
const content = (price) => `<meta itemprop="price" content="${price}">`;
const product = (name, offers, more) => item("Product", `<b itemprop="name">${name}</b>${offers}`, more);
const field = (path) => ({ strategies: [{ type: "microdata", path }] });
const price = (html, rules = {}) =>
  extractWith({ ...rules, fields: { price: field("offers.price") } }, html).records[0].data.price;
const read = (html, path) => extractWith({ fields: { value: field(path) } }, html).records[0].data.value;

test("takes the cheapest offer in stock", () => {
  expect(price(product("Drill", offer(content(5), "OutOfStock") + offer(content(9)) + offer(content(7))))).toBe("7.00");
});

test("displayed text follows the locale, and `content` does not", () => {
  const locale = "de-DE";
  expect(price(product("Drill", offer('<b itemprop="price">1.299 €</b>')), { locale })).toBe("1299.00");
  expect(price(product("Drill", offer('<b itemprop="price" content="1.25">1,25 €</b>')), { locale })).toBe("1.25");
  expect(price(product("Drill", offer('<b itemprop="price">173<sup>34</sup></b>')))).toBe("173.34");
});

test("tells the main product from those around and inside it", () => {
  const saw = product("Saw", offer(content(1)));
  expect(price(`<h1>Drill</h1>${saw}${product("Drill", saw + offer(content(7)))}`)).toBe("7.00");
  expect(price(saw + product("Drill", offer(content(7))))).toBeNull();
});

test("follows `itemref`, even in a circle", () => {
  const brand = item("Brand", '<i itemprop="name">Bolt</i>', 'id="b" itemprop="brand" itemref="p"');
  const page = product("Drill", "", 'id="p" itemprop="makes" itemref="b s"') + brand;
  expect(read(`${page}<p id="s" itemprop="sku">D1</p>`, "brand.makes.sku")).toBe("D1");
});

test("a linked brand reads as its name", () => {
  const page = product("Drill", '<a itemprop="brand" href="/bolt">Bolt</a><a itemprop="url" href="/d">see</a>');
  expect([read(page, "brand"), read(page, "url")]).toEqual(["Bolt", "/d"]);
});

test("an item with no properties reads as its text, and a typed value as itself", () => {
  const sku = '<meta itemprop="sku" itemtype="https://schema.org/Text" content="D1">';
  const page = product("Drill", item("Brand", "Bolt", 'itemprop="brand"') + sku);
  expect([read(page, "brand"), read(page, "sku")]).toEqual(["Bolt", "D1"]);
});

test("`records.each` gives elements, which CSS can read too", () => {
  const page = product("Drill", offer(`${content(9)}<i>L</i>`) + offer(`${content(7)}<i>S</i>`));
  const fields = { price: field("price"), size: { strategies: [{ type: "css", selector: "i" }] } };
  const { records } = extractWith({ records: { each: { type: "microdata", path: "offers" } }, fields }, page);
  expect(records.map(({ data }) => data)).toEqual([
    { price: "9.00", size: "L" },
    { price: "7.00", size: "S" },
  ]);
});

test("inside an element, only that element's items count", () => {
  const page = `<li>${product("Drill", "")}</li><li></li><li><b itemprop="name">Saw</b></li>`;
  const { records } = extractWith({ records: { each: "li" }, fields: { name: field("name") } }, page);
  expect(records.map(({ data }) => data.name)).toEqual(["Drill", null, "Saw"]);
});
