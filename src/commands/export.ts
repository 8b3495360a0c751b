import { type Diagnostic, isError, SitespecError } from "../model/diagnostic.ts";
import type { ExportedChange, ExportedRecord } from "../model/exported.ts";
import { quote } from "../model/text.ts";
import { pastMoment } from "../release/moment.ts";
import { openRepository } from "../repo/open.ts";
import { requireReadable } from "../repo/watch-list.ts";
import { chosenColumns, type ExportRow, type RowKind, standardColumns } from "../report/export-columns.ts";
import { batches, type ExportFormat, formatOf } from "../report/export-formats.ts";
import { changeParts } from "./export/changes.ts";
import { type ExportPart, type ExportSource, linesOf, namesIn, partsOf } from "./export/parts.ts";
import { recordParts } from "./export/records.ts";
import type { SpecsOptions } from "./options.ts";
import { storedSites } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

interface SharedOptions extends SpecsOptions, StateOptions {
  /**
   * Is told of each site that cannot be read (an error), and of those whose changes are not all known (a warning).
   * The other sites are exported. Without it, an error rejects the job once they have been.
   */
  onProblem?(problem: Diagnostic): void;
  /** The clock by which data is stale, and from which `24h` counts back. */
  now?(): Date;
}

export interface ExportOptions extends SharedOptions {
  /** The records as they were published then: a time such as `2027-01-31` or `7d`, or a run's id. */
  at?: string;
}

export interface ExportChangesOptions extends SharedOptions {
  /** A time such as `2027-01-31` or `24h`, or a run, after which they begin. Default: those of each site's last run. */
  since?: string;
}

export interface WriteExportOptions extends ExportOptions, ExportChangesOptions {
  /** `quarantine` is the last run's. Default: `changes` with `since`, else `records`. */
  what?: "records" | "changes" | "quarantine";
  /** Default: `jsonl`. */
  format?: "jsonl" | "json" | "csv";
  /** Only these, in this order, named as in the CSV. In JSON each row is then a flat object. */
  columns?: string[];
  /** Start a CSV with the mark by which Excel knows UTF-8. */
  bom?: boolean;
  /** Takes the text piece by piece. The next piece waits for a promise that it returns. */
  write(text: string): unknown;
}

/** Each spec's published records by id, then its rows and URLs that have none. `writeExport` does without holding them all. */
export function exportRecords(options: ExportOptions = {}): Promise<ExportedRecord[]> {
  return withSource(options, (source) => [...linesOf(source, recordParts(source))]);
}

/** Spec by spec, oldest first, with those of any `confirm` or `restore`. */
export function exportChanges(options: ExportChangesOptions = {}): Promise<ExportedChange[]> {
  return withSource(options, (source) => [...linesOf(source, changeParts(source))]);
}

/** Streams an export site by site, and returns its number of rows. */
export async function writeExport(options: WriteExportOptions): Promise<number> {
  return (await streamExport(options)).rows;
}

/** `hasRecords` is false where all rows, if there are any, are `never_seen`. */
export async function streamExport(options: WriteExportOptions): Promise<{ rows: number; hasRecords: boolean }> {
  const { since, what = since === undefined ? "records" : "changes", format = "jsonl", columns, bom, write } = options;
  refuseMisfits(what, options);
  return withSource(options, async (source) => {
    let parts: Iterable<ExportPart<ExportRow>> = PARTS[what](source);
    let shape: ExportFormat;
    if (format === "csv" || columns) {
      // A header must name every site's fields before the first row.
      const all = [...parts];
      const names = namesIn(source, all, what);
      const layout = columns ? chosenColumns(what, names, columns) : standardColumns(what, names);
      [parts, shape] = [all, await formatOf(format, layout)];
    } else shape = await formatOf(format);

    let count = 0;
    let hasRecords = false;
    // It waits for the first rows, so that a question which is refused prints nothing.
    const head = (): string => (count > 0 ? "" : (bom ? "\ufeff" : "") + shape.head);
    for (const batch of batches(linesOf(source, parts))) {
      await write(head() + shape.body(batch, count === 0));
      count += batch.length;
      hasRecords ||= batch.some((row) => !("status" in row && row.status === "never_seen"));
    }
    await write(head() + shape.tail);
    return { rows: count, hasRecords };
  });
}

const PARTS: Record<RowKind, (source: ExportSource) => Iterable<ExportPart<ExportRow>>> = {
  records: recordParts,
  changes: changeParts,
  quarantine: (source) =>
    partsOf(source, (site) => {
      const lines = site.quarantine().map((entry) => ({ spec: site.name, ...entry }));
      const fields = [...new Set(lines.flatMap(({ data = {} }) => Object.keys(data)))].map((name) => ({ name }));
      return { fields, columns: () => [], lines: () => lines };
    }),
};

async function withSource<Result>(
  { at, since, onProblem, ...options }: ExportOptions & ExportChangesOptions,
  job: (source: ExportSource) => Result | Promise<Result>,
): Promise<Result> {
  const { cwd, specs = [] } = options;
  const now = options.now?.() ?? new Date();
  const asked = at ?? since;
  const moment = asked === undefined ? undefined : pastMoment(asked, now);
  const repository = openRepository(cwd);
  requireReadable(repository.watchList);
  const problems: Diagnostic[] = [];
  const report = onProblem ?? ((problem: Diagnostic): void => void problems.push(problem));
  const result = await withState(
    options,
    "read",
    ({ folder }) => {
      const sites = storedSites(folder, repository, specs);
      return job({ repository, sites, isWhole: specs.length === 0, now: now.toISOString(), moment, report });
    },
    moment && { files: "history", since: moment },
  );
  if (problems.some(isError)) throw new SitespecError(problems.filter(isError));
  return result;
}

function refuseMisfits(what: RowKind, { at, since, bom, format }: WriteExportOptions): void {
  const refuse = (message: string, help: string): never => {
    throw new SitespecError({ code: "conflicting-options", message, help });
  };
  if (at !== undefined && what !== "records")
    refuse(`\`--at\` gives records, and not ${quote(what)}`, "for the changes from that time on, use `--since`");
  if (since !== undefined && what !== "changes")
    refuse(`\`--since\` gives changes, and not ${quote(what)}`, "for the records of that time, use `--at`");
  if (bom && format !== "csv")
    refuse("`--bom` is for CSV only, and would break a reader of JSON", "add `--format csv`");
}
