import { createHmac } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { readPluginFiles } from "../src/repo/plugin-files.ts";
import { DiskTree } from "../src/repo/tree.ts";
import { PluginProcess } from "../src/runner/plugin-process.ts";
import { readPage } from "../src/runner/read-page.ts";
import { pageOf, specOf } from "./support/extract.ts";
import { brief, openRun } from "./support/fetching.ts";
import { startShop } from "./support/shop-server.ts";
import { withEnv } from "./support/with-env.ts";
import { workspace } from "./support/workspace.ts";

const pluginRules = (code, files = {}) => ({
  engine: "plugin",
  plugin: "./plugins/shop.mjs",
  pluginFiles: { "plugins/shop.mjs": code, ...files },
});

function read(code, html = "<p>", rules = {}) {
  return readPage(specOf({ fields: { price: {} }, ...pluginRules(code), ...rules }), pageOf(html));
}

describe("a plugin's files", () => {
  const filesOf = (files) => readPluginFiles(new DiskTree(workspace(files).root), "./plugins/shop.mjs");

  test("are its module and all that it imports, whatever the line ends", () => {
    const files = {
      "lib/a.js": 'import "../plugins/shop.mjs";\nimport table from "./table.json" with { type: "json" };',
      "lib/table.json": "{}",
      "plugins/shop.mjs": '// import "./unused.mjs"\nimport "node:crypto";\nexport * from "../lib/a.js";',
    };
    const onWindows = files["lib/a.js"].replace("\n", "\r\n");
    expect(filesOf({ ...files, "lib/a.js": onWindows, "plugins/unused.mjs": "" })).toEqual(files);
  });

  test.each([
    ['import "node:fs"', "cannot import `node:fs`"],
    ['import "left-pad"', "cannot import `left-pad`"],
    ['await import("./a.mjs")', "cannot call `import()`"],
    ['import "./missing.mjs"', "does not exist"],
    ['import "./helper"', "neither a module nor JSON"],
    ['import "../../outside.mjs"', "outside the spec repository"],
    ['const a = "open', "not valid JavaScript"],
  ])("may not hold %s", (code, message) => {
    expect(() => filesOf({ "plugins/shop.mjs": `\n${code}` })).toThrow(message);
  });
});

describe("the extract hook", () => {
  test("gives raw values, which go through types, validation and identity", async () => {
    const code = `import rates from "../rates.json" with { type: "json" };
      export const extract = (page) => page.all("li").map((item) =>
        ({ sku: item.attributes.id, price: item.first("b")?.text, tax: rates.tax }));`;
    const { records } = await read(code, '<li id="a"><b>1.299 €</b><li id="b"><b>0,10</b><li id="c">', {
      ...pluginRules(code, { "rates.json": '{ "tax": 1.125 }' }),
      locale: "de-DE",
      identity: ["sku"],
      fields: { sku: {}, price: { required: true, validation: { min: 1 } }, tax: { type: "number" } },
    });
    expect(records).toMatchObject([
      { id: "a", data: { price: "1299.00", tax: 1.125 }, provenance: { price: { type: "plugin", raw: "1.299 €" } } },
      { id: "b", errors: [{ category: "out_of_range" }] },
      { id: "c", errors: [{ category: "missing_required" }] },
    ]);
  });

  test.each([
    ["\nexport const extract = (page) => [{ price: page.first('b').text }]", "plugins/shop.mjs:2: TypeError"],
    ["export const extract = () => ({ price: 1 })", "must return an array"],
    ["export const extract = () => [{ prize: 1 }]", "`prize`, which is not a field"],
    ["export default { extract: () => [{ price: NaN }] }", "not text, a finite number"],
    ["export const extract = () => [{ price: () => 1 }]", "could not be cloned"],
    ["export const extract = () => new Promise(() => setTimeout(() => null.x))", "its process ended"],
    ["export const extract = () => globalThis.fetch('/')", "fetch is not a function"],
    ["export const extract = () => 1 1", "node --check plugins/shop.mjs"],
    ["export const fetch = () => {}", "is missing, and `price` needs it"],
    ["export const other = 1", "exports neither"],
  ])("%s is a plugin_error", async (code, reason) => {
    expect(await read(code)).toMatchObject({ outcome: "plugin_error", reason: expect.stringContaining(reason) });
  });

  test("cannot give several records that would share one strategy's value", async () => {
    const fields = { sku: {}, price: { strategies: [{ type: "css", selector: "b" }] } };
    const result = await read("export const extract = () => [{ sku: 'a' }, { sku: 'b' }]", "<b>1</b>", { fields });
    expect(result.reason).toContain("`price` reads the whole page");
  });

  test("has cheerio as `$`, on the decoded page", async () => {
    const code = `export const extract = ({ $ }) => $("tbody tr").toArray().map((row) =>
      ({ name: $(row).children().first().html(), price: $(row).find("td:contains(€)").contents().last().text() }));`;
    const html = '<meta charset="windows-1252"><table><tr><td>Stuhl<td><s>9 \x80</s> 7 \x80<tr><td>T\xfcr<td>80 \x80';
    const spec = specOf({ ...pluginRules(code), identity: ["name"], fields: { name: {}, price: {} } });
    const { records } = await readPage(spec, pageOf(Buffer.from(html, "latin1")));
    expect(records.map(({ data }) => data)).toEqual([
      { name: "Stuhl", price: "7.00" },
      { name: "Tür", price: "80.00" },
    ]);
  });

  test("changes through `$` nothing that its own selectors, strategies, other specs or its next call read", async () => {
    const code = `export function extract(page) {
      const before = page.$("b").text();
      page.$("b").text("changed");
      return [{ seen: [before, page.$("b").text(), page.first("b").text].join(" ") }];
    }`;
    const page = pageOf("<b>original</b>");
    const rule = { strategies: [{ type: "css", selector: "b" }] };
    const withPlugin = specOf({ ...pluginRules(code), fields: { seen: {}, rule } });
    const data = [];
    for (const spec of [withPlugin, withPlugin, specOf({ fields: { rule } })])
      data.push((await readPage(spec, page)).records[0].data);
    const expected = { seen: "original changed original", rule: "original" };
    expect(data).toEqual([expected, expected, { rule: "original" }]);
  });

  test("is not blamed for a wall", async () => {
    const result = await read("export const extract = () => null.x", "<form>", { page: { denied: ["form"] } });
    expect(result.outcome).toBe("denied");
  });

  test("runs in a process with no environment, no files and no programs", async () => {
    withEnv({ GITHUB_TOKEN: "token" });
    const { root } = workspace({ "file.txt": "" });
    const code = `const process = URL.constructor("return process")();
      const attempt = (action) => { try { action() } catch (error) { return error.code } };
      export const extract = () => [{ seen: [Object.keys(process.env),
        attempt(() => process.getBuiltinModule("fs").readFileSync(${JSON.stringify(`${root}/file.txt`)})),
        attempt(() => process.getBuiltinModule("child_process").execSync("true"))].join(" ") }]`;
    const { records } = await read(code, "", { fields: { seen: {} } });
    expect(records[0].data.seen).toBe("TZ ERR_ACCESS_DENIED ERR_ACCESS_DENIED");
  });

  test.each(["pull_request_target", "workflow_run"])("never runs under %s", async (event) => {
    withEnv({ GITHUB_EVENT_NAME: event });
    expect((await read("export const extract = () => [{ price: 1 }]")).reason).toContain(
      `never run under the ${event}`,
    );
  });

  test("that hangs is stopped, and the next page gets a new process", async () => {
    const code = "export const extract = ({ source }) => { while (source === 'hang'); return [] }";
    const runner = new PluginProcess({ entry: "a.mjs", files: { "a.mjs": code } }, 2000);
    onTestFinished(() => runner.stop());
    const outcomes = ["hang", "fine"].map((html) => runner.call({ hook: "extract", page: pageOf(html).input }));
    expect(await Promise.all(outcomes)).toEqual([
      { failure: { message: "it took longer than the limit of 2 s" } },
      { value: [] },
    ]);
  });
});

describe("the fetch hook", () => {
  test("signs a request, which goes through our client", async () => {
    withEnv({ SITESPEC_KEY: "signing-key" });
    const shop = await startShop({ "/api": [{ status: 503 }, '{"price":"9,99 €"}'] });
    const code = `import { createHmac } from "node:crypto";
      export async function fetch(url, { request, secrets }) {
        const signature = createHmac("sha256", secrets.SITESPEC_KEY).update(url).digest("hex");
        const headers = { "X-Signature": signature, "User-Agent": "Mozilla" };
        const { text } = await request(new URL("/api", url), { method: "POST", headers, body: url });
        return { body: text, contentType: "application/json" };
      }`;
    const site = openRun().site(shop, { plugin_secrets: ["SITESPEC_KEY"] }, pluginRules(code));
    const url = shop.url("/p/1");
    const result = await site.fetch(url);
    expect(result).toMatchObject({ retries: 1, page: { url, contentType: "application/json; charset=utf-8" } });
    expect([brief(result), site.usesSecrets]).toEqual(['{"price":"9,99 €"}', true]);
    expect(shop.requests.at(-1)).toMatchObject({
      body: url,
      headers: {
        "x-signature": createHmac("sha256", "signing-key").update(url).digest("hex"),
        "user-agent": expect.stringMatching(/^sitespec\//),
      },
    });
  });

  test("keeps our rules, our failure categories and the news of a redirect", async () => {
    const other = await startShop({ "*": "page" });
    const shop = await startShop({
      "/robots.txt": "User-agent: *\nDisallow: /private",
      "/moved": { status: 301, headers: { location: "/new" } },
      "/new": "page",
    });
    const code = `export async function fetch(url, { request }) {
      while (url.endsWith("/greedy")) await request(new URL("/new", url));
      if (url.endsWith("/nothing")) return;
      return request(url.endsWith("/away") ? "${other.origin}" : url);
    }`;
    const site = openRun().site(shop, {}, pluginRules(code));
    const paths = ["/moved", "/away", "/private", "/missing", "/nothing", "/greedy"];
    const results = await Promise.all(paths.map((path) => site.fetch(shop.url(path))));
    expect(results.map(brief)).toEqual([
      "page",
      "url_not_allowed",
      "robots_disallowed",
      "gone",
      "plugin_error",
      "plugin_error",
    ]);
    expect(results[0].page.url).toBe(shop.url("/new"));
    expect(other.requests).toEqual([]);
  });

  test("may be left out", async () => {
    const shop = await startShop({ "/p": "page" });
    const site = openRun().site(shop, {}, pluginRules("export const extract = () => []"));
    expect(brief(await site.fetch(shop.url("/p")))).toBe("page");
  });

  test("can be aborted while it waits", async () => {
    const stop = new AbortController();
    const shop = await startShop({ "/p": () => void stop.abort(new Error("enough")) });
    const site = openRun().site(shop, {}, pluginRules("export const fetch = (url, { request }) => request(url)"));
    await expect(site.fetch(shop.url("/p"), { signal: stop.signal })).rejects.toThrow("enough");
  });
});
