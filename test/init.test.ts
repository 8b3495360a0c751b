import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { withOrigin } from "./support/action-runner.ts";
import { findProgram } from "./support/platform.ts";
import { CLEAN_ENV, PROJECT, workspace } from "./support/workspace.ts";

const INIT = ["init", "--action", "acme/sitespec@v0"];

// Looks for the file: act may not be started outside its own network namespace, even to ask its version.
const canRunAct = findProgram("act") && spawnSync("unshare", ["--net", "ip", "link", "set", "lo", "up"]).status === 0;

test("the example passes every command, before and after the first commit", async () => {
  const repository = workspace();
  repository.git("init", "--quiet");
  expect((await repository.json(INIT)).json.diagnostics).toEqual([]);
  for (const command of ["lint", "test", "check", "monitor --stored"]) {
    expect(await repository.run(command.split(" ")), command).toMatchObject({ code: 0 });
  }
  expect((await repository.run(["export"])).stdout).toContain('"price":"34.50"');
  expect(repository.commit().git("ls-files")).not.toContain(".sitespec/");
  expect(repository.git("check-attr", "text", "fixtures/example/kettle.html")).toMatch(/unset$/);
  // The list lowers the fixture minimum, so a reviewer must see its lines.
  expect(repository.git("check-attr", "diff", "fixtures/example/gone-urls.txt")).toMatch(/: set$/);

  repository.edit("schemas/example.yml", "span.price", "span.was");
  expect((await repository.run(["check"])).stdout).toMatch(/34\.50.+42\.00/);
});

test("nothing is overwritten, a second run changes nothing, and a deleted example stays deleted", async () => {
  const own = {
    "sitespec.yaml": "folders: { schemas: rules, fixtures: pages }",
    "rules/shop.yml": "mine",
    ".github/workflows/spec-check.yml": "mine",
  };
  const repository = workspace({ ...own, ".gitignore": "dist\r\nlogs" });
  await repository.run(INIT);
  for (const [path, content] of Object.entries(own)) expect(repository.read(path)).toBe(content);
  expect(repository.read(".gitignore")).toMatch(/^dist\r\nlogs\r\n#.+\r\n\.sitespec\/\r\n$/);
  expect(repository.read(".gitattributes")).toContain("pages/** -text");
  const { files } = (await repository.json(INIT)).json;
  expect(files.filter(({ action, path }) => action !== "kept" || /example|sitespec\.yml/.test(path))).toEqual([]);
});

test("in a subfolder, the workflows go to the top and point back to it", async () => {
  const repository = workspace().commit();
  await repository.run([...INIT, "teams/price watch"]);
  const { steps } = parse(repository.read(".github/workflows/spec-monitor.yml")).jobs.monitor;
  expect(steps[1]).toMatchObject({ uses: "acme/sitespec@v0", with: { "working-directory": "teams/price watch" } });
  expect((await repository.run(["-C", "teams/price watch", "check"])).code).toBe(0);
  expect((await repository.run([...INIT, "other"])).stdout).toContain("warning[workflow-kept]");
});

test("the Action's address is asked for, and checked", async () => {
  expect((await workspace().run(["init"])).stdout).toContain("warning[action-not-named]");
  expect(await workspace().run(["init", "--action", "a/b@v1\nrun: x"])).toMatchObject({ code: 2 });
});

test.skipIf(!findProgram("actionlint") || !findProgram("zizmor"))(
  "every workflow passes actionlint and zizmor",
  async () => {
    const repository = workspace().commit();
    await repository.run([...INIT, "--forks"]);
    for (const cwd of [repository.root, PROJECT]) {
      expect(spawnSync("actionlint", { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
      expect(spawnSync("zizmor", ["--offline", ".github"], { cwd, encoding: "utf8" })).toMatchObject({ status: 0 });
    }
  },
);

test.skipIf(!canRunAct)(
  "under act, the workflows comment on a bad edit, and a first scheduled run is quiet",
  async () => {
    const { origin, author } = withOrigin();
    await author.run(INIT);
    author.commit().git("push", "--quiet", "origin", "main");
    // act copies an Action's whole folder, so it gets only what a release needs.
    const action = workspace();
    spawnSync("cp", ["-R", "action.yml", "package.json", "dist", action.root], { cwd: PROJECT });

    async function act(event, payload) {
      const temp = workspace({ "event.json": JSON.stringify(payload) });
      const runner = [join(PROJECT, "node_modules/.bin/tsx"), join(PROJECT, "test/support/action-runner-act.ts")];
      const args = [
        event,
        "--eventpath",
        join(temp.root, "event.json"),
        "--local-repository",
        `acme/sitespec@v0=${action.root}`,
      ];
      const options = { cwd: author.root, env: { ...CLEAN_ENV, TMPDIR: temp.root } };
      return JSON.parse(
        (await promisify(execFile)("unshare", ["--net", ...runner, origin.root, ...args], options)).stdout,
      );
    }

    const scheduled = await act("schedule", {});
    expect(scheduled, scheduled.log).toMatchObject({
      code: 0,
      issues: [],
      log: expect.stringContaining("verdict=pass"),
    });

    const base = { ref: "main", sha: author.git("rev-parse", "HEAD") };
    author.git("switch", "--quiet", "--create", "topic");
    author.edit("schemas/example.yml", "span.price", "span.was").commit();
    const head = { ref: "topic", sha: author.git("rev-parse", "HEAD") };
    const checked = await act("pull_request", { number: 1, pull_request: { number: 1, head, base } });
    expect(checked, checked.log).toMatchObject({
      code: 1,
      comments: [{ body: expect.stringMatching(/34\.50.+42\.00/) }],
    });
  },
);
