import { stringify } from "csv-stringify/sync";
import type { Value } from "../model/record.ts";

type Cell = Value | undefined;

/** Text that needs neither quotes nor escapes: it starts with a letter or a digit, and has no separator or control. */
const PLAIN = /^[a-zA-Z\d][^",;\p{Cc}]*$/u;

/** Nearly all cells are plain, and passing them through the library would be a third of the cost of an export. */
export function csvLines(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(cellText).join(",")}\n`).join("");
}

function cellText(cell: Cell): string {
  const text = String(cell ?? "");
  return text === "" || PLAIN.test(text) ? text : escapedLine([cell]).slice(0, -1);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe; a negative amount is no formula. */
export function escapedLine(row: Cell[]): string {
  return stringify([row], {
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
