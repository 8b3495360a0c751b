import { expect, test } from "vitest";
import { pageOf } from "../../test/support/extract.ts";
import { loadedSpec } from "../../test/support/loaded-spec.ts";
import { compileSpec } from "../extract/compile.ts";
import { extractPage } from "../extract/extract.ts";
import { planAcceptance } from "./acceptance.ts";
import { nextAfterCheck } from "./next-step.ts";
import { SpecComparison } from "./spec-comparison.ts";

const PAGE = "<main><h1>Saw</h1><i>$5.00</i><b>$7.00</b></main>";
const read = (spec) => extractPage(compileSpec(spec), pageOf(PAGE), {});
const unverified = (selector) => {
  const loaded = loadedSpec({ selector });
  loaded.spec.fields.price.verify = false;
  return loaded;
};

/** From the selector `i` to another, on one page. */
function compare(selector: string, expected = {}) {
  const comparison = new SpecComparison(unverified(selector).spec, unverified("i"));
  const replayed = { expected, results: comparison.specs.map(read), fingerprint: "1", diagnostics: [] };
  const failures = comparison.add({ name: "page.html", path: "fixtures/shop/page.html" }, replayed);
  const result = comparison.result(true);
  const errors = [...result.findings, ...failures].map((finding) => ({ severity: "error", ...finding }));
  return { ...result, failures, nextStep: nextAfterCheck({ name: "shop", ...result }, errors, () => "")?.nextStep };
}
const priced = (price) => ({ records: [{ price }] });

test("a changed value fails until the expected file states it", () => {
  expect(compare("b")).toMatchObject({
    differences: [{ kind: "changed", before: "5.00", after: "7.00" }],
    nextStep: "accept",
  });
  expect(compare("b", priced("7.00"))).toMatchObject({ findings: [], nextStep: undefined });
});

test("a lost value is to be explained, and its failed assertion is not reported twice", () => {
  expect(compare("u", priced("5.00"))).toMatchObject({
    differences: [{ kind: "regressed" }],
    failures: [],
    nextStep: "explain",
  });
});

test("a disputed value is to be explained before the version is bumped", () => {
  const differences = [{ kind: "disputed", fixture: "page.html" }];
  const errors = ["records-disputed", "version-not-bumped"].map((code) => ({ severity: "error", code }));
  expect(nextAfterCheck({ name: "shop", differences }, errors, () => "")?.nextStep).toBe("explain");
});

test("with the same rules, only the expected file can fail", () => {
  expect(compare("i", priced("6.00"))).toMatchObject({
    differences: [],
    failures: [{ code: "expectation-failed" }],
    nextStep: "test",
  });
});

test("`accept` rewrites only a file that says otherwise, and reports what it overrules", () => {
  const { spec } = unverified("i");
  const accept = (price) =>
    planAcceptance(spec, priced(price), `# kept\nrecords:\n  - price: "${price}"\n`, read(spec));
  expect(accept("5.00")).toBeUndefined();
  expect(accept("6.00")).toMatchObject({
    text: expect.stringMatching(/# kept.*5\.00/s),
    overruled: [expect.stringContaining("6.00")],
  });
});
