// What many specs share, and what happens to one over the years.

import { describe, expect, test } from "vitest";
import { bump } from "../src/commands/bump.ts";
import { capture } from "../src/commands/capture.ts";
import { check } from "../src/commands/check.ts";
import { extract } from "../src/commands/extract.ts";
import { fileIssues } from "../src/commands/file-issues.ts";
import { history } from "../src/commands/history.ts";
import { lint } from "../src/commands/lint.ts";
import { monitor } from "../src/commands/monitor.ts";
import { repair } from "../src/commands/repair.ts";
import { status } from "../src/commands/status.ts";
import { openRepository } from "../src/repo/open.ts";
import { renderCheckMarkdown } from "../src/report/check-markdown.ts";
import { intervalOf } from "../src/spec/defaults.ts";
import { githubFake } from "./support/github-fake.ts";
import { css, monitored, product, productRoutes, range, specText } from "./support/monitoring.ts";
import { workspace } from "./support/workspace.ts";

const head = (site, version = "1.0.0") => `version: "${version}"\nsite: ${site}\nchangelog:\n  - "${version}: first"\n`;
const PRICE = 'fields:\n  price: { strategies: [{ type: css, selector: "i" }] }\n';
const fixture = (name) => ({
  [`fixtures/${name}/a.html`]: product("S1", 5),
  [`fixtures/${name}/a.expected.yml`]: "records: [{ price: 5 }]",
});
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code).filter((code) => code !== "too-few-fixtures");
const checked = ({ root }) => check({ cwd: root, base: "main" });

describe("defaults", () => {
  const DEFAULTS =
    "defaults:\n  gate: { max_failed_page_rate: 0.3 }\n  drift: { window: 50 }\n  source: { max_rpm: 30, headers: { Accept-Language: de, X-Team: pricing } }\n";

  test("hold for every spec that does not say otherwise", () => {
    const own =
      "records: { each: main }\nidentity: [price]\ndrift: { window: 99 }\nsource: { min_interval_s: 0.5, headers: { accept-language: fr } }";
    const repository = openRepository(
      workspace({
        "sitespec.yml": DEFAULTS,
        "schemas/plain.yml": head("a.example") + PRICE,
        "schemas/own.yml": head("b.example") + PRICE + own,
      }).root,
    );
    const [plain, other] = ["plain", "own"].map((name) => repository.load(name).spec);
    expect([plain.drift.window, plain.gate, intervalOf(plain.source)]).toEqual([
      50,
      { max_failed_page_rate: 0.3 },
      2000,
    ]);
    expect([other.drift.window, other.pageRole, intervalOf(other.source)]).toEqual([99, "listing", 500]);
    expect(other.source.headers).toEqual({ "accept-language": "fr", "X-Team": "pricing" });
  });

  test("need no bump, and are called out once where they loosen", async () => {
    const repo = workspace({ "sitespec.yml": DEFAULTS, "schemas/shop.yml": head("a.example") + PRICE }).commit();
    const report = await checked(repo.edit("sitespec.yml", "max_rpm: 30", "max_rpm: 300"));
    expect(report).toMatchObject({
      verdict: "pass",
      diagnostics: [{ message: expect.stringContaining("`defaults.source.max_rpm` is loosened") }],
    });
  });
});

describe("extends", () => {
  const family = () =>
    workspace({
      "schemas/platform.yml": `${head("platform.example")}disabled: only a template\nsource: { max_rpm: 6, sitemap: {} }\n${PRICE}`,
      "schemas/shop.yml": `${head("shop.example", "2.0.0")}extends: platform\nlocale: de-DE\n`,
      "schemas/shop-at.yml": `${head("shop-at.example")}extends: shop\n`,
      ...fixture("platform"),
      ...fixture("shop-at"),
    });

  test("goes three levels deep, and no further", async () => {
    const repo = family();
    const { spec } = openRepository(repo.root).load("shop-at");
    expect(spec).toMatchObject({
      locale: "de-DE",
      parentVersion: "2.0.0+1.0.0",
      source: { max_rpm: 6 },
      fields: { price: {} },
    });
    expect([spec.disabled, spec.source.sitemap]).toEqual([undefined, undefined]);
    repo.write({
      "schemas/deep.yml": `${head("d.example")}extends: shop-at`,
      "schemas/a.yml": `${head("a.example")}extends: b`,
      "schemas/b.yml": `${head("b.example")}extends: a`,
    });
    expect((await lint({ cwd: repo.root, specs: ["a", "deep"] })).diagnostics.map(({ message }) => message)).toEqual([
      "`a` → `b` → `a` is a circle",
      "`deep` → `shop-at` → `shop` → `platform` has more than 3 levels",
    ]);
  });

  test("replays a country's fixtures when its platform changes, and points at the platform's line", async () => {
    const repo = family().commit().edit("schemas/platform.yml", '"i"', '"b"');
    expect((await checked(repo)).specs.find(({ name }) => name === "shop-at").differences).toMatchObject([
      { kind: "changed" },
    ]);
    repo.edit("schemas/platform.yml", '"b"', '"b["');
    expect((await lint({ cwd: repo.root, specs: ["shop-at"] })).diagnostics).toMatchObject([
      { file: "schemas/platform.yml", line: 8 },
    ]);
  });
});

describe("bump", () => {
  const fleet = () =>
    workspace(
      Object.assign(
        {},
        ...["a", "b", "c"].map((name) => ({
          [`schemas/${name}.yml`]: head(`${name}.example`) + PRICE,
          ...fixture(name),
        })),
      ),
    ).commit();

  test("with no name raises each spec that changed, by its own size, once", async () => {
    const repo = fleet()
      .edit("schemas/a.yml", /$/, "locale: en-GB\n")
      .edit("schemas/b.yml", /$/, '  sku: { strategies: [{ type: css, selector: "b" }] }\n')
      .edit("schemas/c.yml", /$/, "# A comment.\n");
    expect((await repo.run(["bump", "-m", "tidy up"])).stdout).toBe(
      "schemas/a.yml: 1.0.0 → 1.0.1\nschemas/b.yml: 1.0.0 → 1.1.0\n",
    );
    expect(await bump({ cwd: repo.root, message: "again" })).toEqual([]);
  });

  test.each([[undefined], ["a"]])("of %s puts back the lines that a revert removed", async (spec) => {
    const repo = fleet().edit("schemas/a.yml", /$/, "locale: en-GB\n");
    await bump({ cwd: repo.root, message: "read British dates" });
    repo.commit().git("revert", "--no-commit", "HEAD");
    expect((await checked(repo)).verdict).toBe("fail");
    await bump({ cwd: repo.root, spec, message: "undo that" });
    expect(repo.read("schemas/a.yml")).toContain(
      'changelog:\n  - "1.0.2: undo that"\n  - "1.0.1: read British dates"\n  - "1.0.0: first"\n',
    );
    expect((await checked(repo)).verdict).toBe("pass");
  });
});

describe("a disabled spec", () => {
  test("is not fetched, its records are stale, and its issue closes", async () => {
    const [m, fake] = [await monitored(productRoutes(3)), await githubFake()];
    await m.monitor();
    for (const path in m.routes) m.routes[path] = "<p>New look</p>";
    for (const _run of range(3)) await m.monitor();
    await fileIssues({ cwd: m.root, github: fake.client() });
    const requests = m.shop.requests.length;

    m.setSpec({ disabled: "the retailer asked for a pause" });
    expect(await monitor({ cwd: m.root, specs: ["shop"] })).toMatchObject({ sites: [], disabled: [{ name: "shop" }] });
    await expect(capture({ cwd: m.root, spec: "shop" })).rejects.toThrow("is disabled");
    expect(m.shop.requests).toHaveLength(requests);
    expect(await m.record("S1")).toMatchObject({
      status: "stale",
      reason: "the spec is disabled: the retailer asked for a pause",
    });
    expect((await status({ cwd: m.root })).sites).toMatchObject([{ health: "disabled", alerts: [] }]);
    await fileIssues({ cwd: m.root, github: fake.client() });
    expect(fake.issues).toMatchObject([{ state: "closed" }]);
  });

  test("needs no bump, and is called out both ways", async () => {
    const repo = workspace({ "schemas/shop.yml": head("a.example") + PRICE, ...fixture("shop") }).commit();
    const report = await checked(repo.edit("schemas/shop.yml", /$/, "disabled: a pause\n"));
    expect([report.verdict, codesOf(report)]).toEqual(["pass", ["spec-disabled"]]);
    expect(codesOf(await checked(repo.commit().edit("schemas/shop.yml", "disabled: a pause\n", "")))).toEqual([
      "spec-enabled",
    ]);
  });
});

describe("a renamed spec", () => {
  test("takes over the state, the history and the evidence, for good", async () => {
    const m = await monitored(productRoutes(3));
    await m.monitor();
    Object.assign(m.routes, { "/p/1": product("S1", 1100), "/p/3": "<p>New look</p>" });
    await m.monitor();
    const urls = Object.keys(m.routes).map(m.shop.url);
    m.write({ "schemas/store.json": specText(urls, { renamed_from: "shop" }) });
    expect(codesOf(await lint({ cwd: m.root }))).toEqual(["renamed-from-existing"]);
    m.remove("schemas/shop.json");

    expect(await m.record("S1")).toMatchObject({ spec: "store", status: "held" });
    expect((await status({ cwd: m.root })).sites).toMatchObject([{ name: "store", records: 2 }]);
    expect(await m.monitorAll({ dryRun: true })).toMatchObject([{ counts: { new: 0, held: 1 } }]);
    expect(await m.monitorAll()).toMatchObject([{ name: "store", counts: { new: 0, held: 1 } }]);
    expect(Object.entries(m.stateFiles()).filter(([path, text]) => (path + text).includes("sites/shop/"))).toEqual([]);
    m.write({ "schemas/store.json": specText(urls) });
    expect((await history({ cwd: m.root, spec: "store", id: "S1" })).entries.map(({ kind }) => kind)).toEqual([
      "new",
      "held",
    ]);
  });

  test("is moved on the state branch too", async () => {
    const m = await monitored(productRoutes(1));
    const remote = workspace();
    remote.git("init", "--quiet", "--bare");
    m.commit().git("remote", "add", "origin", remote.root);
    await m.run(["monitor", "--state-branch"]);
    m.write({ "schemas/store.json": specText([m.shop.url("/p/1")], { renamed_from: "shop" }) }).remove(
      "schemas/shop.json",
    );
    expect(JSON.parse((await m.run(["export", "--state-branch"])).stdout)).toMatchObject({ spec: "store", id: "S1" });
    expect((await m.json(["monitor", "--state-branch"])).json.sites).toMatchObject([{ counts: { unchanged: 1 } }]);
    expect(remote.git("ls-tree", "--name-only", "sitespec-state:sites")).toBe("store");
  });

  test("needs no bump, and check asks for the key where it is missing", async () => {
    const repo = workspace({ "schemas/shop.yml": head("a.example") + PRICE, ...fixture("shop") }).commit();
    repo.git("mv", "schemas/shop.yml", "schemas/store.yml");
    repo.git("mv", "fixtures/shop", "fixtures/store");
    const renaming = async () => (await checked(repo)).diagnostics.filter(({ code }) => code !== "too-few-fixtures");
    expect(await renaming()).toMatchObject([
      { severity: "warning", help: expect.stringContaining("renamed_from: shop") },
    ]);
    repo.edit("schemas/store.yml", /$/, "renamed_from: shop\n");
    expect(await renaming()).toMatchObject([{ code: "spec-renamed", severity: "notice" }]);
  });
});

test.each([
  [{ request: { method: "GET", body: "a=1" } }, "option-without-effect"],
  [{ request: { method: "POST" }, render: {} }, "option-without-effect"],
  [{ next: { header: "Link", selector: "a" } }, "option-without-effect"],
  [{ next: { selector: "a", step: 24 } }, "option-without-effect"],
  [{ next: { param: "page" } }, "missing-key"],
  [{ sitemap: { match: "(" } }, "invalid-regex"],
  [{ sitemap: { url: "sitemap.xml" } }, "invalid-url"],
  [{ before: ["https://other.example/store"] }, "url-not-allowed"],
  [{ charset: "latin-one" }, "invalid-value"],
  [{ concurrency: 0 }, "invalid-value"],
])("lint refuses the source %j", async (source, code) => {
  const { root } = workspace({ "schemas/shop.json": specText([], { source }) });
  expect(codesOf(await lint({ cwd: root }))).toEqual([code]);
});

test("a request's body keeps its numbers, under any key", () => {
  const source = "source: { request: { body: { filter: { value: 5 } } } }";
  const { root } = workspace({ "schemas/shop.yml": head("a.example") + PRICE + source });
  expect(openRepository(root).load("shop").spec.source.request.body).toEqual({ filter: { value: 5 } });
});

test("a spec's charset holds for a saved page that names another", async () => {
  const page = Buffer.from('<meta charset="utf-8"><main><b>Säge</b><i>5</i></main>', "latin1");
  const { root } = workspace({
    "schemas/shop.json": specText([], { source: { charset: "windows-1252" } }),
    "a.html": page,
  });
  expect((await extract({ cwd: root, spec: "shop", pages: ["a.html"] }))[0].records[0].id).toBe("Säge");
});

describe("a plugin that only fetches", () => {
  const PLUGIN = `export async function fetch(url, { request }) {
    await request(new URL("/session", url).href);
    return request(url);
  }`;
  const rules = {
    engine: "plugin",
    plugin: "shop.mjs",
    page: {},
    identity: undefined,
    fields: { price: css(".price", { required: true }) },
  };

  test("has cookies between its requests, and its rules are repaired", async () => {
    const page =
      (name) =>
      ({ headers }) =>
        headers.cookie === "s=1" ? `<main><h1>Drill</h1><span class="${name}">$5.00</span></main>` : { status: 403 };
    const m = await monitored(
      { "/session": { body: "ok", headers: { "set-cookie": "s=1" } }, "/p": page("price") },
      rules,
      ["/p"],
    );
    m.write({ "shop.mjs": PLUGIN });
    await capture({ cwd: m.root, spec: "shop" });
    expect((await m.monitor()).counts.staged).toBe(1);
    m.routes["/p"] = page("amount");
    await m.monitor();
    expect((await repair({ cwd: m.root, spec: "shop", fromDrift: true, write: true })).repairs).toHaveLength(1);
    expect((await m.monitor()).counts.unchanged).toBe(1);
  });
});

describe("a pull request at fleet size", () => {
  const parent = (version, selector) =>
    `version: "${version}"\nsite: platform.example\nchangelog: [${version === "1.0.0" ? "" : '"1.0.1: narrower", '}"1.0.0: first"]\nfields:\n  title: { strategies: [{ type: css, selector: "${selector}" }, { type: css, selector: h2 }] }\n`;
  const twin = (n, urls = 40) => ({
    [`schemas/a${n}.yml`]: `version: "1.0.0"\nsite: a${n}.example\nextends: platform\nsource: { urls: ${JSON.stringify(Array.from({ length: urls }, (_, page) => `https://a${n}.example/${page}`))} }\n`,
    [`fixtures/a${n}/p.html`]: n === 7 ? "<h1>Saw</h1><h2>Saw</h2>" : "<main><h1>Saw</h1></main>",
  });

  test("shows a parent's changed line first, and its unchanged twins in one line", async () => {
    const twins = Array.from({ length: 120 }, (_, n) => twin(n));
    const repo = workspace(Object.assign({ "schemas/platform.yml": parent("1.0.0", "h1") }, ...twins)).commit();
    repo.write({ "schemas/platform.yml": parent("1.0.1", "main h1") });
    const comment = renderCheckMarkdown(await check({ cwd: repo.root, base: "main" }), { maxLength: 65_000 });
    expect(comment.match(/^#### .*?`(.*?)`/gm)).toEqual(["#### `schemas/platform.yml`", "#### `schemas/a7.yml`"]);
    expect(comment).toMatch(/^\+ {2}title: .*"main h1"/m);
    expect(comment).toContain("Nothing changes on the 119 fixtures of `a0`, `a1`, `a10` and 116 more.");
    expect(comment.match(/Which strategies won/g)).toHaveLength(1);
    expect(comment.length).toBeLessThan(3000);
  });

  test("counts the twins that an edit breaks, and folds those on which only the winner changes", async () => {
    const twins = Array.from({ length: 20 }, (_, n) => twin(n + 10, 1));
    const repo = workspace(Object.assign({ "schemas/platform.yml": parent("1.0.0", "h1") }, ...twins)).commit();
    const commentOn = async (text) => {
      repo.write({ "schemas/platform.yml": text });
      return renderCheckMarkdown(await check({ cwd: repo.root, base: "main" }), { maxLength: 65_000 });
    };
    expect(await commentOn(parent("1.0.1", "h3"))).toMatch(
      /^### .*`title` is lost on 1 of 1 fixture, in `a10`, and in 19 other specs/,
    );
    const rewon = await commentOn(parent("1.0.1", "h1").replace("strategies: [", "$&{ type: css, selector: main }, "));
    expect(rewon.match(/^#### `schemas/gm)).toHaveLength(4);
    expect(rewon).toContain("the same values for `a13`, `a14`, `a15` and 14 more.");
  });

  test("does not say that nothing changes for twins that were not replayed", async () => {
    const { "fixtures/a2/p.html": _page, ...bare } = twin(2);
    const repo = workspace({ "schemas/platform.yml": parent("1.0.0", "h1"), ...twin(1), ...bare }).commit();
    const commentOn = async (selector) => {
      repo.write({ "schemas/platform.yml": parent("1.0.1", selector) });
      return renderCheckMarkdown(await check({ cwd: repo.root, base: "main" }), { maxLength: 65_000 });
    };
    expect(await commentOn("main h1")).toContain(
      "Nothing changes on the 1 fixture of `a1`. The errors below affect `a2`.",
    );
    const broken = await commentOn("h1[");
    expect(broken).toContain("The errors below affect `a1`, `a2`.");
    expect(broken).not.toContain("Nothing changes");
  });

  test("a scheduled run names a spec in a subfolder too", async () => {
    const repo = workspace({
      "schemas/platform.yml": parent("1.0.0", "h1"),
      "schemas/de/shop.yml": parent("1.0.0", "h1"),
    });
    const { stderr } = await repo.run(["monitor"]);
    expect(stderr).toContain("warning[spec-in-subfolder]: `schemas/de/shop.yml` is in a subfolder");
  });

  test("asks for one fixture of a product whose variants have URLs of their own", async () => {
    const urls = ["p?variant=1", "p?variant=2", "p#blue", "p?id=2"].map((path) => `"https://a.example/${path}"`);
    const repo = workspace({ "schemas/platform.yml": parent("1.0.0", "h1") }).commit();
    repo.write({ "schemas/shop.yml": `${head("a.example") + PRICE}source: { urls: [${urls}] }\n`, ...fixture("shop") });
    expect((await checked(repo)).diagnostics.filter(({ code }) => code === "too-few-fixtures")).toMatchObject([
      { message: expect.stringContaining("its source has 2"), help: expect.stringContaining("pages that are gone") },
    ]);
  });

  test("asks for no more fixtures than a source has pages, and names a spec in a subfolder", async () => {
    const repo = workspace({ "schemas/platform.yml": parent("1.0.0", "h1") }).commit();
    repo.write({
      ...twin(1, 1),
      ...twin(2, 2),
      "schemas/de/shop.yml": parent("1.0.0", "h1"),
      "schemas/de/notes.yml": "a: 1",
    });
    const { diagnostics } = await check({ cwd: repo.root, base: "main" });
    expect(diagnostics.filter(({ severity }) => severity === "warning")).toMatchObject([
      { code: "too-few-fixtures", message: "`a2` has 1 distinct page; its source has 2" },
      { code: "spec-in-subfolder", file: "schemas/de/shop.yml" },
    ]);
  });
});
