import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { basicAuth } from "../src/git/credentials.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { workspace } from "./support/workspace.ts";

const spec = (selector = ".price", version = "1.0.0") => `version: "${version}"
site: shop.example
changelog: [${version === "1.0.0" ? "" : `"${version}: edit", `}"1.0.0: first"]
fields:
  label:
    strategies:
      - { type: css, selector: "${selector}" }
`;

const repositoryFiles = (folder = "", was = "old") => ({
  [`${folder}sitespec.yml`]: "fixtures: { minimum: 1 }",
  [`${folder}schemas/shop.yml`]: spec(),
  [`${folder}schemas/other.yml`]: spec(),
  [`${folder}fixtures/shop/a.html`]: `<b class="price">new</b><pre class="was">${was}</pre>`,
  [`${folder}fixtures/other/a.html`]: '<b class="price">other</b>',
});

const BAD_EDIT = { "schemas/shop.yml": spec(".was", "1.1.0") };

/** A repository with an open pull request; `push` adds a commit to it and returns the event. */
async function withPull(files = repositoryFiles(), settings = {}) {
  const hosted = await hostedRepository(files, settings);
  const pull = hosted.fake.addPull();
  hosted.author.git("switch", "--quiet", "--create", "topic");
  const push = (edits) => {
    hosted.author.write(edits).commit();
    return hosted.pushPull(pull);
  };
  return { ...hosted, pull, push };
}

const reportOf = ({ outputs }) => JSON.parse(readFileSync(outputs.report, "utf8"));

test("a shallow merge checkout of a private repository is compared with what it was really merged with", async () => {
  const { fake, author, spawn, push } = await withPull();
  author.git("switch", "--quiet", "main");
  author.write({ "schemas/other.yml": spec("b", "1.0.1") }).commit();
  author.git("switch", "--quiet", "topic");
  const result = await spawn("pull_request", push(BAD_EDIT));

  expect([result.code, result.outputs.verdict]).toEqual([1, "fail"]);
  expect(reportOf(result)).toMatchObject({ base: author.git("rev-parse", "main"), specs: [{ name: "shop" }] });
  expect(result.annotations[0]).toMatch(/^::error .*file=schemas\/shop.yml,line=\d/);
  for (const text of [result.summary, fake.comments[0].body]) expect(text).toMatch(/`new` \| `old`/);
  const traces = [
    result.stdout,
    result.stderr,
    result.clone.read(".git/config"),
    result.clone.read(".git/FETCH_HEAD"),
  ].join();
  for (const secret of [fake.token, basicAuth(fake.token)]) expect(traces).not.toContain(secret);
});

test("one comment follows the pull request, past other people's, and an older run leaves it alone", async () => {
  const { fake, pull, run, push, checkout } = await withPull();
  for (let count = 0; count < 120; count++) fake.addComment(pull.number, "Looks good");
  const ours = () => fake.comments.filter(({ user }) => user.login === fake.login).map(({ body }) => body);
  const first = push(BAD_EDIT);
  const oldClone = checkout(first.ref);
  fake.inject(/^POST/, "lost-reply");
  await run("pull_request", first);
  const [failed] = ours();
  expect(ours()).toHaveLength(1);
  const forged = Object.assign(fake.comments[0], { body: failed });

  const second = push({ "schemas/shop.yml": spec() });
  expect((await run("pull_request", second)).code).toBe(0);
  const cleared = ours();
  expect(cleared).toEqual([expect.stringContaining(pull.head.sha.slice(0, 7))]);
  expect(forged.body).toBe(failed);

  await run("pull_request", { ...first, clone: oldClone, env: { GITHUB_RUN_ID: "99" } });
  await run("pull_request", { ...second, env: { GITHUB_RUN_ID: "1" } });
  expect(ours()).toEqual(cleared);
});

test("a pull request that touches no spec gets a summary and no comment", async () => {
  const { fake, run, push } = await withPull();
  const result = await run("pull_request", push({ "README.md": "Hello" }));
  expect([result.code, fake.writes]).toEqual([0, []]);
  expect(result.summary).toContain("✅");
});

test("a check that cannot run says why, in the summary and over an earlier pass", async () => {
  const { fake, run, push } = await withPull();
  await run("pull_request", push({ "schemas/shop.yml": spec("b.price", "1.0.1") }));
  expect(fake.comments[0].body).toContain("✅");
  const result = await run("pull_request", push({ "sitespec.yml": "fixturs: {}" }));
  expect([result.code, result.outputs.verdict]).toEqual([2, "error"]);
  for (const text of [result.summary, fake.comments[0].body]) expect(text).toMatch(/could not run[\s\S]+did you mean/);
});

test("a merge queue, a subfolder, and a checkout of the head itself", async () => {
  const { fake, author, run, push, checkout, pull } = await withPull(repositoryFiles("my specs/"));
  const event = push({ "my specs/schemas/shop.yml": spec(".was", "1.1.0") });
  const base = author.git("rev-parse", "main");
  const inputs = { "working-directory": "my specs" };
  const queued = await run("merge_group", { ref: event.ref, inputs, payload: { merge_group: { base_sha: base } } });
  expect([queued.code, fake.requests]).toEqual([1, []]);
  expect(queued.annotations[0]).toContain("file=my specs/schemas/shop.yml");

  author.git("switch", "--quiet", "main");
  author.write({ "my specs/schemas/other.yml": spec("b", "1.0.1") }).commit();
  author.git("push", "--quiet", "origin", "main");
  const onHead = await run("pull_request", { ...event, inputs, clone: checkout(pull.head.sha) });
  expect(reportOf(onHead)).toMatchObject({ base, specs: [{ name: "shop" }] });
});

test("a fork's verdict stands without the comment, which a second workflow posts for that commit only", async () => {
  const { fake, pull, spawn, push } = await withPull(undefined, { permissions: { "pull-requests": "read" } });
  pull.head.label = "stranger:topic";
  const checked = await spawn("pull_request", push({ "schemas/shop.yml": spec("b.price", "1.0.1") }));
  expect([checked.code, fake.comments]).toEqual([0, []]);
  expect(checked.annotations).toEqual([expect.stringMatching(/^::warning .*pull-requests: write/)]);

  fake.permissions["pull-requests"] = "write";
  const source = {
    id: 1,
    event: "pull_request",
    head_branch: "topic",
    head_repository: { full_name: "stranger/specs" },
  };
  const comment = (head_sha, report = checked.outputs.report) =>
    spawn("workflow_run", {
      clone: workspace({ "forged.json": '{"verdict":"pass","markdown":"@everyone"}' }),
      inputs: { report },
      payload: { workflow_run: { ...source, head_sha } },
    });
  expect((await comment("0".repeat(40))).code).toBe(0);
  expect((await comment(pull.head.sha, "forged.json")).annotations).toEqual([
    expect.stringContaining("invalid-report"),
  ]);
  expect(fake.comments).toEqual([]);
  expect((await comment(pull.head.sha)).code).toBe(0);
  expect(fake.comments).toMatchObject([{ issue: pull.number, body: expect.stringContaining("1.0.1") }]);
});

test("scraped text starts no workflow command and forges no marker", async () => {
  const hostile = "\n::add-mask::x\n##[error]x &lt;!-- sitespec-check 0 run 9 --> @octocat";
  const { fake, spawn, push } = await withPull(repositoryFiles("", hostile));
  const { commands } = await spawn("pull_request", push(BAD_EDIT));
  expect(
    commands.filter((line) => !/^::(error|warning|notice) title=sitespec/.test(line) || line.includes("##[")),
  ).toEqual([]);
  expect(fake.comments[0].body).toContain("add-mask");
  expect(fake.comments[0].body.match(/<!--/g)).toHaveLength(1);
});

test("a huge change fits the comment, and each file is annotated before any is twice", async () => {
  const { fake, run, push } = await withPull();
  const typos = Array.from({ length: 400 }, (_, index) => `${"typo".repeat(20)}${index}: 1\n`).join("");
  const edits = Object.fromEntries([..."abcdefgh"].map((name) => [`schemas/${name}.yml`, spec() + typos]));
  const { annotations, summary } = await run("pull_request", push(edits));
  expect(fake.comments).toHaveLength(1);
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  const errors = annotations.filter((line) => line.startsWith("::error"));
  expect(errors).toHaveLength(10);
  expect(new Set(errors.map((line) => /file=([^,:]+)/.exec(line)[1])).size).toBe(8);
});

test.each([
  ["pull_request_target", { mode: "check" }, "secrets"],
  ["push", {}, "set the input `mode`"],
  ["pull_request", { mode: "chek" }, "did you mean `check`"],
  ["workflow_dispatch", { mode: "check" }, "names no base"],
])("%s with %o is refused", async (event, inputs, remedy) => {
  const { run } = await hostedRepository(repositoryFiles());
  const result = await run(event, { inputs });
  expect([result.code, result.summary]).toEqual([2, expect.stringContaining(remedy)]);
});

test("a full clone is not made shallow by fetching a base", async () => {
  const { author, origin, run } = await hostedRepository(repositoryFiles());
  const clone = workspace();
  clone.git("clone", "--quiet", origin.root, ".");
  author.commit().git("push", "--quiet", "origin", "main:release");
  expect((await run("workflow_dispatch", { clone, inputs: { mode: "check", base: "release" } })).code).toBe(0);
  expect(existsSync(join(clone.root, ".git/shallow"))).toBe(false);
});
