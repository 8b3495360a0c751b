import type { Diagnostic } from "../model/diagnostic.ts";
import type { PageResult } from "../model/page.ts";
import type { Expected } from "../spec/expected-format.ts";

export interface Replayed {
  expected: Expected;
  /** One for each spec. None for a retired fixture, or where `diagnostics` says why. */
  results: PageResult[];
  /** Equal for pages with equal bytes. */
  fingerprint?: string;
  diagnostics: Diagnostic[];
}

/** The column of `sitespec test`'s table that a fixture counts in. */
export function testResultOf(
  { retired, outcome, records, follow }: Expected,
  problems: Diagnostic[],
): "retired" | "failed" | "passed" | "unasserted" {
  if (retired) return "retired";
  if (problems.length > 0) return "failed";
  return outcome || records || follow ? "passed" : "unasserted";
}
