import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const importersOf = (pattern) =>
  readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && pattern.test(readFileSync(`src/${path}`, "utf8")))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.startsWith("page/fast/"))
    .sort();

test("page/fast/ is reached only through the page, the selector and the XPath", () => {
  expect(importersOf(/from "[^"]*\/fast\//)).toEqual(["page/page.ts", "page/selector.ts", "page/xpath.ts"]);
});

test("outside page/fast/, only the plain page and the sitemap reader import a parser, each for its public interface", () => {
  expect(importersOf(/from "(parse5|htmlparser2)/)).toEqual(["crawl/sitemap.ts", "page/plain-page.ts"]);
  expect(importersOf(/library(<[^>]*>)?\("xpath"/)).toEqual([]);
});

test("the plain page is for tests", () => {
  expect(importersOf(/plain-page\.ts"/)).toEqual([]);
});
