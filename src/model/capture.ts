import type { Outcome } from "./page.ts";

export interface CapturedPage {
  url: string;
  /** The new fixture's path. */
  file: string;
  outcome: Outcome;
  /** How many key- or token-shaped strings were replaced. */
  redacted: number;
  /** Why its expected file asserts nothing. */
  unasserted?: string;
}

export interface SkippedPage {
  url: string;
  /** `duplicate`, `denied`, `over_limit`, `redaction_changes_values`, or the category of a failed fetch. */
  category: string;
  message: string;
}

export interface CaptureReport {
  spec: string;
  captured: CapturedPage[];
  skipped: SkippedPage[];
}
