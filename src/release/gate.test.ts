import { describe, expect, test } from "vitest";
import { confirmed, disputed, recordOf, Shop } from "../../test/support/release-shop.ts";
import { dayOf, times, visitOf } from "../../test/support/simulated-site.ts";
import { compare } from "./compare.ts";
import { RunTally } from "./facts.ts";
import { judgeRun } from "./gate.ts";

const [denied, down, gone] = ["denied", "server_error", "gone"].map((category) => ({ category }));
const drifted = { category: "selector_drift", marker: "main" };
const LISTING = { records: { each: "li" } };
const prices = (count) => times(count, (index) => 10 + index);
/** A shop of `of` pages, on whose second day the first ones are these. */
const after = (first, of, rules = {}) =>
  new Shop(rules).days(prices(of), [...first, ...prices(of).slice(first.length)]);

test.each([
  [[], () => {}],
  [["counts_mismatch"], (run) => run.stagedRun.records.pop()],
  [["counts_mismatch"], (run) => run.counts.duplicates++],
  [["invalid_output"], (run) => Object.assign(run.stagedRun.records[0].data, { price: 9.99 })],
  [["invalid_output"], (run) => Object.assign(run.stagedRun.records[0].data, { other: null })],
])("a fault in sitespec's own work blocks by %j", (rules, spoil) => {
  const { spec } = new Shop();
  const facts = new RunTally(spec, [visitOf("https://shop.example/p", "product", { records: [recordOf(spec, 0, 9)] })]);
  const stagedRun = facts.stage.stagedRun({ runId: "1", at: dayOf(0), version: "1.0.0" });
  const run = { spec, facts, counts: { ...facts.counts, ...compare(undefined, stagedRun).counts }, stagedRun };
  spoil(run);
  expect(judgeRun(run).map(({ rule }) => rule)).toEqual(rules);
});

describe("trouble costs only its own records", () => {
  test.each([
    ["one of 3 pages is refused", [denied], 3, { not_seen: 1, seen: 2 }],
    ["one of 6 answers 500", [down], 6, { not_seen: 1, seen: 5 }],
    ["one of 3 is gone", [gone], 3, { gone: 1, seen: 2 }],
    ["the only page is gone", [gone], 1, { gone: 1 }],
    ["an outage takes 200 of 1,000", times(200, { category: "host_backed_off" }), 1000, { not_seen: 200, seen: 800 }],
    ["an outage takes 9 of 10", times(9, down), 10, { not_seen: 9, seen: 1 }],
    [
      "4 of 6 sell out and hide their price",
      times(4, { price: null, availability: "out_of_stock" }),
      6,
      { not_seen: 4, seen: 2 },
    ],
    ["two of 3 drift", [drifted, drifted], 3, { not_seen: 2, seen: 1 }],
    ["just half drift or are disputed", [drifted, null, disputed(12)], 6, { not_seen: 2, held: 1, seen: 3 }],
    ["both of 2 are disputed", [disputed(10), disputed(11)], 2, { held: 2 }],
  ])("%s", (_case, first, of, statuses) => {
    const shop = after(first, of);
    expect([shop.blocks, shop.statuses]).toEqual([[], statuses]);
  });

  test("a listing that shrinks, or one of two that is withdrawn", () => {
    expect(new Shop(LISTING).days(prices(10), prices(2)).statuses).toEqual({ seen: 2, not_seen: 8 });
    const shop = new Shop(LISTING);
    const [one, two] = [0, 1].map((index) => ({ records: [recordOf(shop.spec, index, 9)] }));
    expect(shop.listings(one, two).listings(one, gone).statuses).toEqual({ seen: 1, gone: 1 });
  });

  test("a page of variants that fails, where the role says that it is a product's", () => {
    const run = (shop) => shop.listings({ records: [recordOf(shop.spec, 0, 9)] }, denied).blocks;
    expect(run(new Shop({ ...LISTING, page: { role: "product" } }))).toEqual([]);
    expect(run(new Shop({ ...LISTING, gate: { max_failed_page_rate: 0.1 } }))).toEqual(["listing_failed"]);
  });
});

describe("a run that cannot be trusted is blocked, and nothing is exported as seen", () => {
  test.each([
    ["failed_pages", "the only page is refused", [denied], 1],
    ["failed_pages", "no page answers", [down, gone, down], 3],
    ["failed_pages", "3 of 5 drift", [drifted, drifted, null], 5],
    ["rejected_rate", "3 of 5 lose their price", [null, null, drifted], 5],
    ["rejected_rate", "the only record is rejected", [null], 1],
    ["disputed", "3 of 5 are disputed or drift", [disputed(10), drifted, disputed(12)], 5],
    ["gone_pages", "every page is gone at once", times(3, gone), 3],
  ])("%s: %s", (rule, _case, first, of) => {
    const shop = after(first, of);
    expect([shop.blocks, shop.statuses]).toEqual([[rule], { stale: of }]);
    expect(shop.row()).toMatchObject({ seenAt: dayOf(0), reason: expect.stringContaining("the site is blocked: ") });
    expect(shop.days(prices(of)).statuses).toEqual({ seen: of });
  });

  test("a site whose only URL has never been there", () => {
    expect(new Shop().days(gone, gone).blocks).toEqual(["gone_pages"]);
  });

  test("pages that were gone before do not dilute the share that drifted", () => {
    const rest = times(7, gone);
    const shop = new Shop().days(prices(11), [...prices(4), ...rest], [...times(3, drifted), 13, ...rest]);
    expect(shop.blocks).toEqual(["failed_pages"]);
  });

  test("confirming a disputed run publishes its values, and the same disputes block no later run", () => {
    const day = [disputed(10), disputed(11), disputed(12), 1300];
    const shop = new Shop().days(prices(4), day);
    expect(shop.alerts).toContain("disputed:price");
    expect(shop.confirm()).toMatchObject({ released: { length: 3 }, stillHeld: [{ id: "S3", cause: "move" }] });
    expect([shop.days(day).statuses, shop.alerts]).toEqual([{ seen: 3, held: 1 }, ["values_held:price"]]);
  });
});

test.each([
  [{ max_failed_page_rate: 0.1 }, [denied], ["failed_pages"]],
  [{ max_failed_page_rate: 0.1 }, [gone], ["gone_pages"]],
  [{ max_failed_page_rate: 0.9 }, times(5, drifted), []],
  [{ max_failed_page_rate: 1 }, times(6, denied), []],
  [{ max_failed_page_rate: 1 }, times(4, disputed(9)), ["disputed"]],
  [{ max_rejected_rate: 0.3 }, [null, null], ["rejected_rate"]],
  [{ max_rejected_rate: 0.9 }, times(5, null), []],
  [{ max_record_drop: 0.5 }, times(4, denied), ["record_collapse"]],
  [{ max_identity_change: 0.5 }, times(4, (n) => ({ sku: `N${n}`, price: 10 + n })), ["identity_change"]],
])("the limit %j is obeyed (%#)", (gate, first, blocks) => {
  expect(after(first, 6, { gate }).blocks).toEqual(blocks);
});

describe("two records of one identity", () => {
  const rules = { ...LISTING, fields: { url: {} } };
  const tiles = (count) => times(count, (n) => ({ price: 10 + n, url: `https://shop.example/p/${n}` }));
  const twin = (more) => ({ ...tiles(1)[0], sku: "S0", title: "Product 0", ...more });

  test.each([2, 2000])("are one where only the link differs, among %i", (count) => {
    const shop = new Shop(rules);
    const sponsored = recordOf(shop.spec, 0, twin({ url: "https://shop.example/p/0?ref=sponsored" }));
    shop.listings({ records: [sponsored, ...tiles(count).map((tile, n) => recordOf(shop.spec, n, tile))] });
    expect([shop.statuses, shop.alerts, shop.verdict.counts.duplicates]).toEqual([{ seen: count }, [], 1]);
    expect(shop.row().data.url).toBe("https://shop.example/p/0");
  });

  test("that differ are both withheld, with an alert, and a third that agrees with one settles nothing", () => {
    const shop = new Shop(rules).days(tiles(20), [...tiles(20), twin({ price: 8 }), twin({})]);
    expect(shop.row()).toMatchObject({ status: "not_seen", reason: "identity_conflict", data: { price: "10.00" } });
    expect([shop.statuses.seen, shop.alerts]).toEqual([19, ["rejections:identity_conflict"]]);
    expect(shop.verdict.counts).toMatchObject({ accepted: 22, staged: 19, duplicates: 1, conflicts: 2 });
  });

  test("block the site when over a tenth of the records conflict", () => {
    expect(new Shop(rules).days([...tiles(8), twin({ price: 8 })]).blocks).toEqual(["identity_conflict"]);
    expect(new Shop(rules).days([...tiles(9), twin({ price: 8 })]).blocks).toEqual([]);
  });

  test.each([
    [10, disputed(14), "seen 10.00"],
    [10, disputed(10), "held null"],
    [confirmed(10), disputed(10), "seen 10.00"],
  ])("of which one reads %j and the other is %j give: %s, in either order", (one, other, expected) => {
    const pair = [twin({ price: one }), twin({ price: other })];
    for (const order of [pair, pair.toReversed()]) expect(new Shop(rules).days(order).first).toBe(expected);
  });
});

describe("export", () => {
  test("calls data stale once it is older than the site's limit, and leaves other statuses alone", () => {
    const shop = after([gone, 9999], 4);
    const statusesOn = (day) => shop.export(dayOf(day)).map(({ status }) => status);
    expect(statusesOn(4).sort()).toEqual(["gone", "held", "seen", "seen"]);
    expect(statusesOn(5).sort()).toEqual(["gone", "held", "stale", "stale"]);
    const [row] = new Shop({ drift: { max_age_hours: 12 } }).day(9).export(dayOf(1));
    expect(row).toMatchObject({ status: "stale", reason: "the data is more than 12 hours old" });
  });

  test("has a line for each listed URL that has no record, until it gives one", () => {
    const unseen = (shop) => shop.export().flatMap((row) => (row.status === "never_seen" ? row.reason : []));
    const shop = new Shop().day(gone, denied, null, 9);
    expect(unseen(shop)).toEqual(["gone", "denied", "missing_required"]);
    expect(shop.row("https://shop.example/p/0")).toMatchObject({ data: null, seenAt: null, message: "gone" });
    expect(unseen(shop.day(gone, 9, 9, denied))).toEqual(["gone"]);
    expect(unseen(new Shop().day(drifted, drifted, drifted, 9))).toEqual([...times(3, "selector_drift"), "blocked"]);
  });
});
