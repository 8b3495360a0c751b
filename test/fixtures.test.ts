import { expect, test } from "vitest";
import { FILES, SPEC } from "./support/example-shop.ts";
import { startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const EXPECTED = "fixtures/shop/saw.expected.yml";
const WITH_SKU = { "schemas/shop.yml": `${SPEC}  sku:\n    strategies: [{ type: const, value: 00123 }]\n` };

test("expected values are read as typed, then as the field's type", async () => {
  const shop = workspace({ ...FILES, ...WITH_SKU, [EXPECTED]: "records: [{ sku: 00123, price: 19 }]" });
  expect((await shop.json(["test"])).json).toMatchObject({
    verdict: "pass",
    specs: [{ fixtures: 3, passed: 1, unasserted: 2 }],
  });
  expect(await shop.edit(EXPECTED, "00123", "123").json(["test"])).toMatchObject({
    code: 1,
    json: { diagnostics: [{ message: "`sku` is `00123`, not `123`", line: 1 }] },
  });
});

test.each([
  ["outcome: gone", "the outcome is ok, not gone"],
  ["records: []", "the page gives 1 valid record, not 0"],
  ["records: [{ price: null }]", "`price` is `19.00`, not missing"],
  ["records: [{ prise: 19 }]", "`prise` is not a field of the spec"],
  ["url: shop.example/saw", "`shop.example/saw` is not a valid `url`"],
  ["record: []", "`record` is not a key of the file"],
])("`test` fails on %s", async (text, message) => {
  expect((await workspace({ ...FILES, [EXPECTED]: text }).json(["test"])).json.diagnostics).toMatchObject([
    { message, file: EXPECTED },
  ]);
});

test("a page that does not read fails `test` unless its expected file says so, or retires it", async () => {
  const shop = workspace({ ...FILES, "fixtures/shop/old.html": "<p>" });
  expect((await shop.json(["test"])).json.diagnostics).toMatchObject([{ code: "fixture-unreadable" }]);
  for (const text of ["outcome: selector_drift", "retired: true"]) {
    expect((await shop.write({ "fixtures/shop/old.expected.yml": text }).run(["test"])).code).toBe(0);
  }
});

test("`accept` keeps comments, other keys and zeros, and then has nothing to do", async () => {
  const shop = workspace({
    ...FILES,
    ...WITH_SKU,
    [EXPECTED]:
      "# On sale.\nurl: https://shop.example/saw\nrecords:\n  - sku: 00123 # zeros\n    price: 25\n    gone: x\n",
  });
  expect((await shop.run(["accept"])).stdout).toContain("`price` is `19.00`, not `25`");
  expect(shop.read(EXPECTED)).toBe(
    '# On sale.\nurl: https://shop.example/saw\nrecords:\n  - sku: "00123" # zeros\n    price: "19.00"\n    title: Saw\noutcome: ok\n',
  );
  expect((await shop.json(["accept"])).json).toMatchObject({ written: [], unchanged: 3 });
  expect((await shop.json(["test"])).json.specs).toMatchObject([{ passed: 3 }]);
});

const LISTING = `{ version: 1.0.0, site: shop.example, records: { each: li }, identity: [sku],
  fields: { sku: { strategies: [{ type: css, selector: i }] }, price: { strategies: [{ type: css, selector: b }] } } }`;
const listing = (items, expected) =>
  workspace({
    "schemas/shop.yml": LISTING,
    "fixtures/shop/saw.html": items.map(([sku, price]) => `<li><i>${sku}</i><b>${price}</b>`).join(""),
    [EXPECTED]: expected,
  });

test("`accept` keeps each comment with its record when records come, go and move", async () => {
  const shop = listing(
    [
      ["c", 3],
      ["b", 2],
      ["a", 5],
    ],
    "outcome: ok\nrecords:\n  - { sku: a, price: &p 2 } # first\n  - { sku: b, price: *p } # second\n",
  );
  await shop.run(["accept"]);
  expect(shop.read(EXPECTED)).toMatch(/sku: c\n.*\n.*sku: b, price: 2 } # second\n.*sku: a.*"5.00" } # first\n$/);
  expect((await shop.run(["test"])).code).toBe(0);
});

test("`accept` writes below a comment that does not end its line", async () => {
  const shop = workspace({ ...FILES, [EXPECTED]: "# On sale." });
  await shop.run(["accept"]);
  expect(shop.read(EXPECTED)).toMatch(/^# On sale.\noutcome: ok\n/);
});

test("a listing that fails throughout lists its first failures, and counts the rest", async () => {
  const items = Array.from({ length: 50 }, (_, n) => [`s${n}`, 1]);
  const shop = listing(items, `records:\n${items.map(([sku]) => `  - { sku: ${sku}, price: 2 }\n`).join("")}`);
  const { diagnostics } = (await shop.json(["test"])).json;
  expect(diagnostics).toHaveLength(20);
  expect(diagnostics.at(-1).message).toContain("and 30 more");
});

test("`outcome: ok` does not excuse a rejected record", async () => {
  const shop = workspace({
    ...FILES,
    "fixtures/shop/saw.html": "<main><h1>Saw</h1></main>",
    [EXPECTED]: "outcome: ok",
  });
  expect((await shop.json(["test"])).json.diagnostics).toMatchObject([{ code: "fixture-unreadable" }]);
});

test("fixtures are found where an accent is spelled as two characters", async () => {
  const shop = workspace({
    "schemas/cafe\u0301.yml": SPEC,
    "fixtures/cafe\u0301/a.html": FILES["fixtures/shop/saw.html"],
  });
  expect((await shop.json(["test"])).json).toMatchObject({ verdict: "pass", specs: [{ fixtures: 1 }] });
});

test("a folder named after a page is replayed, unless a browser wrote it", async () => {
  const page = FILES["fixtures/shop/saw.html"];
  const shop = workspace({
    ...FILES,
    "fixtures/shop/saw-variants/a.html": page,
    "fixtures/shop/saw-Dateien/ad.html": "",
  });
  expect((await shop.json(["test"])).json).toMatchObject({ verdict: "pass", specs: [{ fixtures: 4 }] });
});

test("`extract` prints a line for each file or URL, in order, and takes a spec from anywhere", async () => {
  const server = await startShop({ "/drill": FILES["fixtures/shop/drill.html"] });
  const folder = workspace({
    "rules.yml": `${SPEC}source: { min_interval_s: 0 }\n`,
    "saw.html": FILES["fixtures/shop/saw.html"],
  });
  const { code, stdout } = await folder.run([
    "extract",
    "rules.yml",
    server.url("/drill"),
    "saw.html",
    server.url("/none"),
    "--url",
    "https://shop.example/saw",
    "--format",
    "json",
  ]);
  expect(code).toBe(1);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { spec: "rules", outcome: "ok", records: [{ data: { price: "49.99" } }] },
    { source: "saw.html", records: [{ id: "https://shop.example/saw" }] },
    { outcome: "gone", records: [] },
  ]);
});

test.each([
  [["extract", "shop", "none.html"], "`none.html` does not exist"],
  [["extract", "shop", "fixtures"], "file-error"],
  [["test", "shpo"], "did you mean `shop`?"],
  [["lint", "--formt"], "Did you mean --format?"],
])("%j could not run, and says why without a stack trace", async (args, words) => {
  const { code, stderr } = await workspace(FILES).run(args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
