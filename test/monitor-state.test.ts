import { appendFileSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fileIssues } from "../src/commands/file-issues.ts";
import { history } from "../src/commands/history.ts";
import { restore } from "../src/commands/restore.ts";
import { status } from "../src/commands/status.ts";
import { githubFake } from "./support/github-fake.ts";
import {
  css,
  LISTING,
  listing,
  monitored,
  NEXT,
  ONE_AT_A_TIME,
  onDay,
  product,
  productRoutes,
  range,
  rulesOf,
  specText,
  stopAfter,
} from "./support/monitoring.ts";
import { startShop } from "./support/shop-server.ts";

describe("a held value", () => {
  test("waits until confirm releases that very value", async () => {
    const m = await monitored(productRoutes(3));
    const { seenAt } = await m.monitor();
    Object.assign(m.routes, { "/p/1": product("S1", 1100), "/p/2": product("S2", "0.12") });
    await m.monitor();
    expect((await m.monitor()).held[0]).toMatchObject({ id: "S1", before: "11.00", after: "1100.00" });
    expect(await m.changes()).toEqual([]);
    expect(await m.record("S1")).toMatchObject({ status: "held", seenAt, data: { price: "11.00" } });

    await expect(m.confirm({ ids: ["S1", "S3"] })).rejects.toThrow("holds no value for `S3`");
    await expect(m.confirm({ all: true, run: "earlier" })).rejects.toThrow("last run is");
    expect((await m.confirm({ all: true, dryRun: true })).released).toHaveLength(2);
    expect(await m.confirm({ ids: ["S1"] })).toMatchObject({ released: [{ after: "1100.00" }], stillHeld: 1 });
    expect(await m.record("S1")).toMatchObject({ status: "seen", data: { price: "1100.00" } });

    Object.assign(m.routes, { "/p/1": product("S1", 99000), "/p/2": product("S2", 12) });
    await m.monitor();
    expect(await m.record("S1")).toMatchObject({ status: "held", data: { price: "1100.00" } });
    expect(await m.record("S2")).toMatchObject({ status: "seen", held: undefined });
  });

  test("a run that is confirmed for its gone pages does not take a swing along", async () => {
    const m = await monitored(productRoutes(3), { gate: { max_failed_page_rate: 0.1 } });
    await m.monitor();
    Object.assign(m.routes, { "/p/1": { status: 404 }, "/p/2": product("S2", 1200) });
    expect(rulesOf(await m.monitor())).toEqual(["gone_pages"]);
    const fake = await githubFake();
    for (const _run of range(3)) await m.monitor();
    await fileIssues({ cwd: m.root, github: fake.client() });
    expect(fake.issues[0].body).toMatch(/^sitespec confirm shop --all --run \S+$/m);

    expect(await m.confirm({ all: true })).toMatchObject({ publishedRun: {}, released: [], stillHeld: 1 });
    expect(await m.changes()).toEqual(["S2 held", "S1 gone"]);
    expect(await m.record("S2")).toMatchObject({ status: "held", data: { price: "12.00" } });
    expect((await m.confirm({ all: true })).released).toMatchObject([{ after: "1200.00" }]);
  });

  test("a value that the site no longer shows stops waiting for confirm", async () => {
    const m = await monitored(productRoutes(3));
    await m.monitor();
    m.routes["/p/1"] = product("S1", "0.01");
    await m.monitor();
    m.setSpec({}, ["/p/2", "/p/3"]);
    expect((await m.monitor()).alerts).toMatchObject([{ kind: "values_held" }]);
    expect(await m.monitor()).toMatchObject({ held: [], alerts: [] });
  });

  test("is judged against the last price, across runs without one", async () => {
    const m = await monitored({ "/p/1": "" }, { fields: { sku: css("b"), price: css("i") } });
    for (const price of ["100", "", "", "10000"]) {
      m.routes["/p/1"] = product("S1", price);
      await m.monitor();
    }
    expect(await m.record("S1")).toMatchObject({ status: "held", reason: expect.stringContaining("from 100.00") });
  });
});

test("a record that is not seen stays, until retention says otherwise", async () => {
  const m = await monitored(productRoutes(3));
  await m.monitor(onDay(1));
  m.setSpec({}, ["/p/1", "/p/2"]);
  await m.monitor(onDay(2));
  await m.monitor(onDay(900));
  expect(await m.record("S3")).toMatchObject({ status: "not_seen", missingSince: "2027-01-02T00:00:00.000Z" });
  m.write({ "sitespec.yml": "retention: { missing_days: 900 }" });
  await m.monitor(onDay(901));
  expect(await m.records()).toHaveLength(3);
  await m.monitor(onDay(902));
  expect(await m.changes()).toEqual(["S3 removed"]);
  expect((await history({ cwd: m.root, spec: "shop", id: "S3" })).entries).toHaveLength(3);
});

test("a spec may add, remove and retype fields", async () => {
  const routes = Object.fromEntries(range(3).map((n) => [`/p/${n}`, product(`S${n}`, "€ 12.50", "<u>7</u>")]));
  const m = await monitored(routes, { fields: { sku: css("b"), price: css("i", { type: "text" }), old: css("u") } });
  await m.monitor();
  const fields = { sku: css("b"), price: css("i"), stock: css("u", { type: "integer" }) };
  m.setSpec({ version: "2.0.0", fields }, ["/p/1", "/p/2"]);
  expect((await m.monitor()).decision).toBe("published");
  const { stdout } = await m.run(["export", "--format", "csv"]);
  expect(stdout).toMatch(/,sku,price,stock,old,.*\n.*2\.0\.0.*,S1,12\.50,7,,.*\n.*\n.*1\.0\.0.*,S3,€ 12\.50,,7,.*\n$/);
});

test("a run that changes nothing leaves the records file alone, whatever else the pages do", async () => {
  const m = await monitored(productRoutes(3));
  await m.monitor();
  const records = () => [m.read(m.stateFile("records")), statSync(join(m.root, m.stateFile("records"))).mtimeMs];
  const [before, log] = [records(), m.read(m.stateFile("changes"))];
  for (const path in m.routes) m.routes[path] += "<!-- served at noon -->";
  await m.monitor();
  expect(records()).toEqual(before);
  expect(m.read(m.stateFile("changes")).length - log.length).toBeLessThan(250);
});

test("a dry run judges against the state, and leaves it as it was", async () => {
  const m = await monitored(productRoutes(3));
  await m.monitor();
  const before = m.stateFiles();
  m.routes["/p/1"] = product("S1", 12);
  expect(await m.monitor({ dryRun: true })).toMatchObject({ decision: "published", counts: { changed: 1 } });
  for (const path in m.routes) m.routes[path] = "<p>New look</p>";
  expect((await m.monitor({ dryRun: true })).decision).toBe("blocked");
  expect(m.stateFiles()).toEqual(before);
});

test("restore swaps in the version before, says so in the history, and mends damaged records", async () => {
  const m = await monitored(productRoutes(2));
  const options = { cwd: m.root, spec: "shop" };
  await m.monitor();
  const first = await m.records();
  await expect(restore(options)).rejects.toThrow("no earlier version");
  m.routes["/p/1"] = product("S1", 15);
  await m.monitor();
  const second = await m.records();

  expect((await m.run(["restore", "shop"])).stdout).toContain("1 record changed");
  expect(await m.records()).toEqual(first);
  expect(await m.changes()).toEqual(["S1 changed", "S1 restored"]);
  await restore(options);
  expect(await m.records()).toEqual(second);
  m.edit(m.stateFile("records"), "15.00", "75.00");
  expect((await restore(options)).from).toBeNull();
  expect(await m.records()).toEqual(first);
});

describe("an interrupted run", () => {
  test("resumes past a torn line without fetching a finished page again", async () => {
    const m = await monitored(productRoutes(6), ONE_AT_A_TIME);
    expect(await m.monitor({ ...stopAfter(2), ...onDay(1) })).toMatchObject({
      decision: "paused",
      checkpoint: { page: 2 },
    });
    appendFileSync(join(m.root, m.stateFile("checkpoint")), '["0123456789ab",{"url":"ht');
    await m.monitor({ ...stopAfter(2), ...onDay(1) });
    const report = await m.monitor(onDay(2));
    expect(report).toMatchObject({ decision: "published", checkpoint: { page: 6, resumed: 4 }, counts: { new: 2 } });
    expect((await m.records()).map(({ seenAt }) => seenAt.slice(9, 10))).toEqual(["1", "1", "1", "1", "2", "2"]);
    expect(m.shop.paths()).toEqual(Object.keys(m.routes));
  });

  test.each([
    ["stale", () => onDay(3)],
    ["spec_changed", (m) => m.setSpec({ ...ONE_AT_A_TIME, locale: "en-GB" }) && onDay(1)],
    ["damaged", (m) => m.edit(m.stateFile("checkpoint"), "key", "yek") && onDay(1)],
  ])("starts afresh, and says why: %s", async (discarded, change) => {
    const m = await monitored(productRoutes(3), ONE_AT_A_TIME);
    await m.monitor({ ...stopAfter(2), ...onDay(1) });
    expect((await m.monitor(change(m))).checkpoint).toEqual({ page: 3, discarded });
    expect(m.shop.paths()).toHaveLength(5);
  });

  test("stops at its deadline even inside a request", async () => {
    const m = await monitored({ "/p/1": [product("S1", 1), "hang"] });
    await m.monitor();
    m.write({ "sitespec.yml": "fetch: { timeout_s: 600 }" });
    const { code, json } = await m.json(["monitor", "--deadline", "2s"]);
    expect([code, json.sites[0].decision, json.sites[0].failures]).toEqual([0, "paused", []]);
  });
});

test("a site that the deadline never let begin is dated by the run that reads it", async () => {
  const m = await monitored(productRoutes(2));
  expect((await m.monitor({ ...onDay(1), deadline: new Date(0) })).decision).toBe("paused");
  expect((await m.monitor(onDay(2))).seenAt).toBe("2027-01-02T00:00:00.000Z");
});

test("a listing that no run ever finishes gets an issue, which closes once one does", async () => {
  const pages = range(6).map((n) => [`/${n}`, listing([product(`S${n}`, n)], n < 6 && `/${n + 1}`)]);
  const m = await monitored(Object.fromEntries(pages), { ...LISTING, source: NEXT }, ["/1"]);
  const fake = await githubFake();
  const runOn = async (day, options = {}) => {
    await m.monitor({ ...onDay(day), ...options });
    await fileIssues({ cwd: m.root, github: fake.client(), ...onDay(day) });
    return fake.issues.map(({ state }) => state);
  };
  for (const day of [1, 2, 3, 4]) expect(await runOn(day, stopAfter(2))).toEqual([]);
  expect((await status({ cwd: m.root, ...onDay(4) })).sites).toMatchObject([{ decision: "paused" }]);
  expect(await runOn(5, stopAfter(2))).toEqual(["open"]);
  expect(fake.issues[0].body).toMatch(/5 runs reached their deadline.+checkpoint_hours/s);
  expect(await runOn(7)).toEqual(["closed"]);
});

test("a long run saves its progress between pages, and outlives a save that fails", async () => {
  const m = await monitored(productRoutes(5), ONE_AT_A_TIME);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const linesAtSave = [];
  const save = async () => {
    linesAtSave.push(m.read(m.stateFile("checkpoint")).trim().split("\n").length);
    throw new Error("the remote hung up");
  };
  const onEvent = ({ event }) => event === "page" && vi.setSystemTime(Date.now() + 3 * 60_000);
  const { decision } = await m.monitor({ state: { folder: join(m.root, ".sitespec"), save }, onEvent });
  expect([decision, linesAtSave]).toEqual(["published", [3, 5]]);
});

describe("the lock", () => {
  test("keeps out a second writer, and no reader", async () => {
    const m = await monitored(productRoutes(1));
    await m.monitor();
    let others;
    m.routes["/p/1"] = async () => {
      others = await Promise.all([["monitor"], ["confirm", "shop", "--all"], ["export"]].map((args) => m.spawn(args)));
      return product("S1", 12);
    };
    m.write({ "sitespec.yml": "fetch: { timeout_s: 100 }" });
    expect((await m.monitor()).decision).toBe("published");
    expect(others.map(({ code }) => code)).toEqual([2, 2, 0]);
    expect(others[0].stderr).toContain(`locked by process ${process.pid}`);
  });

  test("of another machine holds until its heartbeat stops", async () => {
    const m = await monitored(productRoutes(1));
    const claim = `.sitespec/.local/shop/1_1_${crypto.randomUUID()}_elsewhere.lock`;
    m.write({ [claim]: "" });
    await expect(m.monitor()).rejects.toThrow("on `elsewhere`");
    utimesSync(join(m.root, claim), 0, Date.now() / 1000 - 180);
    expect((await m.monitor()).decision).toBe("published");
  });
});

test.each([
  ["state-corrupt", "an edited price", (m) => m.edit(m.stateFile("records"), "11.00", "17.00")],
  ["state-corrupt", "lost records", (m) => m.remove(m.stateFile("records"))],
  ["state-corrupt", "a lost site file", (m) => m.remove(m.stateFile("site"))],
  ["state-too-new", "a newer format", (m) => m.edit(m.stateFile("site"), '"format":2', '"format":3')],
])("%s: %s is an error, and resets nothing", async (code, _case, damage) => {
  const m = await monitored(productRoutes(1));
  await m.monitor();
  damage(m);
  const records = () => Object.entries(m.stateFiles()).filter(([path]) => /records/.test(path));
  const before = records();
  const logged = m.read(m.stateFile("changes")).split("\n").slice(0, -2).join("\n");
  const [run, exported] = await Promise.all([m.json(["monitor"]), m.run(["export"])]);
  expect([run.code, run.json.sites[0].diagnostics[0].code]).toEqual([2, code]);
  expect(exported).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(code) });
  expect([records(), m.read(m.stateFile("changes"))]).toEqual([before, expect.stringContaining(logged)]);
  expect(m.shop.paths()).toHaveLength(1);
});

test("a damaged newest log is found before fetching, stops no other site, and its help is the way back", async () => {
  const m = await monitored(productRoutes(1));
  m.write({ "schemas/zoo.json": specText([m.shop.url("/p/1")]) });
  await m.monitorAll();
  m.edit(m.stateFile("changes"), "11.00", "17.00");
  const [shop, zoo] = await m.monitorAll();
  expect([shop.alerts[0].kind, zoo.decision, m.shop.paths().length]).toEqual(["gate_blocked", "published", 3]);
  expect(await m.record("S1")).toMatchObject({ data: { price: "11.00" } });
  const [, command] = /`sitespec (.+?)`/.exec(shop.blocks[0].help);
  expect((await m.run(command.replace("<spec>", "shop").split(" "))).stdout).toContain("net effect");
  expect(await m.monitor()).toMatchObject({ decision: "published", counts: { unchanged: 1 } });
});

test("a broken spec, a missing secret and a file error each fail only their own site", async () => {
  const m = await monitored(productRoutes(1));
  const urls = [m.shop.url("/p/1")];
  m.write({
    "schemas/base.json": specText([]),
    "schemas/broken.yml": "fields: [",
    "schemas/secret.json": specText(urls, { source: { headers: { "X-Key": { env: "SITESPEC_UNSET" } } } }),
    "schemas/unwritable.json": specText(urls),
  });
  const checkpoint = m.site.folder.path.replace(/shop$/, "unwritable");
  mkdirSync(join(checkpoint, "pending/inner/file"), { recursive: true });
  m.write({ ".sitespec/sites/unwritable/inner": "in the way" });
  const [broken, secret, shop, unwritable, ...others] = await m.monitorAll();
  expect([shop.decision, others]).toEqual(["published", []]);
  expect(broken).toMatchObject({ version: null, diagnostics: [{ file: "schemas/broken.yml" }] });
  expect(broken.alerts).toMatchObject([{ kind: "gate_blocked" }]);
  expect(secret.blocks[0].message).toContain("SITESPEC_UNSET");
  expect([rulesOf(unwritable), unwritable.diagnostics[0].code]).toEqual([["could_not_run"], "file-error"]);
  expect((await m.monitorAll({ specs: ["base"] }))[0].diagnostics[0].code).toBe("no-source");
});

test("hosts run side by side", async () => {
  let open;
  const bothAsked = new Promise((resolve) => {
    open = resolve;
  });
  const m = await monitored({ "/p/1": () => bothAsked.then(() => product("S1", 1)) });
  const other = await startShop({ "/p/1": () => open() ?? product("S1", 2) });
  m.write({ "schemas/zoo.json": specText([other.url("/p/1")]) });
  expect(await m.monitorAll()).toMatchObject(range(2).map(() => ({ decision: "published", counts: { retries: 0 } })));
});

test("shards split the sites by host, and --stored reads the fixtures of a spec without source", async () => {
  const m = await monitored({}, {}, []);
  for (const n of range(12)) {
    const site = `host${n % 6}.example`;
    m.write({
      [`schemas/s${n}.json`]: specText([], { site, source: {} }),
      [`fixtures/s${n}/a.html`]: product("A", n),
      [`fixtures/s${n}/a.expected.yml`]: `url: https://${site}/a`,
    });
  }
  const shards = await Promise.all(range(3).map((i) => m.monitorAll({ stored: true, shard: `${i}/3` })));
  const shardOf = (n) => shards.findIndex((sites) => sites.some(({ name }) => name === `s${n}`));
  expect(shards.flat().map(({ decision }) => decision)).toEqual(range(12).map(() => "published"));
  expect(range(6).map(shardOf)).toEqual(range(6).map((n) => shardOf(n + 6)));
  expect(new Set(range(6).map(shardOf)).size).toBeGreaterThan(1);
  await expect(m.monitorAll({ shard: "0/3" })).rejects.toThrow("is not a shard");
});

test("fixtures are never published over live data", async () => {
  const m = await monitored(productRoutes(1));
  m.write({ "fixtures/shop/a.html": product("S1", 9), "fixtures/shop/a.expected.yml": `url: ${m.shop.url("/p/1")}` });
  for (const stored of [true, true, false]) expect((await m.monitor({ stored })).decision).toBe("published");
  const before = m.stateFiles();
  await expect(m.monitor({ stored: true })).rejects.toThrow("data from the live site");
  expect((await m.monitor({ stored: true, dryRun: true })).counts.changed).toBe(1);
  expect(m.stateFiles()).toEqual(before);
});

test("damage to a file that holds no data costs only that file", async () => {
  const m = await monitored(productRoutes(1));
  await m.monitor();
  m.write({ [m.stateFile("evidence")]: "junk" });
  expect((await m.monitor()).blocks).toMatchObject([{ help: expect.stringMatching(/^delete it/) }]);
  m.remove(m.stateFile("evidence"));
  expect(await m.monitor()).toMatchObject({ decision: "published", counts: { unchanged: 1 } });
});

test("the issue of a spec that does not load gives the line and the remedy", async () => {
  const [m, fake] = [await monitored(productRoutes(1)), await githubFake()];
  m.setSpec({ identty: ["sku"] });
  await m.monitor();
  await fileIssues({ cwd: m.root, github: fake.client() });
  expect(fake.issues[0].body).toMatch(/could not run: `schemas\/shop.json:1`.+\n- .+`identity`/s);
});

describe("evidence", () => {
  const price = { strategies: ["i", "u"].map((selector) => ({ type: "css", selector })) };
  const fields = { sku: css("b"), price, brand: css("s") };

  test("is a few redacted pages for each kind of trouble, and expires", async () => {
    const m = await monitored(productRoutes(10), { fields });
    await m.monitor(onDay(1));
    expect(m.site.evidence()).toEqual([]);
    for (const n of range(5)) m.routes[`/p/${n}`] = `<p>New</p><meta name="csrf-token" content="abcdef0123456789xyz">`;
    m.routes["/p/6"] = product("S6", "", "<u>16</u>");
    await m.monitor(onDay(2));
    const [fallback, ...drifted] = m.site.evidence();
    expect(fallback).toMatchObject({ reason: "fallback", fields: ["price"], url: m.shop.url("/p/6") });
    expect(drifted.map(({ reason }) => reason)).toEqual(range(3).map(() => "selector_drift"));
    expect(m.site.readEvidence(drifted[0]).contentType).toBe("text/html; charset=utf-8");
    expect(m.read(`.sitespec/${drifted[0].path}`)).toBe('<p>New</p><meta name="csrf-token" content="REDACTED">');
    Object.assign(m.routes, productRoutes(10));
    await m.monitor(onDay(17));
    expect(Object.keys(m.stateFiles()).filter((path) => /page-|evidence/.test(path))).toEqual([]);
  });

  test("shows a field that went empty, and confirm can accept that", async () => {
    const routes = Object.fromEntries(range(10).map((n) => [`/p/${n}`, product(`S${n}`, 10 + n, "<s>Acme</s>")]));
    const m = await monitored(routes, { fields });
    for (const day of range(3)) await m.monitor(onDay(day));
    Object.assign(routes, productRoutes(10));
    expect((await m.monitor(onDay(4))).alerts).toMatchObject([{ kind: "null_rate", field: "brand" }]);
    expect(m.site.evidence()[0]).toMatchObject({ reason: "missing", fields: ["brand"] });
    expect((await m.confirm({ ids: ["null_rate:brand"] })).accepted).toEqual(["null_rate:brand"]);
    expect((await m.monitor(onDay(5))).alerts).toEqual([]);
  });

  test.each([false, true])("fetched with a secret is kept only with keep_evidence: %s", async (keep) => {
    const source = { headers: { "X-Key": { env: "SITESPEC_KEY" } }, keep_evidence: keep };
    const m = await monitored({ "/p/1": (request) => `<p>Hello ${request.headers["x-key"]}</p>` }, { source });
    const run = await m.run(["monitor", "--log", ".sitespec/log.jsonl"], { SITESPEC_KEY: "open-sesame" });
    expect(m.site.evidence()).toHaveLength(keep ? 1 : 0);
    expect(JSON.stringify([run, m.stateFiles()])).not.toContain("open-sesame");
  });
});
