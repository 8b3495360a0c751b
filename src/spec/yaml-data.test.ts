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
