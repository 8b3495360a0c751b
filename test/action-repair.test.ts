import { expect, test } from "vitest";
import { hostedRepository } from "./support/action-runner.ts";
import { productPage, watchedShop } from "./support/action-runner-shop.ts";

const inputs = { "repair-prs": true, "working-directory": "specs" };

/** A shop in a subfolder that had one healthy run, and has been redesigned since. */
async function drifted(settings = {}) {
  const shop = await watchedShop();
  const files = { "specs/schemas/shop.yml": shop.spec, "specs/fixtures/shop/old.html": productPage(0) };
  const hosted = await hostedRepository(files, settings);
  const run = (more = {}) => hosted.run("schedule", { inputs: { ...inputs, ...more } });
  await run();
  shop.show("redesigned");
  return { ...hosted, run };
}

test("a drift issue arrives with its patch and a pull request that passes the check", async () => {
  const { fake, origin, author, run, spawn } = await drifted();
  const main = origin.git("rev-parse", "main");
  expect(await spawn("schedule", { inputs })).toMatchObject({ code: 0, annotations: [] });
  const [[issue], [pull]] = [fake.issues, fake.pulls];
  expect(issue.body).toMatch(/^\+.+\.amount/m);
  expect(issue.body).toContain(pull.html_url);
  expect(pull.body).toContain(`Drift issue: #${issue.number}`);
  expect([pull.base.ref, origin.git("rev-parse", "main")]).toEqual(["main", main]);

  author.git("fetch", "--quiet");
  author.git("switch", "--quiet", pull.head.ref);
  expect(author.git("diff", "--name-only", "main")).toMatch(/specs\/fixtures\/shop\/.+\.expected\.yml/);
  const { json } = await author.json(["-C", "specs", "check", "--base", "main"]);
  expect(json).toMatchObject({ verdict: "pass", specs: [{ name: "shop", from: "1.0.0" }] });

  const tip = origin.git("rev-parse", pull.head.ref);
  await run();
  expect([fake.pulls.length, origin.git("rev-parse", pull.head.ref)]).toEqual([1, tip]);
});

test("a new repair is added to the branch until a person commits there, and a closed one stays closed", async () => {
  const { fake, origin, author, run } = await drifted();
  fake.inject(/^POST \/pulls/, "lost-reply");
  await run();
  const [pull] = fake.pulls;
  const tip = () => origin.git("rev-parse", pull.head.ref);
  const first = tip();

  const editOnMain = (comment) => {
    author.git("switch", "--quiet", "main");
    author.edit("specs/schemas/shop.yml", "site: shop.example", `# ${comment}\nsite: shop.example`).commit();
    author.git("push", "--quiet", "origin", "main");
  };
  editOnMain("The patch no longer applies.");
  await run();
  expect(origin.git("show", `${tip()}:specs/schemas/shop.yml`)).toMatch(/no longer applies.+\.amount/s);
  expect(origin.git("rev-parse", `${tip()}^`)).toBe(first);

  author.git("fetch", "--quiet");
  author.git("switch", "--quiet", pull.head.ref);
  author.commit("Tidy").git("push", "--quiet");
  const theirs = tip();
  editOnMain("Nor does the second.");
  await run();
  expect(tip()).toBe(theirs);

  fake.setState(pull.number, "closed");
  origin.git("branch", "--delete", "--force", pull.head.ref);
  await run();
  expect(fake.pulls).toMatchObject([{ state: "closed" }]);
  expect(fake.issues[0].body).toContain(".amount");
});

test("without the input, or where pull requests are forbidden, the patch is in the issue", async () => {
  const { fake, origin, run } = await drifted({ mayOpenPulls: false });
  await run({ "repair-prs": false });
  expect(fake.issues[0].body).toContain(".amount");
  expect(origin.git("branch")).not.toContain("sitespec-repair");

  const { code, annotations } = await run();
  expect([code, fake.pulls, annotations]).toEqual([0, [], [expect.stringMatching(/^::warning.+Allow GitHub Actions/)]]);
  expect(origin.git("branch")).not.toContain("sitespec-repair");
  expect(fake.issues[0].body).toContain(".amount");
});

test("the issue's next steps, pasted into a clone, mend the spec and pass the check", async () => {
  const { fake, author, run } = await drifted();
  await run({ "repair-prs": false });
  const [, where, commands] = /## Next steps\n\n([^\n]+).+?```sh\n(.+?)\n```/s.exec(fake.issues[0].body);
  expect(where).toContain("`specs`");
  for (const command of commands.split("\n")) {
    const { code, stdout, stderr } = await author.run(["-C", "specs", ...command.split(" ").slice(1)]);
    expect(code, command + stdout + stderr).toBe(0);
  }
  expect(author.read("specs/schemas/shop.yml")).toContain(".amount");
});
