import type { CheckReport } from "./check.ts";
import type { IssueText } from "./issue.ts";
import type { RepairReport } from "./repair.ts";
import type { MonitorReport } from "./run.ts";

export type DemoResult =
  { check: CheckReport } | { monitor: MonitorReport } | { issue: IssueText } | { repair: RepairReport };

/** One scene: what happens, the command that a user would run, and what it really gave. */
export type DemoStep = { story: string; command?: string } & DemoResult;

export interface DemoReport {
  steps: DemoStep[];
  /** The scratch repository, where it was kept. */
  folder?: string;
}
