import type { Outcome } from "./page.ts";
import type { Visit } from "./run.ts";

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
  /** Why the page is unfit to be a fixture, or the category of a failed fetch. */
  category: "duplicate" | "redaction_changes_values" | Visit["outcome"];
  message: string;
}

export interface CaptureReport {
  spec: string;
  captured: CapturedPage[];
  skipped: SkippedPage[];
  /** The list of the source's pages that are gone, where it has changed. */
  goneFile?: string;
}
