import { expect, test } from "vitest";
import { loadedSpec } from "../../test/support/loaded-spec.ts";
import { planBump } from "./bump.ts";

const RAISED = { version: "1.0.1", changelog: ["1.0.1: second", "1.0.0: first"] };
const TITLE = "  title: { strategies: [{ type: css, selector: h1 }] }";

test.each([
  ["a new selector", {}, { selector: "b" }, "1.0.1"],
  ["a new field", {}, { more: TITLE }, "1.1.0"],
  ["a removed field", { more: TITLE }, {}, "2.0.0"],
  ["a version that was raised by hand", {}, { selector: "b", version: "1.4.0" }, "1.4.0"],
  ["a second bump on one branch", {}, { selector: "b", ...RAISED }, "1.0.2"],
])("%s", (_what, before, after, to) => {
  const { report, text } = planBump({ before: loadedSpec(before), after: loadedSpec(after) }, "why");
  expect(report.to).toBe(to);
  expect(text).toContain(`${to}: why`);
});

test("a revert goes above the version that was published, and gets its changelog line back", () => {
  const { report, text } = planBump(
    { before: loadedSpec({ ...RAISED, selector: "b" }), after: loadedSpec() },
    "revert",
  );
  expect(report).toMatchObject({ to: "1.0.2", restored: ["1.0.1: second"] });
  expect(text).toMatch(/1\.0\.2: revert.*1\.0\.1: second.*1\.0\.0: first/s);
});
