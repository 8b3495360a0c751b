// The manual's recipes for running the monitor off GitHub's hosted runners.
import { expect, test } from "vitest";
import { parse } from "yaml";
import { init } from "../src/commands/init.ts";
import { hostedRepository, withOrigin } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";
import { expectTrue, guideText, openDesk } from "./support/guides/reader.ts";
import { isPosix } from "./support/platform.ts";
import { workspace } from "./support/workspace.ts";

test.skipIf(!isPosix)("the cron script exports prices, and files an issue with its repair", async () => {
  const shop = await watchedShop();
  const { fake, origin, checkout } = await hostedRepository({
    "schemas/shop.yml": shop.spec,
    "fixtures/shop/old.html": productPage(0),
  });
  const home = await openDesk();
  home.git("clone", "--quiet", origin.root, "specs");
  const env = { GITHUB_TOKEN: fake.token, GITHUB_SERVER_URL: fake.url, GITHUB_API_URL: fake.apiUrl };
  Object.assign(home.env, env);
  home.aliases[fake.url] = "https://github.com";

  await expectTrue("running", home, {
    "the shop is redesigned"() {
      expect(home.read("prices.csv")).toContain("15.00");
      shop.show("redesigned");
    },
  });
  const [[issue], [pull]] = [fake.issues, fake.pulls];
  expect(issue.body).toMatch(/^\+.+\.amount/m);
  expect(pull.base.ref).toBe("main");
  expect(guideText("running")).toContain(pull.html_url.replace(fake.url, "https://github.com"));
  await home.shell("sh daily.sh");
  expect([fake.issues.length, fake.pulls.length]).toEqual([1, 1]);

  const topic = checkout("main");
  topic.git("switch", "--quiet", "--create", "topic");
  const refusals = [
    [["--repo", fake.repository], env, "no-state"],
    [[], env, "github-not-named"],
    [["--repo", fake.repository], { ...env, GITHUB_API_URL: "" }, "github-not-named"],
    [["--repo", fake.repository, "--repair-prs"], env, "not-default-branch"],
  ];
  for (const [args, variables, code] of refusals)
    expect(await topic.json(["issues", ...args], variables)).toMatchObject({
      code: 2,
      json: { diagnostics: [{ code }] },
    });
});

test.skipIf(!isPosix)("GitLab's jobs keep state between pipelines, and fail a change of prices", async () => {
  const { check, monitor } = parse(/^```yaml\n(.*?)^```/ms.exec(guideText("running"))[1]);
  const { shell } = await openDesk();
  const shop = await watchedShop();
  const { origin, author } = withOrigin({
    "schemas/shop.yml": shop.spec,
    "fixtures/shop/a.html": `${productPage(0)}<b>$3.00</b>`,
  });
  async function pipeline(ref, { script, after_script: after = [] }, variables = {}) {
    const clone = workspace();
    clone.git("init", "--quiet");
    clone.git("remote", "add", "origin", origin.root);
    clone.git("fetch", "--quiet", "--depth=1", "origin", ref);
    clone.git("checkout", "--quiet", "--detach", "FETCH_HEAD");
    const env = {
      GUIDE_NOW: "",
      STATE_REMOTE: origin.root,
      CI_COMMIT_SHA: clone.git("rev-parse", "HEAD"),
      ...variables,
    };
    const result = await shell(script.join(" && "), { cwd: clone.root, env });
    await shell(after.join("\n"), { cwd: clone.root, env });
    return { ...result, clone };
  }

  expect((await pipeline("main", monitor)).code).toBe(0);
  shop.show("broken");
  const blocked = await pipeline("main", monitor);
  expect(blocked.code).toBe(1);
  expect(blocked.clone.read("prices.csv")).toMatch(/stale.*15\.00/);

  const base = author.git("rev-parse", "main");
  author.edit("schemas/shop.yml", "span.price", "b").commit().git("push", "--quiet", "origin", "HEAD:topic");
  const checked = await pipeline("topic", check, { CI_MERGE_REQUEST_DIFF_BASE_SHA: base });
  expect(checked).toMatchObject({ code: 1, output: expect.stringContaining("3.00") });
});

test("a repair's pull request brings nothing else that the checkout has", async () => {
  const shop = await watchedShop();
  const { fake, origin } = await hostedRepository({
    "schemas/shop.yml": shop.spec,
    "fixtures/shop/old.html": productPage(0),
  });
  const clone = workspace();
  clone.git("clone", "--quiet", origin.root, ".");
  const env = { GITHUB_TOKEN: fake.token, GITHUB_SERVER_URL: fake.url, GITHUB_API_URL: fake.apiUrl };
  const issues = (...args) =>
    clone.run(["issues", "--repo", fake.repository, "--repair-prs", "--state", ".git/state", ...args], env);
  const monitor = () => clone.run(["monitor", "--state", ".git/state"]);
  await monitor();
  shop.show("redesigned");
  await monitor();

  clone.git("switch", "--quiet", "--detach");
  clone.write({ "unreviewed.txt": "" }).commit().git("push", "--quiet", "origin", "HEAD:refs/heads/topic");
  expect(await issues()).toMatchObject({ code: 2, stderr: expect.stringContaining("a commit that is not on it") });

  clone.git("switch", "--quiet", "--detach", "main");
  expect((await issues("--dry-run")).stdout).toContain("Dry run");
  clone.write({ "schemas/shop.yml": `${shop.spec}\n# a private note\n` });
  expect(await issues()).toMatchObject({ code: 0, stderr: expect.stringContaining("not committed") });
  expect([fake.issues.length, fake.pulls.length]).toEqual([1, 0]);
  expect(fake.issues[0].body).toContain("the clone that the monitor runs in");
  expect(fake.issues[0].body).toContain("sitespec repair shop --write --state .git/state");

  clone.git("checkout", "--", "schemas");
  await issues();
  expect(fake.pulls).toHaveLength(1);
});

test("--runner moves the monitor to your own runner, and leaves the check where it is", async () => {
  const space = workspace();
  await init({ cwd: space.root, runner: "self-hosted, linux" });
  const runsOn = (name) => Object.values(parse(space.read(`.github/workflows/spec-${name}.yml`)).jobs)[0]["runs-on"];
  expect([runsOn("monitor"), runsOn("check")]).toEqual([["self-hosted", "linux"], "ubuntu-latest"]);
  const { diagnostics } = await init({ cwd: space.root, runner: "gpu" });
  expect(diagnostics.filter(({ code }) => code === "workflow-kept")).toMatchObject([
    { message: expect.stringContaining('runs-on: ["gpu"]') },
  ]);
  await expect(init({ cwd: space.root, runner: "a]: b" })).rejects.toThrow("runner labels");
});
