// What people and programs are told of records that are not simply seen. The rules themselves are tested in src/release.
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { confirm } from "../src/commands/confirm.ts";
import { exportChanges, exportRecords, writeExport } from "../src/commands/export.ts";
import { fileIssues } from "../src/commands/file-issues.ts";
import { history } from "../src/commands/history.ts";
import { renderHistory } from "../src/report/records-terminal.ts";
import { noColor } from "../src/report/terminal.ts";
import { SiteWriter } from "../src/state/site-writer.ts";
import { githubFake } from "./support/github-fake.ts";
import { json, monitored, onDay, product, productRoutes, specText } from "./support/monitoring.ts";
import { confirmed, disputed, Shop } from "./support/release-shop.ts";
import { dayOf } from "./support/simulated-site.ts";
import { workspace } from "./support/workspace.ts";

async function csvRows(options) {
  let text = "";
  await writeExport({ ...options, format: "csv", write: (piece) => (text += piece) });
  return parse(text, { columns: true });
}

test("verification's result and reason are in the CSV, the history and the drift issue", async () => {
  const [m, fake, shop] = [await monitored(productRoutes(1)), await githubFake(), new Shop()];
  const struck = "`.price` reads 39.99, which is struck through; the page sells at 27.99";
  const hidden = { price: confirmed(5), availability: disputed("in_stock", "the badge is hidden") };
  for (const products of [
    [39.99, 147.99, 5],
    [disputed(39.99, struck), 14.99, hidden],
  ]) {
    const { publish, blocks } = shop.day(...products).verdict;
    const runs = [{ ...publish.snapshot.publication, decision: "published", blocks }];
    const writer = new SiteWriter(m.site);
    writer.commit({ state: { runs, drift: shop.state }, publish, isRun: true });
    writer.release();
  }
  const options = { cwd: m.root, now: () => new Date(dayOf(1)) };

  const rows = [
    { status: "held", price: "39.99", "held.price": "39.99", reason: `\`price\` is disputed: ${struck}` },
    { status: "held", price: "147.99", "held.price": "14.99", reason: expect.stringContaining("unconfirmed") },
    {
      ...{ status: "seen", availability: "", "held.price": "", verification: "availability: the badge is hidden" },
      ...{ "verified.price": "confirmed", "verified.availability": "disputed" },
    },
  ];
  expect(await csvRows(options)).toMatchObject(rows);
  expect(await csvRows({ ...options, what: "changes" })).toMatchObject(rows);

  const told = async (id) => renderHistory(await history({ ...options, spec: "shop", id }), noColor);
  expect(await told("S0")).toMatch(/held.*\n +price +39\.99 +css #1 read .*, disputed\n.*the page sells at 27\.99/);
  expect(await told("S2")).toMatch(/in_stock → none.*disputed\n +availability: the badge is hidden/);

  await fileIssues({ ...options, github: fake.client() });
  expect(fake.issues[0].title).toBe("shop: the pages dispute availability");
  expect(fake.issues[0].body).toMatch(/`39\.99`.+which is struck through; the page sells at 27\.99/);
  expect(fake.issues[0].body).toMatch(/^sitespec confirm shop S0 --run run-1$/m);

  await confirm({ ...options, spec: "shop", ids: ["S0"] });
  expect((await csvRows(options))[0]).toMatchObject({ status: "seen", "verified.price": "accepted" });
});

test("a site of one URL whose price is struck through is held, and stays published once that is confirmed", async () => {
  const page = (prices) => `<main><h1>Drill</h1><b>S1</b><p>${prices}</p><button>Add to cart</button></main>`;
  const m = await monitored({ "/p/1": page("<i>$39.99</i>") });
  await m.monitor();
  m.routes["/p/1"] = page("<del><i>$39.99</i></del> <ins>$27.99</ins>");
  const { code, stdout } = await m.run(["monitor"]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/held: S1: .*struck through.*27\.99.+alert\[disputed\]/s)]);
  expect(m.site.evidence()).toMatchObject([{ reason: "rejected", fields: ["price"] }]);
  await m.confirm({ ids: ["S1"] });
  expect(await m.monitor()).toMatchObject({ counts: { unchanged: 1 }, alerts: [], failures: [] });
  expect(await m.record("S1")).toMatchObject({ status: "seen", accepted: ["price"] });
});

test("data is stale past the spec's age, also where the state is read away from the spec", async () => {
  const m = await monitored(productRoutes(1), { drift: { max_age_hours: 30 } });
  await m.monitor(onDay(1));
  const away = { cwd: workspace().root, state: join(m.root, ".sitespec") };
  const statusOn = async (day, options) => (await exportRecords({ ...options, ...onDay(day) }))[0].status;
  expect([await statusOn(2, away), await statusOn(3, away)]).toEqual(["seen", "stale"]);
  m.setSpec({ drift: { max_age_hours: 12 } });
  expect(await statusOn(2, { cwd: m.root })).toBe("stale");
  m.write({ "schemas/shop.json": "{" });
  await m.monitor(onDay(2));
  expect(await exportRecords({ cwd: m.root, ...onDay(2) })).toMatchObject([{ status: "stale" }]);
});

test("a mistyped URL has a line, with its row's columns, even while nothing is published", async () => {
  const m = await monitored({}, { source: { urls_file: "urls.csv" } });
  m.write({ "urls.csv": `url,ours\n${m.shop.url("/p/1")},A-1\n` });
  await m.monitor();
  expect(await csvRows({ cwd: m.root })).toMatchObject([{ status: "never_seen", reason: "gone", ours: "A-1" }]);
  Object.assign(m.routes, productRoutes(1));
  await m.monitor();
  expect(await csvRows({ cwd: m.root })).toMatchObject([{ status: "seen", ours: "A-1" }]);
});

test("each record and change names the version of the parent that read it", async () => {
  const m = await monitored(productRoutes(2));
  const source = { urls: Object.keys(m.routes).map(m.shop.url) };
  const child = JSON.stringify({ version: "1.0.0", site: "shop.example", extends: "base", source });
  m.write({ "schemas/shop.json": child, "schemas/base.json": specText([], { version: "3.0.0" }) });
  await m.monitor();
  m.write({ "schemas/base.json": specText([], { version: "3.1.0" }) });
  Object.assign(m.routes, { "/p/1": product("S1", 12), "/p/2": { status: 403 } });
  await m.monitor();
  expect(await csvRows({ cwd: m.root })).toMatchObject([{ parentVersion: "3.1.0" }, { parentVersion: "3.0.0" }]);
  expect((await exportChanges({ cwd: m.root }))[0]).toMatchObject({ version: "1.0.0", parentVersion: "3.1.0" });
  const told = renderHistory(await history({ cwd: m.root, spec: "shop", id: "S1" }), noColor);
  expect(told).toMatch(/spec 1\.0\.0, parent 3\.0\.0.+spec 1\.0\.0, parent 3\.1\.0/s);
});

describe("confirm with several specs", () => {
  async function twoShops() {
    const m = await monitored({ ...productRoutes(2), "/p/2": product("shop", 12) }, {}, ["/p/1"]);
    m.write({ "schemas/outlet.json": specText([m.shop.url("/p/2")]) });
    await m.monitorAll();
    Object.assign(m.routes, { "/p/1": product("S1", 1100), "/p/2": product("shop", 1200) });
    await m.monitorAll();
    return { ...m, statuses: async () => (await m.records()).map(({ status }) => status) };
  }

  test("releases on all of them, and exits 1 while one stays blocked", async () => {
    const m = await twoShops();
    m.routes["/p/2"] = { status: 403 };
    await m.monitorAll();
    const { code, json } = await m.json(["confirm", "shop", "schemas/outlet.json", "--all"]);
    expect([code, json]).toMatchObject([
      1,
      [
        { spec: "shop", released: [{ id: "S1" }], stillBlocked: [] },
        { spec: "outlet", stillBlocked: [{ rule: "failed_pages" }] },
      ],
    ]);
    expect(await m.statuses()).toEqual(["stale", "seen"]);
  });

  test("changes nothing if an id waits nowhere, and takes a last word for an id", async () => {
    const m = await twoShops();
    const both = { cwd: m.root, specs: ["shop", "outlet"] };
    await expect(confirm({ ...both, ids: ["S1", "S9"] })).rejects.toThrow("hold no value for `S9`");
    expect(await m.statuses()).toEqual(["held", "held"]);
    expect(await m.json(["confirm", "outlet", "shop"])).toMatchObject({
      code: 0,
      json: { released: [{ id: "shop" }] },
    });
    expect(await confirm({ ...both, ids: ["S1"] })).toMatchObject([{ released: [{ id: "S1" }] }, { released: [] }]);
  });
});

describe("a fall to a quarter, where `list_price` reads the regular price even with nothing on sale,", () => {
  const attribute = (name) => ({ strategies: [{ type: "css", selector: "main", attribute: name }] });
  const key = (path) => ({ strategies: [{ type: "json", path }] });
  const page = (price, shown = "") =>
    `<title>Drill</title><main data-price="${price}" data-regular="100"><h1>Drill</h1><p>${shown}</p></main>`;
  const sale = (price) => page(price, price < 100 ? `<del>$100.00</del> $${price}.00` : "$100.00");
  const onPage = { price: attribute("data-price"), list_price: attribute("data-regular") };
  const inFeed = { price: key("price"), list_price: key("regular") };

  test.each([
    ["is held where the page shows no sale", page, onPage, "held 100.00"],
    ["is published where it shows one", sale, onPage, "seen 25.00"],
    ["is published from a feed", (price) => json({ price, regular: 100 }), inFeed, "seen 25.00"],
  ])("%s", async (_case, reply, fields, expected) => {
    const m = await monitored({ "/drill": reply(100) });
    const source = { urls: [m.shop.url("/drill")] };
    m.write({ "schemas/shop.json": JSON.stringify({ version: "1.0.0", site: "shop.example", fields, source }) });
    await m.monitor();
    m.shop.routes["/drill"] = reply(25);
    for (let run = 0; run < 2; run++) {
      await m.monitor();
      expect((await m.records()).map(({ status, data }) => `${status} ${data.price}`)).toEqual([expected]);
    }
  });
});
