import type { Diagnostic } from "./diagnostic.ts";
import type { Value } from "./record.ts";

export type DifferenceKind = "regressed" | "changed" | "fixed" | "added" | "removed" | "strategy";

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
  /** Why a record or page no longer reads. */
  reason?: string;
  /** The change deleted, retired or edited this fixture; this is the page as the base had it. */
  asOnBase?: true;
}

/** On how many fixtures one of the candidate's strategies won. */
export interface StrategyWins {
  field: string;
  strategy: number;
  description: string;
  primary: boolean;
  fixtures: number;
}

export interface SpecCheck {
  name: string;
  file: string;
  /** Null for a new spec, and for one that is broken on the base. */
  from: string | null;
  /** Null for a deleted spec, and for one that does not load. */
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
}
