import { assertExpected, unexplainedFailure } from "../../diff/assertions.ts";
import type { PageResult } from "../../model/page.ts";
import type { Expected } from "../../spec/expected-format.ts";
import type { Spec } from "../../spec/spec.ts";

/** Why `sitespec test` would fail this result; undefined where it would pass. */
export function pageFailure(spec: Spec, expected: Expected, result: PageResult): string | undefined {
  return assertExpected(spec, expected, result).failures[0]?.message ?? unexplainedFailure(expected, result);
}
