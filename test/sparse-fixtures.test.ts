import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { init } from "../src/commands/init.ts";
import { basicAuth } from "../src/git/credentials.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";
import { FILES, productPage as page, SPEC } from "./support/example-shop.ts";
import { product, specText } from "./support/shop-pages.ts";
import { startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const OTHER = { "schemas/other.yml": SPEC, "fixtures/other/a.html": page("Other", "5.00") };
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** What actions/checkout does with the inputs that `init` writes. It then takes its credentials away. */
async function checkOut({ fake }, ref: string, workflow: string, folder = ".") {
  const written = workspace().commit();
  await init({ cwd: join(written.root, folder) });
  const [{ steps }] = Object.values(parse(written.read(`.github/workflows/${workflow}.yml`)).jobs);
  expect(steps[0].with["sparse-checkout-cone-mode"]).toBe(false);
  const clone = workspace();
  clone.git("init", "--quiet");
  clone.git("remote", "add", "origin", `${fake.url}/${fake.repository}`);
  clone.git("config", "core.sparseCheckout", "true");
  clone.write({ ".git/info/sparse-checkout": steps[0].with["sparse-checkout"] });
  const header = ["-c", `http.extraheader=Authorization: basic ${basicAuth(fake.token)}`];
  await clone.gitAsync(...header, "fetch", "--quiet", "--filter=blob:none", "--depth=1", "origin", ref);
  await clone.gitAsync(...header, "checkout", "--quiet", "--force", "FETCH_HEAD");
  return clone;
}

/** The fixtures of HEAD that a clone has downloaded. */
function fetched(clone) {
  const present = clone.git("cat-file", "--batch-all-objects", "--batch-check");
  const blobs = [...clone.git("ls-tree", "-r", "-z", "HEAD").matchAll(/blob (\w+)\t[^\0]*fixtures\/([^\0]+)/g)];
  return blobs.filter(([, blob]) => present.includes(blob)).map(([, , path]) => path);
}

test("a pull request downloads the fixtures of its own spec, with the base's copies of those it edits", async () => {
  const folder = "team [eu]";
  const hosted = await hostedRepository(inFolder(folder, { ...FILES, ...OTHER }));
  const { author, run, pushPull } = hosted;
  author.git("switch", "--quiet", "--create", "topic");
  author.edit(`${folder}/schemas/shop.yml`, ".now", ".price").remove(`${folder}/fixtures/shop/saw.html`);
  author.commit();
  const event = pushPull();
  const clone = await checkOut(hosted, event.ref, "spec-check", folder);
  expect(fetched(clone)).toEqual([]);

  const { code, outputs } = await run("pull_request", { ...event, clone, inputs: { "working-directory": folder } });
  const whole = await author.json(["-C", folder, "check"]);
  expect([code, JSON.parse(readFileSync(outputs.report, "utf8"))]).toEqual([1, whole.json]);
  expect(whole.json.specs[0].differences).toMatchObject([{ fixture: "saw.html", asOnBase: true }]);
  expect(fetched(clone)).toEqual(["shop/drill.html", "shop/vice.html"]);
  expect([clone.git("status", "--porcelain"), clone.git("rev-list", "--count", whole.json.base)]).toEqual(["", "1"]);
});

test.each(["spec-check", "spec-monitor"])(
  "the checkout of %s has the watch list, also beside the fixtures",
  async (job) => {
    const sheets = ["watchlist.csv", "data/sheets/list.csv", "fixtures/list.csv"];
    const hosted = await hostedRepository({ ...FILES, ...Object.fromEntries(sheets.map((path) => [path, "url\n"])) });
    const clone = await checkOut(hosted, "main", job);
    expect(sheets.map((path) => clone.read(path))).toEqual(["url\n", "url\n", "url\n"]);
  },
);

test("`new --from` adds to the fixtures that a sparse checkout left out, and writes over none", async () => {
  const shop = await startShop({ "/a": page("Saw", "9.00"), "/b": page("Vice", "8.00") });
  const name = new URL(shop.url("/")).host.replace(/\W/g, "-");
  const archived = { [`fixtures/${name}/a.html`]: page("Drill", "5.00") };
  const { origin } = await hostedRepository({ "list.csv": `url\n${shop.url("/a")}\n${shop.url("/b")}\n`, ...archived });
  const clone = workspace();
  clone.git("clone", "--quiet", origin.root, ".");
  clone.git("sparse-checkout", "set", "--no-cone", "/*", "!/fixtures/*/");
  await clone.run(["new", "--from", "list.csv"]);
  expect([clone.read(`fixtures/${name}/a.html`), clone.read(`fixtures/${name}/a-2.html`)]).toEqual([
    page("Drill", "5.00"),
    page("Saw", "9.00"),
  ]);
});

test("fixtures that a deleted spec leaves behind are found, though they were not checked out", async () => {
  const hosted = await hostedRepository({ ...FILES, ...OTHER });
  hosted.author.commit().git("switch", "--quiet", "--create", "topic");
  hosted.author.remove("schemas/other.yml");
  hosted.author.commit();
  const event = hosted.pushPull();
  const clone = await checkOut(hosted, event.ref, "spec-check");
  expect((await hosted.run("pull_request", { ...event, clone })).annotations.join()).toContain("fixtures-without-spec");
  expect(clone.git("rev-list", "--count", hosted.author.git("rev-parse", "main"))).toBe("1");
});

test("a scheduled run downloads none until it repairs, and its pull request deletes none", async () => {
  const shop = await watchedShop();
  const hosted = await hostedRepository({
    "schemas/shop.yml": shop.spec,
    "fixtures/shop/old.html": productPage(0),
    ...OTHER,
  });
  const { run, fake, origin, author } = hosted;
  const clone = await checkOut(hosted, "main", "spec-monitor");
  const inputs = { "repair-prs": true };
  expect([(await run("schedule", { clone, inputs })).code, fetched(clone)]).toEqual([0, []]);

  author
    .write({ "fixtures/other/a.html": page("Other", "6.00") })
    .commit()
    .git("push", "--quiet", "origin", "main");
  shop.show("redesigned");
  const trace = workspace({ log: "" });
  const env = { GIT_TRACE_PACKET: join(trace.root, "log") };
  expect(await run("schedule", { clone, inputs, env })).toMatchObject({ code: 0, annotations: [] });
  expect(fetched(clone)).toEqual(["shop/old.html"]);
  expect(trace.read("log")).not.toContain(`want ${clone.git("rev-parse", "HEAD:fixtures/other/a.html")}`);
  expect(origin.git("diff", "--name-status", "main^", fake.pulls[0].head.ref)).toMatch(
    /^(A\tfixtures\/shop\/.+\n)+M\tschemas\/shop.yml$/,
  );

  const stored = await run("schedule", { clone, inputs: { stored: true, "dry-run": true, specs: "other" } });
  expect([stored.outputs.blocked, existsSync(join(clone.root, "fixtures/other/a.html"))]).toEqual(['["other"]', true]);
});

test("on a laptop's sparse clone, each command fetches what it reads", async () => {
  const { origin } = await hostedRepository({ ...FILES, ...OTHER });
  const clone = workspace();
  clone.git("clone", "--quiet", "--filter=blob:none", "--sparse", `file://${origin.root}`, ".");
  clone.git("sparse-checkout", "set", "schemas");
  expect((await clone.edit("schemas/shop.yml", ".now", ".price").json(["check"])).json.specs).toMatchObject([
    { fixtures: 3 },
  ]);
  expect(fetched(clone)).toHaveLength(3);
  expect([(await clone.run(["test", "other"])).code, fetched(clone).length]).toEqual([0, 4]);
});

test("where the specs are inside the folder of fixtures, nothing is left out", async () => {
  const repository = workspace({ "sitespec.yml": "folders: { fixtures: . }" }).commit();
  await init({ cwd: repository.root });
  expect(repository.read(".github/workflows/spec-check.yml")).not.toContain("sparse");
});

test("capture into a folder that was left out replaces none of its pages", async () => {
  const shop = await watchedShop();
  const { origin, author } = await hostedRepository({ "schemas/shop.yml": shop.spec });
  await author.run(["capture", "shop", shop.url("/p/1")]);
  author.commit().git("push", "--quiet", "origin", "main");
  const clone = workspace();
  clone.git("clone", "--quiet", "--filter=blob:none", "--sparse", `file://${origin.root}`, ".");
  clone.git("sparse-checkout", "set", "schemas");
  shop.show("redesigned");
  await clone.run(["capture", "shop", shop.url("/p/1")]);
  expect(clone.git("status", "--porcelain")).toMatch(/^\?\? .+\n\?\? .+$/);
});

test("lists that are kept among the fixtures are fetched too", async () => {
  const shop = await startShop({ "/p/1": product("S1", 11) });
  const hosted = await hostedRepository({
    "sitespec.yml": "watchlist: fixtures/sheets/list.csv",
    "fixtures/sheets/list.csv": "url\nhttps://other.example/p/2\n",
    "schemas/shop.json": specText([], { source: { urls_file: "fixtures/shop/urls.txt" } }),
    "fixtures/shop/urls.txt": shop.url("/p/1"),
    "fixtures/shop/a.html": product("S1", 11),
  });
  const clone = await checkOut(hosted, "main", "spec-monitor");
  expect((await hosted.run("schedule", { clone })).outputs.published).toBe('["shop"]');
  expect([shop.paths().sort(), fetched(clone)]).toEqual([["/p/1"], ["sheets/list.csv", "shop/urls.txt"]]);

  hosted.author.git("switch", "--quiet", "--create", "topic");
  hosted.author.write({ "fixtures/shop/b.html": product("S2", 12) }).commit();
  const event = hosted.pushPull();
  const checked = await hosted.run("pull_request", {
    ...event,
    clone: await checkOut(hosted, event.ref, "spec-check"),
  });
  expect(JSON.parse(readFileSync(checked.outputs.report, "utf8"))).toEqual((await hosted.author.json(["check"])).json);
});

test("a change to a plugin that is kept among the fixtures is checked, with the modules that it imports", async () => {
  const hosted = await hostedRepository({
    "schemas/shop.json": specText([], { engine: "plugin", plugin: "fixtures/code/read.mjs", fields: { sku: {} } }),
    "fixtures/code/read.mjs": 'import { sku } from "./sku.mjs"; export const extract = () => [{ sku }];',
    "fixtures/code/sku.mjs": 'export const sku = "S1";',
    "fixtures/shop/a.html": product("S1", 11),
  });
  hosted.author.git("switch", "--quiet", "--create", "topic");
  hosted.author.edit("fixtures/code/sku.mjs", "S1", "S2").commit();
  const event = hosted.pushPull();
  const clone = await checkOut(hosted, event.ref, "spec-check");
  const { code, outputs } = await hosted.run("pull_request", { ...event, clone });
  expect([code, JSON.parse(readFileSync(outputs.report, "utf8")).specs]).toMatchObject([1, [{ records: 1 }]]);
});

test.each([
  ["a parent's rule", (author) => author.edit("schemas/shop.yml", ".now", ".price"), ["shop", "twin"]],
  [
    "a spec's name, and a rule with it",
    (author) => {
      author.git("mv", "fixtures/other", "fixtures/new");
      author.write({ "schemas/new.yml": SPEC.replace(".now", ".price") }).remove("schemas/other.yml");
    },
    ["new"],
  ],
])("a change to %s is judged as in a whole checkout", async (_what, change, names) => {
  const twin = { "schemas/twin.yml": "version: 1.0.0\nsite: twin.example\nextends: shop\n" };
  const hosted = await hostedRepository({ ...FILES, ...OTHER, ...twin, "fixtures/twin/a.html": page("Twin", "7.00") });
  hosted.author.git("switch", "--quiet", "--create", "topic");
  change(hosted.author);
  hosted.author.commit();
  const event = hosted.pushPull();
  const clone = await checkOut(hosted, event.ref, "spec-check");
  const { outputs } = await hosted.run("pull_request", { ...event, clone });
  const { json } = await hosted.author.json(["check"]);
  expect(JSON.parse(readFileSync(outputs.report, "utf8"))).toEqual(json);
  expect(json.specs.filter(({ records }) => records > 0).map(({ name }) => name)).toEqual(names);
});
