// A site's past, as a sequence of steps.
import type { Value } from "./record.ts";
import type { Change, Publication, RecordStatus, Snapshot, StoredRecord } from "./store.ts";

/** A point in a site's history: a time in ISO 8601, a run's id, or a step's number. */
export type Moment = { time: string } | { run: string } | { step: number };

/** A step's number and time, by which a reader finds its place again. */
export type Cursor = [step: number, at: string];

/**
 * The first three are runs. `gap` stands for steps whose file was damaged, and has their net effect. `upgrade` ends
 * the history that state format 1 kept.
 */
export type StepCause = "published" | "blocked" | "paused" | "confirm" | "restore" | "gap" | "upgrade";

/** One thing that happened to a site. Every run is a step, also one that changed nothing. */
export interface HistoryStep {
  /** Counts up from 1, and so orders steps whatever the clock did. */
  number: number;
  /** When it took effect. For a run, that is its end. */
  at: string;
  cause: StepCause;
  /** A run's own id; for `confirm`, that of the blocked run which it published. */
  runId?: string;
  /** Why a run was blocked. */
  reason?: string;
  /** For a `gap`: the time of the first step that is lost. */
  since?: string;
}

/** What history keeps of a publication. The rest follows from its records. */
export type PastPublication = Omit<Publication, "totals" | "gonePages">;

export interface StepWithChanges extends HistoryStep {
  /** What stood after it. Absent before the site's first published run. */
  publication?: PastPublication;
  /** A `restore` has taken it back. */
  retracted: boolean;
  changes: Change[];
  /** Where one record was asked for: that record after the step. */
  record?: StoredRecord;
}

/** A stretch of history without its changes. */
export interface Outline {
  /** What stood before it. */
  publication?: PastPublication;
  steps: (HistoryStep & { publication?: PastPublication })[];
  /** Where history no longer reaches back to its start: the time that it is kept from. */
  keptFrom?: string;
}

export interface HistoryFilter {
  id?: string;
  /** From this time on, or after this run or step. */
  since?: Moment;
  /** The latest run, and any `confirm` or `restore` since. */
  lastRun?: boolean;
}

/** What was published at some moment. */
export interface PastSnapshot extends Snapshot {
  /** The number of the last step that it includes. */
  step: number;
  /** Why the latest finished run was not published, where it was not. */
  blocked?: string;
}

/** Some of a record's published values, from this time until its next point. */
export interface Point {
  at: string;
  /** Null once the record has been removed. */
  status: RecordStatus | null;
  /** In the order of the fields that were asked for. */
  values: Value[];
}

/** A stretch of time for which a record's published value says nothing of what the site showed. */
export interface UnknownPeriod {
  /** The last reading before it. */
  from: string;
  /** The next reading; null where there has been none. */
  to: string | null;
  /** How many runs failed to read the record; 0 where none ran. */
  runs: number;
  /** The causes, each once. */
  reasons: string[];
}
