import type { Column, ExportRow } from "./export-columns.ts";
import { safeJson } from "./terminal.ts";

/** An export's text, in pieces. */
export interface ExportFormat {
  head: string;
  body(rows: ExportRow[], isFirst: boolean): string;
  tail: string;
}

/** Without `columns`, JSON has each row whole. */
export async function formatOf(format: "jsonl" | "json" | "csv", columns?: Column[]): Promise<ExportFormat> {
  if (format === "csv") {
    const { csvLines } = await import("./csv.ts");
    const cells = (row: ExportRow) => (columns ?? []).map(([, cell]) => cell(row));
    return {
      head: csvLines([(columns ?? []).map(([name]) => name)]),
      body: (rows) => csvLines(rows.map(cells)),
      tail: "",
    };
  }
  // An object would put a column called `2027` first.
  const flat = (row: ExportRow): string =>
    `{${columns?.map(([name, cell]) => `${safeJson(name)}:${safeJson(cell(row) ?? null)}`)}}`;
  const json = columns ? flat : (row: ExportRow): string => safeJson(row);
  if (format === "jsonl") return { head: "", body: (rows) => rows.map((row) => `${json(row)}\n`).join(""), tail: "" };
  return {
    head: "[",
    body: (rows, isFirst) => `${isFirst ? "" : ","}${rows.map((row) => `\n${json(row)}`).join(",")}`,
    tail: "\n]\n",
  };
}

export function* batches(lines: Iterable<ExportRow>): Generator<ExportRow[]> {
  const batch: ExportRow[] = [];
  for (const line of lines) if (batch.push(line) === ROWS_A_WRITE) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

const ROWS_A_WRITE = 500;
