import { expect, test } from "vitest";
import { updateExpectedText } from "./expected-text.ts";
import { parseExpected } from "./parse.ts";

test.each([
  ["a closing `---`", "url: https://shop.example/a\noutcome: gone\n---\n"],
  ["an empty document above it", "---\n---\nurl: https://shop.example/a\n"],
  ["a comment within braces", "{ url: https://shop.example/a\n# , retired: true\n}\n"],
  ["carriage returns alone", "url: https://shop.example/a\routcome: gone\r"],
])("an expected file with %s can be updated", (_what, text) => {
  const updated = updateExpectedText(text, { outcome: "ok", records: [{ sku: "007" }] }, []);
  expect(parseExpected("a.yml", updated).value).toEqual({
    url: "https://shop.example/a",
    outcome: "ok",
    records: [{ sku: "007" }],
  });
});
