// What the monitor keeps between runs. Every later release must read these shapes: add optional keys, change none.
import type { DriftState } from "./drift.ts";
import type { Validators } from "./fetch.ts";
import type { HistoryFilter, Moment, PastSnapshot, Point, StepWithChanges } from "./history.ts";
import type { PageInput } from "./page.ts";
import type { FieldType, Provenance, RecordData, Value } from "./record.ts";
import type { Failure, FailureCategory, Hold, RunSummary } from "./run.ts";

export type RecordStatus = "seen" | "not_seen" | "gone" | "held";

/** Which run read something, when it began, and with which version of the spec. */
export interface Stamp {
  runId: string;
  at: string;
  version: string;
  /** The version of the spec that it extends. */
  parentVersion?: string;
}

export interface Values {
  data: RecordData;
  provenance: Record<string, Provenance>;
}

/** The page that values were read from. */
export interface Origin {
  url: string;
  /** The start of the SHA-256 of its bytes. */
  fingerprint: string;
}

/** A published record. Its line changes only when the site does. `data` is empty if it was held from the start. */
export interface StoredRecord extends Values {
  id: string;
  /** The record's `url` field, else its page. */
  url: string;
  status: RecordStatus;
  /** When `data` last changed. */
  changedAt: string;
  /** The page that was asked for. Records of paginated listings, which wander from page to page, have none. */
  requested?: string;
  /** Other pages that were asked for, and that gave it too. */
  alsoRequested?: string[];
  /** In place of `requested`: another product's page, which redirects here. */
  redirectedFrom?: string;
  /** The other columns of its first row in a sheet. An export takes them from the sheet itself, where that is at hand. */
  columns?: Record<string, string>;
  /** When `data` was last read. Absent while the status is `seen`: see `lastSeenOf`. */
  lastSeen?: Stamp;
  missingSince?: string;
  /** Why it is missing, where that is known. */
  reason?: FailureCategory;
  /** For a field that now has no value: its last value and currency, which the next value is compared with. */
  lastKnown?: Record<string, { value: Value; currency: Value }>;
  /** For each money field, a few amounts that were published before. A return to one of them is not held. */
  earlier?: Record<string, string[]>;
  /** For each field whose disputed value a person confirmed: a fingerprint of that dispute. */
  accepted?: Record<string, string>;
  /** What the site shows instead of `data`, until `confirm` releases it. Without `why`, each of `fields` moved too far. */
  held?: Values & { fields: string[]; why?: Record<string, Hold>; stamp: Stamp; page: Origin };
}

/** A snapshot without its records. */
export interface Publication extends Stamp {
  /** The spec's fields, then those that only older records still have. */
  fields: Record<string, FieldType>;
  /** The names of the records' `columns`. */
  columns: string[];
  /** Pages that were gone in that run. They do not count against later ones. */
  gonePages: string[];
  totals: Record<RecordStatus, number>;
  /** Only for a site that one run did not read whole: when each page was last asked for, oldest first. */
  readings?: PagesRead[];
}

export interface PagesRead {
  stamp: Stamp;
  pages: string[];
}

/** Which of a site's pages a run covers, where that is not all of them. */
export interface Coverage {
  read: string[];
  /** Left to other runs. Their records stay as they are. */
  unread: string[];
  /**
   * Never requested, because the fetcher had stopped asking their host. They keep their place in the next run's queue.
   */
  unasked: string[];
}

/** What lets the next run ask whether pages have changed. */
export interface KnownPages {
  /** A digest of the spec and of sitespec's version. */
  key: string;
  /** The publication that has these pages' records. */
  publication: string;
  /** The shop has called a page unchanged that was not. */
  isUnreliable?: true;
  pages: KnownPage[];
}

export interface KnownPage extends Validators {
  /** The URL that is asked for. */
  page: string;
  /** The records that it gave. */
  ids: string[];
  /** The day on which it was last read whole. */
  day: string;
}

export interface Snapshot {
  publication: Publication;
  records: Map<string, StoredRecord>;
}

/** A record of a run that is not yet published. */
export interface StagedRecord
  extends Values,
    Pick<StoredRecord, "id" | "url" | "requested" | "alsoRequested" | "redirectedFrom" | "columns"> {
  page: Origin;
  /** The fields whose dispute keeps the record from being published. `data` has what was read. */
  disputed?: string[];
}

/** All that is needed to publish a run, without its spec. */
export interface StagedRun extends Stamp {
  fields: Record<string, FieldType>;
  /** Each `max_delta_vs_snapshot` that the spec spells out, by field. */
  deltaLimits: Record<string, number>;
  /** The fields that name a record, unless `gate.max_identity_change` judges their changes. */
  identity?: string[];
  /** The pages are product pages, so the records of one page are one product's variants. */
  ofProductPages?: boolean;
  /** `retention.missing_days`. */
  missingDays?: number;
  coverage?: Coverage;
  /** Why a page gave no record, by the URL asked for. */
  failedPages: [url: string, reason: FailureCategory][];
  rejectedIds: [id: string, reason: FailureCategory][];
  records: StagedRecord[];
}

export type ChangeKind =
  "new" | "changed" | "held" | "confirmed" | "not_seen" | "gone" | "returned" | "restored" | "removed";

/** A line of the change log. `data` is what is published after the change. */
export interface Change extends Stamp, Values {
  id: string;
  kind: ChangeKind;
  url: string;
  status: RecordStatus;
  /** The earlier values of the fields that changed. */
  before?: RecordData;
  /** For those of them that were null: the last value before that, where it is an amount, a currency or stock. */
  lastKnown?: StoredRecord["lastKnown"];
  /** The spec, or one that it extends, has another version than when the record was last read. That may be the cause. */
  specChanged?: true;
  /** For `held`: what was read and kept back, and why. */
  held?: Values & { reason?: string };
  page?: Origin;
  reason?: FailureCategory;
  columns?: Record<string, string>;
  /** A `restore` has taken it back: it is no part of what the site is known to have shown. */
  retracted?: true;
}

export interface SiteState {
  /** The latest 60, oldest first. A paused run counts once it is finished. */
  runs: RunSummary[];
  /** With the open alerts. */
  drift?: DriftState;
}

/** A failed page or rejected record of the latest run. */
export interface Quarantined extends Failure, Partial<Values> {}

/** A listed URL that has no record. */
export interface UnseenUrl extends Pick<StoredRecord, "url" | "columns">, Omit<Stamp, "runId" | "at"> {
  /** `blocked`: it gave a record, in a run that was not published. */
  reason: FailureCategory | "empty" | "blocked";
  message: string;
}

/** `rejected`: it has a rejected record or a disputed value. `fallback`: a fallback won on it. `missing`: an optional field has no value. */
export type EvidenceReason = "selector_drift" | "denied" | "rejected" | "fallback" | "missing";

/** A redacted page that shows trouble. */
export interface Evidence extends Stamp {
  url: string;
  contentType?: string;
  reason: EvidenceReason;
  /** The fields concerned. */
  fields: string[];
  /** It is a listing under `source.follow`. */
  listing: boolean;
  /** The page's file, from the state folder, with forward slashes. */
  path: string;
}

/** Reads take no lock, and throw `SitespecError` for state that is corrupt or of a newer format. */
export interface Store {
  /** The specs that have state, sorted. */
  names(): string[];
  site(name: string): SiteStore;
  /** A small fleet-wide JSON document; by default the issue filer's. On a branch, each is merged apart from the others. */
  readNotes(name?: string): unknown;
  writeNotes(notes: unknown, name?: string): void;
}

export interface SiteStore {
  /** Undefined before the site's first run. */
  state(): SiteState | undefined;
  /** Undefined before its first published run. This checks the records, and parses none. */
  publication(): Publication | undefined;
  /** Streamed, sorted by id. */
  records(): Iterable<StoredRecord>;
  /** Streamed, oldest first. */
  changes(filter?: HistoryFilter): Iterable<Change>;
  /** The same changes by the run, `confirm` or `restore` that made them, with the runs that made none. */
  steps(filter?: HistoryFilter): Iterable<StepWithChanges>;
  /** For charts: these fields of every record over time, by id, without what was retracted. Faster than `changes`. */
  series(fields: string[], since?: Moment): Map<string, Point[]>;
  /** The records as they were published then; undefined where none had been. */
  snapshotAt(moment: Moment): PastSnapshot | undefined;
  quarantine(): Quarantined[];
  knownPages(): KnownPages | undefined;
  /** Newest first. */
  evidence(): Evidence[];
  readEvidence(evidence: Evidence): PageInput;
}
