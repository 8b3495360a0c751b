import { styleText } from "node:util";
import width from "fast-string-width";

export type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

export const noColor: Paint = (_style, text) => text;
export const color: Paint = (style, text) => styleText(style, text, { validateStream: false });

/** Makes page or spec text safe for one line of a terminal or a CI log: no escapes, no reordering, no workflow commands. */
export function safe(value: unknown): string {
  return String(value)
    .replace(/[\t\n\r\u2028\u2029]/g, " ")
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd")
    .replaceAll("##[", "##\u200b[")
    .replace(/^(\s*:):/, "$1\u200b:");
}

/** JSON that is as safe in a terminal or a CI log as `safe` text, and still parses to the same value. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * Columns that are aligned by the room that text takes on screen, where `価` takes two places and a colour none.
 * Cells may be painted, so the caller makes their text `safe`.
 */
export function table(rows: string[][], indent = ""): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width(cell));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - width(cell))).join("  ");
  return rows.map((row) => indent + line(row).trimEnd()).join("\n");
}

export const DRY_RUN = "Dry run: nothing was changed.";
