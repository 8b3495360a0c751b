import { describe, expect, onTestFinished, test, vi } from "vitest";
import validatePayload from "#validators/hook-payload";
import { lint } from "../src/commands/lint.ts";
import { notify } from "../src/commands/notify.ts";
import { restore } from "../src/commands/restore.ts";
import { withState } from "../src/commands/with-state.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { branchFleet } from "./support/branch-fleet.ts";
import {
  css,
  LONG_LISTING,
  listing,
  monitored,
  onDay,
  product,
  productRoutes,
  range,
  specText,
} from "./support/monitoring.ts";
import { startShop } from "./support/shop-server.ts";

const SECRET = "/services/T0/B0/s3cr3t";
const PRICE = { field: "price" };
const FIELDS = { sku: css("b"), price: css("i"), title: css("h1"), currency: css("u"), availability: css("em") };

const config = (on, more = {}) =>
  JSON.stringify({
    fetch: { timeout_s: 1, backoff_s: 0.01 },
    notify: [{ url: { env: "SITESPEC_HOOK" }, on }],
    ...more,
  });
const movesOf = ({ changes }) => changes.map(({ id, moves: [{ before, after }] }) => `${id} ${before} ${after}`);
const eventsOf = ({ alerts }) => alerts.map(({ spec, event }) => `${spec} ${event}`);

async function startHook() {
  const server = await startShop({ "*": "ok" });
  vi.stubEnv("SITESPEC_HOOK", server.url(SECRET));
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    ...server,
    env: { SITESPEC_HOOK: server.url(SECRET) },
    answer: (answer) => Object.assign(server.routes, { "*": answer }),
    /** The bodies that have come since the last call. */
    take() {
      const bodies = server.requests.splice(0).map(({ body }) => JSON.parse(body));
      for (const body of bodies) expect(validatePayload(body), JSON.stringify(validatePayload.errors)).toBe(true);
      return bodies;
    },
  };
}

/** S1 to S3 cost 11 to 13, and have had their first run. */
async function watched(on, rules = {}) {
  const [m, hook] = await Promise.all([monitored(productRoutes(3), rules), startHook()]);
  m.write({ "sitespec.yml": config(on) });
  await m.monitor();
  const run = async (...prices) => {
    for (const [index, price] of prices.entries()) m.routes[`/p/${index + 1}`] = product(`S${index + 1}`, price);
    await m.monitorAll();
    return hook.take();
  };
  return { m, hook, run };
}

describe("a price hook", () => {
  test("gets one POST for a run with news, largest move first, and none for a first or a quiet run", async () => {
    const { m, run } = await watched([
      { ...PRICE, falls: 0.1 },
      { ...PRICE, rises: 0.3 },
    ]);
    expect(await run()).toEqual([]);
    const [body, ...others] = await run("9.90", "16.00", "11.71");
    expect([Object.keys(body), others]).toEqual([["id", "text", "changes", "alerts"], []]);
    expect(body.text.split("\n")).toEqual([
      "*2 changes*",
      `• \`S2\` at <${m.shop.url("/p/2")}|shop>: price 12.00 → 16.00 (+33.3%)`,
      `• \`S1\` at <${m.shop.url("/p/1")}|shop>: price 11.00 → 9.90 (−10%)`,
    ]);
    expect(await run()).toEqual([]);
  });

  test("hears when a value crosses a number or a row's own column, and not while it stays beyond", async () => {
    const { m, run } = await watched([PRICE]);
    const rows = [
      "Our SKU;URL;Our Price",
      ...["A;1;10,50", "B;1;9,00", "C;2;"].map((row) => row.replace(/;(\d);/, `;${m.shop.url("/p/")}$1;`)),
    ];
    const on = [
      { ...PRICE, below: "our price" },
      { ...PRICE, above: 14 },
    ];
    m.write({ "sitespec.yml": config(on, { watchlist: "list.csv" }), "list.csv": rows.join("\r\n") });
    expect(await run("10.50", "9.00", "14.00")).toEqual([]);
    const [body] = await run("10.49", "8.00", "14.01");
    expect(body.changes).toMatchObject([
      { id: "S1", columns: { "Our SKU": "A" }, moves: [{ crossed: [{ side: "below", limit: 10.5 }] }] },
      { id: "S3", moves: [{ crossed: [{ side: "above", limit: 14 }] }] },
    ]);
    expect(await run("10.00", "8.00", "15.00")).toEqual([]);
  });

  test("hears of a held value only once it is confirmed, and never of a new product", async () => {
    const { m, run } = await watched([PRICE, { ...PRICE, below: 5 }]);
    m.routes["/p/4"] = product("S4", 1);
    m.setSpec({}, Object.keys(m.routes));
    expect(await run("1.10")).toEqual([]);
    await m.confirm({ ids: ["S1"] });
    const [body] = await run();
    expect([movesOf(body), body.text]).toEqual([["S1 11.00 1.10"], expect.stringContaining("confirmed by a person")]);
  });

  test("marks a change that comes with a new spec version, also when it was held first", async () => {
    const { m, run } = await watched([PRICE]);
    m.setSpec({ version: "1.1.0" });
    const [body] = await run(10, 120);
    expect([body.changes, body.text]).toMatchObject([
      [{ specChanged: true }],
      expect.stringContaining("new spec version, `1.1.0`"),
    ]);
    await run();
    await m.confirm({ all: true });
    const [{ changes }] = await run(10.5);
    expect(changes.map(({ id, specChanged }) => [id, specChanged])).toEqual([
      ["S2", true],
      ["S1", undefined],
    ]);
  });

  test("measures from the last price across a time without one, and compares no two currencies", async () => {
    const on = [{ ...PRICE, falls: 0.1 }, { ...PRICE, below: 10 }, { field: "availability" }];
    const { m, run } = await watched(on, { fields: FIELDS });
    const show = async (price, more) => {
      m.routes["/p/1"] = product("S1", price, more);
      return (await run()).flatMap(({ text }) => text.split(">: ").slice(1));
    };
    await show(11, "<u>EUR</u><em>In stock</em>");
    expect(await show("", "<u>EUR</u><em>Out of stock</em>")).toEqual(["availability `in_stock` → `out_of_stock`"]);
    expect(await show(9, "<u>EUR</u><em>Out of stock</em>")).toEqual([
      "price 11.00 → 9.00 EUR (−18.2%), now below 10.00",
    ]);
    expect(await show(7.5, "<u>GBP</u><em>Out of stock</em>")).toEqual([]);
    expect((await m.record("S1")).data).toMatchObject({ price: "7.50", currency: "GBP" });
  });

  test("gets a correction for what it was told and `restore` took back, and nothing of what it was not", async () => {
    const { m, run, hook } = await watched([{ ...PRICE, falls: 0.1 }]);
    await run(9, 12.5);
    await restore({ cwd: m.root, spec: "shop" });
    const [body] = await run(11, 12);
    expect([movesOf(body), body.text]).toEqual([["S1 9.00 11.00"], expect.stringContaining("correction")]);

    hook.answer({ status: 503 });
    await run(9);
    await restore({ cwd: m.root, spec: "shop" });
    expect(await run(11)).toEqual([]);
  });

  test("is shown page text as text", async () => {
    const { m, run } = await watched([PRICE], { fields: FIELDS });
    m.routes["/p/1"] = product("S1", 10, "<h1>&lt;!channel&gt; @here `*x*` &lt;https://a.example|A &amp; B&gt;</h1>");
    const [{ text }] = await run();
    expect(text).toContain("`&lt;!channel&gt; @\u200bhere '*x*' &lt;https://a.example|A &amp; B&gt;`");
    expect(text.match(/</g)).toHaveLength(1);
  });

  test("is told what a long message leaves out, and gets a smaller one if it asks", async () => {
    const page = (rise) =>
      listing(range(2500).map((n) => product(`S${n}`, (n % 3 ? 100 + n : 100 + n + rise).toFixed(2))));
    const [m, hook] = await Promise.all([monitored({ "/": page(0) }, LONG_LISTING), startHook()]);
    m.write({ "sitespec.yml": config([PRICE]) });
    await m.monitor();
    m.routes["/"] = page(9);
    hook.answer([{ status: 413 }, "ok"]);
    await m.monitor();
    await m.monitor();
    const [whole, small] = hook.take();
    const lines = whole.text.split("\n");
    expect([whole.changes.length, lines[0], whole.text.length < 4000]).toEqual([833, "*833 changes*", true]);
    expect(lines.at(-1)).toContain(
      `and ${833 - lines.length + 2} more, left out for length. See \`sitespec export --changes --since 20`,
    );
    expect([small.id, small.text, small.changes.length + small.omitted.changes]).toEqual([whole.id, whole.text, 833]);
    expect(small.changes.length).toBeLessThan(200);
  });
});

describe("a drift hook", () => {
  test("hears that trouble begins, gains a cause and ends, once each", async () => {
    const { m, run } = await watched(["drift"]);
    const [began] = await run(1100);
    expect(began).toMatchObject({
      changes: [],
      alerts: [{ event: "began", causes: [{ kind: "values_held", field: "price" }] }],
    });
    expect(began.text).toMatch(/^\*1 site alert\*\n• `shop`, trouble began: `price` changes await confirmation \(/);
    expect(await run()).toEqual([]);
    const heard = async (runs) => {
      const bodies = [];
      for (const _run of range(runs)) bodies.push(...(await run()));
      return bodies.flatMap(eventsOf);
    };
    for (const path of Object.keys(m.routes)) m.routes[path] = "<p>New look</p>";
    expect(await heard(4)).toEqual(["shop changed"]);
    Object.assign(m.routes, productRoutes(3));
    expect(await heard(4)).toEqual(["shop ended"]);
  });

  test("hears of damaged state, which no run can note, and still of the other sites", async () => {
    const { m, run } = await watched(["drift", PRICE]);
    m.write({ "schemas/twin.json": m.read("schemas/shop.json") });
    await run();
    m.write({ [m.stateFile("site")]: "junk" });
    const [body] = await run(10);
    expect([eventsOf(body), body.changes]).toMatchObject([["shop began"], [{ spec: "twin" }]]);
    expect(await run()).toEqual([]);
  });

  test("follows a spec through a rename, and is told when it is disabled", async () => {
    const { m, run } = await watched(["drift", PRICE]);
    await run(1100);
    const spec = JSON.parse(m.read("schemas/shop.json"));
    m.routes["/p/2"] = product("S2", 12.5);
    await m.monitor({ notify: false });
    m.write({ "schemas/store.json": JSON.stringify({ ...spec, renamed_from: "shop" }) }).remove("schemas/shop.json");
    expect(await run()).toMatchObject([{ alerts: [], changes: [{ spec: "store", id: "S2" }] }]);
    m.write({ "schemas/store.json": JSON.stringify({ ...spec, disabled: "a pause" }) });
    expect((await run()).map(eventsOf)).toEqual([["store removed"]]);
  });
});

describe("a delivery that fails", () => {
  test.each([
    ["an error", { status: 500 }],
    ["a redirect", { status: 302, headers: { location: "/elsewhere" } }],
  ])("with %s is a warning, and is sent with the next run's news under the same id", async (_how, answer) => {
    const { m, hook, run } = await watched([PRICE]);
    hook.answer({ ...answer, body: SECRET });
    m.routes["/p/1"] = product("S1", 10);
    const { code, stdout, stderr } = await m.run(["monitor", "--log", ".sitespec/log"], hook.env);
    expect([code, stdout, stderr]).toEqual([
      0,
      expect.stringContaining("could not send 1 change"),
      expect.stringContaining("warning[hook-failed]"),
    ]);
    expect(stdout + stderr + JSON.stringify(m.stateFiles())).not.toMatch(new RegExp(`s3cr3t|:${hook.port}`));
    hook.answer("ok");
    const [first, second] = await run(10, 11.5);
    expect([second.id, movesOf(second)]).toEqual([first.id, ["S1 11.00 10.00", "S2 12.00 11.50"]]);
    expect(await run()).toEqual([]);
  });

  test.each(["hang", "reset"])("by a %s may have arrived, so its id is given nothing new", async (answer) => {
    const { hook, run } = await watched([PRICE]);
    hook.answer([answer, { status: 500 }, "ok"]);
    const [first] = await run(10);
    expect([await run(10, 11.5), await run()]).toEqual([[first], [first]]);
    const [later] = await run(10, 11.5, 12.9);
    expect([later.id === first.id, movesOf(later)]).toEqual([false, ["S2 12.00 11.50", "S3 13.00 12.90"]]);
  });

  test("for want of its variable is pointed out on a quiet run too, and holds up no other hook", async () => {
    const { m, hook, run } = await watched([PRICE]);
    const hooks = ["SITESPEC_HOOK", "SITESPEC_LATE", "SITESPEC_HOOK"].map((env) => ({ url: { env }, on: [PRICE] }));
    m.write({ "sitespec.yml": config([], { notify: hooks }) });
    expect((await notify({ cwd: m.root })).diagnostics).toMatchObject([{ code: "hook-not-set" }]);
    expect((await run(10)).map(movesOf)).toEqual([["S1 11.00 10.00"]]);
    vi.stubEnv("SITESPEC_LATE", hook.url("/late").replace("//", "//me:p%40ss@"));
    await notify({ cwd: m.root });
    expect(hook.requests).toMatchObject([{ path: "/late", headers: { authorization: `Basic ${btoa("me:p@ss")}` } }]);
  });
});

test("a hook that is added later starts with the latest run, and so does one whose notes are damaged", async () => {
  const { m, run } = await watched([PRICE]);
  m.write({ "sitespec.yml": "{}" }).remove(".sitespec/hooks.jsonl");
  await run(10);
  m.write({ "sitespec.yml": config([PRICE]) });
  expect((await run(9.5)).map(movesOf)).toEqual([["S1 10.00 9.50"]]);
  m.write({ ".sitespec/hooks.jsonl": "junk" });
  expect((await run(9)).map(movesOf)).toEqual([["S1 9.50 9.00"]]);
});

test("dry runs and shards send nothing, and `notify` previews, tests and sends", async () => {
  const { m, hook } = await watched([PRICE]);
  const cli = (...args) => m.run(args, hook.env);
  m.routes["/p/1"] = product("S1", 10);
  await m.monitor({ dryRun: true });
  expect((await cli("monitor", "--shard", "1/1")).stderr).toContain("run `sitespec notify` after the last shard");
  expect((await cli("notify", "--dry-run")).stdout).toMatch(/would send 1 change\n.*\n.*11.00 → 10.00/);
  expect(hook.take()).toEqual([]);
  expect((await cli("notify")).stdout).toBe("SITESPEC_HOOK: sent 1 change\n");
  hook.answer({ status: 404 });
  expect(await cli("notify", "--test")).toMatchObject({ code: 1, stderr: expect.stringContaining("HTTP 404") });
  expect(hook.take().map(({ changes }) => changes.length)).toEqual([1, 0]);
});

test("on a branch, news waits in the state, also across files of history that a run does not fetch", async () => {
  const [{ a, author, monitor }, hook] = await Promise.all([branchFleet(), startHook()]);
  author.write({ "sitespec.yml": config([PRICE]) });
  await monitor(onDay(1));
  for (const month of [1, 2]) {
    a.routes["/p/1"] = product("S1", 11 + month);
    await monitor({ ...onDay(month * 40), notify: false });
  }
  hook.answer([{ status: 503 }, "ok"]);
  for (const day of [81, 82, 83]) await monitor(onDay(day));
  const [first, ...later] = hook.take();
  expect([movesOf(first), later]).toEqual([["S1 11.00 12.00", "S1 12.00 13.00"], [first]]);
});

test("a hook does not hear of a site whose changes the branch refused", async () => {
  const [fleet, hook] = await Promise.all([branchFleet(), startHook()]);
  const { a, b, author, monitor } = fleet;
  author.write({ "sitespec.yml": config([PRICE]) });
  await monitor(onDay(1));
  b.routes["/p/1"] = product("S1", 12);
  // While this run reads `a`, another publishes it at a different price.
  a.routes["/p/1"] = async () => {
    a.routes["/p/1"] = product("S1", 13);
    await monitor({ ...onDay(2), specs: ["a"], notify: false });
    return product("S1", 12);
  };
  author.write({ "sitespec.yml": config([PRICE], { fetch: { timeout_s: 60 } }) });
  await expect(monitor(onDay(2))).rejects.toThrow("another run changed");
  expect(hook.take().flatMap(({ changes }) => changes.map(({ spec }) => spec))).toEqual(["b"]);
  await notify(fleet.options);
  expect(hook.take().flatMap(movesOf)).toEqual(["S1 11.00 13.00"]);
});

describe("two runs that tell the hooks from one branch", () => {
  async function bothRepriced() {
    const [fleet, hook] = await Promise.all([branchFleet(), startHook()]);
    fleet.author.write({ "sitespec.yml": config([PRICE], { fetch: { timeout_s: 100 } }) });
    await fleet.monitor();
    fleet.a.routes["/p/1"] = product("S1", 12);
    fleet.b.routes["/p/2"] = product("S2", 13);
    const [newsOfA, newsOfB] = [["S1 11.00 12.00"], ["S2 12.00 13.00"]];
    return { ...fleet, hook, newsOfA, newsOfB };
  }

  test("each tell their own news once, where one ends while the other runs", async () => {
    const { a, monitor, hook, newsOfA, newsOfB } = await bothRepriced();
    a.routes["/p/1"] = [() => monitor({ specs: ["b"] }).then(() => product("S1", 12)), product("S1", 12)];
    expect((await monitor({ specs: ["a"] })).warnings).toBeUndefined();
    await monitor();
    expect(hook.take().map(movesOf)).toEqual([newsOfB, newsOfA]);
  });

  test("tell nothing twice, where one of them read the sites before the other ran", async () => {
    const { options, monitor, hook, newsOfA, newsOfB } = await bothRepriced();
    await monitor({ specs: ["a"], notify: false });
    await withState(options, "write", async (state) => {
      await monitor({ specs: ["b"] });
      await notify({ cwd: options.cwd, state });
    });
    await notify(options);
    expect(hook.take().map(movesOf)).toEqual([newsOfB, newsOfA]);
  });

  test("lose nothing and both succeed, where one saves while the other's message is on its way", async () => {
    const { options, monitor, hook, newsOfA, newsOfB } = await bothRepriced();
    hook.answer([() => monitor({ specs: ["b"] }).then(() => "ok"), "ok"]);
    await monitor({ specs: ["a"] });
    await notify(options);
    const [first, again, ...later] = hook.take();
    expect([movesOf(first), again, later.map(movesOf)]).toEqual([newsOfA, first, [newsOfB]]);
  });
});

test("the Action tells the hooks after a run, and after shards in the job that files issues", async () => {
  const [shop, hook] = await Promise.all([startShop(productRoutes(1)), startHook()]);
  const { run } = await hostedRepository({
    "sitespec.yml": config([PRICE]),
    "schemas/shop.json": specText([shop.url("/p/1")]),
  });
  const heard = async (price, inputs = {}) => {
    shop.routes["/p/1"] = product("S1", price);
    expect((await run("schedule", { env: hook.env, inputs })).code).toBe(0);
    return hook.take().flatMap(movesOf);
  };
  expect([await heard(11), await heard(10)]).toEqual([[], ["S1 11.00 10.00"]]);
  expect([await heard(9, { shard: "1/1" }), await heard(9, { mode: "issues" })]).toEqual([[], ["S1 10.00 9.00"]]);
});

describe("lint", () => {
  async function problemsOf(notifyYaml: string) {
    const m = await monitored(productRoutes(1));
    m.write({
      "sitespec.yml": `watchlist: list.csv\nnotify:\n  - ${notifyYaml}`,
      "list.csv": `url,Our price\n${m.shop.url("/p/1")},"1,299"`,
    });
    return (await lint({ cwd: m.root }).catch((error) => error)).diagnostics;
  }

  test.each([
    ["{ field: prize }", "did you mean `price`?"],
    ["{ field: price, below: Our prize }", "did you mean `Our price`?"],
    ["{ field: price, below: Our price }", "`1,299` on line 2"],
    ["{ field: price, falls: 0.1, rises: 0.1 }", "one trigger for each direction"],
    ["{ field: sku, falls: 0.1 }", "is no number"],
    ["{ field: price, falls: 10 }", "0.1 is 10%"],
    ["{ field: price, falls: 10% }", "such as `0.5`"],
    ["{ field: price, fall: 0.1 }", "did you mean `falls`?"],
    ["drfit", "did you mean `drift`?"],
  ])("says what is wrong with the trigger %s", async (trigger, advice) => {
    const problems = await problemsOf(`{ url: { env: SITESPEC_HOOK }, on: [${trigger}] }`);
    expect(problems.map(({ message, help }) => `${message} ${help}`)).toEqual([expect.stringContaining(advice)]);
  });

  test.each(["https://hooks.example/s3cr3t", "{ env: 'https://hooks.example/s3cr3t' }"])(
    "does not print the URL in %s",
    async (url) => {
      const problems = await problemsOf(`{ url: ${url}, on: [drift] }`);
      expect(problems).toMatchObject([{ line: 3, help: expect.stringContaining("is a secret") }]);
      expect(JSON.stringify(problems)).not.toContain("s3cr3t");
    },
  );
});

test("rows that only spell one URL in two ways are one change to a hook", async () => {
  const [m, hook] = await Promise.all([monitored(productRoutes(1), {}, []), startHook()]);
  m.setSpec({ site: `127.0.0.1:${m.shop.port}` }, []);
  const url = m.shop.url("/p/1");
  m.write({ "sitespec.yml": config([PRICE], { watchlist: "urls.csv" }), "urls.csv": `${url}?utm_source=a\n${url}` });
  await m.monitorAll();
  m.routes["/p/1"] = product("S1", 10);
  await m.monitorAll();
  expect(hook.take()).toMatchObject([{ changes: [{ id: "S1", sheetUrl: `${url}?utm_source=a` }] }]);
});
