import { describe, expect, test } from "vitest";
import { openStore } from "../src/state/store.ts";
import { driftFleet } from "./support/drift-fleet.ts";
import { PAGES, product, times } from "./support/drift-site.ts";

const { good, fallback, redesigned, denied, unread } = PAGES;
const actions = ({ sites }) => sites.map(({ action }) => action);
const shops = (count) => times(count, (index) => `shop-${index}`);
const comments = (fake) => fake.comments.map(({ body }) => body.split("\n")[1]);

describe("one site's issue", () => {
  test("opens, stays current in silence, closes on recovery and reopens on a relapse", async () => {
    const { run, file, fake } = await driftFleet();
    expect((await run(fallback)).sites).toEqual([
      { name: "shop", action: "opened", number: 1, url: fake.issues[0].html_url },
    ]);
    const [issue] = fake.issues;
    expect(issue).toMatchObject({ title: "shop: the primary strategy of price is failing" });
    expect(issue.labels).toMatchObject([{ name: "sitespec-drift", color: "d93f0b" }]);
    for (const fact of ["Data is still being published", "@acme/pricing", "███▁", "schemas/shop.yml:15", "repair shop"])
      expect(issue.body).toContain(fact);
    // No page was kept as evidence, so the samples are fetched.
    expect(issue.body).toContain("sitespec capture shop https://shop.example/p/0 ");

    expect(actions(await file())).toEqual(["unchanged"]);
    expect(fake.writes).toEqual([]);
    expect(actions(await run(fallback))).toEqual(["updated"]);
    expect(fake.comments).toEqual([]);

    await run(good, 6);
    expect(issue).toMatchObject({ state: "closed", state_reason: "completed" });
    expect(actions(await run(fallback))).toEqual(["reopened"]);
    expect(fake.issues).toHaveLength(1);
    expect(issue.body).not.toContain("Recovered");
    expect(comments(fake)).toEqual([
      expect.stringContaining("Recovered"),
      expect.stringContaining("the trouble is back"),
    ]);
  });

  test("a new cause gets one comment, and our title follows it unless a person gave another", async () => {
    const { run, fake } = await driftFleet();
    await run(fallback);
    await run(redesigned, 6);
    const [issue] = fake.issues;
    expect(comments(fake)).toEqual([expect.stringContaining("The cause has changed")]);
    expect(issue.title).toBe("shop: the page layout changed");
    expect(issue.body).toContain("was 6 days old at the latest run");
    Object.assign(issue, { title: "Mine", labels: [{ name: "urgent" }] });
    await run(good, 6);
    await run(fallback);
    expect(issue).toMatchObject({ state: "open", title: "Mine", labels: [{ name: "urgent" }] });
  });

  test("leads with the cause and the command that `status` gives, and not with an older alert", async () => {
    const { run, fake } = await driftFleet();
    await run(fallback);
    const [issue] = fake.issues;
    // A refusal becomes an alert only with its third run.
    for (const runs of [1, 2]) {
      await run(denied, runs);
      expect(issue.title).toBe("shop: access is denied");
      expect(issue.body.match(/^### .*/gm).slice(0, 2)).toEqual([
        "### Access is denied",
        "### The primary strategy of `price` is failing",
      ]);
      expect(issue.body.match(/^sitespec .*/gm)).toEqual([expect.stringMatching(/^sitespec monitor shop --dry-run/)]);
    }
  });

  test("remembers what people were told when its marker is edited out, and by the marker when the state is behind", async () => {
    const { run, fake, space } = await driftFleet();
    await run(fallback);
    const behind = space.read(".sitespec/fleet.jsonl");
    fake.issues[0].body = "Rewritten by a person";
    await run(denied, 3);
    expect(comments(fake)).toEqual([expect.stringContaining("The cause has changed")]);
    space.write({ ".sitespec/fleet.jsonl": behind });
    await run(denied);
    expect(fake.comments).toHaveLength(1);
  });

  test.each([
    ["open", "open", "updated"],
    ["muted", "closed", "muted"],
  ])("stays %s when its spec is renamed", async (_how, state, action) => {
    const { run, file, fake, space, sites } = await driftFleet();
    await run(denied, 3);
    if (state === "closed") fake.setState(1, "closed", "not_planned");
    const spec = space.read("schemas/shop.yml");
    space.write({ "schemas/store.yml": `${spec}renamed_from: shop\n` }).remove("schemas/shop.yml");
    expect((await file()).sites).toMatchObject([{ name: "store", number: 1, action }]);

    openStore(`${space.root}/.sitespec`).rename("shop", "store");
    sites.set("store", sites.get("shop")).delete("shop");
    space.write({ "schemas/store.yml": spec });
    await run(denied);
    expect(fake.issues).toMatchObject([{ state }]);
    await run(redesigned);
    expect(fake.issues).toMatchObject([{ state: "open", title: expect.stringMatching(/^store: /) }]);
  });

  test("not planned mutes that cause and its effects, but no other", async () => {
    const { run, fake, loseNotes } = await driftFleet();
    await run(denied, 3);
    fake.setState(1, "closed", "not_planned");
    expect(actions(await run(denied, 4))).toEqual(["muted"]);
    expect(fake.requests).toEqual(["GET /issues"]);
    loseNotes();
    expect(actions(await run(denied))).toEqual(["muted"]);
    expect(actions(await run(redesigned))).toEqual(["reopened"]);
    await run(good, 3);
    expect(actions(await run(denied, 4))).toEqual(["muted"]);
    expect(fake.issues).toMatchObject([{ state: "closed" }]);
  });

  test("muting a cause that does not block leaves a later block audible", async () => {
    const { run, fake, sites, store, file } = await driftFleet(["shop"], { rules: { gate: { max_record_drop: 0.5 } } });
    await run(fallback);
    fake.setState(1, "closed", "not_planned");
    await run(fallback);
    sites.get("shop").run(times(2, fallback));
    store();
    expect(actions(await file())).toEqual(["reopened"]);
  });

  test("an issue that a person closed stays closed if the fix works, and else reopens with the reason", async () => {
    const { run, fake } = await driftFleet(["fixed", "still-broken"]);
    await run(fallback);
    for (const { number } of fake.issues) fake.setState(number, "closed");
    const pages = (name) => (name === "fixed" ? good : fallback);
    expect(actions(await run(pages))).toEqual(["unchanged", "unchanged"]);
    await run(pages, 7);
    expect(fake.issues.map(({ state }) => state)).toEqual(["closed", "open"]);
    expect(comments(fake)).toEqual([expect.stringContaining("still show the trouble")]);
  });

  test("a recovered issue that a person reopens is left to them", async () => {
    const { run, fake } = await driftFleet();
    await run(redesigned);
    await run(good, 2);
    fake.setState(1, "open");
    await run(good, 2);
    expect(fake.stateChanges.map(({ by }) => by)).toEqual([fake.login, "a-person"]);
  });

  test("missing state never closes it, and never duplicates it", async () => {
    const { run, file, fake, space, sites } = await driftFleet();
    await run(fallback);
    space.remove(".sitespec");
    await file();
    sites.get("shop").state = undefined;
    await run(good, 8);
    expect(fake.stateChanges).toEqual([]);
    await run(fallback);
    expect(fake.issues).toHaveLength(1);
  });

  test("closes when its spec is removed, and tells of a site that runs no longer reach", async () => {
    const { run, file, fake, space } = await driftFleet(["gone", "left-out"]);
    await run((name) => (name === "gone" ? fallback : good));
    space.remove("schemas/gone.yml");
    expect(actions(await file({ now: () => new Date("2026-02-01") }))).toEqual(["closed", "opened"]);
    expect(fake.issues[1].title).toBe("left-out: runs no longer reach this site");
  });

  test("closes, and does not turn stale, when its spec's URLs are taken out", async () => {
    const { run, file } = await driftFleet(["shop"], { rules: { source: undefined } });
    expect(actions(await run(fallback))).toEqual(["opened"]);
    expect(actions(await file({ now: () => new Date("2026-02-01") }))).toEqual(["closed"]);
  });

  test("a dry run writes nothing", async () => {
    const { run, fake } = await driftFleet();
    expect(actions(await run(fallback, 1, { dryRun: true }))).toEqual(["opened"]);
    expect(fake.writes).toEqual([]);
  });
});

describe("finding it", () => {
  test("by marker and author across pages, never by title or a pasted marker", async () => {
    const { run, fake, loseNotes } = await driftFleet();
    for (let filler = 0; filler < 120; filler++) fake.addIssue();
    await run(redesigned);
    const ours = fake.issues.at(-1);
    Object.assign(fake.issues[0], { title: ours.title, body: ours.body });
    for (let filler = 0; filler < 120; filler++) fake.addPull();
    await run(good, 2);
    loseNotes();
    expect((await run(redesigned)).sites).toMatchObject([{ action: "reopened", number: ours.number }]);
  });

  test("by stored number after a person has rewritten its body; a deleted one is replaced", async () => {
    const { run, fake } = await driftFleet();
    await run(fallback);
    fake.issues[0].body = "I'm on it";
    expect((await run(fallback)).sites).toMatchObject([{ action: "updated", number: 1 }]);
    expect(fake.comments).toEqual([]);
    fake.issues[0].deleted = true;
    expect((await run(fallback)).sites).toMatchObject([{ action: "opened", number: 2 }]);
  });
});

describe("when GitHub fails", () => {
  test("a failed look-up creates nothing", async () => {
    const { run, fake } = await driftFleet();
    fake.inject(/^GET \/issues$/, "exhausted");
    const report = await run(fallback);
    expect(report).toMatchObject({ sites: [{ action: "failed" }], diagnostics: [{ code: "github-rate-limit" }] });
    expect(fake.writes).toEqual([]);
    expect(actions(await run(fallback))).toEqual(["opened"]);
  });

  test.each(["lost-reply", "cut-reply", "error", "exhausted"])("%s on each write duplicates nothing", async (fault) => {
    const { run, fake } = await driftFleet();
    fake.inject(/^POST \/issues$/, fault);
    await run(redesigned, 2);
    fake.inject(/^POST \/issues\/1\/comments$/, fault);
    fake.inject(/^PATCH/, "exhausted");
    await run(good, 5);
    expect(fake.issues).toMatchObject([{ state: "closed" }]);
    expect(comments(fake)).toEqual([expect.stringContaining("Recovered")]);
  });

  test("a comment whose edit failed is not posted again", async () => {
    const { run, fake } = await driftFleet();
    await run(fallback);
    fake.inject(/^PATCH/, "exhausted");
    expect(actions(await run(redesigned))).toEqual(["failed"]);
    expect(actions(await run(redesigned))).toEqual(["updated"]);
    expect(fake.comments).toHaveLength(1);
  });

  test.each([
    [{ hasIssues: false }, "turn on Issues"],
    [{ permissions: { issues: "read" } }, "`issues: write`"],
  ])("%o names the remedy, once", async (settings, remedy) => {
    const { run, fake } = await driftFleet(["a", "b"]);
    Object.assign(fake, settings);
    expect((await run(fallback)).diagnostics).toMatchObject([
      { severity: "error", help: expect.stringContaining(remedy) },
    ]);
  });

  test("a locked issue is still closed", async () => {
    const { run, fake } = await driftFleet();
    await run(redesigned);
    fake.issues[0].locked = true;
    expect(actions(await run(good, 2))).toEqual(["closed"]);
  });
});

describe("a fleet", () => {
  test("a quiet run of more sites than a page of the API holds makes one request", async () => {
    const { run, fake } = await driftFleet(shops(120));
    expect(await run(good)).toEqual({ sites: [], incidents: [], diagnostics: [] });
    expect(fake.requests).toEqual(["GET /issues"]);
  });

  test("new issues are capped, blocked sites first", async () => {
    const { run } = await driftFleet(["a", "b", "c"], { config: { issues: { max_new_per_run: 1 } } });
    const pages = (name) => (name === "c" ? redesigned : fallback);
    const report = await run(pages);
    expect(actions(report)).toEqual(["deferred", "deferred", "opened"]);
    expect(report.diagnostics).toMatchObject([{ code: "issues-deferred" }]);
    expect(actions(await run(pages))).toEqual(["opened", "deferred", "updated"]);
  });

  test("many sites that fail alike are one incident, whose stragglers then get their own issues", async () => {
    const { run, fake } = await driftFleet(shops(8));
    const report = await run((name) => (name === "shop-7" ? fallback : denied), 4);
    expect(report.incidents).toMatchObject([{ name: "denied", action: "updated" }]);
    expect(actions(report)).toEqual([...times(7, "incident"), "updated"]);
    expect(fake.issues.map(({ title }) => title)).toEqual([
      expect.stringContaining("shop-7"),
      "7 sites: access is denied",
    ]);
    await run((name) => (name === "shop-7" ? fallback : name === "shop-0" ? denied : good), 3);
    expect(fake.issues.slice(1)).toMatchObject([
      { state: "closed" },
      { title: "shop-0: access is denied", state: "open" },
    ]);
  });

  test("an incident's mute lasts as long as the incident", async () => {
    const { run, fake } = await driftFleet(shops(5));
    await run(redesigned);
    fake.setState(1, "closed", "not_planned");
    expect((await run(redesigned, 3)).incidents).toMatchObject([{ action: "muted" }]);
    await run(good, 3);
    expect(fake.issues).toHaveLength(1);
    await run(redesigned, 2);
    expect(fake.issues.map(({ state }) => state)).toEqual(["closed", "open"]);
  });
});

describe("the body", () => {
  const outsideCode = (body) => body.replace(/(`+)[^\n]*?\1/g, "");

  test("mentions valid owners, and nobody that a page names", async () => {
    const owners = ["@acme/pricing", "@ok [click](https://x.example) @everyone"];
    const { run, fake } = await driftFleet(["shop"], { rules: { owners } });
    await run(product({ className: "amount", price: "@victim ` GH-x | &lt;!-- sitespec:drift {} --&gt; 10.00" }));
    const [{ body }] = fake.issues;
    expect(body).toContain("victim");
    expect(outsideCode(body).match(/@\w+|#\d/g)).toEqual(["@acme"]);
    expect(body.match(/<!--/g)).toHaveLength(1);
  });

  test("shows a repair, and links to the spec", async () => {
    const { run, fake } = await driftFleet();
    const repairFor = async () => ({ patch: "-old\n+new\n", pullRequestUrl: "https://git.example/acme/specs/pull/9" });
    await run(unread, 1, {
      repairFor,
      repositoryUrl: "https://git.example/acme/specs",
      runUrl: "https://git.example/acme/specs/actions/runs/1",
    });
    for (const part of ["```diff\n-old\n+new\n```", "/pull/9)", "/acme/specs/blob/HEAD/schemas/shop.yml#L15)"])
      expect(fake.issues[0].body).toContain(part);
  });

  test("is filed though its repair fails", async () => {
    const { run } = await driftFleet();
    const report = await run(unread, 1, { repairFor: () => Promise.reject(new Error("no evidence")) });
    expect(report).toMatchObject({ sites: [{ action: "opened" }], diagnostics: [{ code: "repair-failed" }] });
  });

  test("fits, and keeps its next steps, however much is broken", async () => {
    const field = { required: true, strategies: [{ type: "css", selector: ".price" }] };
    const fields = Object.fromEntries(times(60, (index) => [`field_${index}`, structuredClone(field)]));
    const { run, fake } = await driftFleet(["shop"], { rules: { fields } });
    await run(unread, 1, { repairFor: async () => ({ patch: "+x\n".repeat(6000) }) });
    expect(fake.issues[0].body).toMatch(/lists \d+ more[\s\S]*Next steps/);
    await run(good, 6);
    expect(fake.issues[0].state).toBe("closed");
  });
});
