import { expect, test } from "vitest";
import { Page } from "./page.ts";
import { compileSelector } from "./selector.ts";

const page = new Page({
  source: "page",
  bytes: Buffer.from(`<main><dl id=a><dt id=b>SKU<dd id=c><u id=d></u></dl><dl id=e><dt id=f>EAN<dd id=g></dl></main>
    <template><dl id=hidden></dl></template>`),
});
const ids = (elements) => elements.map(({ attribs }) => attribs.id).join("");
const record = page.first(compileSelector("dl"));

test.each([
  ["dl", "ae"],
  ["dt:contains(EAN) + dd", "g"],
  ["dl:has(u)", "a"],
  ["dd:first", "c"],
  ["dl:eq(1) > dt", "f"],
  ["dl:last", "e"],
  ["#hidden", ""],
])("%s matches %s on the page", (source, expected) => {
  expect(ids(page.all(compileSelector(source)))).toBe(expected);
});

test.each([
  ["*", "bcd"],
  ["> *", "bc"],
  [":scope > dd u", "d"],
  ["dl dd", "c"],
  ["main dd", ""],
  ["+ dl dt", "f"],
  ["dd:last", "c"],
])("%s matches %s inside an element", (source, expected) => {
  expect(ids(compileSelector(source).all(record))).toBe(expected);
});

test("an element is matched with its ancestors, and is its own scope", () => {
  const matches = (source) => compileSelector(source).matches(record);
  expect(["main > dl", ":scope", "dt", "> dt"].map(matches)).toEqual([true, true, false, false]);
});

test.each(["", " ", "a >", "a,", "a[", "a::text", "a:nope", "a:first:nope", "a:eq(x)", "svg|a"])(
  "%j is refused when compiled",
  (source) => expect(() => compileSelector(source)).toThrow(),
);
