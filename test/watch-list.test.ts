import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { check } from "../src/commands/check.ts";
import { exportChanges, exportRecords } from "../src/commands/export.ts";
import { history } from "../src/commands/history.ts";
import { lint } from "../src/commands/lint.ts";
import { status } from "../src/commands/status.ts";
import { openRepository } from "../src/repo/open.ts";
import { rowsByHost } from "../src/repo/watch-list.ts";
import { watchedRows } from "../src/repo/watched-rows.ts";
import {
  css,
  json,
  LISTING,
  listing,
  monitored,
  NEXT,
  product,
  productRoutes,
  sitemap,
  specText,
} from "./support/monitoring.ts";
import { QUICK_CONFIG } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const auto = { strategies: [{ type: "auto" }] };
const VARIANTS = { page: {}, records: { each: { type: "auto" } }, fields: { sku: auto, price: auto, variant: auto } };
const moved = (location, status = 301) => ({ status, headers: { location } });

/** A product page that shows its first variant. Each is `[sku, price, size?]`. */
function withVariants(...variants) {
  const hasVariant = variants.map(([sku, price, size], index) => ({
    "@type": "Product",
    sku,
    size: size ?? `size ${index}`,
    offers: { price, url: `?variant=${100 + index}` },
  }));
  const data = JSON.stringify({ "@type": "ProductGroup", name: "Drill", hasVariant });
  return `<script type="application/ld+json">${data}</script><main><h1>Drill</h1><p class="price">€${variants[0][1]}</p></main>`;
}

/** A shop whose spec takes its pages from the sheet. In `sheet`, `@` stands for the shop's origin. */
async function watched(routes, sheet, rules = {}) {
  const m = await monitored(routes, {}, []);
  const self = {
    ...m,
    setSheet: (text) => m.write({ "watchlist.csv": text.replaceAll("@", m.shop.origin) }),
    setRules: (more) => m.setSpec({ site: `127.0.0.1:${m.shop.port}`, ...more }, []),
    /** For each line that has a row: its first column, status, and price or reason. */
    async lines() {
      const ofRows = (await m.records()).filter(({ columns }) => columns);
      return ofRows
        .map(
          ({ columns, status, data, reason }) =>
            `${Object.values(columns)[0]} ${status} ${status === "seen" ? data.price : reason}`,
        )
        .sort();
    },
  };
  m.write({ "sitespec.yml": `${QUICK_CONFIG}watchlist: watchlist.csv\n` });
  self.setSheet(sheet);
  self.setRules(rules);
  return self;
}

test("every row has a line in the export, with its own columns", async () => {
  const rows = [
    "A;@/p/1",
    "B;@/p/1",
    "C;@/p/2",
    "D;@/p/typo",
    "E;htps://x/p/1",
    "F;",
    "G;https://other.example/p/1",
    "H;@/p/3;too many",
    "I;@/p/1?utm_source=mail",
    "J;@/copy",
  ];
  const m = await watched(
    { ...productRoutes(3), "/copy": product("S2", 12) },
    `\ufeffOur prices\r\n\r\nOur SKU;Product URL\r\n${rows.join("\r\n")}`,
  );
  expect(await m.lines()).toContain("A never_seen pending");
  expect((await m.monitor()).counts.pages).toBe(4);
  const expected = [
    "A seen 11.00",
    "B seen 11.00",
    "C seen 12.00",
    "D never_seen gone",
    "E never_seen invalid_row",
    "F never_seen invalid_row",
    "G never_seen no_spec",
    "H never_seen invalid_row",
    "I seen 11.00",
    "J seen 12.00",
  ];
  expect(await m.lines()).toEqual(expected);
  const csv = parse((await m.run(["export", "--format", "csv"])).stdout, { columns: true });
  expect(csv.map((line) => `${line["Our SKU"]} ${line.status} ${line.price || line.reason}`).sort()).toEqual(expected);
  expect((await exportChanges({ cwd: m.root })).map(({ columns }) => columns["Our SKU"])).toEqual([
    "A",
    "B",
    "I",
    "C",
    "J",
  ]);
  expect(await exportRecords({ cwd: m.root, specs: ["shop"] })).toHaveLength(6);
});

test("the export joins the sheet by each URL as it was typed, and only equal rows share a line", async () => {
  const typed = [
    "@/p/1",
    "@/p/1?utm_source=mail",
    "@/p/2?z=ä&a=1",
    "@/typo?z=1&a=2",
    "HTTPS://Other.example",
    "htps://x",
  ];
  const rows = [...typed, "@/p/1", "@/typo?z=1&a=2"].map((url) => `A,${url}`);
  const m = await watched(productRoutes(2), `ours,url\n${rows.join("\n")}`);
  await m.monitor();
  const joined = async (...options) =>
    parse((await m.run(["export", "--format", "csv", ...options])).stdout, { columns: true }).map(
      ({ sheetUrl, price }) => [sheetUrl.replace(m.shop.origin, "@"), price],
    );
  const expected = typed.map((url, row) => [url, ["11.00", "11.00", "12.00"][row] ?? ""]);
  expect(await joined()).toEqual(expected);
  expect(await joined("--changes")).toEqual(expected.slice(0, 3));
  expect(await joined("--at", "0m")).toEqual(expected.slice(0, 3));
});

test("an export of rows that are all unread says that the state may be another", async () => {
  const m = await watched(productRoutes(2), "ours,url\nA,@/p/1\nB,@/typo");
  expect((await m.run(["export"])).stderr).toContain("`--state-branch`");
  await m.monitor();
  expect((await m.run(["export"])).stderr).toBe("");
});

test("a corrected row has its old product's price no longer, even before the next run", async () => {
  const m = await watched(productRoutes(2), "ours,url\nA,@/p/1");
  await m.monitor();
  m.setSheet("ours,url\nA,@/p/2");
  expect(await m.lines()).toEqual(["A never_seen pending"]);
  await m.monitor();
  expect(await m.lines()).toEqual(["A seen 12.00"]);
});

test("away from its repository, state still has each record's first row", async () => {
  const m = await watched(
    { "/drill": withVariants(["BARE", "48.99"], ["KIT", "88.99"]) },
    "ours,sku,url\nA,KIT,@/drill",
    VARIANTS,
  );
  await m.monitor();
  const lines = await exportRecords({ cwd: workspace().root, state: `${m.root}/.sitespec` });
  expect(lines.map(({ id, columns }) => [id, columns?.ours])).toEqual([
    ["BARE", undefined],
    ["KIT", "A"],
  ]);
});

describe("a row whose URL redirects", () => {
  const BY_URL = { identity: undefined, fields: { price: css("i") } };
  test.each([
    ["for good to a new slug", moved("/p/makita-cordless-drill-18v"), {}, "A seen 5.00"],
    ["for good to a new slug, which is its identity", moved("/p/makita-cordless-drill-18v"), BY_URL, "A seen 5.00"],
    ["for good to a successor", moved("/p/cordless-drill-20v"), {}, "A never_seen redirected"],
    ["for good to a shorter slug", moved("/p/drill-18v"), {}, "A seen 5.00"],
    ["for good to a slug that differs by an idle word", moved("/p/buy-new-drill-18v"), {}, "A seen 5.00"],
    ["for good to its kit", moved("/p/cordless-drill-18v-kit"), {}, "A never_seen redirected"],
    ["for good to a sibling", moved("/p/cordless-saw-18v"), {}, "A never_seen redirected"],
    ["for good to something else", moved("/p/kettle"), {}, "A never_seen redirected"],
    ["for now", moved("/p/makita-cordless-drill-18v", 302), {}, "A never_seen redirected"],
  ])("%s", async (_case, answer, rules, expected) => {
    const m = await watched(
      { "/p/cordless-drill-18v": answer, "*": product("S1", 5) },
      "ours,url\nA,@/p/cordless-drill-18v",
      rules,
    );
    for (const _run of [1, 2]) {
      await m.monitor();
      expect(await m.lines()).toEqual([expected]);
    }
  });

  test.each([
    ["S1", "A seen 6.00"],
    ["S2", "A not_seen redirected"],
  ])("to a page with the SKU %s, after it has given S1 under its URL", async (sku, expected) => {
    const m = await watched(
      { "/p/drill": product("S1", 5), "/p/drill-kit": product(sku, 6) },
      "ours,url\nA,@/p/drill",
      { identity: undefined },
    );
    await m.monitor();
    m.routes["/p/drill"] = moved("/p/drill-kit");
    await m.monitor();
    expect(await m.lines()).toEqual([expected]);
  });
});

test("a row with another SKU than its page's gets no price, also where the URL is the identity", async () => {
  const routes = { "/drill": product("BARE", 5), "/saw": product("SAW", 6) };
  const m = await watched(routes, "ours,shop sku,url\nA,KIT,@/drill\nB,SAW,@/saw", { identity: undefined });
  await m.monitor();
  expect(await m.lines()).toEqual(expect.arrayContaining(["A never_seen no_such_variant", "B seen 6.00"]));
});

test("a column that is named as the shop's counts as that, though most of its rows mean other variants", async () => {
  const m = await watched(
    { "/drill": product("BARE", 5) },
    "ours,Competitor SKU,url\nA,BARE,@/drill\nB,KIT,@/drill\nC,SET,@/drill",
  );
  await m.monitor();
  expect(await m.lines()).toEqual(["A seen 5.00", "B never_seen no_such_variant", "C never_seen no_such_variant"]);
});

describe("on a page with variants", () => {
  const routes = () => ({
    "/drill": withVariants(["BARE", "48.99"], ["0077", "88.99"]),
    "/shirt": withVariants(["S", "9.99"], ["M", "9.99"]),
  });

  test.each([
    [
      "a column named like the identity picks one",
      "ours,SKU,url\nA,bare,@/drill\nB,77,@/drill",
      ["A seen 48.99", "B seen 88.99"],
    ],
    ["the shop's SKU is told from the team's", "SKU,Shop SKU,url\nA,0077,@/drill", ["A seen 88.99"]],
    ["another field's column picks one", "ours,Variant,url\nA,Size 1,@/drill", ["A seen 88.99"]],
    ["the URL picks one", "ours,url\nA,@/drill?variant=100\nB,@/drill?variant=101", ["A seen 48.99", "B seen 88.99"]],
    ["a code picks one from a column of any name", "ours,Their no.,url\nA,0077,@/drill", ["A seen 88.99"]],
    [
      "a URL of a variant that is no more gets no price",
      "ours,sku,url\nA,,@/shirt?variant=999\nB,M,@/shirt?variant=999",
      ["A never_seen no_such_variant", "B seen 9.99"],
    ],
    [
      "a size that the page lacks gets no price",
      "ours,Size,url\nA,size 1,@/drill\nB,size 7,@/shirt",
      ["A seen 88.99", "B never_seen no_such_variant"],
    ],
    [
      "a mistyped SKU gets no price",
      "ours,sku,url\nA,BARE,@/drill\nB,XL,@/shirt",
      ["A seen 48.99", "B never_seen no_such_variant"],
    ],
    ["a row that picks none gets none of two prices", "ours,url\nA,@/drill", ["A never_seen ambiguous_variant"]],
    ["a row that picks none gets all of one price", "sku,url\nA,@/shirt", ["A seen 9.99", "A seen 9.99"]],
  ])("%s", async (_case, sheet, expected) => {
    const m = await watched(routes(), sheet, VARIANTS);
    await m.monitor();
    expect(await m.lines()).toEqual(expected);
  });

  test("columns of sizes and colours pick one together", async () => {
    const page = withVariants(["A", "5.00", "Red / M"], ["B", "6.00", "Red / XL"], ["C", "7.00", "Blue / XL"]);
    const m = await watched({ "/shirt": page }, "ours,Size,Colour,url\nA,XL,red,@/shirt", VARIANTS);
    await m.monitor();
    expect(await m.lines()).toEqual(["A seen 6.00"]);
  });

  test("a withdrawn variant leaves its row without a price, and not with the other's", async () => {
    const m = await watched(routes(), "ours,sku,url\nA,BARE,@/drill\nB,,@/drill", VARIANTS);
    await m.monitor();
    m.routes["/drill"] = withVariants(["0077", "88.99"]);
    await m.monitor();
    expect(await m.lines()).toEqual(["A not_seen undefined", "B never_seen ambiguous_variant"]);
  });

  test("the row of a product that is split into variants is told to name one", async () => {
    const item = { "@type": "Product", name: "Drill", sku: "DRILL", offers: { price: "45.00" } };
    const whole = `<script type="application/ld+json">${JSON.stringify(item)}</script><h1>Drill</h1><p class="price">€45.00</p>`;
    const fields = { ...VARIANTS.fields, url: auto };
    const m = await watched({ "/drill": whole }, "ours,url\nA,@/drill", { ...VARIANTS, fields });
    await m.monitor();
    expect(await m.lines()).toEqual(["A seen 45.00"]);
    m.routes["/drill"] = withVariants(["BARE", "48.99"], ["KIT", "88.99"]);
    await m.monitor();
    expect(await m.lines()).toEqual(["A never_seen ambiguous_variant"]);
  });

  test("a spec that reads only the shown variant does not give its price to another's row", async () => {
    const m = await watched({ "/drill": product("BARE", "48.99") }, "ours,sku,url\nA,BARE,@/drill\nB,KIT,@/drill");
    await m.monitor();
    expect(await m.lines()).toEqual(["A seen 48.99", "B never_seen no_such_variant"]);
  });

  test("nor to a row with another's barcode", async () => {
    const routes = { "/drill": product("BARE", "48.99", "<u>4006381333931</u>") };
    const m = await watched(routes, "ours,EAN,url\nA,4006381333931,@/drill\nB,5901234123457,@/drill", {
      fields: { sku: css("b"), price: css("i"), gtin: css("u") },
    });
    await m.monitor();
    expect(await m.lines()).toEqual(["A seen 48.99", "B never_seen no_such_variant"]);
  });

  test("the columns of a urls_file describe all of them, unless one picks", async () => {
    const m = await watched(routes(), "url", { ...VARIANTS, source: { urls_file: "urls.csv" } });
    m.write({ "urls.csv": `range,url\ntools,${m.shop.url("/drill")}` });
    await m.monitor();
    expect(await m.lines()).toEqual(["tools seen 48.99", "tools seen 88.99"]);
    m.write({ "urls.csv": `ours,sku,url\nA,BARE,${m.shop.url("/drill")}` });
    expect(await m.lines()).toEqual(["A seen 48.99"]);
  });
});

describe("beside a spec's own source", () => {
  test("rows are read with the sitemap's pages, each once", async () => {
    const m = await watched({ ...productRoutes(3), "/map": sitemap(["/p/1", "/p/2"]) }, "ours,url\nA,@/p/2\nB,@/p/3");
    m.setRules({ source: { sitemap: { url: m.shop.url("/map") } } });
    expect((await m.monitor()).counts).toMatchObject({ pages: 4, staged: 3 });
    expect(await m.lines()).toEqual(["A seen 12.00", "B seen 13.00"]);
  });

  test("rows are looked up in a listing, and not fetched", async () => {
    const card = (n) => product(`S${n}`, n, `<a href="/p/${n}">x</a>`);
    const m = await watched({ "/c": listing([card(1), card(2)]) }, "ours,url\nA,@/p/2/?ref=mail\nB,@/p/9");
    const fields = {
      sku: css("b"),
      price: css("i"),
      url: { strategies: [{ type: "css", selector: "a", attribute: "href" }] },
    };
    m.setRules({ ...LISTING, fields, source: { urls: [m.shop.url("/c")] } });
    await m.monitor();
    expect([await m.lines(), m.shop.paths()]).toEqual([["A seen 2.00", "B never_seen not_listed"], ["/c"]]);
  });
});

test("a row that names a variant which a feed lacks does not get the one that is left", async () => {
  const at = (path) => ({ strategies: [{ type: "json", path }] });
  const feed = json([{ id: 41, url: "/products/drill", price: 5 }]);
  const m = await watched({ "/feed": feed }, "ours,url\nA,@/products/drill?variant=41\nB,@/products/drill?variant=42");
  m.setRules({
    page: {},
    records: { each: { type: "json", path: "$[*]" } },
    identity: ["id"],
    fields: { id: at("id"), url: at("url"), price: at("price") },
    source: { urls: [m.shop.url("/feed")] },
  });
  await m.monitor();
  expect(await m.lines()).toEqual(["A seen 5.00", "B never_seen no_such_variant"]);
});

test("rows that are paged listings pass their columns on, and have a line where they give nothing", async () => {
  const routes = { "/1": listing([product("S1", 1)], "/2"), "/2": listing([product("S2", 2)]) };
  const m = await watched(routes, "range,url\ntools,@/1\ndrills,@/1\ntools,@/1\ntoys,@/gone", {
    ...LISTING,
    source: NEXT,
  });
  await m.monitor();
  expect(await m.lines()).toEqual([
    "drills seen 1.00",
    "drills seen 2.00",
    "tools seen 1.00",
    "tools seen 2.00",
    "toys never_seen gone",
  ]);
});

test("history and confirm take the value of any column", async () => {
  const m = await watched(
    productRoutes(2),
    "Our SKU,brand,url\nours-1,Acme,@/p/1\nours-1b,Acme,@/p/1\nours-2,Acme,@/p/2",
  );
  await m.monitor();
  Object.assign(m.routes, { "/p/1": product("S1", 1100), "/p/2": product("S2", 1200) });
  await m.monitor();
  expect(await history({ cwd: m.root, spec: "shop", id: "OURS-1b" })).toMatchObject({
    id: "S1",
    entries: [{ kind: "new" }, { kind: "held" }],
  });
  await expect(history({ cwd: m.root, spec: "shop", id: "Acme" })).rejects.toThrow("several records");
  expect(await m.confirm({ ids: ["ours-2"] })).toMatchObject({ released: [{ id: "S2" }], stillHeld: 1 });
  await expect(m.confirm({ ids: ["ours-2"] })).rejects.toThrow("holds no value for `ours-2`");
});

describe("which spec takes a row", () => {
  const takers = (url, specs) => {
    const files = Object.entries(specs).map(([name, rules]) => [`schemas/${name}.json`, specText([], rules)]);
    const { root } = workspace({ "sitespec.yml": "watchlist: w.csv", "w.csv": url, ...Object.fromEntries(files) });
    return [...watchedRows(openRepository(root)).bySpec].filter(([, rows]) => rows.length > 0).map(([name]) => name);
  };
  const allow = (paths) => ({ source: { allow: { paths } } });

  test.each([
    ["https://www.shop.example/p", { shop: {}, other: { site: "other.example" } }, ["shop"]],
    ["https://shop.example/p", { shop: { site: "www.shop.example" } }, ["shop"]],
    ["https://myshop.example/p", { shop: {} }, []],
    ["https://de.shop.example/p", { shop: {}, de: { site: "de.shop.example" } }, ["de"]],
    ["https://fr.shop.example/p", { shop: {}, de: { site: "de.shop.example" } }, ["shop"]],
    ["https://shop.example/at/p", { shop: {}, at: allow(["/at/"]), ch: allow(["/ch/"]) }, ["at"]],
    [
      "https://shop.example/p",
      { base: {}, north: { extends: "base" }, south: { extends: "base" } },
      ["north", "south"],
    ],
    [
      "https://shop.example/p",
      { pages: {}, feed: { ...LISTING, source: { urls: ["https://shop.example/c"] } } },
      ["pages"],
    ],
    ["https://shop.example/p", { broken: { identty: [] } }, ["broken"]],
  ])("%s, case %#", (url, specs, expected) => {
    expect(takers(url, specs)).toEqual(expected);
  });
});

describe("lint, status and check", () => {
  const SHEET =
    "sku,url\n1,https://shop.example/1\n2,https://www.new.example/2\n3,https://new.example/3\n4,shop.example/4\n";
  const repository = () =>
    workspace({
      "sitespec.yml": "watchlist: watchlist.csv",
      "watchlist.csv": SHEET,
      "schemas/shop.json": specText([]),
    });

  test("report the rows that no spec covers, and those without a URL", async () => {
    const repo = repository();
    const warnings = [
      {
        code: "uncovered-rows",
        severity: "warning",
        file: "watchlist.csv",
        line: 3,
        message: "no spec covers 2 rows of `new.example`",
      },
      { code: "invalid-url-list", severity: "warning", line: 5 },
    ];
    expect(await lint({ cwd: repo.root })).toMatchObject({ verdict: "pass", diagnostics: warnings });
    expect((await status({ cwd: repo.root })).watchList).toHaveLength(2);
    expect((await repo.run(["status"])).stdout).toContain("no spec covers 2 rows");
    expect([...rowsByHost(openRepository(repo.root).watchList.rows).keys()]).toEqual(["shop.example", "new.example"]);
    repo.commit().write({ "watchlist.csv": `${SHEET}5,https://shop.example/5` });
    expect(await check({ cwd: repo.root, base: "main" })).toMatchObject({
      verdict: "pass",
      specs: [],
      diagnostics: warnings,
    });
  });

  test.each([
    ["", "error"],
    ["sku,url\n", "warning"],
  ])("a sheet of %j gives one %s", async (text, severity) => {
    expect((await lint({ cwd: repository().write({ "watchlist.csv": text }).root })).diagnostics).toMatchObject([
      { severity },
    ]);
  });

  test("a sheet that cannot be read stops the monitor before it marks anything as missing", async () => {
    const repo = repository().write({
      "watchlist.csv": 'sku,url\n"1,https://shop.example/1\n2,https://shop.example/2',
    });
    expect(await lint({ cwd: repo.root })).toMatchObject({
      verdict: "fail",
      diagnostics: [{ file: "watchlist.csv", line: 2 }],
    });
    expect(await repo.run(["monitor"])).toMatchObject({ code: 2, stderr: expect.stringContaining("watchlist.csv:2") });
  });

  test.each([
    [["shop.example", "rival.example"], {}, ["unrelated-hosts"]],
    [["a.myshopify.com", "b.myshopify.com"], {}, ["unrelated-hosts"]],
    [["www.shop.de", "m.shop.de", "shop.co.uk"], {}, []],
    [["shop.example", "rival.example"], { allow: { hosts: ["shop.example", "rival.example"] } }, []],
  ])("a urls_file of %j", async (hosts, source, codes) => {
    const urls = hosts.map((host) => `https://${host}/p`).join("\n");
    const { root } = workspace({
      "urls.txt": urls,
      "schemas/shop.json": specText([], { source: { urls_file: "urls.txt", ...source } }),
    });
    expect((await lint({ cwd: root })).diagnostics.map(({ code }) => code)).toEqual(codes);
  });
});

test("a row with a login is refused, and its password stays out of every report", async () => {
  const m = await watched(productRoutes(1), "@/p/1");
  m.write({ "watchlist.csv": `${m.shop.url("/p/1")}\n${m.shop.url("/p/2").replace("//", "//me:hunter2@")}` });
  const results = [];
  for (const args of [["lint"], ["capture", "shop"], ["monitor"], ["status"], ["export", "--format", "csv"]])
    results.push(await m.run(args));
  expect(results[0].stdout).toContain("this URL holds a login");
  expect(parse(results.at(-1).stdout, { columns: true }).map(({ sheetUrl, reason }) => [sheetUrl, reason])).toEqual([
    [m.shop.url("/p/1"), ""],
    [m.shop.url("/p/2"), "invalid_row"],
  ]);
  expect(JSON.stringify(results)).not.toContain("hunter2");
});

test("a login in a typed URL or in a spec is refused, and not repeated", async () => {
  const m = await watched(productRoutes(1), "@/p/1");
  const url = m.shop.url("/p/1").replace("//", "//me:hunter2@");
  const results = [];
  for (const args of ["capture shop", "extract shop", "new other"])
    results.push(await m.run([...args.split(" "), url]));
  m.write({
    "schemas/other.yml": `version: 1.0.0\nsite: shop.example\nsource:\n  urls: ["${url}"]\nfields:\n  price: { strategies: [{ type: auto }] }\n`,
  });
  results.push(await m.run(["lint", "other"]));
  for (const { stdout, stderr } of results) expect(stdout + stderr).toContain("this URL holds a login");
  expect(JSON.stringify(results)).not.toContain("hunter2");
});

test("`lint` does not repeat the login of a mistyped URL, in its message or its code frame", async () => {
  const m = await watched(productRoutes(1), "@/p/1");
  const starts = ["https://me:hunter2/x", "https://me:hunter2 x", "https://o'neil:hunter2", "me:hunter2"];
  const urls = starts.map((start) => `    - ${start}@shop.example/p\n`).join("");
  m.write({
    "schemas/other.yml": `version: 1.0.0\nsite: shop.example\nsource:\n  urls:\n${urls}fields:\n  price: { strategies: [{ type: auto }] }\n`,
  });
  const { stdout, stderr } = await m.run(["lint", "other"]);
  expect(stdout.match(/error\[invalid-url\]/g)).toHaveLength(starts.length);
  expect(stdout + stderr).not.toContain("hunter2");
});
