import { library } from "../model/on-demand.ts";
import { quote } from "../model/text.ts";

/** A row of a URL list that is neither empty, a comment, a title nor the header. */
export interface Row {
  line: number;
  url: string;
  columns: Record<string, string>;
  problem?: { message: string; help: string };
}

interface Header {
  /** Among the file's lines, from 0. */
  index: number;
  delimiter: string;
  names: string[];
}

const DELIMITERS = ["\t", ";", ",", "|"];
const TITLE_LINES = 100;
const URL_HEADER = /^urls?$/i;
const STARTS_WITH_URL = /^["\s]*(\w+:\/\/|www\.|[\w.-]+\.[a-z]{2,}\/|\/)/i;

/** The rows of a table with a `url` column, or of a plain list. */
export function readRows(text: string): Row[] {
  const lines = text.split(/\r\n?|\n/);
  const header = findHeader(lines);
  // A single column needs no delimiter, so commas in its URLs need no quotes.
  if (header && header.names.length > 1) return tableRows(lines, header);
  const first = header ? header.index + 1 : lines.findIndex((line) => STARTS_WITH_URL.test(line) || holdsUrlCell(line));
  const above = lines.slice(0, Math.max(first, 0)).findLast((line) => !isSkipped(line)) ?? "";
  if (!header && first >= 0 && isTable(above, lines[first] ?? "")) {
    const help = "name the column of URLs `url`, in a header row";
    return [broken(lines.indexOf(above) + 1 || first + 1, "the table has no `url` column", help)];
  }
  return lines.flatMap((line, index) => {
    const url = index < first || isSkipped(line) ? undefined : plainCell(line);
    return url === undefined || URL_HEADER.test(url) ? [] : { line: index + 1, url, columns: {} };
  });
}

/** Titles, and Excel's `sep=` line, may stand above the header; URLs may not. */
function findHeader(lines: string[]): Header | undefined {
  for (const [index, line] of lines.slice(0, TITLE_LINES).entries()) {
    if (STARTS_WITH_URL.test(line)) return undefined;
    if (line.startsWith("# ") || line.length > 10_000 || !/url/i.test(line)) continue;
    const readings = DELIMITERS.map((delimiter) => ({ index, delimiter, names: cellsOf(line, delimiter) }));
    const header = readings.find(({ names }) => names.some((name) => URL_HEADER.test(name)));
    if (header) return header;
  }
  return undefined;
}

function cellsOf(line: string, delimiter: string): string[] {
  const [cells = []] = library("csv-parse/sync").parse(line, {
    ...csvOptions(delimiter),
    skip_records_with_error: true,
  });
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

function csvOptions(delimiter: string) {
  return { delimiter, record_delimiter: "\n", trim: true, relax_quotes: true, relax_column_count: true };
}

function tableRows(lines: string[], { index, delimiter, names }: Header): Row[] {
  const keys = names.map((name, column) => (URL_HEADER.test(name) ? "url" : name || `column_${column + 1}`));
  const twice = keys.find((key, column) => keys.indexOf(key) !== column);
  if (twice) return [broken(index + 1, `two columns are named ${quote(twice)}`, "rename one")];

  const rows: Row[] = [];
  let nextLine = index + 1;
  try {
    // From the header on: the parser is ten times slower on rows that are not as long as its first.
    library("csv-parse/sync").parse(lines.slice(index).join("\n"), {
      ...csvOptions(delimiter),
      on_record(cells: string[], { lines: end }) {
        const row = tableRow(nextLine, cells, keys, delimiter);
        if (row) rows.push(row);
        nextLine = index + 1 + end;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof library("csv-parse/sync").CsvError)) throw error;
    rows.push(unclosedQuote(nextLine));
  }
  return rows;
}

function tableRow(line: number, untrimmed: string[], keys: string[], delimiter: string): Row | undefined {
  const cells = untrimmed.map((cell) => cell.trim());
  if (cells.some((cell) => swallowsRow(cell, delimiter))) return unclosedQuote(line);
  const url = cells[keys.indexOf("url")] ?? "";
  // `#123` may be an article number, where the row has a URL.
  const isComment = cells[0]?.startsWith("# ") || (cells[0]?.startsWith("#") && !/^https?:/i.test(url));
  if (isComment || !cells.some(Boolean) || URL_HEADER.test(url)) return undefined;
  if (cells.slice(keys.length).some(Boolean)) {
    const help = `put double quotes around a value that holds ${delimiter === "\t" ? "a tab" : quote(delimiter)}`;
    return broken(line, `this row has ${cells.length} cells, and the header ${keys.length}`, help);
  }
  const others = keys.flatMap((key, column) => (key === "url" ? [] : [[key, cells[column] ?? ""]]));
  return { line, url, columns: Object.fromEntries(others) };
}

/** A stray quote makes one cell of all the rows up to the next quote. */
function swallowsRow(cell: string, delimiter: string): boolean {
  const isRow = (parts: string[]): boolean => parts.length > 1 && parts.some((part) => /^\s*https?:\/\//.test(part));
  return cell.includes("\n") && cell.split("\n").some((line) => isRow(line.split(delimiter)));
}

function isSkipped(line: string): boolean {
  return /^[\s,;"]*(#|$)/.test(line);
}

/** Without a trailing comment, and without the quotes and empty cells that a spreadsheet adds. */
function plainCell(line: string): string {
  const cell = (line.split(/\s#\s/, 1)[0] ?? "").replace(/(?<![\s,;])[\s,;]+$/, "").trim();
  return /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

function holdsUrlCell(line: string): boolean {
  return !isSkipped(line) && /[\t,;|][ "]*https?:\/\//i.test(line);
}

/** The first URL has cells before it, or as many after it as the line above has. */
function isTable(above: string, line: string): boolean {
  const count = (text: string, delimiter: string): number => cellsOf(text.slice(0, 10_000), delimiter).length;
  return (
    !STARTS_WITH_URL.test(line) ||
    DELIMITERS.some((delimiter) => count(above, delimiter) > 1 && count(above, delimiter) === count(line, delimiter))
  );
}

function unclosedQuote(line: number): Row {
  return broken(line, "a double quote in this row is not closed", 'close it, or write a quote within a value as `""`');
}

function broken(line: number, message: string, help: string): Row {
  return { line, url: "", columns: {}, problem: { message, help } };
}
