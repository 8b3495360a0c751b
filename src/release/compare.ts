import type { Repricing } from "../model/facts.ts";
import type { Counts, FailureCategory, Hold } from "../model/run.ts";
import type { Change, Snapshot, StagedRecord, StagedRun, Stamp, StoredRecord } from "../model/store.ts";
import { changeOf, differences, snapshotOf, stampOf, type Transition, withBackground } from "./changes.ts";
import { holdReason } from "./held-values.ts";
import { Holds } from "./holds.ts";
import { hasData, memoryAfter } from "./known-values.ts";
import { lastSeenOf, readingsAfter, requestedPages, sourcePages, withRequested } from "./readings.ts";

export interface SnapshotComparison extends Transition {
  counts: Pick<Counts, "new" | "changed" | "unchanged" | "held" | "notSeen" | "gone">;
  repricings: Repricing[];
  /** Records that are present, and whose pages the run did not cover. */
  carried: number;
}

interface RecordUpdate {
  /** Absent where it is dropped. */
  record?: StoredRecord;
  change?: Change;
  count?: keyof SnapshotComparison["counts"];
}

/** What publishing the staged run would make of the last snapshot. */
export function compare(previous: Snapshot | undefined, stagedRun: StagedRun): SnapshotComparison {
  const counts = { new: 0, changed: 0, unchanged: 0, held: 0, notSeen: 0, gone: 0 };
  const records = new Map<string, StoredRecord>();
  const changes: Change[] = [];
  const take = ({ record, change, count }: RecordUpdate): void => {
    if (record) records.set(record.id, record);
    if (change) {
      const old = previous?.records.get(change.id);
      changes.push(withBackground(change, old, old ? lastSeen(old) : (previous?.publication ?? stagedRun)));
    }
    if (count) counts[count]++;
  };
  const lastSeen = (old?: StoredRecord): Stamp =>
    old && previous ? lastSeenOf(old, previous.publication) : stampOf(stagedRun);
  const unread = new Set(stagedRun.coverage?.unread);
  const carried = carriedOver(previous, stagedRun, unread);

  const { byId: holds, repricings } = new Holds(previous && without(previous, carried), stagedRun);
  for (const read of stagedRun.records) {
    const [old, why] = [previous?.records.get(read.id), holds.get(read.id)];
    const staged = old && unread.size > 0 ? withUnreadPages(read, old, unread) : read;
    if (why) take(hold(old ?? blank(staged, stagedRun), lastSeen(old), staged, why, stagedRun));
    else take(see(old && hasData(old) ? old : undefined, staged, stagedRun));
  }
  for (const [id, record] of carried) records.set(id, record);
  const [failedPages, rejectedIds] = [new Map(stagedRun.failedPages), new Map(stagedRun.rejectedIds)];
  for (const old of previous?.records.values() ?? []) {
    if (records.has(old.id)) continue;
    take(miss(old, lastSeen(old), rejectedIds.get(old.id) ?? failedPages.get(old.requested ?? ""), stagedRun));
  }
  const gonePages = [
    ...(previous?.publication.gonePages ?? []).filter((page) => unread.has(page)),
    ...stagedRun.failedPages.filter(([, reason]) => reason === "gone").map(([url]) => url),
  ];
  const readings = readingsAfter(previous, stagedRun);
  const snapshot = snapshotOf({ ...stagedRun, gonePages, readings }, records, previous?.publication.fields);
  return {
    snapshot,
    changes,
    counts,
    repricings,
    carried: [...carried.values()].filter(({ missingSince }) => !missingSince).length,
  };
}

/** The records that the run says nothing of, as a page of theirs is left to another run. */
function carriedOver(previous: Snapshot | undefined, run: StagedRun, unread: Set<string>): Map<string, StoredRecord> {
  const carried = new Map<string, StoredRecord>();
  if (!previous || unread.size === 0) return carried;
  const met = new Set([...run.records.map(({ id }) => id), ...run.rejectedIds.map(([id]) => id)]);
  for (const old of previous.records.values()) {
    const pages = sourcePages(old).filter((page) => unread.has(page));
    if (pages.length > 0 && !met.has(old.id)) carried.set(old.id, old.alsoRequested ? withRequested(old, pages) : old);
  }
  return carried;
}

function without(snapshot: Snapshot, some: Map<string, StoredRecord>): Snapshot {
  return some.size === 0
    ? snapshot
    : { ...snapshot, records: new Map([...snapshot.records].filter(([id]) => !some.has(id))) };
}

/**
 * Keeps the record's links to pages that this run did not read, unless it looks like another product with the same
 * identity.
 */
function withUnreadPages(staged: StagedRecord, old: StoredRecord, unread: Set<string>): StagedRecord {
  if (old.missingSince || (old.url !== staged.url && differences(old.data, staged.data))) return staged;
  const own = requestedPages(staged);
  const kept = requestedPages(old).filter((page) => unread.has(page) || own.includes(page));
  return kept.length === 0
    ? staged
    : withRequested({ ...staged, redirectedFrom: undefined }, [...new Set([...kept, ...own])]);
}

function see(old: StoredRecord | undefined, staged: StagedRecord, run: StagedRun): RecordUpdate {
  const { id, url, data, provenance, page } = staged;
  const before = old && differences(old.data, data);
  const changedAt = old && !before ? old.changedAt : run.at;
  const memory = old && memoryAfter(old, data, run.fields);
  const record: StoredRecord = { id, url, status: "seen", data, provenance, changedAt, ...originOf(staged), ...memory };
  if (!old) return { record, count: "new", change: changeOf("new", record, run, { page }) };
  if (before) return { record, count: "changed", change: changeOf("changed", record, run, { page, before }) };
  const change = old.status === "seen" ? undefined : changeOf("returned", record, run, { page });
  return { record, count: "unchanged", change };
}

function originOf({ requested, alsoRequested, redirectedFrom, columns }: StagedRecord): Partial<StoredRecord> {
  return { requested, alsoRequested, redirectedFrom, columns };
}

function blank({ id, url }: StagedRecord, run: StagedRun): StoredRecord {
  return { id, url, status: "held", data: {}, provenance: {}, changedAt: run.at };
}

/** The whole record is kept back: a page that gives one wild value may have been misread altogether. */
function hold(
  old: StoredRecord,
  lastSeen: Stamp,
  staged: StagedRecord,
  why: Record<string, Hold>,
  run: StagedRun,
): RecordUpdate {
  const { data, provenance, page } = staged;
  const isNews =
    old.status !== "held" || !old.held || differences(old.held.data, data) || grounds(old.held.why) !== grounds(why);
  const held = isNews ? { data, provenance, fields: Object.keys(why), why, stamp: stampOf(run), page } : old.held;
  const { missingSince: _since, reason: _reason, ...kept } = old;
  const record: StoredRecord = { ...kept, status: "held", ...originOf(staged), lastSeen, held };
  if (!isNews) return { record, count: "held" };
  const shown = { data, provenance, reason: holdReason(record, run.fields) };
  return { record, count: "held", change: changeOf("held", record, run, { page, held: shown }) };
}

/**
 * The reasons of a hold, for comparing. A shift's is left out: its counts vary from run to run, and would log a change
 * each time.
 */
function grounds(why: Record<string, Hold> = {}): string {
  return JSON.stringify(Object.entries(why).map(([field, hold]) => [field, hold.cause === "shift" || hold.reason]));
}

function miss(old: StoredRecord, lastSeen: Stamp, cause: FailureCategory | undefined, run: StagedRun): RecordUpdate {
  // A time-out is no sign that a removed product is back.
  const status = cause === "gone" || old.status === "gone" ? "gone" : "not_seen";
  // A held value is dropped once its record is missing for a second run. Else a delisted product's alert could be
  // closed only by publishing it.
  const held = status !== "gone" && old.status === "held" ? old.held : undefined;
  const missingSince = old.missingSince ?? run.at;
  const reason = status === "gone" ? "gone" : cause;
  const record: StoredRecord = { ...old, status, lastSeen, missingSince, reason, held };
  const days = (Date.parse(run.at) - Date.parse(missingSince)) / 86_400_000;
  const hasExpired = run.missingDays !== undefined && days >= run.missingDays;
  if (hasExpired || !(held || hasData(old))) return { change: changeOf("removed", record, run) };
  const change = status === old.status ? undefined : changeOf(status, record, run);
  return { record, count: status === "gone" ? "gone" : "notSeen", change };
}
