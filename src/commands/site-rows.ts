// A site's records beside the rows of the team's sheets, as those are today. An edit of a sheet thus shows at once.
import { pageKey } from "../crawl/redirect.ts";
import type { ExportedChange, ExportedRecord, RowReason } from "../model/exported.ts";
import type { Change, StoredRecord } from "../model/store.ts";
import { exportedUnseen } from "../release/exported.ts";
import { requestedPages } from "../release/readings.ts";
import { columnsIn, joinRows, type UnmatchedRow } from "../release/rows.ts";
import type { Repository } from "../repo/repository.ts";
import { sourcePlanOf } from "../repo/source-plan.ts";
import { watchedRows } from "../repo/watched-rows.ts";
import type { PlannedRow } from "../spec/source-plan.ts";
import { type Spec, whyDisabled } from "../spec/spec.ts";
import type { SiteReader } from "../state/site-reader.ts";

export interface Sheet {
  spec: Spec;
  rows: PlannedRow[];
}

/** Undefined where no sheet is at hand, so that the columns which the monitor stored must do. */
export function sheetOf(repository: Repository, name: string): Sheet | undefined {
  const { resolved: spec, listed } = repository.specFiles.has(name) ? repository.load(name) : {};
  if (!spec || (spec.source?.urls_file !== undefined && !listed)) return undefined;
  const { rows } = sourcePlanOf(repository, spec);
  return rows.length > 0 || repository.config.watchlist !== undefined ? { spec, rows } : undefined;
}

/** Gives a change's lines: one for each of its record's rows. The sheet is joined on first use. */
export function changeLiner(repository: Repository, site: SiteReader): (change: Change) => ExportedChange[] {
  const join = (): ((change: Change) => Change["columns"][]) => {
    const sheet = sheetOf(repository, site.name);
    const records = new Map(Array.from(sheet ? site.records() : [], (record) => [record.id, record]));
    const joined = sheet && joinRows(sheet.spec, sheet.rows, [...records.values()]);
    return ({ id, columns }) => {
      const record = records.get(id);
      return joined && record ? joined.columnsOf(record) : [columns];
    };
  };
  let columnsOf: ReturnType<typeof join> | undefined;
  return (change) => {
    columnsOf ??= join();
    return columnsOf(change).map((columns) => ({ spec: site.name, ...change, columns }));
  };
}

/** The lines of the rows, and of the spec's own URLs, that have no record. */
export function linesWithoutRecord(
  site: SiteReader,
  { spec }: Sheet,
  unmatched: UnmatchedRow[],
  hasRun: boolean,
): ExportedRecord[] {
  const { name, version, parentVersion } = spec;
  const unseen = new Map(site.unseen().map((entry) => [entry.url, entry]));
  const ofRows = unmatched.flatMap(({ row, doubt }) => {
    const url = pageKey(row.url);
    const why = doubt ?? (row.standsFor === "entry" ? undefined : unseen.get(url)) ?? whyUnread(spec, row, hasRun);
    return exportedUnseen(name, { version, parentVersion, ...why, url, columns: columnsIn(row) });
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

/** The watch list's rows that belong to no spec. */
export function linesWithoutSpec(repository: Repository): ExportedRecord[] {
  const uncovered = watchedRows(repository).uncovered.map((row) => ({
    ...row,
    reason: "no_spec" as const,
    message: "no spec covers this URL",
  }));
  const unusable = repository.watchList.unusable.map((row) => ({
    ...row,
    reason: "invalid_row" as const,
    message: `line ${row.line}: ${row.problem.message}`,
  }));
  return [...uncovered, ...unusable]
    .sort((a, b) => a.line - b.line)
    .map(({ url, reason, message, columns }) =>
      exportedUnseen("", { version: "", url, reason, message, columns: columnsIn({ columns }) }),
    );
}

/** Finds the records that a word names: by identity, else by URL, else by the value of any column, in any letter case. */
export function recordFinder(
  repository: Repository,
  name: string,
  records: StoredRecord[],
): (word: string) => string[] {
  const sheet = sheetOf(repository, name);
  const columnsOf = sheet
    ? joinRows(sheet.spec, sheet.rows, records).columnsOf
    : ({ columns }: StoredRecord) => [columns];
  return (word) => {
    const [key, text] = [pageKey(word).toLowerCase(), word.trim().toLowerCase()];
    const tests: ((record: StoredRecord) => boolean)[] = [
      ({ id }) => id === word,
      ({ id, url }) => id.toLowerCase() === key || url.toLowerCase() === key,
      (record) => requestedPages(record).some((page) => page.toLowerCase() === key),
      (record) =>
        text !== "" &&
        columnsOf(record).some((columns = {}) => Object.values(columns).some((value) => value.toLowerCase() === text)),
    ];
    return (tests.map((test) => records.filter(test)).find(({ length }) => length > 0) ?? []).map(({ id }) => id);
  };
}
