// From the team's sheet to a monitored fleet.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { exportRecords } from "../src/commands/export.ts";
import { monitor } from "../src/commands/monitor.ts";
import { newSpecs } from "../src/commands/new-from.ts";
import { htmlPage, listing, oldLayout, TOOLS } from "./support/layouts.ts";
import { range, specText } from "./support/monitoring.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { productsOf, SHOPS } from "./support/twelve-shops.ts";
import { withEnv } from "./support/with-env.ts";
import { workspace } from "./support/workspace.ts";

const UNPACED = `${QUICK_CONFIG}defaults: { source: { min_interval_s: 0 } }\n`;

async function shopNumber(number: number) {
  const products = productsOf(number);
  const shop = await startShop(Object.fromEntries(products.map((one) => [one.path, SHOPS[number].page(one)])));
  return { ...shop, products, name: `127-0-0-1-${shop.port}` };
}

const sheetOf = (...urls: string[]) => ["ours,url", ...urls.map((url, row) => `R${row},${url}`)].join("\n");

test("120 rows over 12 shops become a right export in three commands, with no edit", async () => {
  const shops = await Promise.all(SHOPS.map((_shop, number) => shopNumber(number)));
  const rows = shops.flatMap((shop, number) =>
    shop.products.map(({ path, sku, price, sold }, n) => {
      const isKit = number === 11 && n === 0;
      return {
        cells: [`OUR-${number}-${n}`, number === 11 ? sku + (isKit ? "K" : "") : "", shop.url(path)],
        want: [
          isKit ? (Number(price) + 40).toFixed(2) : price,
          SHOPS[number].currency,
          sold ? "out_of_stock" : "in_stock",
        ],
      };
    }),
  );
  const lines = [
    "Competitors, January",
    "",
    "Our code;Shop SKU;Product URL",
    ...rows.map(({ cells }) => cells.join(";")),
  ];
  const space = workspace({ "sitespec.yml": UNPACED, "Price watch.csv": `\ufeff${lines.join("\r\n")}\r\n` });

  const drafted = await space.run(["new", "--from", "Price watch.csv"]);
  expect(drafted.stdout).toContain("Drafted 12 of 12 shops");
  expect(drafted.stderr).toMatch(/^\[12\/12\] 127\.0\.0\.1:\d+: drafted$/m);
  expect(drafted.code).toBe(0);
  expect((await space.run(["monitor"])).code).toBe(0);
  const exported = parse((await space.run(["export", "--format", "csv"])).stdout, { columns: true });

  const byRow = exported
    .filter((line) => line["Our code"])
    .map((line) => [line["Our code"], [line.status, line.price, line.currency, line.availability]]);
  expect(Object.fromEntries(byRow)).toEqual(
    Object.fromEntries(rows.map(({ cells, want }) => [cells[0], ["seen", ...want]])),
  );
  expect((await space.run(["test"])).code).toBe(0);
  expect(await space.run(["new", "--from"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Every row") });
});

test("a shop that cannot be drafted costs only its own rows, and is tried again next time", async () => {
  const [good, late] = await Promise.all([shopNumber(0), shopNumber(1)]);
  const open = { ...late.routes };
  for (const path of Object.keys(open)) late.routes[path] = { status: 403 };
  const scripted = await startShop({
    "*": htmlPage('<h1>Drill</h1><div id="app"></div><button>Add to basket</button>'),
  });
  good.routes["/tools"] = listing([...TOOLS, ...TOOLS], ["grid", "card", "cost", "next"]);
  const urls = [good, late].flatMap((shop) => shop.products.slice(0, 3).map(({ path }) => shop.url(path)));
  const sheet = sheetOf(good.url("/p/typo"), good.url("/tools"), ...urls, scripted.url("/drill"), "htp:/oops");
  const space = workspace({ "sitespec.yml": `# Ours.\n${UNPACED}`, "w.csv": sheet });

  const { code, stdout } = await space.run(["new", "--from", "w.csv"]);
  expect(code).toBe(1);
  expect(stdout).toContain("Drafted 1 of 3 shops");
  expect(stdout).toMatch(/\/p\/typo.*404/);
  expect(stdout).toMatch(/403/);
  expect(stdout).toContain("--render");
  expect(stdout).toContain("w.csv:11");
  expect(space.read("sitespec.yml")).toBe(`# Ours.\n${UNPACED}watchlist: "w.csv"\n`);
  expect(space.read(`schemas/${good.name}.yml`)).not.toMatch(/records|follow|urls/);
  expect(existsSync(join(space.root, `schemas/127-0-0-1-${scripted.port}.yml`))).toBe(false);

  Object.assign(late.routes, open);
  const asked = good.requests.length;
  const again = await newSpecs({ cwd: space.root });
  expect(again.sites.map(({ name, draft }) => [name, draft !== undefined])).toContainEqual([late.name, true]);
  expect(good.requests).toHaveLength(asked);
});

test.each([
  ["a column that few rows fill", "Kit,@/drill", "88.99"],
  ["such a column, in other words than the shop's", "with battery,@/drill", "ambiguous_variant"],
  ["its URL", ",@/drill?variant=2", "88.99"],
  ["a URL that the shop no longer knows", ",@/drill?variant=9", "no_such_variant"],
])("one row among many that names a variant by %s never gets the page's price", async (_case, row, expected) => {
  const hasVariant = [
    ["Bare", "48.99"],
    ["Kit", "88.99"],
  ].map(([size, price], n) => ({
    "@type": "Product",
    sku: `D-${n}`,
    size,
    offers: { price, url: `?variant=${n + 1}` },
  }));
  const data = `<script type="application/ld+json">${JSON.stringify({ "@type": "ProductGroup", name: "Drill", hasVariant })}</script>`;
  const shop = await startShop({
    "/drill": oldLayout({ name: "Drill", sku: "D-0", price: "48.99" }, data),
    "*": ({ url }) => oldLayout({ name: `Tool ${url.slice(1)}`, sku: `T-100${url.slice(1)}`, price: "5.00" }),
  });
  const rows = range(60).map((n) => (n === 3 ? `ours,${row}` : `R${n},,@/${n}`));
  const sheet = ["ours,Variant,url", ...rows].join("\n").replaceAll("@", shop.origin);
  const cwd = workspace({ "sitespec.yml": UNPACED, "w.csv": sheet }).root;
  await newSpecs({ cwd, from: "w.csv" });
  await monitor({ cwd });
  const line = (await exportRecords({ cwd })).find(({ columns }) => columns?.ours === "ours");
  expect(line.data?.price ?? line.reason).toBe(expected);
});

test.each([[{ headers: ["X-Key: { env: SITESPEC_KEY }"] }], [{ extends: "base" }]])(
  "one shop's secret is not sent to all of the sheet's hosts, by %j",
  async (options) => {
    withEnv({ SITESPEC_KEY: "open-sesame" });
    const shops = await Promise.all([shopNumber(0), shopNumber(1)]);
    const space = workspace({
      "sitespec.yml": UNPACED,
      "w.csv": sheetOf(...shops.map((shop) => shop.url(shop.products[0].path))),
      "schemas/base.json": specText([], { source: { headers: { "X-Key": { env: "SITESPEC_KEY" } } } }),
    });
    await expect(newSpecs({ cwd: space.root, from: "w.csv", ...options })).rejects.toThrow("sent to 2 hosts");
    expect([shops.flatMap(({ requests }) => requests), space.read("sitespec.yml")]).toEqual([[], UNPACED]);
  },
);

test.each([
  [{}, undefined, "no-watch-list"],
  [{ "sitespec.yml": "watchlist: a.csv", "a.csv": "url", "b.csv": "url" }, "b.csv", "other-watch-list"],
  [{ "sitespec.yml": "" }, "../b.csv", "path-outside"],
  [{ "sitespec.yml": "" }, "b.csv", "file-not-found"],
])("%j with the sheet %s is refused, and nothing is written", async (files, from, code) => {
  const space = workspace(files);
  await expect(newSpecs({ cwd: space.root, from })).rejects.toMatchObject({ diagnostics: [{ code }] });
  if ("sitespec.yml" in files) expect(space.read("sitespec.yml")).toBe(files["sitespec.yml"]);
});
