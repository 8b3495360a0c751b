import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../src/model/limits.ts";
import { exampleShop, FILES, productPage, SPEC } from "./support/example-shop.ts";
import { workspace } from "./support/workspace.ts";

const FILE = "schemas/shop.yml";
const codes = ({ json }) => json.diagnostics.map(({ code }) => code).sort();
const rows = ({ json }) =>
  json.specs.flatMap(({ differences }) =>
    differences.map((d) => [d.fixture, d.field, d.kind, d.before, d.after, d.accepted]),
  );

async function editAndBump(shop, from, to, file = FILE) {
  shop.edit(file, from, to);
  expect((await shop.run(["bump", file, "-m", "edit"])).stderr).toBe("");
  return shop;
}
const readListPrice = (shop) => editAndBump(shop, "selector: .now", "selector: .price");

describe("records", () => {
  test("a wrong edit fails on exactly the pages it affects, and passes once accepted", async () => {
    const shop = await readListPrice(exampleShop());
    const failed = await shop.json(["check"]);
    expect(failed.code).toBe(1);
    expect(rows(failed)).toEqual([["saw.html", "price", "changed", "19.00", "25.00", false]]);
    expect(failed.json).toMatchObject({
      verdict: "fail",
      next: "sitespec accept shop",
      specs: [{ from: "1.0.0", to: "1.0.1", fixtures: 3 }],
    });
    expect(failed.json.diagnostics).toMatchObject([{ code: "records-changed", file: FILE, line: 13 }]);

    await shop.run(["accept", "shop"]);
    const accepted = await shop.json(["check"]);
    expect(accepted.code).toBe(0);
    expect(rows(accepted)).toEqual([["saw.html", "price", "changed", "19.00", "25.00", true]]);
  });

  const verifiedShop = (more = {}) => exampleShop({ [FILE]: SPEC.replace(/ +verify: false.*\n/, ""), ...more });

  test("an edit that reads the list price fails in those words, though verification covers for it", async () => {
    const shop = await readListPrice(verifiedShop());
    const failed = await shop.json(["check"]);
    expect(rows(failed)).toEqual([["saw.html", "price", "disputed", "19.00", "25.00", false]]);
    expect(failed.json.diagnostics).toMatchObject([
      { code: "records-disputed", message: "`price` now reads the list price on 1 of 3 fixtures" },
    ]);
    expect((await shop.run(["check", "--format", "markdown"])).stdout).toContain(
      "reads 25.00, which is named as a former price",
    );
    await shop.run(["accept"]);
    expect((await shop.json(["check"])).code).toBe(1);
  });

  test("a disputed price that nothing covers for is settled by accepting it, and accept names it", async () => {
    const shop = verifiedShop({
      "fixtures/shop/old.html": "<main><h1>Axe</h1><s class=now>$9.00</s><b>$7.00</b></main>",
    });
    expect((await shop.json(["test"])).json.diagnostics).toMatchObject([
      { message: expect.stringContaining("struck through") },
    ]);
    expect((await shop.run(["accept"])).stdout).toContain(
      "`price` is disputed: `.now` reads 9.00, which is struck through",
    );
    expect((await shop.json(["test"])).code).toBe(0);
    expect((await shop.run(["accept"])).stdout).toContain("0 expected files written");
  });

  test("a record that is now rejected is a regression, and the next command explains it", async () => {
    const shop = await editAndBump(exampleShop(), "max: 1000", "max: 50");
    const result = await shop.json(["check"]);
    expect(rows(result)).toEqual([["vice.html", "price", "regressed", "80.00", null, false]]);
    const explained = await shop.run(result.json.next.split(" ").slice(1));
    expect(explained.stdout).toContain("`80.00` is above `max` (50)");
    await shop.run(["accept"]);
    expect((await shop.json(["check"])).code).toBe(0);
  });

  test("a null that was there all along does not approve the loss of its record", async () => {
    const shop = exampleShop({
      "fixtures/shop/bare.html": "<main><span class=now>$5.00</span></main>",
      "fixtures/shop/bare.expected.yml": "records: [{ title: null, price: 5 }]",
    });
    await editAndBump(shop, "  title:\n", "  title:\n    required: true\n");
    expect(rows(await shop.json(["check"]))).toEqual([["bare.html", "title", "regressed", null, null, false]]);
  });

  test("a redesigned page that now reads is fixed", async () => {
    const shop = exampleShop().write({
      "fixtures/shop/new.html": "<article><h1>Axe</h1><b class=now>$7.00</b></article>",
    });
    await editAndBump(shop, "[main]", '["main, article"]');
    const result = await shop.json(["check"]);
    expect(result.code).toBe(0);
    expect(rows(result)).toContainEqual(["new.html", "price", "fixed", null, "7.00", false]);
  });

  test("a fallback that covers for a broken primary keeps the values, and still fails", async () => {
    const result = await (await editAndBump(exampleShop(), ".now", ".nwo")).json(["check"]);
    expect(codes(result)).toEqual(["primary-never-wins"]);
    expect(rows(result).map(([, , kind]) => kind)).toEqual(["strategy", "strategy", "strategy"]);
    expect(result.json.specs[0].wins.map(({ fixtures }) => fixtures)).toEqual([3, 0, 3]);
  });

  test("a listing's records pair by identity, and its next link counts", async () => {
    const item = (sku, kind) => `<li class="item ${kind}" data-sku=${sku}><b>$${sku}.00</b></li>`;
    const shop = exampleShop({
      "schemas/list.yml": `{ version: 1.0.0, site: list.example, records: { each: li.item }, identity: [sku], source: { next: { selector: a.next } },
        fields: { sku: { strategies: [{ type: css, selector: ":scope", attribute: data-sku }] }, price: { strategies: [{ type: css, selector: b }] } } }`,
      "fixtures/list/1.html": `${item(1, "ad")}${item(2, "own")}${item(3, "own")}<a class=next href=/2>next</a>`,
    });
    await editAndBump(shop.edit("schemas/list.yml", "a.next", "a.more"), "li.item", "li.own", "schemas/list.yml");
    expect(rows(await shop.json(["check"]))).toEqual([
      ["1.html", "(next)", "regressed", "https://list.example/2", null, false],
      ["1.html", "(record)", "regressed", "1", null, false],
    ]);
  });

  test("many fixtures, shared with workers, are each replayed once", async () => {
    const pages = Array.from({ length: 400 }, (_, n) => [
      `fixtures/shop/p${n}.html`,
      productPage(`P${n}`, "10.00", n % 4 ? undefined : `${n + 11}.00`),
    ]);
    const shop = await readListPrice(exampleShop(Object.fromEntries(pages)));
    const json = JSON.parse((await shop.spawn(["check", "--format", "json"])).stdout);
    expect(json.specs[0].fixtures).toBe(403);
    expect(rows({ json })).toHaveLength(101);
  });
});

describe("versions", () => {
  test("comments, layout and defaults spelled out need no bump", async () => {
    const shop = exampleShop()
      .edit(FILE, "# what the shopper pays", "# reworded")
      .edit(FILE, "required: true", "required: true\n    type: money");
    expect((await shop.json(["check"])).json).toMatchObject({
      verdict: "pass",
      diagnostics: [],
      specs: [{ name: "shop" }],
    });
  });

  test("a change of meaning needs a version, then a changelog entry, and keeps the old ones", async () => {
    const shop = exampleShop().edit(FILE, "selector: h1", "selector: main h1");
    expect((await shop.json(["check"])).json.diagnostics).toMatchObject([{ code: "version-not-bumped", line: 2 }]);
    expect(codes(await shop.edit(FILE, '"1.0.0"', '"1.0.1"').json(["check"]))).toContain("changelog-not-updated");
    expect(codes(await shop.edit(FILE, "1.0.0: first rules", "1.0.1: narrower").json(["check"]))).toEqual([
      "changelog-rewritten",
    ]);
  });

  test("a removed field needs a major bump, which `bump` picks, keeping the layout", async () => {
    const shop = exampleShop().edit(FILE, / {2}title:\n.*\n.*\n/, "");
    const edited = shop.read(FILE);
    shop.edit(FILE, '"1.0.0"', '"1.1.0"').edit(FILE, "changelog:\n", 'changelog:\n  - "1.1.0: no title"\n');
    expect(codes(await shop.json(["check"]))).toEqual(["major-bump-required"]);
    await shop.write({ [FILE]: edited }).run(["bump", "shop", "-m", 'drop "title"']);
    expect(shop.read(FILE)).toBe(
      edited.replace('"1.0.0"', '"2.0.0"').replace("changelog:\n", 'changelog:\n  - "2.0.0: drop \\"title\\""\n'),
    );
    expect((await shop.json(["check"])).code).toBe(0);
  });

  test("a new spec needs a changelog and fixtures", async () => {
    const shop = exampleShop().write({
      "schemas/other.yml": SPEC.replace(/changelog:\n.*\n/, "").replace("shop.example", "other.example"),
    });
    expect(codes(await shop.json(["check"]))).toEqual(["changelog-not-updated", "no-fixtures"]);
    await shop
      .write({ "fixtures/other/a.html": productPage("A", "2.00"), "fixtures/other/b.html": productPage("A", "2.00") })
      .run(["bump", "other", "-m", "start"]);
    const result = await shop.json(["check"]);
    expect(result.json).toMatchObject({ verdict: "pass", specs: [{ from: null, to: "1.0.0" }] });
    expect(result.json.diagnostics).toMatchObject([
      { code: "too-few-fixtures", message: expect.stringContaining("1 distinct page") },
    ]);
  });

  test("editing a parent needs its bump alone, and replays its children", async () => {
    const shop = exampleShop({
      "schemas/twin.yml": "version: 1.0.0\nsite: twin.example\nextends: shop\n",
      "fixtures/twin/a.html": productPage("A", "2.00", "3.00"),
    });
    const result = await (await readListPrice(shop)).json(["check"]);
    expect(rows(result)).toContainEqual(["a.html", "price", "changed", "2.00", "3.00", false]);
    expect(codes(result)).not.toContain("version-not-bumped");
  });
});

describe("side doors", () => {
  test.each([
    ["deleted", (shop) => shop.remove("fixtures/shop/saw.html")],
    ["edited", (shop) => shop.write({ "fixtures/shop/saw.html": productPage("Saw", "19.00") })],
    [
      "renamed and edited",
      (shop) => shop.write({ "fixtures/shop/s.html": productPage("Saw", "19.00") }).remove("fixtures/shop/saw.html"),
    ],
  ])("a fixture that is %s is replayed as the base had it", async (_how, tamper) => {
    const shop = await readListPrice(exampleShop());
    tamper(shop);
    const result = await shop.commit().json(["check"]);
    expect(result.code).toBe(1);
    expect(result.json.specs[0].differences).toMatchObject([{ fixture: "saw.html", kind: "changed", asOnBase: true }]);
    expect(result.json.next).not.toContain("accept");
  });

  test("a page may be given its URL together with a field that needs it", async () => {
    const shop = await editAndBump(exampleShop(), "fields:", "fields:\n  url: { strategies: [{ type: url }] }");
    for (const page of ["drill", "saw", "vice"])
      shop.write({ [`fixtures/shop/${page}.expected.yml`]: `url: https://shop.example/${page}` });
    expect((await shop.json(["check"])).json).toMatchObject({ verdict: "pass", diagnostics: [] });
  });

  test("a fixture that is only renamed or compressed is not called deleted", async () => {
    const shop = exampleShop().write({ "fixtures/shop/s.html.gz": gzipSync(FILES["fixtures/shop/saw.html"]) });
    shop.remove("fixtures/shop/saw.html");
    expect(codes(await shop.json(["check"]))).toEqual([]);
  });

  test("expected files are asserted when only they change, and lost assertions are listed", async () => {
    const expected = "fixtures/shop/saw.expected.yml";
    const shop = exampleShop({ [expected]: "records:\n  - title: Saw\n    price: 19\n" });
    expect((await shop.edit(expected, "19", "20").json(["check"])).json.diagnostics).toMatchObject([
      { code: "expectation-failed", file: expected, line: 3 },
    ]);
    const loosened = await shop.edit(expected, "    price: 20\n", "").json(["check"]);
    expect(loosened.json.diagnostics).toMatchObject([
      { code: "assertions-removed", message: expect.stringContaining("`price`") },
    ]);
    expect(codes(await shop.edit(expected, "records", "retired: true\nrecords").json(["check"]))).toContain(
      "fixture-retired",
    );
  });

  test("loosened guards are called out", async () => {
    const shop = await editAndBump(
      exampleShop().edit(FILE, "min: 1, ", ""),
      "page:",
      "gate: { max_rejected_rate: 0.9 }\nsource: { urls: [https://else.example/] }\npage:",
    );
    const { json } = await shop.json(["check"]);
    expect(json.diagnostics.map(({ message }) => message)).toEqual([
      "`gate.max_rejected_rate` is loosened: unset → `0.9`",
      "the monitor will now fetch from `https://else.example`",
      "`fields.price.validation.min` is loosened: `1` → unset",
    ]);
  });

  test("a new `cross_check` loosens nothing, but a wider one does", async () => {
    const shop = await editAndBump(
      exampleShop(),
      "required: true",
      "required: true\n    cross_check: { tolerance: 0.01 }",
    );
    expect(codes(await shop.json(["check"]))).toEqual([]);
    await editAndBump(shop.commit(), "0.01", "0.5");
    expect(codes(await shop.json(["check", "--base", "HEAD"]))).toEqual(["rule-loosened"]);
  });

  test("a new spec that asks for a secret is called out", async () => {
    const shop = exampleShop().write({
      "schemas/other.yml": `${SPEC.replace("shop.example", "other.example")}source: { headers: { Key: { env: SITESPEC_KEY } } }`,
    });
    expect((await shop.json(["check"])).json.diagnostics.map(({ message }) => message)).toContain(
      "the secret `SITESPEC_KEY` will now be sent to `other.example`",
    );
  });

  test("an approval that git ignores is called out", async () => {
    const shop = await readListPrice(exampleShop({ ".gitignore": "*.expected.yml" }));
    await shop.run(["accept"]);
    expect(codes(await shop.json(["check"]))).toEqual(["fixture-ignored"]);
  });

  test("a spec that takes another name and another site is known by its pages", async () => {
    const shop = exampleShop();
    shop.git("mv", FILE, "schemas/store.yml");
    shop.git("mv", "fixtures/shop", "fixtures/store");
    shop.edit("schemas/store.yml", "shop.example", "store.example").edit("schemas/store.yml", ".now", ".price");
    expect(codes(await shop.json(["check"]))).toEqual(expect.arrayContaining(["records-changed", "spec-renamed"]));
  });

  test("a renamed spec is still held to its past", async () => {
    const shop = exampleShop();
    shop.git("mv", FILE, "schemas/store.yml");
    shop.git("mv", "fixtures/shop", "fixtures/store");
    const result = await shop.edit("schemas/store.yml", ".now", ".price").json(["check"]);
    expect(codes(result)).toEqual(["records-changed", "spec-renamed", "version-not-bumped"]);
  });

  test("a deleted spec is called out, and deleting the last one is an error", async () => {
    const shop = exampleShop({ "schemas/other.yml": SPEC });
    shop.remove(FILE);
    expect(codes(await shop.json(["check"]))).toEqual(["fixtures-without-spec", "spec-deleted"]);
    shop.remove("schemas/other.yml");
    expect(await shop.json(["check"])).toMatchObject({ code: 2, json: { diagnostics: [{ code: "no-specs" }] } });
  });

  test("the base's config judges the change", async () => {
    const shop = exampleShop({ "sitespec.yml": "fixtures: { minimum: 5, below_minimum: error }" });
    await editAndBump(shop.write({ "sitespec.yml": "fixtures: { minimum: 1 }" }), "h1", "main h1");
    const result = await shop.json(["check"]);
    expect(result.code).toBe(1);
    expect(codes(result)).toEqual(["rule-loosened", "rule-loosened", "too-few-fixtures"]);
  });

  test("an LFS pointer, a damaged archive and a page past a limit each fail with their cause", async () => {
    const shop = exampleShop().write({
      "fixtures/shop/a.html": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
      "fixtures/shop/b.html.gz": "not gzip",
      "fixtures/shop/c.html.gz": gzipSync(Buffer.alloc(11 * 1024 * 1024)),
    });
    expect(codes(await shop.json(["check"]))).toEqual(
      expect.arrayContaining(["invalid-gzip", "lfs-pointer", "over-limit"]),
    );
  });

  test.each([["fields: [\n"], [SPEC.replace("selector: h1", "selecter: h1")]])(
    "a spec that is broken on the base can be fixed",
    async (broken) => {
      const shop = exampleShop({ [FILE]: broken }).write({ [FILE]: SPEC });
      await shop.run(["bump", "shop", "-m", "mend"]);
      expect((await shop.json(["check"])).json).toMatchObject({
        verdict: "pass",
        diagnostics: [{ code: "base-broken" }],
      });
    },
  );
});

describe("the base", () => {
  test("is where the branch forked, so other people's changes are not blamed on it", async () => {
    const shop = exampleShop().write({ "README.md": "notes" }).commit();
    shop.git("switch", "--quiet", "main");
    shop.edit(FILE, ".now", ".price").commit().git("switch", "--quiet", "change");
    expect((await shop.json(["check", "--base", "main"])).json).toMatchObject({
      verdict: "pass",
      specs: [],
      diagnostics: [],
    });
  });

  test("works for a spec repository in a subfolder, with spaces and accents in its names", async () => {
    const files = Object.entries(FILES).map(([path, text]) => [
      `mon dépôt/${path.replace("saw", "scie à main")}`,
      text,
    ]);
    const shop = workspace(Object.fromEntries(files)).commit().edit(`mon dépôt/${FILE}`, ".now", ".price");
    expect(rows(await shop.json(["-C", "mon dépôt/fixtures", "check"]))).toEqual([
      ["scie à main.html", "price", "changed", "19.00", "25.00", false],
    ]);
  });

  test("is asked for where no branch has a usual name and commits would go unseen", async () => {
    const shop = exampleShop();
    shop.git("branch", "--move", "main", "trunk");
    expect((await shop.edit(FILE, ".now", ".price").run(["check"])).code).toBe(1);
    expect(await shop.commit().json(["check"])).toMatchObject({
      code: 2,
      json: { diagnostics: [{ help: expect.stringContaining("--base trunk") }] },
    });
  });

  test("is empty before the first commit", async () => {
    const shop = workspace(FILES);
    expect((await shop.run(["check"])).stderr).toContain("git init");
    shop.git("init", "--quiet");
    expect((await shop.json(["check"])).json).toMatchObject({ verdict: "pass", specs: [{ from: null }] });
  });

  test.each(["nope", "--output=stolen"])("%s is refused", async (base) => {
    expect(await exampleShop().json(["check", `--base=${base}`])).toMatchObject({
      code: 2,
      json: { diagnostics: [{ code: "base-not-found" }] },
    });
  });
});

test("a pattern that never finishes on the base does not prevent its own fix", async () => {
  // The pattern keeps a core busy for as long as the limit lets it.
  const { pageMilliseconds } = LIMITS;
  Object.assign(LIMITS, { pageMilliseconds: 2000 });
  onTestFinished(() => void Object.assign(LIMITS, { pageMilliseconds }));
  const slow = `${SPEC}  code:\n    strategies: [{ type: regex-json, pattern: "(a+)+b!" }]\n`;
  const shop = exampleShop({
    [FILE]: slow,
    "fixtures/shop/saw.html": `${FILES["fixtures/shop/saw.html"]}${"a".repeat(60)}`,
  });
  const result = await (await editAndBump(shop, "(a+)+b!", "(a+)b!")).json(["check"]);
  expect(result.code).toBe(0);
  expect(rows(result)).toContainEqual(["saw.html", "(page)", "fixed", "over_limit", "ok", false]);
});
