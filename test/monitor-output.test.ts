import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import validateRecord from "#validators/exported-record";
import validateReport from "#validators/monitor-report";
import { sha256 } from "../src/model/canonical.ts";
import {
  css,
  LISTING,
  LONG_LISTING,
  listing,
  monitored,
  NEXT,
  onDay,
  product,
  productRoutes,
  range,
} from "./support/monitoring.ts";
import { CLI, PROJECT, runNode } from "./support/workspace.ts";

const jsonLines = (text: string) => text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));

test("the terminal says what blocked a site, the way out, and what stays published", async () => {
  const m = await monitored(productRoutes(2), { gate: { max_failed_page_rate: 0.1 } });
  await m.monitor(onDay(1));
  m.routes["/p/2"] = { status: 404 };
  const { code, stdout, stderr } = await m.run(["monitor"]);
  expect([code, stderr]).toEqual([1, "[1/1] shop: blocked, 2 pages\n"]);
  expect(stdout).toMatch(/blocked\[gone_pages\]: 1 of 2 product pages.*\n.*`sitespec confirm shop --all`/);
  expect(stdout).toContain("the data of 2027-01-01T00:00:00.000Z stays published");
  expect(stdout).toMatch(/^shop +blocked +1\/2 +1 /m);
  expect((await m.run(["confirm", "shop", "--all"])).stdout).toMatch(/^Published run .*\n {2}1 of 2 product pages/);
});

test("the report and the export fit their schemas", async () => {
  const m = await monitored({ ...productRoutes(12), "/typo": { status: 404 } });
  await m.monitor();
  Object.assign(m.routes, { "/p/1": product("S1", 999), "/p/2": { status: 404 }, "/p/3": product("S3", "") });
  const { json } = await m.json(["monitor"]);
  expect(validateReport(json) || validateReport.errors).toBe(true);
  const lines = jsonLines((await m.run(["export"])).stdout);
  expect(new Set(lines.map(({ status }) => status))).toEqual(
    new Set(["held", "gone", "not_seen", "seen", "never_seen"]),
  );
  for (const line of lines) expect(validateRecord(line) || validateRecord.errors).toBe(true);
  expect((await m.json(["export", "schemas/shop.json"])).json).toEqual(lines);
  expect((await m.json(["export", "--quarantine"])).json).toMatchObject([
    { category: "gone" },
    { category: "gone" },
    { id: "S3" },
  ]);
});

test("CSV runs no formula, keeps negative amounts, and gives clashing names their own columns", async () => {
  const texts = ["=1+1", "@SUM(A1)", "-2+3", "+49 30", 'say "a;=b", then'];
  const routes = Object.fromEntries(texts.map((text, n) => [`/p/${n}`, product(`S${n}`, "-4.5", `<u>${text}</u>`)]));
  const fields = { sku: css("b"), price: css("i"), status: css("u") };
  const m = await monitored(routes, { fields, source: { urls_file: "urls.csv" } });
  m.write({ "urls.csv": `url,price,=note\n${m.shop.url("/p/0")},9,=2\n` });
  await m.monitor();
  const rows = parse((await m.run(["export", "--format", "csv", "--bom"])).stdout, { columns: true, bom: true });
  expect(rows[0]).toMatchObject({
    spec: "shop",
    status: "seen",
    price: "-4.50",
    "columns.price": "9",
    "'=note": "'=2",
  });
  expect(rows.map((row) => row["data.status"])).toEqual([...texts.slice(0, 4).map((text) => `'${text}`), texts[4]]);

  routes["/p/1"] = product("S1", "-4", "<u>@SUM(A1)</u>");
  await m.monitor();
  const changes = parse((await m.run(["export", "--changes", "--format", "csv"])).stdout, { columns: true });
  expect(changes).toMatchObject([{ id: "S1", kind: "changed", price: "-4.00", "before.price": "-4.50" }]);
});

test("history gives each value's spec version, strategy, raw text and page", async () => {
  const m = await monitored(productRoutes(2));
  await m.monitor(onDay(1));
  await m.monitor(onDay(2));
  const price = { strategies: ["i", "u"].map((selector) => ({ type: "css", selector })) };
  m.setSpec({ version: "1.1.0", fields: { sku: css("b"), price } });
  m.routes["/p/1"] = product("S1", "", "<u>now 12,99 €</u>");
  await m.monitor(onDay(3));
  const fingerprint = sha256(m.routes["/p/1"]).slice(0, 16);

  expect((await m.json(["history", "shop", m.shop.url("/p/1?utm_source=mail")])).json.entries).toMatchObject([
    { kind: "new", version: "1.0.0", data: { price: "11.00" } },
    { kind: "changed", version: "1.1.0", provenance: { price: { strategy: 1 } }, page: { fingerprint } },
  ]);
  const { stdout } = await m.run(["history", "shop", "S1"]);
  expect(stdout).toMatch(
    /2027-01-03.*changed +new spec 1\.1\.0.*\n +price +11\.00 → 12\.99 +css #2 read `now 12,99 €`/,
  );
  expect(await m.run(["history", "shop", "S9"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no record"),
  });
});

test("a log that outgrows one file loses no change", async () => {
  const page = (changed) => listing(range(1500).map((n) => product(`S${n}`, n <= changed ? 11 + (n % 5) : 10)));
  const m = await monitored({ "/1": page(0) }, LONG_LISTING);
  await m.monitor();
  m.routes["/1"] = page(600);
  await m.monitor();
  expect(await m.changes()).toEqual(range(600).map((n) => `S${n} changed`));
  await m.monitor();
  expect([m.site.manifest().history.files.length, await m.changes()]).toEqual([2, []]);
  expect([...m.site.changes({ id: "S600" })].map(({ data }) => data.price)).toEqual(["10.00", "11.00"]);
});

test("a user's OpenTelemetry SDK gets spans and counters that share the log's ids", async () => {
  const first = listing([...range(3).map((n) => product(`S${n}`, n)), product("S1", 1), product("S9", "ask")], "/2");
  const m = await monitored({ "/1": listing([product("S1", 1)]) }, { ...LISTING, source: NEXT });
  await m.monitor({ now: () => new Date(Date.now() - 3_600_000) });
  Object.assign(m.routes, { "/1": [{ status: 503 }, first], "/2": "<p>A page body</p>" });
  const sdk = pathToFileURL(join(PROJECT, "test/support/telemetry-sdk.mjs")).href;
  await runNode(["--import", sdk, CLI, "monitor", "--log", "logs/events.jsonl"], m.root);

  const { spans, metrics } = JSON.parse(m.read("telemetry.json"));
  const events = jsonLines(m.read("logs/events.jsonl"));
  expect(events.map(({ event, outcome, category }) => outcome ?? category ?? event)).toEqual([
    ...["run_started", "site_started", "ok", "missing_required"],
    ...["selector_drift", "selector_drift", "site_finished", "run_finished"],
  ]);
  expect(m.read("logs/events.jsonl")).not.toContain("A page body");
  const [one, two, site, run] = spans;
  expect(spans).toMatchObject([
    { name: "sitespec.page", parent: site.id, failed: false },
    { name: "sitespec.page", parent: site.id, failed: true },
    { name: "sitespec.site", parent: run.id, failed: true },
    { name: "sitespec.run" },
  ]);
  const runIds = [...spans.map(({ attributes }) => attributes["sitespec.run_id"]), ...events.map(({ runId }) => runId)];
  expect(new Set(runIds).size).toBe(1);
  expect([one, two].map(({ attributes }) => attributes["sitespec.page_id"])).toEqual([
    events[3].pageId,
    events[4].pageId,
  ]);
  expect(metrics).toMatchObject({
    "sitespec.fetch.attempts": 3,
    "sitespec.fetch.retries": 1,
    "sitespec.pages.valid": 1,
    "sitespec.pages.failed": 1,
    "sitespec.records.rejected": 1,
    "sitespec.records.duplicates": 1,
  });
  expect(metrics["sitespec.data.age"]).toBeGreaterThanOrEqual(3600);
});

test("state of format 1 opens whole, and can be carried on from", async () => {
  const m = await monitored(productRoutes(1));
  cpSync(join(PROJECT, "test/state-format-1"), join(m.root, ".sitespec"), { recursive: true });
  expect((await m.records()).map(({ id, status, data }) => `${id} ${status} ${data.price}`)).toEqual([
    "S1 stale 11.50",
    "S2 held 12.00",
    "S3 gone 13.00",
    "S4 not_seen 14.00",
  ]);
  expect([...m.site.changes({ id: "S2" })].map(({ kind }) => kind)).toEqual(["new", "held"]);
  expect(m.site.state().runs.map(({ decision }) => decision)).toEqual(["published", "published", "blocked"]);
  expect((await m.record("S2")).reason).toBe(
    "`price` went from 12.00 to 1200.00: it moved too far to publish unconfirmed",
  );
  expect(m.site.snapshotAt({ run: "run-1" }).records.size).toBe(4);
  expect(m.site.quarantine()).not.toEqual([]);
  expect(String(m.site.readEvidence(m.site.evidence()[0]).bytes)).toBe("<p>New look</p>");
  expect((await m.confirm({ all: true })).publishedRun).toBeDefined();
  expect(await m.record("S2")).toMatchObject({ status: "seen", data: { price: "1200.00" } });
  expect(await m.monitor()).toMatchObject({ decision: "published", counts: { changed: 1 } });
});
