import type { Alert, DriftState, NextStep } from "../model/drift.ts";
import type { JudgedRun } from "../model/facts.ts";
import type { Spec } from "../spec/spec.ts";

export interface RuleContext extends JudgedRun {
  spec: Spec;
  /** With this run in its history and windows, and not yet in its baseline or alerts. */
  state: DriftState;
}

/** Trouble that one run shows. */
export interface DriftFinding extends Omit<Alert, "kind" | "since" | "seenAt"> {
  /** How many runs in a row must show it before it is an alert. */
  patience: number;
  /** Where the rule knows that it began before this streak. */
  since?: string;
}

export interface DriftRule extends Detector {
  /** Follows the site's name. `%` stands for the field. */
  headline: string;
  /** For the issue, in Markdown. */
  advice?: string;
  /** The kinds of command that the issue offers. */
  steps: NextStep[];
}

export interface Detector {
  find(context: RuleContext): DriftFinding[];
  /** Whether this run shows the trouble gone. A run that could not have seen it does not. */
  isClear(context: RuleContext, alert: Alert): boolean;
  /** How many clear runs in a row close the alert; relapses raise it. Absent where `isClear` itself looks that far back. */
  clearRuns?: number;
}

const PLAIN_EVIDENCE = 5;

/** The less a run shows, the more runs must agree: one page must fail four times, most of a shop only once. */
export function patienceFor(affected: number, total: number): number {
  if (affected >= PLAIN_EVIDENCE) return affected * 2 >= total ? 1 : 2;
  return Math.min(4, Math.ceil(PLAIN_EVIDENCE / affected));
}
