import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { createProgram } from "../src/cli/main.ts";
import { demo, history, lint, monitor, renderCheckMarkdown } from "../src/index.ts";
import { renderHistory } from "../src/report/records-terminal.ts";
import { noColor } from "../src/report/terminal.ts";
import { oldLayout, TOOLS } from "./support/layouts.ts";
import { product, specText } from "./support/shop-pages.ts";
import { startShop } from "./support/shop-server.ts";
import { PROJECT, runNode, workspace } from "./support/workspace.ts";

const MANUAL = readdirSync(join(PROJECT, "docs"), { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".md"))
  .map((path) => `docs/${path.replaceAll(sep, "/")}`);
/** The guides' examples build on each other, so they have a test of their own, which follows each from start to end. */
const PAGES = ["README.md", ...MANUAL.filter((page) => !page.startsWith("docs/guides/"))];
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const read = (path) => readFileSync(join(PROJECT, path), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const prose = (page) => read(page).replace(FENCE, "");
const blocks = (page, language) => [...read(page).matchAll(FENCE)].flatMap((it) => (it[1] === language ? it[2] : []));
const yamlBlocks = PAGES.flatMap((page) => blocks(page, "yaml").map((text) => ({ page, text, data: parse(text) })));
const isWorkflow = ({ data }) => Array.isArray(data) || "jobs" in data || "default" in data;

test.each(yamlBlocks.filter((block) => !isWorkflow(block)))("YAML in $page lints (%#)", async ({ text, data }) => {
  const field = { strategies: [{ type: "css", selector: "b" }] };
  const minimal = {
    version: "1.0.0",
    site: "shop.example",
    fields: { sku: field, price: field, availability: field, list_price: field },
  };
  const repository = workspace({ "schemas/shop.yml": stringify(minimal) });
  if (data.issues || data.notify || data.status_page || data.watchlist || data.defaults)
    repository.write({ "sitespec.yml": text });
  else if (data.outcome) repository.write({ "fixtures/shop/a.html": "<b>1</b>", "fixtures/shop/a.expected.yml": text });
  else repository.write({ "schemas/shown.yml": data.version ? text : stringify({ ...minimal, ...data }) });
  if (data.watchlist) repository.write({ [data.watchlist]: "https://shop.example/p/1" });
  if (data.notify)
    repository
      .write({ "list.csv": "url,Our price\nhttps://shop.example/p/1,1.00" })
      .write({ "sitespec.yml": stringify({ ...data, watchlist: "list.csv" }) });
  if (data.plugin) repository.write({ [data.plugin]: blocks("docs/reference/plugins.md", "js")[0] });
  expect((await lint({ cwd: repository.root })).diagnostics).toEqual([]);
});

/** Runs a page's commands in order, against a shop on loopback. */
async function follow(lines) {
  const routes = (layout) => Object.fromEntries(TOOLS.map((tool) => [`/p/${tool.slug}`, layout(tool)]));
  const shop = await startShop(routes(oldLayout));
  const repository = workspace({ "watchlist.csv": TOOLS.map(({ slug }) => shop.url(`/p/${slug}`)).join("\n") });
  const printed = {};
  for (const line of lines) {
    const words = found(line.replace(/ +#.*/, "").replaceAll("https://shop.example", shop.origin), /("[^"]*"|\S+)/g);
    const [program, ...args] = words.map((word) => word.replaceAll('"', ""));
    if (program === "git") {
      repository.git(...args);
      continue;
    }
    const { code, stdout, stderr } = await repository.run(args);
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
    printed[args[0]] = stdout;
    if (args[0] === "init") repository.edit("sitespec.yml", /$/, "defaults: { source: { min_interval_s: 0 } }\n");
  }
  return printed;
}

test("the README's commands lead to published prices", async () => {
  const printed = await follow(blocks("README.md", "sh")[1].trim().split("\n"));
  expect(printed.export).toMatch(/Cordless Drill,49.99,,GBP/);
});

test("the state page's history and restore are what the commands print", async () => {
  const repository = workspace({ "schemas/shop.json": specText([]) });
  const run = (day, ...prices) => {
    for (const [index, sku] of ["DRILL-18V", "JIGSAW"].entries())
      repository.write({
        [`fixtures/shop/${index}.html`]: prices[index] ? product(`${sku} `, `£${prices[index]}`) : "<p>New look</p>",
        [`fixtures/shop/${index}.expected.yml`]: `url: https://shop.example/p/${index}`,
      });
    const now = () => new Date(Date.UTC(2027, 0, day, 4, 23));
    return monitor({ cwd: repository.root, stored: true, runId: `${4810 + day}-1`, now });
  };
  const [shownHistory, shownRestore] = blocks("docs/reference/state.md", "text");
  for (const [day, price] of ["49.99", "", "47.99"].entries()) await run(day + 1, price, "19.00");
  const past = await history({
    cwd: repository.root,
    spec: "shop",
    id: "DRILL-18V",
    now: () => new Date("2027-01-04"),
  });
  expect(`${renderHistory(past, noColor)}\n`).toBe(shownHistory);
  for (const day of [4, 5, 6]) await run(day, "39.99", "15.83");
  const [command, ...printed] = shownRestore.split("\n");
  expect((await repository.run(command.split(" ").slice(2))).stdout).toBe(printed.join("\n"));
});

test("the library example runs", async () => {
  const library = JSON.stringify(pathToFileURL(join(PROJECT, "dist/index.js")));
  const repository = workspace({
    "use.mjs": blocks("docs/reference/library.md", "js")[0].replace('"sitespec"', library),
  });
  await repository.commit().run(["init"]);
  expect(await runNode(["use.mjs"], repository.root)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^24\.50\n### /),
  });
});

test("the README's excerpts are what the demo gives", async () => {
  const [{ check }, , , { issue }, { repair }, , , , { hook }] = (await demo({ html: workspace().root })).steps;
  const given = [renderCheckMarkdown(check, { maxLength: 65000 }), `### ${issue.title}`, issue.body, repair.patch];
  const shown = found(prose("README.md"), /^> (.+)$/gm).filter((line) => line !== "**Proposed repair**");
  const text = given.join("\n").replaceAll("\u200b", "");
  expect(blocks("README.md", "text")).toContain(`${hook.text}\n`);
  expect(shown.length).toBeGreaterThan(10);
  expect(shown.filter((line) => !text.includes(line))).toEqual([]);
});

test.each(["README.md", "CHANGELOG.md", ...MANUAL])("the links of %s resolve", (page) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = found(prose(page).replace(/`[^`\n]*`/g, ""), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? posix.join(posix.dirname(page), path) : page;
    if (!existsSync(join(PROJECT, target))) return true;
    return anchor && !found(prose(target), /^#+ (.+)$/gm).some((heading) => anchorOf(heading) === anchor);
  });
  expect(broken).toEqual([]);
});

test("the manual names only commands and options that exist", () => {
  const longOptions = ({ options }) => options.map(({ long }) => long);
  const options = new Map(
    createProgram().commands.map((command) => [command.name(), [...longOptions(command), "--help"]]),
  );
  const snippets = PAGES.flatMap((page) => [
    ...found(prose(page), /`([^`\n]+)`/g),
    ...blocks(page, "sh").flatMap((block) => block.split("\n")),
  ]);
  const unknown = snippets.filter((snippet) => {
    const [word] = snippet.replace(/^sitespec /, "").split(" ");
    if (/^sitespec [a-z]/.test(snippet) && !options.has(word)) return true;
    const known = word.startsWith("--") ? ["--version", ...options.values()].flat() : options.get(word);
    return known && found(snippet, /(--[a-z][\w-]*)/g).some((option) => !known.includes(option));
  });
  expect(unknown).toEqual([]);
});

test("the manual's workflows use only inputs that the Action has", () => {
  const { inputs } = parse(read("action.yml"));
  const steps = yamlBlocks.flatMap(({ data }) => Object.values(data.jobs ?? {}).flatMap((job) => job.steps));
  const used = steps.filter(({ uses }) => uses.includes("sitespec")).flatMap((step) => Object.keys(step.with));
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(used));
});

test.each(MANUAL.filter((page) => page.startsWith("docs/internals/")))("the paths that %s names exist", (page) => {
  const paths = ["src", "test"].flatMap((top) =>
    ["", ...readdirSync(join(PROJECT, top), { recursive: true, encoding: "utf8" })].map((path) =>
      posix.join("/", top, path.replaceAll(sep, "/")),
    ),
  );
  // A page names a file by as much of its path as its section needs.
  const named = found(prose(page), /`([\w-][\w./-]*(?:\.tsx?|\.md|\/))`/g);
  expect(named.length).toBeGreaterThan(0);
  const exists = (name) =>
    existsSync(join(PROJECT, name)) || paths.some((path) => path.endsWith(`/${name.replace(/\/$/, "")}`));
  expect(named.filter((name) => !exists(name))).toEqual([]);
});
