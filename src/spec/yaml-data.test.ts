import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { YamlFile } from "./yaml-file.ts";

test("data is read as `yaml` reads it, in block, flow and JSON form", () => {
  const roundTrip = fc.property(fc.jsonValue({ maxDepth: 4 }), (value) => {
    for (const text of [
      stringify(value),
      stringify(value, { collectionStyle: "flow" }),
      JSON.stringify(value, null, "\t"),
    ]) {
      expect(JSON.stringify(new YamlFile("a.yml", text).data)).toBe(JSON.stringify(parse(text)));
    }
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 300 });
});

test("any text gives data or a diagnostic with a line, never an exception", () => {
  const pieces = fc.constantFrom(..."a|: |- |[|]|{|}|,|\n|  |&x |*x|<<|? |'|\"|#|---|!!str |1|\t".split("|"));
  const survives = fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
    const { data, diagnostics } = new YamlFile("a.yml", parts.join(""));
    expect(data !== undefined || diagnostics[0].line > 0).toBe(true);
  });
  fc.assert(survives, { seed: 1, numRuns: 3000 });
});

test.each(["a: 1\n---\n", "---\na: 1\n...\n", "---\n---\na: 1"])("an empty document beside %j does no harm", (text) => {
  expect(new YamlFile("a.yml", text).data).toEqual({ a: 1 });
});

test.each(["[".repeat(100_000), "a: 1\n---\nb: 2", "a: &x { <<: *x }"])(
  "nesting without end and a second document are refused",
  (text) => {
    expect(new YamlFile("a.yml", text).diagnostics).not.toEqual([]);
  },
);

test.each([
  ["keys keep their spelling", "010: a\n1.0: b\n~: c", { "010": "a", "1.0": "b", "~": "c" }],
  ["one alias is a number here and text there", "n: &x 007\ntext: *x", { n: 7, text: "007" }],
  ["YAML 1.1 is read as 1.2", "%YAML 1.1\n---\na: no\nb: 2020-01-01\nc: 010", { a: "no", b: "2020-01-01", c: 10 }],
  ["infinity is text", "a: .inf\nb: 1e999", { a: ".inf", b: "1e999" }],
  ["only !!str counts", "a: !!str 1\nb: !!float 2\nc: !x true\nd: !!binary aGk=", { a: "1", b: 2, c: true, d: "aGk=" }],
  [
    "an alias takes the anchor above it",
    "a: &x 1\nb: &y [*x]\nc: &x 2\nd: *y\ne: *x",
    { a: 1, b: [1], c: 2, d: [1], e: 2 },
  ],
  ["a key without a value is null", "a: { b }\nc:", { a: { b: null }, c: null }],
  ["a line within braces may be commented out", "{ a: b\n# , c: d\n}", { a: "b" }],
  ["a comment may be indented with a tab", "a: |\n x\n\t# c\nb:\n\t# c\n  y", { a: "x\n", b: "y" }],
  [
    "a comment may stand between a key and its value",
    "a:\n#x\n  b\r\nc:\r\n\r\n# x\r\n  d\ne: 1",
    { a: "b", c: "d", e: 1 },
  ],
  ["a block of text keeps its own comments", "a: |\n  b:\n\n  # c\n    d\n", { a: "b:\n\n# c\n  d\n" }],
  ["a comment may stand between a dash and its value", "- # c\n\n # c\n  a\n-\n##\n  b\n- c", ["a", "b", "c"]],
  ["an empty line may hold a tab", "a: |\n  x\n \t\nb:\n\t\n", { a: "x\n", b: null }],
])("%s", (_name, text, data) => {
  expect(new YamlFile("a.yml", text, /^text$/).data).toEqual(data);
});

test("merged keys come first, which is the order of a spec's columns, and earlier sources win", () => {
  const { data } = new YamlFile("a.yml", "own: 1\n<<: [{ a: 2, own: 2 }, { b: 3, a: 3 }]");
  expect(JSON.stringify(data)).toBe('{"b":3,"a":2,"own":1}');
});

test.each([`${"- ".repeat(20_000)}a\nb`, `a: ${"[".repeat(70)}${"]".repeat(70)}`])(
  "deep nesting has one error",
  (text) => {
    expect(new YamlFile("a.yml", text).diagnostics).toMatchObject([{ code: "yaml-too-complex" }]);
  },
);
