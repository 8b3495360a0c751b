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
