import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openStore } from "../src/state/store.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";
import { runNode } from "./support/workspace.ts";

const branches = (origin) => origin.git("branch", "--format=%(refname:short)").split("\n");

async function exported({ outputs, clone }) {
  const { stdout } = await clone.run(["export", "--state", outputs.state]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function monitored(settings = {}) {
  const shop = await watchedShop();
  return { shop, ...(await hostedRepository({ "schemas/shop.yml": shop.spec }, settings)) };
}

test("runs on fresh clones remember each other, and a laptop reads what they published", async () => {
  const { shop, spawn, author, fake } = await monitored();
  const first = await spawn("schedule");
  expect(first).toMatchObject({
    code: 0,
    annotations: [],
    outputs: { verdict: "pass", published: '["shop"]', blocked: "[]" },
  });
  expect(first.clone.git("status", "--porcelain", "--ignored")).toBe("");

  shop.routes["/p/0"] = productPage(0, { price: 11 });
  const second = await spawn("schedule");
  expect(JSON.parse(readFileSync(second.outputs.report, "utf8")).sites[0].counts).toMatchObject({ new: 0, changed: 1 });
  expect(second.summary).toContain("✅ published: 1");
  const { stdout } = await runNode([second.outputs.cli, "export", "--state", second.outputs.state], second.clone.root);
  expect(JSON.parse(stdout.split("\n")[0]).data.price).toBe("11.00");
  expect((await author.run(["history", "shop", shop.url("/p/0"), "--state-branch"])).stdout).toMatch(/10\.00.+11\.00/s);
  expect(fake.writes).toEqual([]);
});

test("off the default branch nothing is stored or filed, even with a read-only token", async () => {
  const { shop, run, author, origin, fake } = await monitored({ permissions: { issues: "read" } });
  author.git("push", "--quiet", "origin", "main:trial");
  shop.show("broken");
  const result = await run("workflow_dispatch", { ref: "refs/heads/trial" });
  expect([result.code, result.outputs.blocked, fake.requests]).toEqual([1, '["shop"]', []]);
  expect(result.summary).toContain("dry run");
  expect(branches(origin)).toEqual(["main", "trial"]);
});

test("a blocked site fails the job unless told not to, and state is saved when issues cannot be filed", async () => {
  const { shop, run, fake, author } = await monitored({ hasIssues: false });
  await run("schedule");
  shop.show("broken");
  const blocked = await run("schedule");
  expect(blocked.code).toBe(1);
  expect(blocked.annotations.join()).toMatch(/`shop` is blocked.+turn on Issues/);
  expect((await author.run(["status", "--state-branch"])).stdout).toContain("blocked");

  fake.hasIssues = true;
  const tolerated = await run("schedule", { inputs: { "fail-on-blocked": false } });
  expect([tolerated.code, tolerated.outputs.blocked, fake.issues.length]).toEqual([0, '["shop"]', 1]);
  expect(tolerated.summary).toContain(fake.issues[0].html_url);
});

test("a held value is released from workflow_dispatch, with no page fetched", async () => {
  const { shop, run, spawn, fake } = await monitored();
  await run("schedule");
  shop.routes["/p/0"] = productPage(0, { price: 900 });
  expect((await exported(await run("schedule")))[0]).toMatchObject({ status: "held", data: { price: "10.00" } });
  expect(fake.issues).toMatchObject([{ state: "open" }]);
  const fetched = shop.requests.length;

  const confirmed = await spawn("workflow_dispatch", {
    inputs: { confirm: /^sitespec confirm .+ --run 2-1 --state-branch$/m.exec(fake.issues[0].body)[0] },
  });
  expect((await exported(confirmed))[0]).toMatchObject({ status: "seen", data: { price: "900.00" } });
  expect([shop.requests.length, fake.issues[0].state]).toEqual([fetched, "closed"]);
});

test("`confirm` takes the command line's words, and fails the job while the site stays blocked", async () => {
  const { shop, run } = await monitored();
  await run("schedule");
  shop.show("broken");
  await run("schedule");
  const confirm = (words) => run("workflow_dispatch", { inputs: { confirm: words } });
  const blocked = await confirm("shop --all --dry-run --state-branch sitespec-state");
  expect([blocked.code, blocked.annotations.join()]).toEqual([1, expect.stringContaining("`shop` is blocked")]);
  const mistyped = await confirm("shop --al");
  expect([mistyped.code, mistyped.annotations.join()]).toEqual([2, expect.stringContaining("Did you mean --all?")]);
  expect((await confirm("shop --all --state-branch other")).code).toBe(2);
});

test("the time limit pauses a site, and the next run resumes it", async () => {
  const { shop, run, checkout } = await monitored();
  // The Action's clock jumps past the limit while the fourth page is served.
  const clock = 'const { now } = Date; Date.now = () => now() + (require("fs").existsSync("late") ? 61 * 60_000 : 0);';
  // With two in flight, the fifth page may be asked for before the fourth is served.
  const clone = checkout("main").write({
    "clock.cjs": clock,
    "sitespec.yml": "defaults: { source: { concurrency: 1 } }",
  });
  shop.routes["/p/3"] = () => clone.write({ late: "" }) && productPage(3);
  const env = { NODE_OPTIONS: "--require ./clock.cjs" };
  const paused = await run("schedule", { clone, env, inputs: { "time-limit": 60 } });
  expect([paused.code, paused.outputs.paused, shop.paths().length]).toEqual([0, '["shop"]', 4]);
  expect((await run("schedule")).outputs.published).toBe('["shop"]');
  expect(shop.paths().filter((path) => path === "/p/0")).toHaveLength(1);
});

test("a re-run is refused once the branch has moved on from its commit", async () => {
  const { shop, run, checkout, author } = await monitored();
  const rerun = { clone: checkout("main"), env: { GITHUB_RUN_ATTEMPT: "2" } };
  expect((await run("schedule", rerun)).outputs.published).toBe('["shop"]');
  author.edit("schemas/shop.yml", "span.price", "b.price").commit().git("push", "--quiet", "origin", "main");
  const fetched = shop.requests.length;
  const { code, annotations } = await run("schedule", rerun);
  expect([code, annotations, shop.requests.length]).toEqual([2, [expect.stringContaining("Run workflow")], fetched]);
});

test("the token leaves the environment, and a container's differently owned workspace is no obstacle", async () => {
  const { run, fake, checkout } = await monitored();
  const clone = checkout("main").write({ "spy.cjs": 'process.on("exit", () => console.log(process.env));' });
  const env = { GITHUB_TOKEN: fake.token, NODE_OPTIONS: "--require ./spy.cjs", GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  const { code, stdout } = await run("schedule", { clone, env });
  expect([code, stdout]).toEqual([0, expect.stringContaining("INPUT_MODE")]);
  expect(stdout).not.toContain(fake.token);
});

test("four shards that push at once lose nothing, and the last job files their issues", async () => {
  const shops = await Promise.all(Array.from({ length: 12 }, () => watchedShop()));
  const { spawn, fake } = await hostedRepository(
    Object.fromEntries(shops.map(({ spec }, index) => [`schemas/shop${index}.yml`, spec])),
  );
  const allShards = () =>
    Promise.all([1, 2, 3, 4].map((index) => spawn("schedule", { inputs: { shard: `${index}/4` } })));
  const first = await allShards();
  expect(first.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(first.flatMap(({ outputs }) => JSON.parse(outputs.published))).toHaveLength(12);

  shops[0].show("broken");
  for (const shop of shops.slice(1)) shop.routes["/p/0"] = productPage(0, { price: 11 });
  await allShards();
  expect(fake.requests).toEqual([]);
  const last = await spawn("schedule", { inputs: { mode: "issues" } });
  const prices = (await exported(last)).filter(({ url }) => url.endsWith("/p/0")).map(({ data }) => data.price);
  expect(prices).toEqual(["10.00", ...Array(11).fill("11.00")]);
  expect(fake.issues).toMatchObject([{ title: expect.stringContaining("shop0") }]);
});

test("30 runs through API errors, lost replies and rate limits leave no duplicate and no flapping issue", async () => {
  const [redesigned, relapsing, flaky] = await Promise.all([watchedShop(), watchedShop(), watchedShop(20)]);
  const { run, fake, author } = await hostedRepository({
    "schemas/redesigned.yml": redesigned.spec,
    "schemas/relapsing.yml": relapsing.spec,
    "schemas/flaky.yml": flaky.spec,
  });
  // Every kind of write loses its first reply, and every fifth request fails in one of five ways.
  for (const write of [/^POST \/issues$/, /^POST .+comments$/, /^PATCH/, /^POST \/labels/])
    fake.inject(write, "lost-reply");
  const faults = ["error", "lost-reply", "secondary-limit", "cut-reply", "exhausted"] as const;
  fake.chaos = () => (fake.requests.length % 5 === 0 ? faults[(fake.requests.length / 5) % 5] : undefined);

  for (let day = 1; day <= 30; day++) {
    redesigned.show(day >= 4 && day < 12 ? "redesigned" : "healthy");
    relapsing.show((day >= 3 && day < 8) || day >= 22 ? "broken" : "healthy");
    flaky.show("healthy");
    if (day % 3 === 0) flaky.routes["/p/1"] = productPage(1, { look: "redesigned" });
    const { code, stdout } = await run("schedule", { clone: author, inputs: { "fail-on-blocked": false } });
    expect(code, stdout).toBe(0);
  }

  const story = (name) =>
    fake.issues
      .filter(({ title }) => title.includes(name))
      .map(({ number }) => fake.stateChanges.filter((change) => change.number === number).map(({ state }) => state));
  expect(fake.issues).toHaveLength(2);
  expect([story("redesigned"), story("relapsing")]).toEqual([[["closed"]], [["closed", "open"]]]);
  expect(fake.issues.map(({ number }) => fake.commentsOn(number).length).sort()).toEqual([1, 2]);
}, 400_000);

test("a quiet run of 500 sites makes one API request", async () => {
  const spec =
    'version: "1.0.0"\nsite: shop.example\nfields: { price: { strategies: [{ type: css, selector: b }] } }\n';
  const files = Array.from({ length: 500 }, (_, index) => [
    [`schemas/shop${index}.yml`, spec],
    [`fixtures/shop${index}/a.html`, "<b>9.99</b>"],
    [`fixtures/shop${index}/a.expected.yml`, "url: https://shop.example/a"],
  ]);
  const { run, fake } = await hostedRepository(Object.fromEntries(files.flat()));
  const { outputs } = await run("schedule", { inputs: { stored: true } });
  expect(JSON.parse(outputs.published)).toHaveLength(500);
  expect(fake.requests).toEqual(["GET /issues"]);
});

test("overlapping runs of two sites both succeed, and the state remembers the issue of each", async () => {
  const [a, b] = [await watchedShop(), await watchedShop()];
  const { run, fake } = await hostedRepository({ "schemas/a.yml": a.spec, "schemas/b.yml": b.spec });
  await run("schedule");
  const runOf = (specs) => run("schedule", { inputs: { specs, "fail-on-blocked": false }, built: true });
  for (const { routes } of [a, b]) for (const path of Object.keys(routes)) routes[path] = "<p>Redesigned</p>";
  let inner: ReturnType<typeof runOf>;
  a.routes["/p/1"] = () => {
    inner ??= runOf("b");
    return inner.then(() => "<p>Redesigned</p>");
  };
  const outer = await runOf("a");
  expect([outer.code, (await inner).code], outer.stdout).toEqual([0, 0]);
  expect(fake.issues.map(({ title }) => title[0])).toEqual(["b", "a"]);
  const { outputs } = await run("schedule", { inputs: { mode: "issues", "dry-run": true } });
  expect(openStore(outputs.state).readNotes()).toMatchObject({
    "site:a": { number: 2, open: true },
    "site:b": { number: 1, open: true },
  });
});
