import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { exportRecords } from "../src/commands/export.ts";
import { monitor } from "../src/commands/monitor.ts";
import { status } from "../src/commands/status.ts";
import { unpackPoints } from "../src/model/status-page.ts";
import { branchFleet } from "./support/branch-fleet.ts";
import { dayOf, FIELDS, product, times } from "./support/drift-site.ts";
import { specText } from "./support/shop-pages.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { StoredShop } from "./support/stored-shop.ts";
import { builtOnce, PROJECT, workspace } from "./support/workspace.ts";

const catalogue = (price) => [{ sku: "A", price }];
const now = () => new Date(dayOf(6));

/**
 * Six days of real runs. On the last, one site is redesigned, one falls back, and one that fell back before refuses us.
 * One stopped running after the second.
 */
const watchedFleet = builtOnce(async () => {
  let day = 0;
  const shop = await startShop({
    "*"({ url }) {
      const [, name, index] = url.split("/");
      if (name === "refusing" && day === 5) return { status: 403 };
      if (name === "redesigned" && day === 5) return "<div>New look</div>";
      const className =
        (name === "falling-back" && day === 5) || (name === "refusing" && day >= 3) ? "amount" : "price";
      return product({ className, price: `${20 + Number(index) + day}.00`, more: `<h1>Drill ${index}</h1>` });
    },
  });
  const fields = {
    price: FIELDS.price,
    availability: FIELDS.availability,
    title: { strategies: [{ type: "css", selector: "h1" }] },
  };
  const names = ["a-healthy", "falling-back", "forgotten", "new", "redesigned", "refusing"];
  const spec = (name) => {
    const source = { urls: times(5, (index) => shop.url(`/${name}/${index}`)), min_interval_s: 0 };
    return stringify({ version: "1.0.0", site: "shop.example", page: { require: ["main"] }, fields, source });
  };
  const space = workspace({
    "sitespec.yml": QUICK_CONFIG,
    ...Object.fromEntries(names.map((name) => [`schemas/${name}.yml`, spec(name)])),
  });
  for (; day < 6; day++) {
    const specs = names.filter((name) => name !== "new" && (name !== "forgotten" || day < 2));
    await monitor({ cwd: space.root, specs, now: () => new Date(dayOf(day)) });
  }
  return space;
});

test("lists every site, worst first", async () => {
  const space = (await watchedFleet()).write({ "schemas/typo.yml": "version: 1" });
  const report = await status({ cwd: space.root, now });
  expect(report.sites.map(({ name, health }) => `${name} ${health}`)).toEqual([
    "typo broken",
    "redesigned blocked",
    "refusing blocked",
    "forgotten stale",
    "falling-back drifting",
    "new never_run",
    "a-healthy healthy",
  ]);
  expect(report.sites[1]).toMatchObject({ seenAt: dayOf(4), lastRunAt: dayOf(5), records: 5 });
  expect(report.sites[4].winRates.price).toEqual([1, 1, 1, 1, 1, 0]);

  const { stdout, code } = await space.run(["status", "redesigned"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/redesigned +blocked +\d+ days +5 +█████· +the page layout changed/);
  expect(stdout).toContain("`main` matches nothing on 5 of 5 pages");
  expect((await space.json(["status"])).json.sites).toHaveLength(7);

  const [file] = readdirSync(join(space.root, ".sitespec/sites/a-healthy")).filter((name) => name.startsWith("site."));
  space.write({ [`.sitespec/sites/a-healthy/${file}`]: "damaged" });
  expect((await status({ cwd: space.root, now })).totals).toMatchObject({ broken: 2, blocked: 2 });
});

test("before any run, says how to start, and leaves out a spec that is only a parent", async () => {
  const space = workspace({
    "schemas/base.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }),
    "schemas/twin.yml": stringify({
      version: "1.0.0",
      site: "twin.example",
      extends: "base",
      source: { urls: ["https://twin.example/p"] },
    }),
  });
  const { stdout } = await space.run(["status", "--html", "public"]);
  expect(stdout).toContain("1 site: 1 never run\nRun `sitespec monitor`");
  expect(space.read("public/index.html")).toContain("twin.example");
});

test("leaves out a spec that has no pages and has never run, unless it is named", async () => {
  const space = workspace();
  await space.run(["init"]);
  expect((await space.run(["status", "--html", "public"])).stdout).toMatch(/^No site is monitored: .*\nWrote/);
  expect((await space.run(["status", "example"])).stdout).toContain("1 site: 1 never run");
  await space.run(["monitor", "--stored"]);
  expect((await space.run(["status"])).stdout).toContain("1 site: 1 healthy");
});

describe("a missing marker", () => {
  /** A shop that is read once with `main.old` and `.store-a`, and then changed. */
  async function changed(from, to) {
    let body = (price) => `<main class="old"><p class="store-a"></p><span class="price">$${price}</span></main>`;
    const shop = await startShop({ "*": ({ url }) => body(`2${url.slice(1)}.00`) });
    const source = { urls: times(6, (index) => shop.url(`/${index}`)), min_interval_s: 0 };
    const [page, fields] = [{ require: ["main.old", ".store-a"] }, { price: { ...FIELDS.price, required: true } }];
    const space = workspace({
      "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", page, fields, source }),
    });
    await space.run(["monitor"]);
    const change = (a, b) => {
      const before = body;
      body = (price) => before(price).replace(a, b);
    };
    change(from, to);
    const trouble = async () => (await status({ cwd: space.root })).sites[0].trouble;
    return { space, change, trouble, stdout: (await space.run(["monitor"])).stdout };
  }

  test("of a store asks for no repair", async () => {
    const { stdout, trouble } = await changed("store-a", "store-b");
    expect(stdout).toContain("another store's");
    expect(stdout).not.toMatch(/repair|page\.empty/);
    expect((await trouble()).next).toMatch(/^sitespec extract shop .* --explain$/);
  });

  test("of the layout asks for a repair, and is still found in the spec afterwards", async () => {
    const { space, stdout, trouble } = await changed("old", "new");
    expect(stdout).toContain("help: run `sitespec repair shop --from-drift`\n");
    space.edit("schemas/shop.yml", "main.old", "main.new, main.old");
    await space.run(["monitor"]);
    expect(await trouble()).toMatchObject({ sourceLine: expect.stringContaining("main.new, main.old") });
  });

  test("with no price to be found leads from `repair` to `capture`", async () => {
    const { space } = await changed(/old.*/, 'new"><p class="store-a">Log in for prices</p></main>');
    const { stdout } = await space.run(["repair", "shop", "--from-drift"]);
    expect(stdout).toContain("archive the pages with `sitespec capture shop --from-drift`, state the right value");
  });

  test("is told as past when a later run is blocked for a lost price", async () => {
    const { space, change } = await changed("old", "new");
    change(/new(.*)price/, "old$1cost");
    const { stdout } = await space.run(["monitor"]);
    expect(stdout).toContain("--quarantine`, and run `sitespec repair shop --from-drift`");
    expect(stdout.match(/alert\[\w+(?=.*in an earlier run)/g)).toEqual(["alert[marker_missing"]);
  });
});

test("a site in trouble has its real cause, the spec's line and the next command", async () => {
  const space = (await watchedFleet()).write({ "schemas/typo.yml": "version: 1" });
  const { sites } = await status({ cwd: space.root, state: ".sitespec", now });
  const brief = ({ cause, file, line, sourceLine, next }) => {
    expect(space.read(file).split("\n")[line - 1]).toBe(sourceLine);
    return [cause, sourceLine.trim(), next];
  };
  expect(Object.fromEntries(sites.map(({ name, trouble }) => [name, trouble && brief(trouble)]))).toEqual({
    typo: ["the spec does not load", "version: 1", "sitespec lint typo"],
    redesigned: ["the page layout changed", "- main", "sitespec repair redesigned --from-drift --state .sitespec"],
    refusing: ["access is denied", "source:", "sitespec monitor refusing --dry-run --state .sitespec"],
    forgotten: [
      "the data is more than 72 hours old",
      "source:",
      "sitespec monitor forgotten --dry-run --state .sitespec",
    ],
    "falling-back": [
      "the primary strategy of `price` is failing",
      "- type: css",
      "sitespec repair falling-back --from-drift --state .sitespec",
    ],
    new: null,
    "a-healthy": null,
  });
  // The alert that is still open from before the refusal is not its cause.
  const refusing = sites.find(({ name }) => name === "refusing");
  expect(refusing.alerts.map(({ kind }) => kind)).toEqual(["fallback_rate"]);
  expect(refusing.trouble.message).toContain("403");
  const { stdout } = await space.run(["status", "refusing", "--state", ".sitespec"]);
  expect(stdout).toMatch(/403.*at schemas\/refusing.yml:\d+: source:.*also: the primary strategy/s);
  expect(stdout).toContain("next: `sitespec monitor refusing --dry-run --state .sitespec`");
  expect(stdout).not.toMatch(/repair/);
});

test.each([
  ["a fallback has covered for it", FIELDS.price.strategies],
  ["nothing has read it", FIELDS.price.strategies.slice(0, 1)],
])("a mended price is recovering, and asks for no second repair, where %s", async (_case, strategies) => {
  let className = "price";
  const shop = await startShop({ "*": () => product({ className }) });
  const source = { urls: times(6, (index) => shop.url(`/${index}`)), min_interval_s: 0 };
  const space = workspace();
  const run = async (day, first = []) => {
    const fields = { price: { required: true, strategies: [...first, ...strategies] } };
    space.write({ "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", fields, source }) });
    const options = { cwd: space.root, now: () => new Date(dayOf(day)) };
    await monitor(options);
    return (await status(options)).sites[0].trouble;
  };
  const mend = [{ type: "css", selector: ".amount" }];
  await run(0);
  className = "amount";
  expect(await run(1)).toMatchObject({ next: "sitespec repair shop --from-drift" });
  expect(await run(2, mend)).toMatchObject({
    cause: expect.stringMatching(/^recovering from: /),
    next: "sitespec monitor shop --dry-run",
  });
  expect(await run(3, mend)).toBeNull();
});

test.each([
  ["changes.", 1],
  ["records.", 1],
  ["history-", 0],
])("a damaged `%s` file breaks its site on the page, and without the page if a run needs it", async (start, broken) => {
  const { space } = new StoredShop().monthly(catalogue(10), catalogue(11), catalogue(12));
  space.write({ "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }) });
  const file = `.sitespec/sites/shop/${readdirSync(join(space.root, ".sitespec/sites/shop")).find((name) => name.startsWith(start))}`;
  space.edit(file, /\n/, "\n[]\n");
  const withPage = await status({ cwd: space.root, html: "public", now });
  expect((await status({ cwd: space.root, now })).totals.broken).toBe(broken);
  expect(withPage.sites).toMatchObject([
    { health: "broken", trouble: { cause: "the state cannot be read", file, next: "sitespec restore shop --mend" } },
  ]);
  await space.run(["restore", "shop", "--mend"]);
  expect((await status({ cwd: space.root, html: "public", now })).totals.broken).toBe(0);
});

const indexOf = (space) => JSON.parse(/id="index">(.*?)<\/script>/.exec(space.read("public/index.html"))[1]);

test("the page reads no history from before its charts, and still shows a wait that began there", async () => {
  const shop = new StoredShop().monthly(catalogue(10), catalogue(11));
  shop.runs += 100;
  const { space } = shop.monthly(catalogue(12));
  space.write({
    "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }),
    "sitespec.yml": "status_page: { chart_days: 60 }",
  });
  const folder = join(space.root, ".sitespec/sites/shop");
  for (const name of readdirSync(folder).filter((one) => one.startsWith("history-"))) rmSync(join(folder, name));
  const { totals } = await status({ cwd: space.root, html: "public", now: () => new Date(dayOf(shop.runs)) });
  expect(totals.broken).toBe(0);
  const part = space.read(`public/${indexOf(space).partsAt}product-0.js`);
  const [{ offers }] = JSON.parse(String(gunzipSync(Buffer.from(part.split('"')[1], "base64"))));
  expect(unpackPoints(offers[0].history).map(([, price, why]) => price ?? why)).toEqual(["11.00", "unknown", "12.00"]);
});

test("the page is written from the state of 0.1.0, whose damaged log every format reports", async () => {
  const space = workspace({ "schemas/shop.json": specText(["https://shop.example/p/1"]) });
  cpSync(join(PROJECT, "test/state-format-1-months"), join(space.root, ".sitespec"), { recursive: true });
  await status({ cwd: space.root, html: "public" });
  const { lists, runs, unreadable } = indexOf(space);
  expect(lists.products).toEqual([(await exportRecords({ cwd: space.root })).length]);
  expect(runs.length).toBeGreaterThan(0);
  expect(unreadable).toEqual({ prices: [], changes: [] });

  space.edit(".sitespec/sites/shop/changes-0001.8d9001d32c.jsonl", /\n/, "\n{}\n");
  const { sites } = await status({ cwd: space.root, now });
  expect(sites).toMatchObject([{ health: "broken" }]);
  expect((await status({ cwd: space.root, html: "public", now })).sites).toEqual(sites);
});

test("from a branch, the page has the older history too, and its commands reach that branch", async () => {
  const fleet = await branchFleet();
  for (const day of [0, 40, 80]) {
    fleet.a.routes["/p/1"] = `<main><b>S1</b><i>${11 + day / 40}</i></main>`;
    if (day === 80) fleet.b.close();
    await fleet.monitor({ now: () => new Date(dayOf(day)) });
  }
  expect(fleet.kinds("a")).toContain("history-000001");
  const options = { ...fleet.options, now: () => new Date(dayOf(80)) };
  const { sites } = await status({ ...options, html: "public" });
  expect(sites.map(({ trouble }) => trouble && [trouble.cause, trouble.next])).toEqual([
    ["the site is unreachable", "sitespec monitor b --dry-run --state-branch"],
    null,
  ]);
  expect((await status(options)).sites).toEqual(sites);
  expect(indexOf(fleet.author)).toMatchObject({ lists: { products: [8] }, unreadable: { prices: [], changes: [] } });
});

test("writing the page again leaves none of its old parts, and all of the user's files", async () => {
  const space = await watchedFleet();
  const parts = () => readdirSync(join(space.root, "public/sitespec-data"));
  await status({ cwd: space.root, html: "public", now });
  const [first, own] = [parts(), ["notes.txt", "0123abcd-site-1.js"]];
  space.write({
    "public/CNAME": "prices.example",
    ...Object.fromEntries(own.map((name) => [`public/sitespec-data/${name}`, "mine"])),
  });
  await status({ cwd: space.root, specs: ["a-healthy"], html: "public", now });
  expect(parts().filter((name) => first.includes(name))).toEqual([]);
  expect(parts().filter((name) => name.includes("-site-"))).toHaveLength(2);
  expect(own.map((name) => space.read(`public/sitespec-data/${name}`))).toEqual(["mine", "mine"]);
  expect(space.read("public/CNAME")).toBe("prices.example");
});

test("the page replaces that of 0.1.0, but not a user's own", async () => {
  const space = workspace({
    "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }),
    "old/index.html": "<footer>Made by sitespec 0.1.0.</footer>",
    "site/index.html": "<h1>Our team</h1>",
  });
  expect((await space.run(["status", "--html", "old"])).code).toBe(0);
  const { code, stderr } = await space.run(["status", "--html", "site"]);
  expect([code, space.read("site/index.html")]).toEqual([2, "<h1>Our team</h1>"]);
  expect(stderr).toContain("sitespec did not write this page");
});

test("a column that the settings name, and that the sheet lacks, is an error", async () => {
  const space = workspace({
    "sitespec.yml": "watchlist: list.csv\nstatus_page: { product_column: Artikel }",
    "list.csv": "Article,url\n1,https://shop.example/p/1",
    "schemas/shop.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }),
  });
  const { code, stderr } = await space.run(["status", "--html", "public"]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/no sheet has that column.*`Article`/s);
});
