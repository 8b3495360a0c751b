// A site's records beside the rows of the team's sheet.

import { pageKey } from "../crawl/redirect.ts";
import { remember } from "../model/collections.ts";
import type { ExportedRecord, RowReason } from "../model/exported.ts";
import type { Publication, StoredRecord, UnseenUrl } from "../model/store.ts";
import type { PlannedRow } from "../spec/source-plan.ts";
import { type Spec, whyDisabled } from "../spec/spec.ts";
import { exportedRecord, exportedUnseen } from "./exported.ts";
import { requestedPages } from "./readings.ts";
import { cellsIn, joinRows, type UnmatchedRow } from "./rows.ts";

export interface Sheet {
  spec: Spec;
  rows: PlannedRow[];
}

/** The lines of the rows, and of the spec's own URLs, that have no record. */
export function linesWithoutRecord(
  unseenUrls: UnseenUrl[],
  { spec }: Sheet,
  unmatched: UnmatchedRow[],
  hasRun: boolean,
): ExportedRecord[] {
  const { name, version, parentVersion } = spec;
  const unseen = new Map(unseenUrls.map((entry) => [entry.url, entry]));
  const ofRows = unmatched.flatMap(({ row, doubt }) => {
    const url = pageKey(row.url);
    const why = doubt ?? (row.standsFor === "entry" ? undefined : unseen.get(url)) ?? whyUnread(spec, row, hasRun);
    return exportedUnseen(name, { version, parentVersion, ...why, url, ...cellsIn(row) });
  });
  const told = new Set(ofRows.map(({ url }) => url));
  const own = [...new Set(spec.source?.urls?.map(pageKey))].filter((url) => !told.has(url));
  return [...ofRows, ...own.flatMap((url) => unseen.get(url) ?? []).map((entry) => exportedUnseen(name, entry))];
}

function whyUnread(spec: Spec, { standsFor }: PlannedRow, hasRun: boolean): { reason: RowReason; message: string } {
  const pause = whyDisabled(spec);
  if (pause !== undefined) return { reason: "disabled", message: `the spec is disabled: ${pause}` };
  if (standsFor === "entry" && hasRun)
    return { reason: "not_listed", message: "the spec's listings have no product with this URL" };
  const isShared = standsFor === "listing" && hasRun;
  return {
    reason: "pending",
    message: `no published run has read it yet${isShared ? ", or all of its products are in other listings" : ""}`,
  };
}

/** Finds the records that a word names: by identity, else by URL, else by the value of any column, in any letter case. */
export function recordFinder(sheet: Sheet | undefined, records: StoredRecord[]): (word: string) => string[] {
  const cellsOf = sheet ? joinRows(sheet.spec, sheet.rows, records).cellsOf : (record: StoredRecord) => [record];
  return (word) => {
    const [key, text] = [pageKey(word).toLowerCase(), word.trim().toLowerCase()];
    const tests: ((record: StoredRecord) => boolean)[] = [
      ({ id }) => id === word,
      ({ id, url }) => id.toLowerCase() === key || url.toLowerCase() === key,
      (record) => requestedPages(record).some((page) => page.toLowerCase() === key),
      (record) =>
        text !== "" &&
        cellsOf(record).some(({ columns = {} }) =>
          Object.values(columns).some((value) => value.toLowerCase() === text),
        ),
    ];
    return (tests.map((test) => records.filter(test)).find(({ length }) => length > 0) ?? []).map(({ id }) => id);
  };
}

/** A line for each of a record's rows. Returns the rows that have no record. */
export function* withRows(
  name: string,
  sheet: Sheet | undefined,
  records: Iterable<[StoredRecord, Publication]>,
  whyOld: (seenAt: string) => string | undefined,
): Generator<ExportedRecord, UnmatchedRow[]> {
  const reasons = new Map<string, string | undefined>();
  const staleness = (seenAt: string): string | undefined => remember(reasons, seenAt, () => whyOld(seenAt));
  // Only a site that has rows is held in memory, since a row is matched against all records of its page.
  const held = sheet?.rows.length ? [...records] : undefined;
  const joined = sheet && joinRows(sheet.spec, sheet.rows, held?.map(([record]) => record) ?? []);
  for (const [record, publication] of held ?? records) {
    const line = exportedRecord(name, record, publication, staleness);
    if (joined) for (const { columns, sheetUrl } of joined.cellsOf(record)) yield { ...line, columns, sheetUrl };
    else yield line;
  }
  return joined?.unmatched ?? [];
}

export function columnNames(rows: { columns?: object }[]): string[] {
  return [...new Set(rows.flatMap(({ columns = {} }) => Object.keys(columns)))];
}
