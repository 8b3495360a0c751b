// Both folders of format 1 were written by sitespec 0.1.0. The longer one has nine steps over three months.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restore } from "../src/commands/restore.ts";
import { SiteWriter } from "../src/state/site-writer.ts";
import { openStore } from "../src/state/store.ts";
import { withOrigin } from "./support/action-runner.ts";
import { isPosix } from "./support/platform.ts";
import { product, specText } from "./support/shop-pages.ts";
import { plain } from "./support/stored-shop.ts";
import { CLI, PROJECT, runNode, workspace } from "./support/workspace.ts";

const FAULT = new URL("support/fault.mjs", import.meta.url).href;
const MONTHS = "state-format-1-months";
const URL_1 = "https://shop.example/p/1";
const SPECS = {
  "schemas/shop.json": specText([URL_1]),
  "fixtures/shop/1.html": product("S1", 12),
  "fixtures/shop/1.expected.yml": `url: ${URL_1}`,
};

function stored(sample: string) {
  const space = workspace(SPECS);
  cpSync(join(PROJECT, "test", sample), join(space.root, ".sitespec"), { recursive: true });
  return { ...space, site: openStore(join(space.root, ".sitespec")).site("shop") };
}

/** The entries of a sample's file, read with none of sitespec's code. */
function linesOf(sample: string, kind: string) {
  const text = readFileSync(join(PROJECT, "test", sample, `sites/shop/${kind}.8d9001d32c.jsonl`), "utf8");
  return text
    .split("\n")
    .slice(1, -2)
    .map((line) => JSON.parse(line));
}

const kindsIn = (names: string[]) => names.map((name) => name.split(".")[0]).sort();
const everything = (site) =>
  plain([
    site.state(),
    site.publication(),
    [...site.records()],
    [...site.steps()],
    [...site.changes({ lastRun: true })],
    site.blockedRun(),
    site.quarantine(),
    site.evidence(),
  ]);

test.each(["state-format-1", MONTHS])("%s reads whole, and the same after its migration", (sample) => {
  const { site } = stored(sample);
  const before = everything(site);
  expect(plain([[...site.changes()], [...site.records()]])).toEqual([
    linesOf(sample, "changes-0001"),
    linesOf(sample, "records"),
  ]);
  expect(site.manifest()).toHaveProperty("log");

  const writer = new SiteWriter(site);
  writer.commit({ state: site.manifest() });
  writer.release();
  expect(site.manifest()).toHaveProperty("history");
  expect(everything(site)).toEqual(before);
  expect(kindsIn(readdirSync(site.folder.path)).filter((kind) => /previous|changes-/.test(kind))).toEqual([]);
});

test("format 2, as it was first written, still reads as the state that it was migrated from", () => {
  expect(everything(stored("state-format-2").site)).toEqual(everything(stored(MONTHS).site));
});

test("the past of format 1 is what 0.1.0 exported at the time, and can be restored", async () => {
  const { site, root } = stored(MONTHS);
  const exported = {
    "2026-01-01T12": "S1 seen 11.00, S2 seen 12.00, S3 seen 13.00",
    "2026-01-02T03": "S1 seen 11.50, S2 held 12.00, S3 seen 13.00",
    "2026-01-04T12": "S1 seen 11.50, S2 seen 1200.00, S3 seen 13.00",
    "2026-02-09T03": "S1 seen 9.00, S2 seen 1200.00, S3 not_seen 13.00, S4 seen 14.00",
    "2026-02-09T12": "S1 seen 11.50, S2 seen 1200.00, S3 seen 13.00",
    "2026-03-21T12": "S1 seen 10.00, S2 seen 1200.00, S3 gone 13.00",
  };
  const shown = (records) => Array.from(records, ({ id, status, data }) => `${id} ${status} ${data.price}`).join(", ");
  for (const [hour, records] of Object.entries(exported))
    expect(shown(site.snapshotAt({ time: `${hour}:00:00.000Z` }).records.values()), hour).toBe(records);
  expect([...site.steps()].map(({ cause, runId }) => (cause === "published" ? runId : cause))).toEqual([
    ...["day-1", "day-2", "confirm", "day-3", "blocked", "day-40", "restore", "day-80", "day-81", "upgrade"],
  ]);
  expect(site.snapshotAt({ time: "2026-02-10T00:00:00.000Z" }).publication.runId).toBe("day-3");
  expect([...site.changes({ lastRun: true })].map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    "S1 changed",
    "S3 returned",
  ]);
  await restore({ cwd: root, spec: "shop", to: "day-2" });
  expect(shown(site.records())).toBe(exported["2026-01-02T03"]);
});

test.each([
  ["records", "rebuilt", 16],
  ["changes-0001", "bridged", 3],
])("damage to %s of format 1 stops the migration until it is mended", async (kind, outcome, changes) => {
  const { site, root, edit, json } = stored(MONTHS);
  const prices = () => [...site.records()].map(({ data }) => data.price);
  const before = prices();
  edit(`.sitespec/sites/shop/${site.fileName(kind)}`, "1200.00", "1.00");
  const { code, json: report } = await json(["monitor", "--stored"]);
  expect([code, report.sites[0].blocks[0].help]).toEqual([2, expect.stringContaining("--mend")]);
  expect((await restore({ cwd: root, spec: "shop", mend: true })).mended).toMatchObject([{ outcome }]);
  expect([prices(), [...site.changes()].length]).toEqual([before, changes]);
  expect((await json(["monitor", "--stored"])).code).toBe(0);
});

test("a migration that is killed, or fills the disk, at any write loses nothing and is finished by the next", async () => {
  const { site, root } = stored(MONTHS);
  const command = (fault: string) =>
    runNode(["--import", FAULT, CLI, "restore", "shop", "--to", "day-2"], root, { FAULT: fault });
  const calls = Number(/calls: (\d+)/.exec((await command("count:0")).stderr)[1]);
  const formats = new Set();
  // The migration is the first of the command's two commits.
  for (let call = 3; call < calls * 0.7; call += 2) {
    rmSync(join(root, ".sitespec"), { recursive: true });
    cpSync(join(PROJECT, "test", MONTHS), join(root, ".sitespec"), { recursive: true });
    const before = everything(site);
    expect((await command(`${call % 6 === 1 ? "full" : "kill"}:${call}`)).code).not.toBe(0);
    expect(everything(site), `call ${call}`).toEqual(before);
    formats.add("log" in site.manifest() ? 1 : site.folder.open("pending") ? "2, not yet moved into place" : 2);
    await restore({ cwd: root, spec: "shop", to: "day-2" });
    expect([...site.changes()].map(({ retracted, ...change }) => plain(change)).slice(0, 16)).toEqual(
      linesOf(MONTHS, "changes-0001"),
    );
  }
  expect(formats.size).toBe(3);
});

test("on a branch, a migration that is killed or refused leaves format 1, and the next run's is whole", async (context) => {
  context.skip(!isPosix);
  const { origin, author } = withOrigin(SPECS);
  const state = workspace({ ".sitespec-branch": "/\n" });
  cpSync(join(PROJECT, "test", MONTHS), state.root, { recursive: true });
  state.commit().git("push", "--quiet", origin.root, "main:sitespec-state");
  const kinds = () => kindsIn(origin.git("ls-tree", "--name-only", "sitespec-state:sites/shop").split("\n"));
  const history = async () => (await author.json(["history", "shop", "S1", "--state-branch"])).json.entries;
  const old = linesOf(MONTHS, "changes-0001").filter(({ id }) => id === "S1");
  const [run, env] = [["monitor", "--stored", "--state-branch"], { TMPDIR: workspace().root }];

  // The hook lets the run begin, and ends it when it pushes format 2.
  const ends = { refused: "exit 1", killed: 'kill -9 "$(cat pid)"; exit 1' };
  author.write({
    "pid.cjs": `require("fs").writeFileSync(${JSON.stringify(join(origin.root, "pid"))}, String(process.pid));`,
  });
  for (const [how, end] of Object.entries(ends)) {
    origin.write({ "hooks/pre-receive": `#!/bin/sh\nread old new ref\ngit diff --quiet $old $new || { ${end}; }\n` });
    chmodSync(join(origin.root, "hooks/pre-receive"), 0o755);
    const { code } = await runNode(["--require", "./pid.cjs", CLI, ...run], author.root, env);
    expect([code, kinds(), await history()]).toEqual([
      how === "killed" ? null : 2,
      ["changes-0001", "previous", "records", "site"],
      old,
    ]);
  }
  origin.remove("hooks/pre-receive");
  expect((await author.run(run)).code).toBe(0);
  expect(kinds()).toEqual(["base", "changes", "history-000001", "history-000006", "history-000008", "records", "site"]);
  expect(await history()).toEqual([...old, expect.objectContaining({ before: { price: "10.50" } })]);
});
