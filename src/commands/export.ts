import type { ExportedChange, ExportedFailure, ExportedRecord } from "../model/exported.ts";
import type { Publication, StoredRecord } from "../model/store.ts";
import type { Row, RowKind } from "../report/csv.ts";
import { safeJson } from "../report/terminal.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { storedSites } from "./monitor/stored-sites.ts";
import type { SpecsOptions } from "./options.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface ExportOptions extends SpecsOptions, StateOptions {}

export interface WriteExportOptions extends ExportOptions {
  /** `changes` and `quarantine` are the last run's. Default: `records`. */
  what?: "records" | "changes" | "quarantine";
  /** Default: `jsonl`. */
  format?: "jsonl" | "json" | "csv";
  /** Takes the text piece by piece. The next piece waits for a promise that it returns. */
  write(text: string): unknown;
}

const ROWS_A_WRITE = 500;

/** The published records, by spec and then by id. `writeExport` does without holding them all. */
export function exportRecords(options: ExportOptions = {}): Promise<ExportedRecord[]> {
  return collect(options, ROWS.records);
}

/** What each site's last run changed, with any `confirm` or `restore` since. */
export function exportChanges(options: ExportOptions = {}): Promise<ExportedChange[]> {
  return collect(options, ROWS.changes);
}

/** Streams an export in constant memory, and returns its number of rows. */
export function writeExport(options: WriteExportOptions): Promise<number> {
  const { what = "records", format = "jsonl", write } = options;
  return withState(options, "read", async ({ folder }) => {
    const sites = storedSites(folder, options.cwd, options.specs);
    // Reading these checks every site's records, so that a damaged site cannot end an export halfway.
    const publications = sites.flatMap((site) => (what === "quarantine" ? [] : (site.publication() ?? [])));
    const { head, body, tail } = format === "csv" ? await csv(what, sites, publications) : JSON_FORMATS[format];
    let count = 0;
    await write(head);
    for (const batch of batches(sites, ROWS[what])) {
      await write(body(batch, count === 0));
      count += batch.length;
    }
    await write(tail);
    return count;
  });
}

const ROWS = {
  *records(site: SiteReader): Generator<ExportedRecord> {
    for (const [record, publication] of site.published()) yield exported(site.name, record, publication);
  },
  *changes(site: SiteReader): Generator<ExportedChange> {
    for (const change of site.changes({ lastRun: true })) yield { spec: site.name, ...change };
  },
  quarantine: (site: SiteReader): ExportedFailure[] =>
    site.quarantine().map((entry) => ({ spec: site.name, ...entry })),
};

function exported(spec: string, record: StoredRecord, publication: Publication): ExportedRecord {
  const { id, url, status, changedAt, missingSince, reason, columns, data, provenance } = record;
  const { version, at: seenAt, runId } = record.lastSeen ?? publication;
  const held = record.held && {
    fields: record.held.fields,
    data: record.held.data,
    provenance: record.held.provenance,
  };
  return {
    spec,
    version,
    id,
    url,
    status,
    seenAt,
    runId,
    changedAt,
    missingSince,
    reason,
    data,
    provenance,
    columns,
    held,
  };
}

function collect<Item>(options: ExportOptions, rowsOf: (site: SiteReader) => Iterable<Item>): Promise<Item[]> {
  return withState(options, "read", ({ folder }) =>
    storedSites(folder, options.cwd, options.specs).flatMap((site) => [...rowsOf(site)]),
  );
}

function* batches(sites: SiteReader[], rowsOf: (site: SiteReader) => Iterable<Row>): Generator<Row[]> {
  const batch: Row[] = [];
  for (const site of sites) for (const row of rowsOf(site)) if (batch.push(row) === ROWS_A_WRITE) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

interface Format {
  head: string;
  body(rows: Row[], first: boolean): string;
  tail: string;
}

const JSON_FORMATS: Record<"jsonl" | "json", Format> = {
  jsonl: { head: "", body: (rows) => rows.map((row) => `${safeJson(row)}\n`).join(""), tail: "" },
  json: {
    head: "[",
    body: (rows, first) => `${first ? "" : ","}${rows.map((row) => `\n${safeJson(row)}`).join(",")}`,
    tail: "\n]\n",
  },
};

async function csv(what: RowKind, sites: SiteReader[], publications: Publication[]): Promise<Format> {
  const { csvLayout, csvLines } = await import("../report/csv.ts");
  const fields =
    what === "quarantine"
      ? sites.flatMap((site) => site.quarantine().map(({ data }) => data ?? {}))
      : publications.map((publication) => publication.fields);
  const columns = publications.flatMap((publication) => publication.columns);
  const { header, cells } = csvLayout(what, [...new Set(fields.flatMap(Object.keys))], [...new Set(columns)]);
  return { head: csvLines([header]), body: (rows) => csvLines(rows.map(cells)), tail: "" };
}
