import type { RestoreReport } from "../model/exported.ts";
import type { StepWithChanges } from "../model/history.ts";
import type { Change, Snapshot, StoredRecord } from "../model/store.ts";
import { changeOf, differences, stampOf, type Transition } from "./changes.ts";
import { lastSeenOf, sourcePages } from "./readings.ts";

/** Puts `earlier` in the place of `current`. `retracted` are the changes between them. */
export function revert(current: Snapshot, earlier: Snapshot, retracted: Iterable<Change>, at: string): Transition {
  const wrong = new Set<string>();
  for (const { id, data } of retracted) for (const field in data) wrong.add(amountKey(id, field, data[field]));

  const records = new Map<string, StoredRecord>();
  const changes: Change[] = [];
  for (const [id, was] of earlier.records) {
    const old = current.records.get(id);
    const record = { ...was, earlier: withoutAmounts(old, wrong) };
    const before = old && differences(old.data, record.data);
    const stamp = { ...lastSeenOf(record, earlier.publication), at };
    records.set(id, record);
    if (before || old?.status !== record.status) changes.push(changeOf("restored", record, stamp, { before }));
  }
  for (const old of current.records.values()) {
    if (!records.has(old.id)) changes.push(changeOf("removed", old, { ...earlier.publication, at }));
  }
  const present = new Set(
    [...records.values()].flatMap((record) => (record.status === "gone" ? [] : sourcePages(record))),
  );
  const gonePages = current.publication.gonePages.filter((url) => !present.has(url));
  return { snapshot: { publication: { ...earlier.publication, gonePages }, records }, changes };
}

/** A return to an earlier amount is never held, so a retracted amount must be forgotten. */
function withoutAmounts(record: StoredRecord | undefined, wrong: Set<string>): StoredRecord["earlier"] {
  if (!record?.earlier) return undefined;
  const kept = Object.entries(record.earlier)
    .map(([field, amounts]) => [field, amounts.filter((one) => !wrong.has(amountKey(record.id, field, one)))] as const)
    .filter(([, amounts]) => amounts.length > 0);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function amountKey(id: string, field: string, value: unknown): string {
  return `${id}\0${field}\0${value}`;
}

/** What going back to `earlier` publishes, and what to report of it. `since` are the history's steps after `earlier`. */
export function planRestore(
  current: Snapshot,
  earlier: Snapshot,
  since: Iterable<StepWithChanges>,
  at: string,
): { publish: Transition; report: Omit<RestoreReport, "spec" | "dryRun" | "mended"> } {
  const retracted: RestoreReport["retracted"] = { runs: [], changes: 0 };
  function* retractedChanges(): Generator<Change> {
    for (const step of since) {
      if (step.retracted) continue;
      if (step.runId !== undefined && step.cause !== "blocked" && step.cause !== "paused")
        retracted.runs.push(step.runId);
      retracted.changes += step.changes.length;
      yield* step.changes;
    }
  }
  const publish = revert(current, earlier, retractedChanges(), at);
  const changed = publish.changes.map(({ id, url, kind, status, before = {}, data }) => ({
    ...{ id, url, before },
    after: Object.fromEntries(Object.keys(before).map((field) => [field, data[field] ?? null])),
    statusBefore: current.records.get(id)?.status ?? null,
    status: kind === "removed" ? null : status,
  }));
  const [from, to] = [stampOf(current.publication), stampOf(earlier.publication)];
  return { publish, report: { from, to, changes: changed.length, changed, retracted } };
}
