import { expect, test } from "vitest";
import { githubFake } from "../../test/support/github-fake.ts";
import { skipPauses } from "../../test/support/pauses.ts";

const list = (github) => github.paginate(github.rest.issues.listForRepo, { ...github.repo, per_page: 100 });
const create = (github, body = "") => github.rest.issues.create({ ...github.repo, title: "Drift", body });

test.each(["error", "lost-reply", "cut-reply"] as const)(
  "a listing is whole despite a %s on a later page",
  async (fault) => {
    const fake = await githubFake();
    for (let count = 0; count < 250; count++) fake.addIssue();
    fake.chaos = () => (fake.requests.length === 2 ? fault : undefined);
    expect(await list(fake.client())).toHaveLength(250);
    expect(fake.requests).toHaveLength(4);
  },
);

test.each(["lost-reply", "cut-reply"] as const)("a create with a %s is not sent again", async (fault) => {
  const fake = await githubFake();
  fake.inject(/^POST/, fault);
  await expect(create(fake.client())).rejects.toMatchObject({ kind: "unavailable" });
  expect(fake.issues).toHaveLength(1);
});

test.each(["rate-limit", "secondary-limit"] as const)("a short %s is waited out", async (fault) => {
  const fake = await githubFake();
  const pauses = skipPauses();
  fake.inject(/^POST/, fault);
  await create(fake.client());
  expect([fake.requests.length, fake.issues.length, pauses.length]).toEqual([2, 1, 1]);
});

test.each([
  ["rate-limit", { chaos: () => "exhausted" }, /next run/],
  ["permission", { permissions: { issues: "read" } }, /`issues: write`/],
  ["issues-disabled", { hasIssues: false }, /turn on Issues/],
])("%s is told apart at once, with its remedy", async (kind, settings, help) => {
  const fake = await githubFake(settings);
  await expect(create(fake.client())).rejects.toMatchObject({
    kind,
    diagnostics: [{ help: expect.stringMatching(help) }],
  });
  expect(fake.requests).toHaveLength(1);
});

test("a wrong token and an oversized body are refused", async () => {
  const fake = await githubFake();
  await expect(create(fake.client({ token: "stale" }))).rejects.toMatchObject({ kind: "bad-token" });
  await expect(create(fake.client(), "x".repeat(65_537))).rejects.toMatchObject({ kind: "refused" });
});

test.each(["github-actions[bot]", "pricing-app[bot]", "machine-user"])("%s knows its own writing", async (login) => {
  const github = (await githubFake({ login })).client();
  expect(await github.isOurs((await create(github)).data.user)).toBe(true);
  expect(await github.isOurs({ login: "a-person", type: "User" })).toBe(false);
  expect(await github.isOurs({ login: "other-app[bot]", type: "Bot" })).toBe(false);
});
