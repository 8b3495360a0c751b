// What the monitor's data looks like to those who use it.
import type { Block } from "./gate.ts";
import type { UnknownPeriod } from "./history.ts";
import type { RecordData } from "./record.ts";
import type { HeldValue } from "./run.ts";
import type { Change, Quarantined, RecordStatus, Stamp, Values } from "./store.ts";

/** Only `seen` records are current. */
export type ExportStatus = RecordStatus | "stale" | "never_seen";

/**
 * Why a row of a sheet has no record, where no page has failed. `pending`: no run has read it yet. `not_listed`: the
 * spec's listings do not have it. `no_such_variant`, `ambiguous_variant`: its page does not have the one product that it names.
 */
export type RowReason =
  "pending" | "disabled" | "not_listed" | "no_such_variant" | "ambiguous_variant" | "no_spec" | "invalid_row";

/**
 * A line of `sitespec export`. A record has one for each of its rows in a sheet. `version`, `seenAt` and `runId` tell when `data` was last read from the site.
 * @schema exported-record
 */
export interface ExportedRecord extends Pick<Values, "provenance"> {
  /** Empty, like `version`, for a row of the watch list that no spec takes. */
  spec: string;
  version: string;
  /** The version of the spec that it extends. */
  parentVersion?: string;
  id: string;
  url: string;
  status: ExportStatus;
  /** The last good values. Where there have been none, this and the next three are null. */
  data: RecordData | null;
  seenAt: string | null;
  runId: string | null;
  /** When `data` last changed. */
  changedAt: string | null;
  missingSince?: string;
  /** Why it is not `seen`: a sentence for `held` and `stale`, else the category of the failure, where that is known. */
  reason?: string;
  /** For `never_seen`: the failure in words. */
  message?: string;
  /** The fields of `data` that the page disputes, and that a person has confirmed. */
  accepted?: string[];
  /** The other columns of its row in the watch list or in `urls_file`. */
  columns?: Record<string, string>;
  /** The URL of its row, exactly as the sheet has it. */
  sheetUrl?: string;
  /** What the site shows instead, until `confirm` releases it, and the fields that it is held for. */
  held?: Values & { fields: string[] };
}

/** A line of `sitespec export --changes`. */
export interface ExportedChange extends Change {
  spec: string;
  /** The URL of its row, exactly as the sheet has it. */
  sheetUrl?: string;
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
  /** When the record could not be read, oldest first. At any other time, no entry means no change. */
  unknown: UnknownPeriod[];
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
  /** The run whose data is published now; null where files were only mended. */
  to: Stamp | null;
  /** How many records differ between the two. */
  changes: number;
  changed: RestoredRecord[];
  /** The runs that are taken back, and how many changes are now marked `retracted`. */
  retracted: { runs: string[]; changes: number };
  mended: Mended[];
}

export interface RestoredRecord {
  id: string;
  url: string;
  /** The fields that differ. */
  before: RecordData;
  after: RecordData;
  /** Null where there was, or is, no such record. */
  statusBefore: RecordStatus | null;
  status: RecordStatus | null;
}

/** A damaged state file, and what became of it. */
export interface Mended {
  file: string;
  /**
   * `rebuilt`: nothing is lost. `bridged`: its changes are replaced by their net effect. `lost`: history begins after
   * it. `set_back`: the records relied on a damaged log, and are those of an earlier run.
   */
  outcome: "rebuilt" | "bridged" | "lost" | "set_back";
  /** The stretch of history concerned. */
  from?: string;
  to?: string;
}

export interface CompactReport {
  branch: string;
  dryRun: boolean;
  /** How many sites were checked and kept. */
  sites: number;
  /** The branch's commit before and after. They have the same files. */
  before: string;
  after: string;
}
