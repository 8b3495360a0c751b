import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { productPage, SPEC } from "./support/example-shop.ts";
import { startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const TOKEN = `AIza${"Sy0123456789abcdefghijklmnopqrstuvw"}`;
const withSource = (source, spec = SPEC) =>
  workspace({ "schemas/shop.yml": `${spec}source: ${JSON.stringify({ min_interval_s: 0, ...source })}\n` });

test("named pages keep their bytes and content type, lose their tokens, and pass `test`", async () => {
  const page = (key) => Buffer.from(`${productPage("Säge", "19.00")}<script>map("${key}")</script>`, "latin1");
  const shop = await startShop({
    "/p/saw": { headers: { "content-type": "text/html; charset=windows-1252" }, body: page(TOKEN) },
  });
  const repository = withSource({});
  expect((await repository.json(["capture", "shop", shop.url("/p/saw")])).json.captured).toMatchObject([
    { file: "fixtures/shop/p-saw.html", redacted: 1 },
  ]);
  const stored = readFileSync(join(repository.root, "fixtures/shop/p-saw.html"), "latin1");
  expect(stored).not.toContain(TOKEN);
  expect(stored).toContain(productPage("Säge", "19.00"));
  expect(repository.read("fixtures/shop/p-saw.expected.yml")).toMatch(/charset=windows-1252\n.*title: Säge/s);
  expect((await repository.json(["test"])).json.specs).toMatchObject([{ passed: 1 }]);
});

test("a page is added again only when it has really changed, and never over the old one", async () => {
  const shop = await startShop({
    "/saw": [1, 2].map((n) => `${productPage("Saw", "19.00")}<!-- ${n} -->`).concat(productPage("Saw", "17.00")),
  });
  const repository = withSource({});
  const reports = [];
  for (let run = 0; run < 3; run++) reports.push(await repository.json(["capture", "shop", shop.url("/saw")]));
  expect(reports.map(({ code, json }) => [code, json.captured[0]?.file, json.skipped[0]?.category])).toEqual([
    [0, "fixtures/shop/saw.html", undefined],
    [0, undefined, "duplicate"],
    [0, "fixtures/shop/saw-2.html", undefined],
  ]);
});

test("a wall and a page whose values redaction would change are not filed; a drifted page is, without assertions", async () => {
  const shop = await startShop({ "/wall": "<p id=login>", "/key": productPage(TOKEN, "5.00"), "/new": "<article>" });
  const repository = withSource({}, SPEC.replace("page:\n", 'page:\n  denied: ["#login"]\n'));
  const { code, json } = await repository.json([
    "capture",
    "shop",
    ...["/wall", "/key", "/new"].map((path) => shop.url(path)),
  ]);
  expect([code, json.skipped.map(({ category }) => category)]).toEqual([1, ["denied", "redaction_changes_values"]]);
  expect(readdirSync(join(repository.root, "fixtures/shop"))).toEqual(["new.expected.yml", "new.html"]);
  expect(repository.read("fixtures/shop/new.expected.yml")).not.toMatch(/outcome|records/);
});

test("a sample follows listings, and favours rare layouts and fallbacks", async () => {
  const pages = Array.from({ length: 7 }, (_, n) => [`/p/${n}`, productPage(`P${n}`, `1${n}.00`)]);
  pages[3][1] = pages[3][1].replace("price now", "cost");
  pages[5][1] += '<div class="bundle picker options">';
  const shop = await startShop({
    ...Object.fromEntries(pages),
    "/list": pages.map(([path]) => `<a href=${path}>x</a>`).join(""),
  });
  const { json } = await withSource({ urls: [shop.url("/list")], follow: { selector: "a" } }).json([
    "capture",
    "shop",
    "--count",
    "4",
  ]);
  expect(json.captured.map(({ url }) => new URL(url).pathname).sort()).toEqual(["/list", "/p/0", "/p/3", "/p/5"]);
});

test("--from-drift takes the monitor's evidence, and fetches nothing", async () => {
  const shop = await startShop({ "/saw": "<article><h1>Saw</h1></article>" });
  const repository = withSource({ urls: [shop.url("/saw")] });
  expect((await repository.run(["capture", "shop", "--from-drift"])).stderr).toContain("no-evidence");
  await repository.run(["monitor"]);
  const requests = shop.requests.length;
  expect((await repository.json(["capture", "shop", "--from-drift"])).json.captured).toMatchObject([
    { url: shop.url("/saw"), outcome: "selector_drift" },
  ]);
  expect(shop.requests).toHaveLength(requests);
});

test("the check asks for no fixture of a row that a sample found gone, until it is back", async () => {
  const shop = await startShop({
    "/saw": productPage("Saw", "19.00"),
    "/old": { status: 410 },
    "/moved": { status: 301, headers: { location: "/" } },
    "/": "<h1>Welcome</h1>",
  });
  const repository = workspace({ "sitespec.yml": "watchlist: urls.csv\nfixtures: { below_minimum: error }" }).commit();
  repository.write({
    "schemas/shop.yml": `${SPEC.replace(/^site:.*/m, `site: "127.0.0.1:${shop.port}"`)}source: { min_interval_s: 0 }\n`,
    "urls.csv": ["/saw", "/old", "/moved", "/typo?b=1&a=2"].map((path) => shop.url(path)).join("\n"),
  });
  const complaints = async () => (await repository.json(["check", "--base", "main"])).json.diagnostics;
  await repository.run(["capture", "shop", shop.url("/saw")]);
  expect(await complaints()).toMatchObject([{ message: "`shop` has 1 distinct page; its source has 4" }]);

  expect(await repository.run(["capture", "shop"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("wrote   fixtures/shop/gone-urls.txt"),
  });
  expect(await complaints()).toEqual([]);

  shop.routes["/old"] = productPage("Rasp", "9.00");
  await repository.run(["capture", "shop"]);
  expect(repository.read("fixtures/shop/gone-urls.txt").match(/(?<=\d)\/.*/g)).toEqual(["/moved", "/typo?a=2&b=1"]);
});
