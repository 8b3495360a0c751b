// A site's records beside the rows of the team's sheets, as those are today. An edit of a sheet thus shows at once.

import type { ExportedChange, ExportedRecord } from "../model/exported.ts";
import type { Change } from "../model/store.ts";
import { exportedUnseen } from "../release/exported.ts";
import { cellsIn, joinRows, type RowCells } from "../release/rows.ts";
import type { Sheet } from "../release/sheet.ts";
import type { Repository } from "../repo/repository.ts";
import { sourcePlanOf } from "../repo/source-plan.ts";
import { watchedRows } from "../repo/watched-rows.ts";
import type { SiteReader } from "../state/site-reader.ts";

/** Undefined where no sheet is at hand, so that the columns which the monitor stored must do. */
export function sheetOf(repository: Repository, name: string): Sheet | undefined {
  const { resolved: spec, listed } = repository.specFiles.has(name) ? repository.load(name) : {};
  if (!spec || (spec.source?.urls_file !== undefined && !listed)) return undefined;
  const { rows } = sourcePlanOf(repository, spec);
  return rows.length > 0 || repository.config.watchlist !== undefined ? { spec, rows } : undefined;
}

/** Gives a change's lines: one for each of its record's rows. The sheet is joined on first use. */
export function changeLiner(repository: Repository, site: SiteReader): (change: Change) => ExportedChange[] {
  const join = (): ((change: Change) => RowCells[]) => {
    const sheet = sheetOf(repository, site.name);
    const records = new Map(Array.from(sheet ? site.records() : [], (record) => [record.id, record]));
    const joined = sheet && joinRows(sheet.spec, sheet.rows, [...records.values()]);
    return ({ id, columns }) => {
      const record = records.get(id);
      return joined && record ? joined.cellsOf(record) : [{ columns }];
    };
  };
  let cellsOf: ReturnType<typeof join> | undefined;
  return (change) => {
    cellsOf ??= join();
    return cellsOf(change).map(({ columns, sheetUrl }) => ({ spec: site.name, ...change, columns, sheetUrl }));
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
    sheetUrl: row.url,
    reason: "invalid_row" as const,
    message: `line ${row.line}: ${row.problem.message}`,
  }));
  return [...uncovered, ...unusable]
    .sort((a, b) => a.line - b.line)
    .map(({ url, reason, message, ...row }) =>
      exportedUnseen("", { version: "", url, reason, message, ...cellsIn(row) }),
    );
}
