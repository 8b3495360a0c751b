import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exportRecords } from "../src/commands/export.ts";
import { repair } from "../src/commands/repair.ts";
import { withState } from "../src/commands/with-state.ts";
import { openStore } from "../src/state/store.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { watchedShop } from "./support/action-runner-shop.ts";
import { branchFleet } from "./support/branch-fleet.ts";
import { css, ONE_AT_A_TIME, product, specText } from "./support/monitoring.ts";
import { isPosix } from "./support/platform.ts";
import { CLEAN_ENV, CLI, workspace } from "./support/workspace.ts";

const KEY = "KEYSHAPED";
const LINK = "https://github.example/acme/specs/security/secret-scanning/unblock-secret/2gakJr";

/** Answers as GitHub's push protection does, with the path and the link after much other text. */
const PUSH_PROTECTION = `read old new ref
path=$(git grep -l ${KEY} $new | head -1 | cut -d: -f2)
[ -z "$path" ] && exit 0
echo "error: GH013: Repository rule violations found for $ref."
for line in 1 2 3 4 5 6 7 8; do echo "  (?) A line of advice on how to resolve a blocked push, one of many."; done
echo "  —— Example API Key ————————"
echo "   locations:"; echo "     - commit: $new"; echo "       path: $path:3"
echo "   ${LINK}"
exit 1`;

const statuses = async (options) => (await exportRecords(options)).map(({ spec, status }) => `${spec} ${status}`);
const seen = (spec: string, count = 4) => Array(count).fill(`${spec} seen`);

/** Moves the clock on by six minutes at each page, so that a save is due after each. */
function slowly(onEvent = (_event) => {}) {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  return (event) => {
    if (event.event === "page") vi.setSystemTime(Date.now() + 6 * 60_000);
    onEvent(event);
  };
}

describe("a host that refuses a push", () => {
  test("for an evidence page costs that page, and the warning has its path and link", async () => {
    const { a, hook, author, options, kinds } = await branchFleet({}, 6);
    hook(PUSH_PROTECTION);
    Object.assign(a.routes, { "/p/5": `<p>${KEY}</p>`, "/p/6": "<p>New look</p>" });
    const { code, stderr } = await author.run(["monitor", "--state-branch"]);
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/evidence-refused.+Example API Key; path: sites\/a\/page-\w+\.html:3; https/),
    ]);
    expect(stderr).toContain(LINK);
    expect(await statuses(options)).toEqual([...seen("a"), "a never_seen", "a never_seen", ...seen("b", 6)]);
    expect(kinds("a").filter((kind) => kind === "page")).toHaveLength(1);
    expect((await repair({ ...options, spec: "a", fromDrift: true })).pages).toBe(1);
  });

  test("without naming the file costs the new evidence pages", async () => {
    const { a, hook, monitor, kinds } = await branchFleet();
    hook(`read old new ref; ! git grep -q ${KEY} $new`);
    a.routes["/p/4"] = `<p>${KEY}</p>`;
    expect((await monitor()).warnings).toMatchObject([{ code: "evidence-refused" }]);
    expect(kinds("a")).toEqual(["changes", "evidence", "quarantine", "records", "site", "unseen"]);
  });

  test("for a record costs that site's run, and no other's", async () => {
    const { a, b, hook, monitor, options } = await branchFleet({
      fields: { sku: css("b"), price: css("i"), note: css("u") },
    });
    await monitor();
    hook(PUSH_PROTECTION);
    a.routes["/p/1"] = product("S1", 12, `<u>${KEY}</u>`);
    b.routes["/p/1"] = product("S1", 13);
    await expect(monitor()).rejects.toMatchObject({
      diagnostics: [{ code: "state-refused", message: expect.stringContaining(LINK) }, { code: "state-not-saved" }],
    });
    expect((await exportRecords(options)).filter(({ id }) => id === "S1").map(({ data }) => data.price)).toEqual([
      "11.00",
      "13.00",
    ]);
  });

  test("for a renamed spec's records leaves them under the former name", async () => {
    const { a, author, hook, monitor, origin, options } = await branchFleet({
      fields: { sku: css("b"), price: css("i"), note: css("u") },
    });
    a.routes["/p/1"] = product("S1", 11, `<u>${KEY}</u>`);
    await monitor();
    author.write({
      "schemas/c.json": JSON.stringify({ ...JSON.parse(author.read("schemas/a.json")), renamed_from: "a" }),
    });
    author.remove("schemas/a.json");
    hook(PUSH_PROTECTION.replace(`${KEY} $new`, `${KEY} $new -- sites/c`));
    await expect(monitor()).rejects.toMatchObject({ diagnostics: [{ code: "state-refused" }, {}] });
    expect(await statuses(options)).toEqual([...seen("b"), ...seen("c")]);
    origin.remove("hooks/pre-receive");
    expect((await monitor({ specs: ["c"] })).sites).toMatchObject([{ counts: { new: 0, unchanged: 4 } }]);
    expect(origin.git("ls-tree", "--name-only", "sitespec-state:sites")).toBe("b\nc");
  });

  test("by a branch rule is found before any page is fetched", async () => {
    const { a, hook, monitor } = await branchFleet();
    hook(
      'read old new ref; [ $ref != refs/heads/sitespec-state ] || { echo "Commits must have verified signatures." >&2; exit 1; }',
    );
    await expect(monitor()).rejects.toThrow("verified signatures");
    expect(a.requests).toEqual([]);
  });

  test("in the middle of a run is reported at once, and the last save makes up for it", async () => {
    const { a, hook, monitor, origin, options } = await branchFleet(ONE_AT_A_TIME);
    a.routes["/p/1"] = () => hook("echo Closed for repairs >&2; exit 1") ?? product("S1", 11);
    const problems = [];
    const onEvent = slowly(({ event, message }) => {
      if (event !== "save_problem") return;
      problems.push([a.paths().length, message]);
      origin.remove("hooks/pre-receive");
    });
    await monitor({ specs: ["a"], onEvent });
    expect([problems, await statuses(options)]).toEqual([
      [[1, expect.stringContaining("Closed for repairs")]],
      seen("a"),
    ]);
  });
});

describe.skipIf(!isPosix)("git that is stopped while it writes the branch's files to disk", () => {
  /** The next run's first `git checkout-index` cuts the records file short, and then ends in this way. */
  async function cutShort(ending: string) {
    const fleet = await branchFleet();
    await fleet.monitor();
    const realGit = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    const bin = workspace({
      git: `#!/bin/sh
${realGit} "$@" || exit
[ "$1" = checkout-index ] && [ ! -e "$0.done" ] && file=$(find . -name 'records.*' | head -1) && [ "$file" ] || exit 0
: > "$0.done"; : > "$file"; ${ending}`,
    });
    chmodSync(join(bin.root, "git"), 0o755);
    const env = { PATH: `${bin.root}:${process.env.PATH}`, TMPDIR: fleet.temp.root };
    const { code } = await fleet.author.run(["monitor", "--state-branch"], env);
    return [code, bin.read("git.done"), await statuses(fleet.options)];
  }

  test("by a full disk leaves the branch whole", async () => {
    expect(await cutShort("echo No space left on device >&2; exit 128")).toEqual([2, "", [...seen("a"), ...seen("b")]]);
  });

  test("by a signal to the whole process group is run again", async () => {
    expect(await cutShort("kill -TERM $$")).toEqual([0, "", [...seen("a"), ...seen("b")]]);
  });
});

test("keep_evidence: false keeps no page", async () => {
  const { a, monitor, kinds } = await branchFleet({ source: { keep_evidence: false } });
  a.routes["/p/4"] = "<p>New look</p>";
  await monitor();
  expect(kinds("a")).toEqual(["changes", "quarantine", "records", "site", "unseen"]);
});

test("a SHA-256 repository keeps its state", async () => {
  const [origin, clone] = [workspace(), workspace({ "schemas/shop.json": specText([]) })];
  origin.git("init", "--quiet", "--bare", "--object-format=sha256");
  origin.git("config", "uploadpack.allowFilter", "true");
  clone.git("init", "--quiet", "--object-format=sha256");
  clone.git("remote", "add", "origin", origin.root);
  for (const price of [11, 12]) {
    clone.write({
      "fixtures/shop/a.html": product("S1", price),
      "fixtures/shop/a.expected.yml": "url: https://shop.example/a",
    });
    expect((await clone.run(["monitor", "--stored", "--state-branch"])).code).toBe(0);
  }
  expect((await clone.run(["compact"])).stdout).toMatch(/one commit \w{64},/);
  expect((await clone.run(["history", "shop", "S1", "--state-branch"])).stdout).toContain("11.00 → 12.00");
});

test("checkpoints stay out of the branch's history, and yet outlive a run that is killed", async () => {
  const { a, monitor, origin, options } = await branchFleet(ONE_AT_A_TIME);
  const refs = () => origin.git("for-each-ref", "--format=%(objectname) %(refname)", "refs/sitespec");
  let left = "";
  a.routes["/p/3"] = () => {
    left ||= `${refs()}\n${origin.git("rev-parse", "sitespec-state")} refs/heads/sitespec-state`;
    return product("S3", 13);
  };
  /** Puts `origin` back to how a kill at the third page would have left it. */
  const asKilled = (lines: string[]) =>
    lines.forEach((line) => void origin.git("update-ref", ...line.split(" ").reverse()));
  await monitor({ specs: ["a"], onEvent: slowly() });
  expect([refs(), origin.git("log", "--format=", "--name-only", "sitespec-state")]).toEqual([
    "",
    expect.not.stringContaining("checkpoint"),
  ]);

  asKilled(left.split("\n"));
  await monitor({ specs: ["b"] });
  expect((await monitor({ specs: ["a"] })).sites[0].checkpoint).toEqual({ page: 4, resumed: 2 });
  expect([refs(), await statuses(options)]).toEqual(["", [...seen("a"), ...seen("b")]]);
  // The site has finished since, so these pages must never be published again.
  asKilled(left.split("\n").slice(0, 1));
  expect((await monitor({ specs: ["a"] })).sites[0].checkpoint).toEqual({ page: 4 });
});

describe.skipIf(!isPosix)("a run that is told to end", () => {
  /** `a` is published, and `b` waits for its third page. */
  async function underWay() {
    const fleet = await branchFleet(ONE_AT_A_TIME);
    fleet.author.write({ "sitespec.yml": "fetch: { timeout_s: 100 }" });
    const waiting = new Promise((resolve) => {
      fleet.b.routes["/p/3"] = [() => resolve(0), product("S3", 13)];
    });
    const env = { ...CLEAN_ENV, TMPDIR: fleet.temp.root };
    const child = spawn(process.execPath, [CLI, "monitor", "--state-branch"], { cwd: fleet.author.root, env });
    await Promise.all([waiting, once(child.stderr, "data")]);
    return { ...fleet, child };
  }

  test.each([
    ["SIGTERM", ["SIGTERM"]],
    ["SIGINT and then SIGTERM", ["SIGINT", "SIGTERM"]],
    ["a terminal that closes", ["close", "SIGHUP"]],
  ])("by %s saves what it has published and read", async (_how, steps) => {
    const { child, options, monitor } = await underWay();
    for (const step of steps) step === "close" ? child.stderr.destroy() : child.kill(step);
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(await statuses(options)).toEqual([...seen("a"), ...seen("b", 2)]);
    expect((await monitor({ specs: ["b"] })).sites[0].checkpoint).toEqual({ page: 4, resumed: 2 });
  });

  test("as a cancelled job saves, and leaves the issues to the next run", async () => {
    const shop = await watchedShop();
    const { run, checkout, fake } = await hostedRepository({
      "schemas/shop.yml": shop.spec,
      "sitespec.yml": "defaults: { source: { concurrency: 1 } }",
    });
    const clone = checkout("main").write({ "pid.cjs": 'require("fs").writeFileSync("pid", String(process.pid));' });
    shop.routes["/p/3"] = [() => void process.kill(Number(clone.read("pid")), "SIGINT"), shop.routes["/p/3"]];
    const cancelled = await run("schedule", { clone, env: { NODE_OPTIONS: "--require ./pid.cjs" } });
    expect([cancelled.outputs.paused, fake.requests]).toEqual(['["shop"]', []]);
    expect([(await run("schedule")).outputs.published, shop.paths().length]).toEqual(['["shop"]', 7]);
  });
});

test("a fleet-wide file of another kind is saved beside a run that writes the issues'", async () => {
  const { options } = await branchFleet();
  await withState(options, "write", async ({ folder }) => {
    await withState(options, "write", (other) => openStore(other.folder).writeNotes({ issue: 1 }));
    openStore(folder).writeNotes({ undelivered: [1] }, "told");
  });
  const read = ({ folder }) => [openStore(folder).readNotes(), openStore(folder).readNotes("told")];
  expect(await withState(options, "read", read, { sites: [] })).toEqual([{ issue: 1 }, { undelivered: [1] }]);
});
