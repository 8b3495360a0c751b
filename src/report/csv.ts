import { stringify } from "csv-stringify/sync";
import type { ExportedChange, ExportedFailure, ExportedRecord } from "../model/exported.ts";
import type { Value } from "../model/record.ts";

export type Row = ExportedRecord | ExportedChange | ExportedFailure;
export type RowKind = keyof typeof OWN_COLUMNS;

const OWN_COLUMNS = {
  records: ["spec", "version", "id", "url", "status", "reason", "seenAt", "runId"],
  changes: ["spec", "version", "id", "url", "status", "kind", "at", "runId"],
  quarantine: ["spec", "id", "url", "category", "field", "message"],
};

export interface CsvLayout {
  header: string[];
  cells(row: Row): (Value | undefined)[];
}

/** A field or column whose name is taken is prefixed with its group: `data.status`. `before` always is. */
export function csvLayout(kind: RowKind, fields: string[], columns: string[]): CsvLayout {
  const paths = new Map<string, string[]>(OWN_COLUMNS[kind].map((key) => [key, [key]]));
  const add = (group: string, names: string[], prefixed = false): void => {
    for (const name of names) paths.set(prefixed || paths.has(name) ? `${group}.${name}` : name, [group, name]);
  };
  // A record's `url` is its `url` field already.
  add("data", kind === "quarantine" ? fields : fields.filter((field) => field !== "url"));
  if (kind === "changes") add("before", fields, true);
  if (kind !== "quarantine") add("columns", columns);
  const own = (from: unknown, key: string): unknown =>
    from && Object.hasOwn(from, key) ? (from as Record<string, unknown>)[key] : undefined;
  const all = [...paths.values()];
  return { header: [...paths.keys()], cells: (row) => all.map((path) => path.reduce(own, row) as Value) };
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; a negative amount is no formula. */
export function csvLines(rows: (Value | undefined)[][]): string {
  return stringify(rows, {
    // Some locales open a CSV file by splitting on these, which would start a cell in mid-text.
    quoted_match: /[;\t]/,
    escape_formulas: true,
    cast: {
      boolean: String,
      string: (text) =>
        /^-\d+(\.\d+)?$/.test(text)
          ? { value: text, escape_formulas: false }
          : text.replace(/[^\P{Cc}\t\n\r]/gu, "\ufffd").replace(/^\s+(?=[=+@-])/, ""),
    },
  });
}
