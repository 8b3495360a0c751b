import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { confirmed, disputed, recordOf, reduced, Shop } from "../../test/support/release-shop.ts";
import { times } from "../../test/support/simulated-site.ts";

const down = { category: "server_error" };
const LISTING = { records: { each: "li" } };
const prices = (count, change = (price, _index) => price) => times(count, (n) => change(20 + 7 * n, n));
const stock = (count, availability) => prices(count, (price, n) => ({ price, availability: availability(n) }));
const inCurrency = (price, currency) => ({ price, currency });

describe("one product's price", () => {
  test.each([
    ["moves by less than the limits", [100, 180, 63], "seen 63.00"],
    ["rises further, unexplained", [100, 180.01], "held 100.00"],
    ["is misread as an instalment", [40, 10], "held 40.00"],
    ["is read rightly again", [40, 10, 40], "seen 40.00"],
    ["comes back from a misread that was confirmed", [40, confirmed(10), 40], "seen 40.00"],
    ["ends a half-price sale", [40, 20, 20, 40], "seen 40.00"],
    ["ends a sale at a slightly new price", [39.99, 19.99, 42.99], "seen 42.99"],
    ["ends a sale of many steps", [100, 90, 80, 70, 60, 50, 40, 30, 100], "seen 100.00"],
    ["ends a sale that began before the first run", [reduced(16, 40), 40], "seen 40.00"],
    ["ends one that only `list_price` showed", [{ price: 16, list_price: 40 }, 40], "seen 40.00"],
    ["is cut by 85% from the former price", [100, reduced(15, 100)], "seen 15.00"],
    ["is cut again", [reduced(70, 100), reduced(15, 100)], "seen 15.00"],
    ["is cut by 85% as `list_price` takes over the old price", [100, { price: 15, list_price: 100 }], "seen 15.00"],
    [
      "is misread beside a `list_price` that always stands there",
      [
        { price: 100, list_price: 120 },
        { price: 12.5, list_price: 120 },
      ],
      "held 100.00",
    ],
    ["is cut from a former price that was never published", [100, reduced(15, 60)], "held 100.00"],
    ["is confirmed", [147.99, confirmed(14.99)], "seen 14.99"],
    ["is not", [147.99, 14.99], "held 147.99"],
    ["moves tenfold, though confirmed", [14.99, confirmed(149.9)], "held 14.99"],
    ["falls to a tenth, though reduced", [100, reduced(10, 100)], "held 100.00"],
    ["falls to zero, though confirmed", [100, confirmed(0)], "held 100.00"],
    ["swings across runs in which its page failed", [100, down, down, 10000], "held 100.00"],
  ])("%s", (_case, days, expected) => {
    const shop = new Shop().days(...days);
    expect(shop.first).toBe(expected);
    expect(shop.alerts.includes("values_held:price")).toBe(expected.startsWith("held"));
  });

  test.each([
    [0.8, [100, 20], "seen 20.00"],
    [0.8, [100, 19.99], "held 100.00"],
    [0.3, [100, confirmed(60, { former: "100.00" })], "held 100.00"],
    [0.8, [40, 20, 40], "held 20.00"],
    [50, [10, 400], "seen 400.00"],
    [0.8, [inCurrency(100, "EUR"), inCurrency(16000, "JPY")], "seen 16000.00"],
  ])("obeys a limit of %d that is spelled out: %j", (limit, days, expected) => {
    const shop = new Shop({ fields: { price: { validation: { max_delta_vs_snapshot: limit } } } });
    expect(shop.days(...days).first).toBe(expected);
  });

  test("says why it is held, and a held record's line stays as it is", () => {
    const shop = new Shop().days(147.99, 14.99);
    expect(shop.row()).toMatchObject({
      reason: expect.stringMatching(/^`price` went from 147.99 to 14.99: .*unconfirmed/),
      held: { fields: ["price"], data: { price: "14.99" } },
    });
    const line = JSON.stringify(shop.snapshot.records.get("S0"));
    expect([JSON.stringify(shop.day(14.99).snapshot.records.get("S0")), shop.verdict.publish.changes]).toEqual([
      line,
      [],
    ]);
  });

  test("remembers at most four earlier amounts", () => {
    const shop = new Shop().days(...times(60, (day) => 50 + ((day * 7) % 30)));
    expect(shop.snapshot.records.get("S0").earlier.price.toSorted()).toEqual(["50.00", "59.00", "66.00", "79.00"]);
  });

  test("a list price may appear at the old price, but not at any other far from its last", () => {
    const before = [{ price: 20, list_price: 25 }, 25, 40, 70];
    expect(new Shop().days(...before, { price: 50, list_price: 70 }).first).toBe("seen 50.00");
    expect(new Shop().days(...before, { price: 50, list_price: 170 }).first).toBe("held 70.00");
  });

  test("is judged against the product's old price when its identity changes too", () => {
    const shop = new Shop().days(40, { sku: "X", price: 4000 });
    expect(shop.row("X")).toMatchObject({ status: "held", data: null, reason: expect.stringContaining("had 40.00") });
    expect(shop.day({ sku: "X", price: 41 }).row("X").status).toBe("seen");
  });
});

describe("a disputed value", () => {
  const struck = disputed(39.99, "`.price` reads 39.99, which is struck through; the page sells at 27.99");

  test("is held with its reason though it has not moved, and alerts at once on a site of one URL", () => {
    const shop = new Shop().days(39.99, struck);
    expect(shop.row()).toMatchObject({
      status: "held",
      reason: `\`price\` is disputed: ${struck.reason}`,
      held: { data: { price: "39.99" }, provenance: { price: { verified: "disputed" } } },
    });
    expect(shop.state.alerts).toMatchObject([{ kind: "disputed", samples: [{ now: "39.99", note: struck.reason }] }]);
    expect([shop.day(27.99).first, shop.alerts]).toEqual(["seen 27.99", []]);
  });

  test("has no last good value on the first run, and is new once it is good", () => {
    const shop = new Shop().day(struck);
    expect(shop.export()).toMatchObject([{ status: "held", data: null, seenAt: null }]);
    expect(shop.day(27.99).verdict.publish.changes).toMatchObject([{ kind: "new" }]);
  });

  test("that never had a good value leaves no record behind", () => {
    expect(new Shop().days([struck, 9], [down, 9], [down, 9]).statuses).toEqual({ seen: 1, never_seen: 1 });
  });

  test("stays accepted once confirmed, for as long as the page shows it so", () => {
    const shop = new Shop().days(30, struck);
    expect(shop.confirm("S0").released).toMatchObject([{ after: "39.99", cause: "disputed" }]);
    expect(shop.alerts).toEqual([]);
    for (const product of [struck, 39.99, struck, { price: struck, availability: "backorder" }])
      expect([shop.day(product).first, shop.alerts]).toEqual(["seen 39.99", []]);
    expect(shop.row().accepted).toEqual(["price"]);
    expect(shop.day(disputed(39.99, "the page sells at 19.99")).first).toBe("held 39.99");
    expect(shop.days(35, struck).first).toBe("held 35.00");
  });

  test("is news when a person had only confirmed the move to it", () => {
    const shop = new Shop().days(3.99, 39.99);
    shop.confirm("S0");
    expect([shop.day(39.99).first, shop.day(struck).first]).toEqual(["seen 39.99", "held 39.99"]);
  });

  test("that is optional is left out of a record that is published, until the record is named", () => {
    const product = { price: 9, availability: disputed("in_stock", "the badge is hidden") };
    const shop = new Shop().days(9, product, product, product, product);
    expect(shop.row()).toMatchObject({ status: "seen", data: { availability: null } });
    expect(shop.alerts).toEqual(["disputed:availability"]);
    expect([shop.confirm().released, shop.alerts]).toEqual([[], ["disputed:availability"]]);
    shop.confirm("S0");
    expect([shop.day(product).row().data.availability, shop.alerts]).toEqual(["in_stock", []]);
  });

  test("beside another fault is a rejection", () => {
    const shop = new Shop().days([9, 9], [{ price: null, currency: disputed("USD") }, 9]);
    expect(shop.row()).toMatchObject({ status: "not_seen", reason: "missing_required" });
  });

  test("that loses its turn to a later match is published, and counts as a fallback", () => {
    const shop = new Shop().days(
      prices(6),
      prices(6, (price) => confirmed(price - 3, { reason: struck.reason })),
    );
    expect(shop.statuses).toEqual({ seen: 6 });
    expect(shop.state.alerts).toMatchObject([{ kind: "fallback_rate", message: expect.stringContaining("later one") }]);
    expect(shop.state.alerts[0].samples[0].note).toBe(struck.reason);
  });
});

describe.each([
  ["product pages", {}],
  ["one listing", LISTING],
])("a whole shop of %s", (_pages, rules) => {
  const shopWith = (...days) => new Shop(rules).days(...days);

  test.each([1, 8, 100])("puts all of its %i products at 60% off and back, with no hold and no alert", (count) => {
    const sale = prices(count, (price) => ({ price: reduced(price * 0.4, price), list_price: price }));
    const shop = shopWith();
    for (const day of [prices(count), ...times(40, () => sale), prices(count), prices(count)])
      expect([shop.days(day).statuses, shop.alerts]).toEqual([{ seen: count }, []]);
  });

  test.each([
    [1.19, "×1.19"],
    [1 / 1.2, "×0.833"],
    [0.4, "×0.4"],
    [2.5, "×2.5"],
  ])("that moves every price by %d with no former price is published, and the alert names %s", (ratio, text) => {
    const moved = prices(10, (price, n) => (n === 9 ? price : price * ratio));
    const shop = shopWith(prices(10), moved);
    expect(shop.statuses).toEqual({ seen: 10 });
    expect(shop.state.alerts).toMatchObject([
      { kind: "price_ratio", message: expect.stringContaining(`${text}, on 9`) },
    ]);
    expect(shop.days(moved, moved, moved).alerts).toEqual([]);
  });

  test("raises no ratio for a rate of exchange's daily move, a flat surcharge, or sizes that share one price", () => {
    expect(
      shopWith(
        prices(10),
        prices(10, (price) => price * 1.01),
      ).alerts,
    ).toEqual([]);
    expect(shopWith([20, 21, 22, 23], [22, 23, 24, 25]).alerts).toEqual([]);
    expect(shopWith(times(10, 20), times(10, 24)).alerts).toEqual([]);
  });

  test.each([
    ["is about 100 times larger on 8 of 8", (price) => confirmed(price * 100)],
    ["is about 4 times smaller on 8 of 8", (price) => price / 4],
    ["times smaller on 8 of 8", (price, n) => price / (2.1 + n / 10)],
    ["became `50.00` on 8 of the 8", () => 50],
  ])("whose price %s is held", (message, change) => {
    const shop = shopWith(prices(8), prices(8, change));
    expect([shop.blocks, shop.statuses]).toEqual([[], { held: 8 }]);
    expect(shop.state.alerts).toMatchObject([{ kind: "value_shift", message: expect.stringContaining(message) }]);
    shop.confirm();
    expect([shop.days(prices(8, change)).statuses, shop.alerts]).toEqual([{ seen: 8 }, []]);
  });

  test.each([
    ["becomes a banner's amount", () => 19, { held: 8 }, ["value_shift:price"]],
    ["becomes an instalment", (price) => price / 4, { held: 8 }, ["value_shift:price"]],
    ["is cut by a further fifth", (price) => price * 0.8, { seen: 8 }, []],
    ["is cut to a quarter beside the former price", (price) => reduced(price / 4, price * 2), { seen: 8 }, []],
  ])("with lasting list prices, whose price %s", (_case, change, statuses, alerts) => {
    const day = (read) => prices(8, (price) => ({ price: read(price), list_price: price * 2 }));
    const shop = shopWith(
      day((price) => price),
      day(change),
    );
    expect([shop.statuses, shop.alerts]).toEqual([statuses, alerts]);
  });

  test("in a shift, holds a new product and a return to an earlier price too", () => {
    const shop = shopWith([50, ...prices(7)], [45, ...prices(7)], times(9, 50));
    expect(shop.statuses).toEqual({ held: 9 });
  });

  test.each([
    [20, 500],
    [5, 8],
    [8, 8],
    [1, 1],
  ])("restocks %i of %i with nobody, by the cart button alone", (count, of) => {
    const shop = shopWith(
      stock(of, (n) => (n < count ? "out_of_stock" : "in_stock")),
      prices(of),
    );
    expect([shop.statuses, shop.alerts]).toEqual([{ seen: of }, []]);
  });

  test("sells out with nobody where the pages say so, or where the button lives on", () => {
    for (const availability of [() => confirmed("out_of_stock"), (n) => (n < 5 ? "out_of_stock" : "in_stock")])
      expect(shopWith(prices(8), stock(8, availability)).statuses).toEqual({ seen: 8 });
  });

  test("is not sold out by a renamed button, and needs nobody once it is mended", () => {
    const usual = stock(8, (n) => (n < 3 ? "out_of_stock" : "in_stock"));
    const shop = shopWith(
      usual,
      stock(8, () => "out_of_stock"),
    );
    expect([shop.statuses, shop.alerts]).toEqual([{ seen: 3, held: 5 }, ["value_shift:availability"]]);
    shop.days(stock(8, (n) => (n < 4 ? "out_of_stock" : "in_stock")));
    expect([shop.statuses, shop.alerts]).toEqual([{ seen: 8 }, []]);
  });

  test("whose identities all change is held, run after run", () => {
    const renamed = (day) => prices(6, (price, n) => ({ sku: `S${n}?sid=${day}`, price }));
    const shop = shopWith(prices(6), renamed(1));
    expect([shop.statuses, shop.alerts]).toEqual([{ not_seen: 6, held: 6 }, ["value_shift:sku"]]);
    expect(shop.days(renamed(2), renamed(3), renamed(4)).statuses).toEqual({ not_seen: 12, held: 6 });
    shop.confirm();
    expect(shop.days(renamed(4)).statuses.seen).toBe(6);
  });

  test.each([1, 10, 500])("alerts when the list price vanishes from all %i records, though no sale ended", (count) => {
    const sale = prices(count, (price, n) => (n % 9 === 0 ? { price, list_price: price + 5 } : price));
    const shop = shopWith(sale, sale, prices(count));
    expect(shop.alerts).toEqual(["null_rate:list_price"]);
    expect(shop.days(...times(5, () => prices(count))).alerts).toEqual(["null_rate:list_price"]);
    shop.confirm("null_rate:list_price");
    expect(shop.days(prices(count), prices(count)).alerts).toEqual([]);
  });

  test("alerts when a later sale shows former prices that `list_price` no longer reads", () => {
    const [read, unread] = [{ price: reduced(30, 40), list_price: 40 }, reduced(30, 40)];
    const shop = shopWith(read, 40, 40);
    expect([shop.alerts, shop.day(unread).alerts]).toEqual([[], ["null_rate:list_price"]]);
  });
});

test("a shift outlasts a run that reads too few pages to see it", () => {
  const banner = times(8, 50);
  expect(new Shop().days(prices(8), banner, [50, 50, ...times(6, down)]).statuses).toEqual({ held: 2, not_seen: 6 });
});

test("a listing may replace its whole range", () => {
  const range = prices(6, (price, n) => ({ sku: `N${n}`, title: `New ${n}`, price: price * 20 }));
  expect(new Shop(LISTING).days(prices(6), range).statuses).toEqual({ seen: 6, not_seen: 6 });
});

test("one product's variants sell out together", () => {
  const shop = new Shop({ ...LISTING, page: { role: "product" } }).days(
    prices(5),
    stock(5, () => "out_of_stock"),
  );
  expect(shop.statuses).toEqual({ seen: 5 });
});

test("a flag is held only when it flips on the whole site", () => {
  const flags = (count) => prices(20, (price, n) => ({ price, available: n >= count }));
  const shopWith = (...days) => new Shop({ fields: { available: { type: "boolean" } } }).days(...days);
  expect(shopWith(flags(12), flags(0)).statuses).toEqual({ seen: 20 });
  expect(shopWith(flags(0), flags(20)).statuses).toEqual({ held: 20 });
});

describe("a currency that changes", () => {
  test.each([
    ["with a converted amount", [inCurrency(35.99, "EUR")], "seen 35.99", "price_ratio:currency"],
    ["with a far larger amount", [inCurrency(confirmed(6200), "JPY")], "seen 6200.00", "price_ratio:currency"],
    ["with one that nothing confirms", [inCurrency(3599, "EUR")], "held 39.99", "values_held:price"],
    ["alone", [inCurrency(39.99, "EUR")], "held 39.99", "values_held:currency"],
    ["alone, then the price", [inCurrency(39.99, "EUR"), inCurrency(35, "EUR")], "held 39.99", "values_held:currency"],
    [
      "alone, after a run without",
      [inCurrency(39.99, null), inCurrency(39.99, "EUR")],
      "held 39.99",
      "values_held:currency",
    ],
    [
      "alone, with both confirmed",
      [inCurrency(confirmed(39.99), confirmed("EUR"))],
      "seen 39.99",
      "price_ratio:currency",
    ],
    ["to none, with a swing", [inCurrency(3999, null)], "held 39.99", "values_held:price"],
  ])("%s", (_case, days, expected, alert) => {
    const shop = new Shop().days(39.99, ...days);
    expect([shop.first, shop.alerts]).toEqual([expected, [alert]]);
  });

  test("on a whole shop is held also where a price happens to move that day", () => {
    const shop = new Shop().days(
      prices(10),
      prices(11, (price, n) => inCurrency(n < 4 ? price - 2 : price, "EUR")),
    );
    expect([shop.statuses, shop.alerts]).toEqual([{ held: 11 }, ["value_shift:currency"]]);
  });
});

test("a listing that gains a next page alerts, unless that page is read too, or always was there", () => {
  const page = (shop, unfollowed?) => ({ records: [recordOf(shop.spec, 0, 9)], unfollowed });
  const [next, listed] = ["https://shop.example/c/0?page=2", "https://shop.example/c/1"];
  const shop = new Shop(LISTING);
  shop.listings(page(shop)).listings(page(shop, listed), page(shop));
  expect(shop.alerts).toEqual([]);
  for (const _run of times(3, 0)) expect(shop.listings(page(shop, next)).alerts).toEqual(["record_count:next_page"]);
  shop.confirm("record_count:next_page");
  for (const _run of times(3, 0)) expect(shop.listings(page(shop, next)).alerts).toEqual([]);
});

test("on days of mixed trouble, what is exported as seen is what this run read, undisputed and within tenfold", () => {
  const price = fc.constantFrom(4, 10, 20, 39, 40, 50, 4000);
  const product = fc.oneof(
    { weight: 5, arbitrary: price },
    price.map((amount) => confirmed(amount)),
    price.map((amount) => disputed(amount)),
    price.map((amount) => reduced(amount, 40)),
    price.map((amount) => ({ sku: "S0", price: amount })),
    price.map((amount) => ({ price: amount, availability: "out_of_stock" })),
    fc.constantFrom(null, down, { category: "gone" }, { category: "selector_drift" }),
  );
  const days = fc.array(fc.array(product, { minLength: 1, maxLength: 12 }), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(days, (lists) => {
      const shop = new Shop();
      const published = new Map();
      for (const products of lists) {
        const read = products.flatMap((one, n) => (one?.category ? [] : recordOf(shop.spec, n, one)));
        const rows = shop.day(...products).export();
        expect(shop.blocks).not.toContain("counts_mismatch");
        for (const { id, data, runId } of rows.filter(({ status }) => status === "seen")) {
          const copies = read.filter((record) => record.id === id && record.valid);
          expect([shop.blocks, runId, copies.length > 0]).toEqual([[], `run-${shop.runs - 1}`, true]);
          for (const copy of copies) expect(data).toEqual(copy.data);
          const ratio = data.price / (published.get(id) ?? data.price);
          expect(Math.max(ratio, 1 / ratio)).toBeLessThan(10);
          published.set(id, data.price);
        }
        for (const row of rows) if (row.status === "held" || row.status === "stale") expect(row.reason).toBeTruthy();
        for (const [n, one] of products.entries()) {
          const names = [`https://shop.example/p/${n}`, one?.sku];
          expect(rows.some((row) => names.includes(row.url) || names.includes(row.id) || row.id === `S${n}`)).toBe(
            true,
          );
        }
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});
