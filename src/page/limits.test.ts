import { expect, test } from "vitest";
import { LIMITS, OverLimitError } from "../model/limits.ts";
import { Page } from "./page.ts";
import { compileSelector } from "./selector.ts";

const pageOf = (html) => new Page({ source: "page", bytes: Buffer.from(html) });
const attributes = (count, from = 0) => Array.from({ length: count }, (_, index) => `a${from + index}`).join(" ");
const HEADING = compileSelector("h1");

test.each([
  ["size", () => "a".repeat(LIMITS.pageBytes + 1), /10 MB/],
  ["depth", () => "<div>".repeat(100_000), /depth.*512/],
  ["elements", () => "<br>".repeat(1_000_000), /elements.*200,000/],
  ["attributes on a tag", () => `<p ${attributes(50_000)}>`, /attributes on one tag.*10,000/],
  ["merged attributes", () => `<body ${attributes(6000)}><body ${attributes(6000, 6000)}>`, /attributes on one tag/],
  ["reopened elements", () => `<p><b ${attributes(5000)}>${"<p>a".repeat(1000)}`, /attributes, comments.*2,000,000/],
])("a page past the limit on %s is refused, even where the answer comes first", (_name, html, message) => {
  const read = () => pageOf(`<h1>Drill</h1>${html()}`).first(HEADING);
  expect(read).toThrow(OverLimitError);
  expect(read).toThrow(message);
});

test("a page at the limit on depth is read", () => {
  expect(pageOf(`${"<div>".repeat(LIMITS.pageDepth - 3)}<h1>`).first(HEADING).name).toBe("h1");
});

test("a limit that one question meets does not change the answer to another", () => {
  const page = pageOf(`<body><h1>Drill</h1>${"<p>some text</p>".repeat(2000)}${"<div>".repeat(600)}`);
  expect(() => page.document).toThrow(OverLimitError);
  expect(page.first(HEADING).name).toBe("h1");
  expect(() => page.document).toThrow(OverLimitError);
});
