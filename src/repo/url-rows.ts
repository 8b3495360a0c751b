import { library } from "../model/on-demand.ts";
import { quote } from "../model/text.ts";
import { csvOptions, type Header, headerOf, isSkipped, STARTS_WITH_URL, URL_HEADER } from "./url-columns.ts";

/** A row of a URL list that is neither empty, a comment, a title nor the header. */
export interface SheetRow {
  line: number;
  url: string;
  columns: Record<string, string>;
  /** `isFatal`: other rows may be lost or misread with it. */
  problem?: { message: string; help: string; isFatal?: true };
}

/** The rows of a table with a column of URLs, or of a plain list. */
export function readRows(text: string): SheetRow[] {
  const lines = text.split(/\r\n?|\n/);
  const header = headerOf(lines);
  if (header && "doubt" in header)
    return [broken(header.index + 1, header.doubt, "name the column to watch `url`, in a header row")];
  // A single column needs no delimiter, so commas in its URLs need no quotes.
  if (header && header.names.length > 1) return tableRows(lines, header);
  const first = header ? header.index + 1 : lines.findIndex((line) => STARTS_WITH_URL.test(line));
  return lines.flatMap((line, index) => {
    const url = index < first || isSkipped(line) ? undefined : plainCell(line);
    return url === undefined || URL_HEADER.test(url) ? [] : { line: index + 1, url, columns: {} };
  });
}

function tableRows(lines: string[], header: Header): SheetRow[] {
  const { index, delimiter, names } = header;
  const keys = names.map((name, column) => (URL_HEADER.test(name) ? "url" : name || `column_${column + 1}`));
  const twice = keys.find((key, column) => keys.indexOf(key) !== column);
  if (twice) return [broken(index + 1, `two columns are named ${quote(twice)}`, "rename one")];

  const rows: SheetRow[] = [];
  const first = Math.max(index, 0);
  let nextLine = first + 1;
  try {
    // From the header on: the parser is ten times slower on rows that are not as long as its first.
    library("csv-parse/sync").parse(lines.slice(first).join("\n"), {
      ...csvOptions(delimiter),
      on_record(cells: string[], { lines: end }) {
        rows.push(...rowsOf(nextLine, cells, keys, header));
        nextLine = first + 1 + end;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof library("csv-parse/sync").CsvError)) throw error;
    rows.push(unclosedQuote(nextLine));
  }
  return rows;
}

/** In a sheet with a column for each shop, one line is a row for each of its URLs. */
function rowsOf(
  line: number,
  untrimmed: string[],
  keys: string[],
  { delimiter, names, urlColumns }: Header,
): SheetRow[] {
  const cells = untrimmed.map((cell) => cell.trim());
  if (cells.some((cell) => swallowsRow(cell, delimiter))) return [unclosedQuote(line)];
  const urls = urlColumns.map((column) => cells[column] ?? "").filter(Boolean);
  const [url = ""] = urls;
  // `#123` may be an article number, where the row has a URL.
  const isComment = cells[0]?.startsWith("# ") || (cells[0]?.startsWith("#") && !/^https?:/i.test(url));
  const isHeader = URL_HEADER.test(url) || (url !== "" && url === names[urlColumns[0] ?? 0]);
  if (isComment || isHeader || !cells.some(Boolean)) return [];
  const columns = Object.fromEntries(
    keys.flatMap((key, column) => (urlColumns.includes(column) ? [] : [[key, cells[column] ?? ""]])),
  );
  if (!cells.slice(keys.length).some(Boolean)) return (url ? urls : [url]).map((one) => ({ line, url: one, columns }));
  const message = `this row has ${cells.length} cells, and the header ${keys.length}`;
  const help = `put double quotes around a value that holds ${delimiter === "\t" ? "a tab" : quote(delimiter)}`;
  return [{ line, url, columns, problem: { message, help } }];
}

/** A stray quote makes one cell of all the rows up to the next quote. */
function swallowsRow(cell: string, delimiter: string): boolean {
  const isRow = (parts: string[]): boolean => parts.length > 1 && parts.some((part) => /^\s*https?:\/\//.test(part));
  return cell.includes("\n") && cell.split("\n").some((line) => isRow(line.split(delimiter)));
}

/** Without a trailing comment, and without the quotes and empty cells that a spreadsheet adds. */
function plainCell(line: string): string {
  const cell = (line.split(/\s#\s/, 1)[0] ?? "").replace(/(?<![\s,;])[\s,;]+$/, "").trim();
  return /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

function unclosedQuote(line: number): SheetRow {
  return broken(line, "a double quote in this row is not closed", 'close it, or write a quote within a value as `""`');
}

function broken(line: number, message: string, help: string): SheetRow {
  return { line, url: "", columns: {}, problem: { message, help, isFatal: true } };
}
