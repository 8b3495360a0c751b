import { expect, test } from "vitest";
import { loadedSpec } from "../../test/support/loaded-spec.ts";
import { judgeRules } from "./rule-change.ts";
import { pairRenames } from "./spec-change.ts";

const deleted = (name) => ({ before: loadedSpec({ name }) });
const added = (name, rest = {}) => ({ after: loadedSpec({ name, site: `${name}.example`, ...rest }) });
const pairs = (changes, pages = {}) =>
  pairRenames(changes, {
    wasSpec: (name) => changes.some(({ before }) => before?.name === name),
    pagesBefore: (name) => pages[name] ?? [],
    pagesAfter: (name) => pages[name] ?? [],
  }).map(({ before, after }) => `${before?.name ?? ""}>${after?.name ?? ""}`);
const SAME_SITE = { site: "shop.example" };

test("a deleted spec's heir names it, else has its site, else has one of its pages", () => {
  expect(pairs([deleted("old"), added("a", SAME_SITE), added("b", { more: "renamed_from: old" })])).toEqual([
    ">a",
    "old>b",
  ]);
  expect(pairs([deleted("old"), added("a"), added("b", SAME_SITE)], { old: ["x"], a: ["x"] })).toEqual([">a", "old>b"]);
  expect(pairs([deleted("old"), added("a"), added("b")], { old: ["x"], b: ["y", "x"] })).toEqual([">a", "old>b"]);
  expect(pairs([deleted("old"), added("a")])).toEqual(["old>", ">a"]);
});

test("a spec that names one deleted spec is no heir of another", () => {
  expect(pairs([deleted("one"), deleted("two"), added("a", { ...SAME_SITE, more: "renamed_from: two" })])).toEqual([
    "one>",
    "two>a",
  ]);
});

test.each([
  [undefined, ["warning spec-deleted"]],
  [{}, []],
  [{ selector: "b" }, ["error version-not-bumped"]],
  [{ name: "new" }, ["warning spec-renamed"]],
  [{ name: "new", more: "renamed_from: shop" }, ["notice spec-renamed"]],
  [{ more: "disabled: asked to" }, ["warning spec-disabled"]],
])("a change to %j gives %j", (after, wanted) => {
  const found = judgeRules({ before: loadedSpec(), after: after && loadedSpec(after) });
  expect(found.map(({ severity, code }) => `${severity} ${code}`)).toEqual(wanted);
});
