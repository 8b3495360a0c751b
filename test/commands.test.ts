// Other tests run commands in their own process. Here each one is the built bundle, in a process that must end by itself.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { hostedRepository } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { CLEAN_ENV, CLI, PROJECT } from "./support/workspace.ts";

test("every command does its job", async () => {
  const [shop, hook] = await Promise.all([watchedShop(), startShop({ "/": "ok" })]);
  const { author, fake } = await hostedRepository({
    "sitespec.yml": `${QUICK_CONFIG}fixtures: { minimum: 1 }\nnotify: [{ url: { env: SITESPEC_HOOK }, on: [drift] }]\n`,
    "schemas/shop.yml": shop.spec,
  });
  const env = {
    SITESPEC_HOOK: hook.url("/"),
    GITHUB_TOKEN: fake.token,
    GITHUB_SERVER_URL: fake.url,
    GITHUB_API_URL: fake.apiUrl,
  };
  // package.test.ts runs `demo`.
  const done = new Set(["demo", "help"]);
  async function sitespec(line: string, exitCode = 0) {
    const args = line.split(" ");
    const { code, stdout, stderr } = await author.spawn(args, env);
    expect(code, line + stdout + stderr).toBe(exitCode);
    done.add(args[0]);
    return stdout;
  }
  const page = shop.url("/p/0");

  expect(await sitespec(`extract shop ${page}`)).toContain("10.00");
  await sitespec(`capture shop ${page}`);
  expect(await sitespec("lint")).toContain("no problems");
  author.commit().git("switch", "--quiet", "--create", "topic");
  author.edit("fixtures/shop/p-0.expected.yml", "10.00", "12.00");
  expect(await sitespec("test", 1)).toContain("12.00");
  expect(await sitespec("accept")).toContain("1 expected file written");
  author.write({ "fixtures/shop/new.html": productPage(1, { look: "redesigned" }) });
  expect(await sitespec("repair shop")).toContain(".amount");
  author.remove("fixtures/shop/new.html");
  expect(await sitespec("bump shop -m tidy")).toContain("1.0.1");
  expect(await sitespec("check")).toContain("PASS");

  expect(await sitespec("monitor --state-branch")).toContain("published");
  shop.routes["/p/0"] = productPage(0, { price: 900 });
  await author.run(["monitor", "--state-branch", "--no-notify"], env);
  await sitespec(`issues --state-branch --repo ${fake.repository}`);
  await sitespec("notify --test");
  expect([fake.issues.length, hook.requests.length]).toEqual([1, 1]);
  await sitespec("confirm shop --all --state-branch");
  expect(await sitespec(`history shop ${page} --state-branch`)).toMatch(/10\.00.+900\.00/s);
  await sitespec("restore shop --state-branch");
  await sitespec("compact");
  expect(await sitespec("export --state-branch")).toContain('"10.00"');
  expect(await sitespec("status --state-branch")).toContain("shop");

  await sitespec(`new other ${shop.url("/p/1")}`);
  expect(author.read("schemas/other.yml")).toContain("price");
  await sitespec("init fresh");
  expect(author.read("fresh/sitespec.yml")).not.toBe("");
  const offered = (await sitespec("help")).match(/(?<=^ {2})[a-z]+(?= \[)/gm);
  expect([...done].sort()).toEqual(offered.sort());
});

test("a reader that closes the pipe is no failure", async () => {
  const child = spawn(process.execPath, [CLI, "lint"], { cwd: PROJECT, env: CLEAN_ENV });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});
