import { expect, test } from "vitest";
import { packPoints, unpackPoints } from "../../../model/status-page.ts";
import { shownFields } from "./fields.ts";
import { ProductJoin } from "./join.ts";
import { ownColumns } from "./own-columns.ts";
import { priceHistory } from "./price-history.ts";
import { productOf } from "./product.ts";

/** One row for each host, with these columns. */
const sheet = (...rows) => rows.map((columns, line) => ({ url: `https://shop-${line}.example/p`, columns, line }));

test.each([
  [["Shop SKU", "Our SKU", "SKU"], ["Our SKU"]],
  [["our_product_id", "Category"], ["our_product_id"]],
  [["Unsere Art.-Nr."], ["Unsere Art.-Nr."]],
  [["Product", "sku"], ["sku"]],
  [["Product", "Brand"], ["Product"]],
  [["id", "Category", "Brand", "Competitor SKU", "Our price"], []],
])("of the columns %j, products are joined by %j", (names, product) => {
  const row = Object.fromEntries(names.map((name) => [name, "1"]));
  expect(ownColumns(sheet(row, row)).product).toEqual(product);
});

test("a bare `SKU` that holds each shop's own codes joins nothing, though two of them collide", () => {
  const rows = sheet({ SKU: "0" }, ...Array.from({ length: 30 }, (_, n) => ({ SKU: String(n) })));
  expect(ownColumns(rows).product).toEqual([]);
  expect(ownColumns(rows, { product_column: "sku" }).product).toEqual(["SKU"]);
});

test("a `Product` that is a category joins nothing", () => {
  const rows = Array.from({ length: 10 }, (_, n) => ({
    url: `https://shop-${n % 2}.example/${n}`,
    columns: { Product: "Drill" },
  }));
  expect(ownColumns(rows).product).toEqual([]);
});

test("a `Name` that is the shop's names no product", () => {
  const rows = Array.from({ length: 6 }, (_, n) => ({
    url: `https://shop-${n % 2}.example/${n}`,
    columns: { Name: `Shop ${n % 2}`, Title: `Drill ${n}` },
  }));
  expect(ownColumns(rows).name).toEqual(["Title"]);
});

test("an old, a net and a rival's price are not the team's own", () => {
  const priceIn = (...names) => ownColumns(sheet(Object.fromEntries(names.map((name) => [name, "1"])))).price;
  expect(priceIn("Our price old", "Our price net", "Competitor price", "Target price")).toEqual([]);
  expect(priceIn("Price", "Our price (EUR)", "our_price_gbp")).toEqual(["Our price (EUR)", "our_price_gbp"]);
});

test("lines join by the team's code, else by GTIN, and never by a placeholder", () => {
  const line = (id, gtin, code?) => ({ spec: "shop", id, data: { gtin }, columns: { "Our SKU": code } });
  const lines = [
    line("ours", "036000291452", "D-18"),
    line("ours in other case", null, " d-18"),
    line("by our GTIN", "0036000291452"),
    line("by GTIN", "4006381333931"),
    line("by spaced GTIN", "4 006381 333931", "-"),
    line("one of ours with a shared GTIN", "96385074", "A"),
    line("another", "96385074", "B"),
    line("by the shared GTIN", "96385074"),
    line("zeros", "0000000000000", "n/a"),
    line("counting", "1234567890128"),
  ];
  const join = new ProductJoin(ownColumns(sheet({ "Our SKU": "1" })));
  for (const one of lines) join.learn(one);
  expect(lines.map((one) => join.keyOf(one))).toEqual([
    ...["our:d-18", "our:d-18", "our:d-18", "gtin:04006381333931", "gtin:04006381333931"],
    ...["our:a", "our:b", "gtin:00000096385074", "id:shop:zeros", "id:shop:counting"],
  ]);
});

test.each(["#REF!", "#NAME?", "#DIV/0!", "#¡VALOR!", "#NV", "#N/A", "0", "4,00638E+12", "n.a."])(
  "%s in the team's column joins nothing",
  (cell) => {
    const join = new ProductJoin(ownColumns(sheet({ "Our SKU": "1" })));
    const keyOf = (code) => join.keyOf({ spec: "shop", id: "1", columns: { "Our SKU": code } });
    expect([cell, "#1042", "1E12"].map(keyOf)).toEqual(["id:shop:1", "our:#1042", "our:1e12"]);
  },
);

test.each([
  [{ old_price: {}, sale_price: {} }, "sale_price"],
  [{ shipping: {}, price: {} }, "price"],
  [{ price: { role: "net" }, gross: { role: "current" } }, "gross"],
  [{ uvp: {}, streichpreis: { role: "former" }, preis: {} }, "preis"],
  [{ unit_price: {} }, "price"],
  [{ a: {}, b: {} }, "price"],
])("of the amounts %j, the price is %s", (rules, price) => {
  const types = Object.fromEntries(Object.keys(rules).map((name) => [name, "money"]));
  expect(shownFields(types, rules).price).toBe(price);
});

/** Each offer is `"10.00 EUR"`, with any more of it. */
function compared(columns, offers, currency?) {
  const members = offers.map((given, place) => {
    const [text, more] = [given].flat();
    const [price, currency = null] = text.split(" ");
    const offer = { site: `s${place}`, retailer: `s${place}`, id: "1", status: "seen", price, currency, ...more };
    return { key: "our:1", offer, columns, codes: [] };
  });
  return productOf(members, { columns: ownColumns(sheet(columns)), currency });
}

test("the cheapest is the lowest current price that can be bought, in each currency", () => {
  const { offers } = compared({}, [
    ...["100.00 EUR", "99.00 EUR", "99.0 EUR", "50.00 GBP", "40.00 GBP", "1.00 USD"],
    ...[{ status: "held" }, { status: "stale" }, { status: "gone" }, { stock: "out_of_stock" }].map((more) => [
      "9.00 EUR",
      more,
    ]),
  ]);
  expect(offers.filter(({ isCheapest }) => isCheapest).map(({ price }) => price)).toEqual(["99.00", "99.0", "40.00"]);
});

test("a price whose only rival is not current is not the cheapest", () => {
  const { offers } = compared({}, ["25.00 EUR", ["20.00 EUR", { status: "stale" }]]);
  expect(offers.map(({ isCheapest }) => isCheapest)).toEqual([undefined, undefined]);
});

test("a price that names no currency has no gap to a shop abroad, unless each market has its own", () => {
  const gaps = (...rows) => {
    const members = rows.map(([own, currency]) => {
      const offer = { site: currency, retailer: currency, id: "1", status: "seen", price: "9.00", currency };
      return { key: "our:1", offer, columns: { "Our price": own }, codes: [] };
    });
    const terms = { columns: ownColumns(sheet(members[0].columns)), commonest: "EUR" };
    return productOf(members, terms).offers.map(({ gap }) => gap?.amount);
  };
  expect(gaps(["10", "EUR"])).toEqual(["-1.00"]);
  expect(gaps(["10", "GBP"])).toEqual([undefined]);
  expect(gaps(["10", "EUR"], ["8", "GBP"])).toEqual(["-1.00", "1.00"]);
});

test("two rows for one page give one offer, which has a gap only if they agree on the team's price", () => {
  const offer = { site: "s", retailer: "s", id: "1", status: "seen", price: "9.00", currency: "EUR" };
  const gaps = (...prices) => {
    const members = prices.map((price) => ({ key: "our:1", offer, columns: { "Our price": price }, codes: [] }));
    return productOf(members, { columns: ownColumns(sheet(members[0].columns)) }).offers.map(({ gap }) => gap?.amount);
  };
  expect([gaps("10", "10,00 €"), gaps("", "10"), gaps("10", "8")]).toEqual([["-1.00"], ["-1.00"], [undefined]]);
});

test.each([
  [{ "Our price": "1.299,00" }, ["1199.90 EUR"], undefined, ["-99.10"]],
  [{ "Our price": "10" }, ["9.00 EUR", "9.00 GBP"], undefined, [undefined, undefined]],
  [{ "Our price": "10" }, ["9.00 EUR", "9.00 GBP"], "GBP", [undefined, "-1.00"]],
  [{ "Our price": "€10" }, ["9.00 GBP"], undefined, [undefined]],
  [{ "Our price": "$10" }, ["9.00 EUR", "12.00 USD"], "EUR", [undefined, "2.00"]],
  [{ "Our price": "10", Currency: "eur" }, ["9.00 EUR", "9.00 GBP"], undefined, ["-1.00", undefined]],
  [{ our_price_eur: "10", our_price_gbp: "8" }, ["9.00 EUR", "9.00 GBP"], undefined, ["-1.00", "1.00"]],
  [{ "Our price": "€10" }, ["9.00"], undefined, ["-1.00"]],
  [{ "Our price": "1.299,00 €" }, ["1199.00 EUR", "1000.00"], undefined, ["-100.00", undefined]],
  [{ "Our price": "0" }, ["9.00 EUR"], undefined, [undefined]],
  [{ "Our price": "ask Sales" }, ["9.00 EUR"], undefined, [undefined]],
  [{ "Our price": "10" }, [["9.00 EUR", { status: "stale" }]], undefined, [undefined]],
])("from %j to %j, with the setting %s, the gaps are %j", (columns, offers, currency, gaps) => {
  expect(compared(columns, offers, currency).offers.map(({ gap }) => gap?.amount)).toEqual(gaps);
});

test("a line breaks while its record is held, in another currency or unread, and ends where it went stale", () => {
  const at = (second) => new Date(second * 1000).toISOString();
  const point = (second, status, price, currency = "EUR") => ({ at: at(second), status, values: [price, currency] });
  const points = [
    point(0, "seen", "9", "GBP"),
    point(10, "seen", "10"),
    point(40, "held", "10"),
    point(50, "seen", "12"),
  ];
  const unknown = [{ from: at(20), to: at(30) }];
  expect(priceHistory(points, unknown, "EUR", { status: "stale", seenAt: at(60) })).toEqual([
    [0, null, "9 GBP"],
    [10, "10"],
    [21, null, "unknown"],
    [30, "10"],
    [40, null, "held"],
    [50, "12"],
    [61, null, "unknown"],
  ]);
});

test("a packed line has the same points, and a shop's text cannot add any", () => {
  const points = [
    [1_800_000_000, "-9.50"],
    [1_800_000_000, null, "not seen"],
    [1_800_000_060, "10"],
  ];
  expect([unpackPoints(packPoints(points)), unpackPoints(packPoints([]))]).toEqual([points, []]);
  expect(unpackPoints(packPoints([[0, null, "9 ;5 1.00"]]))).toEqual([[0, null, "9 ,5 1.00"]]);
});
