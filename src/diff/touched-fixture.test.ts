import { expect, test } from "vitest";
import { baseReadingOf, lostChecks } from "./touched-fixture.ts";

const fixture = { name: "a.html", path: "a.html", expectedPath: "a.expected.yml" };
const touched = (more) => ({ old: fixture, heir: fixture, was: {}, now: {}, hasSameBytes: true, ...more });

test.each([
  ["moved", {}, false, []],
  ["given its URL", { now: { url: "https://a.example/" } }, false, []],
  ["given another URL", { was: { url: "https://a.example/1" }, now: { url: "https://a.example/2" } }, true, []],
  ["made a listing", { now: { listing: true } }, true, []],
  ["edited", { hasSameBytes: false }, true, []],
  ["deleted", { heir: undefined, hasSameBytes: false }, true, ["fixture-deleted"]],
  ["retired", { now: { retired: true }, hasSameBytes: false }, false, ["fixture-retired"]],
  ["stripped of its values", { was: { records: [{ price: "1.00" }] } }, false, ["assertions-removed"]],
])("a fixture that is %s", (_what, change, replaysBase, warnings) => {
  expect(baseReadingOf(touched(change)) !== undefined).toBe(replaysBase);
  expect(lostChecks(touched(change)).map(({ code }) => code)).toEqual(warnings);
});
