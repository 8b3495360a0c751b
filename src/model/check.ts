import type { Diagnostic } from "./diagnostic.ts";
import type { AmountRole, StrategyType, Value } from "./record.ts";

export type DifferenceKind = "regressed" | "changed" | "disputed" | "fixed" | "added" | "removed" | "strategy";

/** One thing that the candidate spec reads otherwise than the base's. */
export interface Difference {
  fixture: string;
  /** The record's identity; null where the difference concerns the page. */
  record: string | null;
  /** A field's name, or `(record)`, `(page)`, `(next)` or `(follow)`. */
  field: string;
  kind: DifferenceKind;
  before: Value;
  after: Value;
  /** The candidate's expected file states the new result. */
  accepted: boolean;
  /** The winning strategies, as `<type> #<position from 1>`. */
  strategyBefore?: string;
  strategyAfter?: string;
  /** Why a record or page no longer reads, or why the page disputes what the candidate read first. */
  reason?: string;
  /** What the disputed amount really is. */
  role?: AmountRole;
  /** The change deleted, retired or edited this fixture; this is the page as the base had it. */
  asOnBase?: true;
}

export function failsCheck({ kind, accepted }: Difference): boolean {
  return (kind === "regressed" || kind === "changed" || kind === "disputed") && !accepted;
}

/** On how many fixtures one of the candidate's strategies won. */
export interface StrategyWins {
  field: string;
  strategy: number;
  type: StrategyType;
  description: string;
  primary: boolean;
  fixtures: number;
}

export interface SpecCheck {
  name: string;
  file: string;
  /** Null for a new spec; empty where the version cannot be read. */
  from: string | null;
  /** Null for a deleted spec; empty where the version cannot be read. */
  to: string | null;
  /** The changelog entries that the change adds. */
  changelog: string[];
  /** The change to the rules, as unified diff hunks. */
  patch: string;
  /** How many fixtures were replayed. */
  fixtures: number;
  /** How many valid records the candidate reads from them. */
  records: number;
  /** Worst first. */
  differences: Difference[];
  wins: StrategyWins[];
  /**
   * The fields that other strategies win than on the base, or on other numbers of fixtures, or that gain a strategy in
   * this very file.
   */
  winsChanged?: string[];
  /** The spec or one of its fixtures has an error, so an empty `differences` does not show that all is well. */
  hasErrors?: true;
}

/**
 * The result of `sitespec check`.
 * @schema check-report
 */
export interface CheckReport {
  verdict: "pass" | "fail";
  /** The commit that the working tree was compared with. */
  base: string;
  diagnostics: Diagnostic[];
  /** The specs that the change affects. */
  specs: SpecCheck[];
  /** The one command to run next, where there is one. */
  next?: string;
  /** What kind of step `next` is. `accept` approves changed records, so it needs a person's judgement. */
  nextStep?: "explain" | "accept" | "test" | "bump" | "capture" | "check";
}

/**
 * The result of `sitespec lint`.
 * @schema lint-report
 */
export interface LintReport {
  verdict: "pass" | "fail";
  specs: string[];
  diagnostics: Diagnostic[];
}

export interface SpecTest {
  name: string;
  /** How many were replayed: all but the retired. */
  fixtures: number;
  passed: number;
  failed: number;
  /** They read, but no expected file says what they must give. */
  unasserted: number;
  retired: number;
}

/**
 * The result of `sitespec test`.
 * @schema test-report
 */
export interface TestReport {
  verdict: "pass" | "fail";
  diagnostics: Diagnostic[];
  specs: SpecTest[];
}

export interface AcceptReport {
  /** The expected files that changed, each with what it used to say otherwise, and the disputed values that it now states. */
  written: { file: string; created: boolean; overruled: string[]; disputed: string[] }[];
  unchanged: number;
  /** Fixtures that could not be replayed, and were left alone. */
  diagnostics: Diagnostic[];
}

export interface BumpReport {
  name: string;
  file: string;
  from: string;
  to: string;
  /** Changelog entries that the base has, and that were put back. */
  restored?: string[];
}
