// An export is a part for each site, so that one which cannot be read costs only its own.

import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { Moment, PastPublication } from "../../model/history.ts";
import { quote } from "../../model/text.ts";
import { columnNames } from "../../release/sheet.ts";
import type { Repository } from "../../repo/repository.ts";
import type { ExportNames, NamedField, RowKind } from "../../report/export-columns.ts";
import type { SiteReader } from "../../state/site-reader.ts";
import { sheetOf } from "../site-rows.ts";

export interface ExportSource {
  repository: Repository;
  sites: SiteReader[];
  /** No spec was named, so the rows that none takes belong in it too. */
  isWhole: boolean;
  now: string;
  /** What `at` or `since` names. */
  moment?: Moment;
  report(problem: Diagnostic): void;
}

/** One site's share of an export. Its files have been checked, but its lines are read only when they are asked for. */
export interface ExportPart<Line> {
  site?: string;
  fields: NamedField[];
  /** The names of its sheet's columns. */
  columns(): string[];
  lines(): Iterable<Line>;
}

export function* partsOf<Line>(
  source: ExportSource,
  prepare: (site: SiteReader) => ExportPart<Line>,
): Generator<ExportPart<Line>> {
  for (const site of source.sites) {
    try {
      yield { ...prepare(site), site: site.name };
    } catch (error) {
      reportFailure(source, error, `${quote(site.name)} is left out`);
    }
  }
}

export function* linesOf<Line>(source: ExportSource, parts: Iterable<ExportPart<Line>>): Generator<Line> {
  for (const { site, lines } of parts) {
    try {
      yield* lines();
    } catch (error) {
      reportFailure(source, error, `some lines of ${quote(site)} are left out`);
    }
  }
}

function reportFailure({ report }: ExportSource, error: unknown, effect: string): void {
  if (!(error instanceof SitespecError)) throw error;
  for (const problem of error.diagnostics) report({ ...problem, message: `${effect}: ${problem.message}` });
}

/** The fields and columns that a site's lines can have under these publications. Columns are in the sheet's own order. */
export function headingsOf(
  repository: Repository,
  name: string,
  publications: PastPublication[],
): Pick<ExportPart<unknown>, "fields" | "columns"> {
  const types = new Map(
    publications
      .flatMap(({ fields }) => Object.entries(fields))
      .map(([field, type]) => [`${type} ${field}`, { name: field, type }]),
  );
  const stored = [...new Set(publications.flatMap(({ columns }) => columns))];
  return {
    fields: [...types.values()],
    columns() {
      const rows = sheetOf(repository, name)?.rows;
      return [...columnNames(rows ?? []), ...(rows?.every(({ standsFor }) => standsFor !== "listing") ? [] : stored)];
    },
  };
}

export function namesIn(
  { repository, isWhole }: ExportSource,
  parts: ExportPart<unknown>[],
  what: RowKind,
): ExportNames {
  const { rows, unusable } = repository.watchList;
  const ofWatchList = what === "quarantine" ? [] : columnNames([...rows.slice(0, 1), ...unusable.slice(0, 1)]);
  return {
    fields: parts.flatMap(({ fields }) => fields),
    columns: [...new Set([...(isWhole ? ofWatchList : []), ...parts.flatMap(({ columns }) => columns())])],
    unused: () => ({
      fields: repository.names
        .flatMap((name) => Object.entries(repository.load(name).spec?.fields ?? {}))
        .map(([name, { type }]) => ({ name, type })),
      columns: ofWatchList,
    }),
  };
}
