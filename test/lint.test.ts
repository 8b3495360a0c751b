import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lint } from "../src/commands/lint.ts";
import { SPEC } from "./support/example-shop.ts";
import { isPosix } from "./support/platform.ts";
import { workspace } from "./support/workspace.ts";

const FILE = "schemas/shop.yml";
const lintFiles = async (files) => (await lint({ cwd: workspace(files).root })).diagnostics;
const H1 = "{ type: css, selector: h1 }";
const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");

test.each([
  ["unknown-key", "selector: h1", "selecter: h1", "did you mean `selector`?"],
  ["unknown-key", "selector: h1", "selector: h1, path: a", "remove it"],
  ["missing-key", "site: shop.example\n", "", "`site:`"],
  ["missing-key", ", selector: h1", "", "`selector:`"],
  ["invalid-value", "type: css", "type: CSS", "did you mean `css`?"],
  ["invalid-value", '"1.0.0"', "1.10", "three numbers"],
  ["invalid-value", "shop.example", "https://shop.example", "host name alone"],
  ["wrong-type", "[main]", "main", '["main"]'],
  ["wrong-type", "min: 1", 'min: "0,5"', "dot"],
  ["wrong-type", "required: true", "required: yes", "true or false"],
  ["duplicate-key", "page:", "site: b.example\npage:", "keep one"],
  ["yaml-syntax", H1, '{ type: regex-json, pattern: "(\\d)" }', "single quotes"],
  ["yaml-syntax", "  require:", "\trequire:", "spaces"],
  ["yaml-syntax", "version: ", "version:\u00a0", "ordinary space"],
  ["yaml-too-complex", "[main]", "&loop [*loop]", "write the values out"],
  ["yaml-too-complex", "page:", `a0: &a0 [1]\n${bomb}\npage:`, "write the values out"],
  ["cut-by-comment", H1, "type: css\n        selector: main #title", "put quotes around"],
  ["wrong-type", "max: 1000", "max: .nan", "0.5"],
  ["invalid-changelog", "page:", '  - "2024.01.05: dated"\npage:', "1.0.0: what changed"],
  ["invalid-selector", "selector: h1", 'selector: "h1::text"', "drop `::text`"],
  ["invalid-selector", "[main]", '["main["]', "querySelector"],
  ["invalid-xpath", H1, '{ type: xpath, selector: "//h1[lower-case(.)]" }', "XPath 1.0"],
  ["invalid-path", H1, '{ type: json, path: "$[" }', ""],
  ["invalid-regex", H1, '{ type: regex-json, pattern: "(a" }', "backslash"],
  ["regex-without-group", H1, "{ type: regex-json, pattern: '(?:a)' }", "parentheses"],
  ["python-regex", H1, "{ type: regex-json, pattern: '(?P<n>a)' }", "(?<name>"],
  ["python-regex", "min: 1", "pattern: '\\d\\Z'", "`$`"],
  ["min-above-max", "min: 1,", "min: 2000,", "swap"],
  ["duplicate-strategy", H1, `${H1}\n      - ${H1}`, "remove"],
  ["unreachable-strategy", H1, `{ type: const, value: x }\n      - ${H1}`, "to the end"],
  ["unknown-field", "page:", "identity: [titel]\npage:", "did you mean `title`?"],
  ["listing-without-identity", "page:", "records: { each: li }\npage:", "identity"],
  ["changelog-mismatch", '"1.0.0"', '"1.0.1"', "1.0.1: what changed"],
  ["invalid-literal", "selector: .now", "selector: .now, absent_means: none", "that type holds"],
  ["option-without-effect", "selector: h1", "selector: h1, scale: 2", "`money`"],
  [
    "button-may-be-disabled",
    "fields:",
    "fields:\n  availability: { strategies: [{ type: css, selector: button.buy, present_means: in_stock }] }",
    ":not([disabled])",
  ],
  [
    "option-without-effect",
    "page:",
    "identity: [title]\nrecords: { each: { type: css, selector: li, pattern: (a) } }\npage:",
    "narrow",
  ],
  ["unknown-locale", "page:", "locale: de_DE\npage:", "`de-DE`"],
  ["unknown-parent", "page:", "extends: nobody\npage:", ""],
  ["url-not-allowed", "page:", "source: { urls: [https://shop.example/a], allow: { paths: [/p/] } }\npage:", "path"],
  ["path-outside", "page:", "source: { urls_file: ../../urls.csv }\npage:", "relative"],
  ["invalid-value", "page:", "source: { headers: { Key: { env: GITHUB_TOKEN } } }\npage:", "SITESPEC_"],
  ["invalid-field-name", "title:", "__proto__:", "letter"],
])("%s: %j → %j", async (code, from, to, help) => {
  const diagnostics = await lintFiles({ [FILE]: SPEC.replace(from, () => to) });
  expect(diagnostics).toMatchObject([
    { code, file: FILE, line: expect.any(Number), column: expect.any(Number), help: expect.stringContaining(help) },
  ]);
});

test.each([
  ["unquoted versions and changelog entries", SPEC.replaceAll('"', "")],
  ["a BOM and CRLF", `\ufeff${SPEC.replaceAll("\n", "\r\n")}`],
  ["carriage returns alone", SPEC.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${SPEC}`, "utf16le")],
  ["a comment after a selector", SPEC.replace(H1, "type: css\n        selector: h1 # the title")],
  ["anchors and merge keys", SPEC.replace(H1, `&h ${H1}\n      - { <<: *h, selector: h2 }`)],
  ["escapes that only look like Python's", SPEC.replace("min: 1", "pattern: '[*+]+\\++\\\\A'")],
])("a spec with %s is fine", async (_what, text) => {
  expect(await lintFiles({ [FILE]: text })).toEqual([]);
});

test("the repository's own problems are found", async () => {
  const diagnostics = await lintFiles({
    [FILE]: SPEC,
    "schemas/shop.yaml": SPEC,
    "schemas/big.yml": "#".repeat(1_100_000),
    "fixtures/shpo/a.html": "",
    "fixtures/shop/b.expected.yml": "",
  });
  expect(diagnostics.map(({ code }) => code)).toEqual([
    "expected-without-page",
    "fixtures-without-spec",
    "file-too-large",
    "duplicate-spec",
  ]);
});

test("aliases of one long text are refused", async () => {
  const text = SPEC.replace("[main]", `[&a ${"x".repeat(100_000)}, ${"*a,".repeat(1000)}]`);
  expect(await lintFiles({ [FILE]: text })).toMatchObject([{ code: "yaml-too-complex" }]);
});

test.each(["a.yml", "a.expeted.yml", "a.expected.yml.txt", "a.expected.json", "b.mhtml", "b.xhtml"])(
  "%s among the fixtures is not passed over in silence",
  async (name) => {
    const files = {
      [FILE]: SPEC,
      "fixtures/shop/a.html": "",
      "fixtures/shop/notes.yml": "",
      [`fixtures/shop/${name}`]: "",
    };
    expect(await lintFiles(files)).toMatchObject([{ code: "misnamed-fixture", file: `fixtures/shop/${name}` }]);
  },
);

test("a second config file is refused", async () => {
  await expect(lintFiles({ [FILE]: SPEC, "sitespec.yml": "", "sitespec.yaml": "" })).rejects.toThrow("both");
});

test.skipIf(!isPosix)("a symbolic link is not followed", async () => {
  const repository = workspace({ [FILE]: SPEC });
  symlinkSync(
    join(workspace({ "secret.yml": "token: hush" }).root, "secret.yml"),
    join(repository.root, "schemas/link.yml"),
  );
  symlinkSync(repository.root, join(repository.write({ "fixtures/shop/a.html": "" }).root, "fixtures/shop/more"));
  const { stdout } = await repository.run(["lint"]);
  expect(stdout.match(/symbolic-link/g)).toHaveLength(2);
  expect(stdout).not.toContain("hush");
});

test("every problem is reported at once, with a code frame", async () => {
  const text = SPEC.replace("selector: h1", "selecter: h1").replace("min: 1,", "min: 2000,");
  expect(await workspace({ [FILE]: text }).run(["lint"])).toEqual({
    code: 1,
    stderr: "For more, run `sitespec explain unknown-key`.\n",
    stdout: `error[unknown-key]: \`selecter\` is not a key of a strategy
  --> schemas/shop.yml:11:22
11 |       - { type: css, selecter: h1 }
   |                      ^^^^^^^^
   = help: did you mean \`selector\`?

error[min-above-max]: \`min\` (2000) is above \`max\` (1000), so no value can pass
  --> schemas/shop.yml:17:24
17 |     validation: { min: 2000, max: 1000 }
   |                        ^^^^
   = help: swap them

1 spec: 2 errors
`,
  });
});
