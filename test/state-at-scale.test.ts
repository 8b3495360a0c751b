import { expect, test } from "vitest";
import { compact } from "../src/commands/compact.ts";
import { exportChanges, exportRecords } from "../src/commands/export.ts";
import { history } from "../src/commands/history.ts";
import { restore } from "../src/commands/restore.ts";
import { withState } from "../src/commands/with-state.ts";
import { openStore } from "../src/state/store.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";
import { branchFleet, downloads } from "./support/branch-fleet.ts";
import { onDay, product } from "./support/monitoring.ts";
import { runNode, workspace } from "./support/workspace.ts";

/** Three months, and so three files of history. `a` has an evidence page. */
async function withHistory() {
  const fleet = await branchFleet();
  fleet.a.routes["/p/4"] = "<p>New look</p>";
  for (const month of [0, 1, 2]) {
    fleet.a.routes["/p/1"] = product("S1", 11 + month);
    fleet.b.routes["/p/1"] = product("S1", 21 + month);
    await fleet.monitor({ ...onDay(1 + month * 40), runId: `month-${month}` });
  }
  const fetchedBy = async (job) =>
    (await downloads(fleet.origin, "sitespec-state", job))
      .map((path) => path.replace(/^sites\/|\.\w+\.jsonl$/g, ""))
      .slice(1);
  const prices = async () =>
    (await history({ ...fleet.options, spec: "a", id: "S1" })).entries.map(({ data }) => data.price);
  return { ...fleet, fetchedBy, prices };
}

test("a run downloads its own sites' current files, and a question only the history that it asks about", async () => {
  const { monitor, options, fetchedBy, prices, kinds } = await withHistory();
  const current = ["changes", "evidence", "quarantine", "records", "site", "unseen"].map((kind) => `a/${kind}`);
  const before = [kinds("a"), kinds("b")];
  expect(await fetchedBy(() => exportChanges({ ...options, specs: ["schemas/a.json"] }))).toEqual(current);
  expect(await fetchedBy(() => monitor({ specs: ["a"], ...onDay(82) }))).toEqual(current);
  expect([kinds("a"), kinds("b")]).toEqual(before);

  const since = { time: onDay(30).now().toISOString() };
  const recent = () =>
    withState(
      options,
      "read",
      ({ folder }) => expect([...openStore(folder).site("a").changes({ since })]).toHaveLength(2),
      { sites: ["a"], files: "history", since },
    );
  expect((await fetchedBy(recent)).filter((path) => !current.includes(path))).toEqual(["a/history-000002"]);
  expect(await prices()).toEqual(["11.00", "12.00", "13.00"]);
  await restore({ ...options, spec: "a", to: "month-0" });
  expect(await prices()).toEqual(["11.00", "12.00", "13.00", "11.00"]);
});

test("history_days deletes old files from the branch without downloading them", async () => {
  const { monitor, author, fetchedBy, kinds, prices } = await withHistory();
  author.write({ "sitespec.yml": "retention: { history_days: 50 }" });
  expect((await fetchedBy(() => monitor(onDay(82)))).filter((path) => /history|base|page/.test(path))).toEqual([]);
  expect([kinds("a").filter((kind) => kind.startsWith("history")), await prices()]).toEqual([
    ["history-000002"],
    ["12.00", "13.00"],
  ]);
});

test("compact leaves one commit with the same files, under a run that then carries on", async () => {
  const { monitor, origin, options, a, prices, author } = await withHistory();
  const [tip, tree] = origin.git("rev-parse", "sitespec-state", "sitespec-state^{tree}").split("\n");
  expect((await author.run(["compact", "--dry-run"])).stdout).toContain("2 sites on sitespec-state is whole");
  expect(origin.git("rev-parse", "sitespec-state")).toBe(tip);
  let compacted;
  a.routes["/p/1"] = async () => {
    await compact(options);
    compacted = [origin.git("rev-list", "--count", "sitespec-state"), origin.git("rev-parse", "sitespec-state^{tree}")];
    return product("S1", 14);
  };
  author.write({ "sitespec.yml": "fetch: { timeout_s: 100 }" });
  await monitor(onDay(82));
  expect([compacted, origin.git("rev-list", "--count", "sitespec-state")]).toEqual([["1", tree], "2"]);
  expect(await prices()).toEqual(["11.00", "12.00", "13.00", "14.00"]);
  origin.git("gc", "--quiet", "--prune=now");
  expect(() => origin.git("cat-file", "-e", tip)).toThrow();
  origin.git("fsck", "--full");
});

test("compact keeps the history while it may hold the only good copy, or where the host forbids it", async () => {
  const { origin, options, monitor } = await branchFleet();
  await monitor();
  origin.git("config", "receive.denyNonFastForwards", "true");
  await expect(compact(options)).rejects.toThrow("was left as it is");
  origin.git("config", "receive.denyNonFastForwards", "false");
  const clone = workspace();
  clone.git("clone", "--quiet", "--branch=sitespec-state", origin.root, ".");
  clone
    .edit(`sites/b/${openStore(clone.root).site("b").fileName("changes")}`, "11.00", "17.00")
    .commit()
    .git("push", "--quiet");
  await expect(compact(options)).rejects.toThrow(/sites\/b\/changes.+only good copy/);
  expect(origin.git("rev-parse", "sitespec-state")).toBe(clone.git("rev-parse", "HEAD"));
});

test("a host without partial clones works too", async () => {
  const { origin, monitor, options, a } = await branchFleet();
  origin.git("config", "uploadpack.allowFilter", "false");
  await monitor();
  a.routes["/p/1"] = product("S1", 12);
  await monitor({ specs: ["a"] });
  expect((await exportRecords(options)).filter(({ id }) => id === "S1").map(({ data }) => data.price)).toEqual([
    "12.00",
    "11.00",
  ]);
});

test("the Action's later steps get what the run did not download, given the token", async () => {
  const [one, other] = await Promise.all([watchedShop(2), watchedShop(2)]);
  const { run, spawn, fake } = await hostedRepository({ "schemas/one.yml": one.spec, "schemas/other.yml": other.spec });
  await run("schedule");
  one.routes["/p/0"] = productPage(0, { price: 11 });
  const { outputs, clone } = await spawn("workflow_dispatch", { inputs: { specs: "one" } });
  const exported = (args, env = {}) =>
    runNode([outputs.cli, "export", ...args, "--state", outputs.state], clone.root, env);
  expect((await exported(["one", "--changes"])).stdout).toContain("11.00");
  expect(await exported([])).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("GITHUB_TOKEN") });
  const { stdout } = await exported([], { GITHUB_TOKEN: fake.token, GITHUB_SERVER_URL: fake.url });
  expect(stdout.trim().split("\n")).toHaveLength(4);
});

test("a renamed spec reads its former name's files from the branch, and its first run moves the whole history", async () => {
  const { monitor, author, options, origin, a, fetchedBy } = await withHistory();
  author.write({
    "schemas/c.json": JSON.stringify({ ...JSON.parse(author.read("schemas/a.json")), renamed_from: "a" }),
  });
  author.remove("schemas/a.json");
  const prices = async () => (await history({ ...options, spec: "c", id: "S1" })).entries.map(({ data }) => data.price);
  expect(await prices()).toEqual(["11.00", "12.00", "13.00"]);
  expect(await exportRecords({ ...options, specs: ["c"] })).toHaveLength(4);
  expect((await monitor({ specs: ["c"], dryRun: true, ...onDay(82) })).sites).toMatchObject([{ counts: { new: 0 } }]);

  a.routes["/p/1"] = product("S1", 14);
  expect((await fetchedBy(() => monitor({ specs: ["c"], ...onDay(82) }))).join()).not.toContain("b/");
  expect(origin.git("ls-tree", "--name-only", "sitespec-state:sites")).toBe("b\nc");
  expect(await prices()).toEqual(["11.00", "12.00", "13.00", "14.00"]);
  expect((await compact(options)).sites).toBe(2);
});

test("a run on a branch asks conditionally, and reads the page again after a restore", async () => {
  const { monitor, options, a } = await branchFleet({}, 1);
  let price = 10;
  a.routes["/p/1"] = ({ headers }) =>
    headers["if-none-match"] === `"${price}"`
      ? { status: 304 }
      : { body: product("S1", price), headers: { etag: `"${price}"` } };
  const counts = async () => (await monitor({ specs: ["a"] })).sites[0].counts;
  await counts();
  price = 11;
  expect(await counts()).toMatchObject({ changed: 1 });
  expect(await counts()).toMatchObject({ notModified: 1, unchanged: 1 });
  await restore({ ...options, spec: "a" });
  expect(await counts()).toMatchObject({ changed: 1 });
});
