// What the monitor's data looks like to those who use it.
import type { Block } from "./gate.ts";
import type { FailureCategory, HeldValue } from "./run.ts";
import type { Change, Quarantined, RecordStatus, Stamp, Values } from "./store.ts";

/**
 * A line of `sitespec export`. `version`, `seenAt` and `runId` tell when `data` was last read from the site.
 * @schema exported-record
 */
export interface ExportedRecord extends Values {
  spec: string;
  version: string;
  id: string;
  url: string;
  status: RecordStatus;
  seenAt: string;
  runId: string;
  /** When `data` last changed. */
  changedAt: string;
  missingSince?: string;
  /** Why it is missing, where that is known. */
  reason?: FailureCategory;
  /** The other columns of its row in `urls_file`. */
  columns?: Record<string, string>;
  /** What the site shows instead, until `confirm` releases it, and the fields that moved too far. */
  held?: Values & { fields: string[] };
}

/** A line of `sitespec export --changes`. */
export interface ExportedChange extends Change {
  spec: string;
}

/** A line of `sitespec export --quarantine`. */
export interface ExportedFailure extends Quarantined {
  spec: string;
}

export interface HistoryReport {
  spec: string;
  id: string;
  /** Oldest first. */
  entries: Change[];
}

export interface ConfirmReport {
  spec: string;
  dryRun: boolean;
  /** The blocked run that is now published, and what had blocked it. */
  publishedRun?: { runId: string; blocks: Block[] };
  released: HeldValue[];
  /** The alerts whose change is now the site's normal. */
  accepted: string[];
  /** How many values are still held. */
  stillHeld: number;
  /** Why the last run is still not published. */
  stillBlocked: Block[];
}

export interface RestoreReport {
  spec: string;
  dryRun: boolean;
  /** The run whose data was published; null where it could not be read. */
  from: Stamp | null;
  to: Stamp;
  /** How many records differ between the two. */
  changes: number;
}
