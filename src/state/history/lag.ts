// Git keeps every version of a file, and a day's version of the records costs more than that day's log. So on a branch
// the records file is rewritten only with each new log file. Until then it lags, and readers catch up from the log.
import type { FieldType } from "../../model/record.ts";
import type { StoredRecord } from "../../model/store.ts";
import { differences } from "../../release/changes.ts";
import { memoryAfter } from "../../release/known-values.ts";
import type { Entry } from "./entries.ts";
import type { LogFile } from "./log-file.ts";
import { RecordSet } from "./record-set.ts";

/** A site with more records never lags. Catching up holds a site in memory, and such a site fills a log file in a run or two anyway. */
const MOST_RECORDS = 20_000;

type Fields = Record<string, FieldType>;

/** Whether a reader would get these records right from the log alone. */
export function canLag(moves: Iterable<Entry>, fields: Fields, records: number): boolean {
  if (records > MOST_RECORDS) return false;
  for (const { before, after } of moves)
    if (after && JSON.stringify(after.earlier) !== JSON.stringify(usualEarlier(before, after, fields))) return false;
  return true;
}

/** The lines that the records file would have, given those that it had after step `from`. */
export function* caughtUp(lines: Iterable<string>, log: LogFile, from: number): Generator<string> {
  const records = new Remembering(lines);
  for (const logged of log.steps.filter(({ step }) => step.number > from)) {
    records.fields = logged.publication?.fields ?? {};
    log.redo(logged, records);
  }
  yield* records.lines();
}

/** A record's `earlier` amounts are not logged. This works them out from its values before and after a step. */
function usualEarlier(before: StoredRecord | undefined, after: StoredRecord, fields: Fields): StoredRecord["earlier"] {
  return before && differences(before.data, after.data)
    ? memoryAfter(before, after.data, fields).earlier
    : before?.earlier;
}

/** Restores `earlier` as the log is redone. */
class Remembering extends RecordSet {
  fields: Fields = {};

  override set(key: string, record: StoredRecord | undefined): void {
    super.set(key, record && { ...record, earlier: usualEarlier(this.get(key), record, this.fields) });
  }
}
