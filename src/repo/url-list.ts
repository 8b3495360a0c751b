import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import { quote, withoutLogins, withoutTypedLogin } from "../model/text.ts";
import type { ListedRow } from "../spec/source-plan.ts";
import { loginProblem } from "../values/url.ts";
import { decodeTextFile } from "./text-file.ts";
import type { FileTree } from "./tree.ts";
import { readRows, type SheetRow } from "./url-rows.ts";

/** A row that names no page which could be fetched. */
export type UnusableRow = Required<SheetRow>;

const MAX_BYTES = 64 * 1024 * 1024;
const MAX_PROBLEMS = 20;
/** A zip archive (.xlsx, .ods, .numbers) or an OLE file (.xls). */
const WORKBOOK_SIGNATURES = ["504b0304", "d0cf11e0"];

/** Reads a `urls_file`. Throws `SitespecError`, with file and line, where it cannot: no row is dropped silently. */
export function readUrlList(tree: FileTree, path: string): ListedRow[] {
  const { rows, unusable } = readSheet(tree, path, "`source.urls_file`");
  if (unusable.length > 0) throw new SitespecError(unusable.slice(0, MAX_PROBLEMS).map((row) => errorOf(path, row)));
  if (rows.length > 0) return rows;
  throw invalid(path, "the file lists no URL", "write one URL a line, each starting with `https://`");
}

/** `key` is the setting that names the file. Throws `SitespecError` where its rows cannot even be told apart. */
export function readSheet(tree: FileTree, path: string, key: string): { rows: ListedRow[]; unusable: UnusableRow[] } {
  const [rows, unusable]: [ListedRow[], UnusableRow[]] = [[], []];
  for (const { line, url, columns, problem = urlProblem(url) } of readRows(readText(tree, path, key))) {
    // The cells are stored with the records, and exported.
    for (const [name, cell] of Object.entries(columns)) columns[name] = withoutLogins(cell);
    if (problem) unusable.push({ line, url: withoutTypedLogin(url), columns, problem });
    else rows.push({ line, url: new URL(url).href, sheetUrl: url, columns });
  }
  const fatal = unusable.filter(({ problem }) => problem.isFatal).slice(0, MAX_PROBLEMS);
  if (fatal.length > 0) throw new SitespecError(fatal.map((row) => errorOf(path, row)));
  return { rows, unusable };
}

export function errorOf(file: string, { line, problem: { message, help } }: UnusableRow): Diagnostic {
  return { code: "invalid-url-list", severity: "error", file, line, message, help };
}

function readText(tree: FileTree, path: string, key: string): string {
  const bytes = tree.read(path, MAX_BYTES);
  if (!bytes) {
    throw new SitespecError({
      code: "file-not-found",
      message: `${quote(path)} does not exist`,
      help: "give a path relative to the folder that holds `schemas/`",
    });
  }
  const help = `save it as "CSV UTF-8", and name that file in ${key}`;
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4)))
    throw invalid(path, "this is a spreadsheet workbook (.xlsx, .xls or .ods), not a text file", help);
  const text = decodeTextFile(bytes);
  if (text.includes("\0")) throw invalid(path, "the file is binary, or UTF-16 without a byte order mark", help);
  if (text.trim() === "") throw invalid(path, "the file is empty, and so lists no URL", "export the sheet again");
  return text;
}

function urlProblem(text: string): SheetRow["problem"] {
  if (text === "") return { message: "this row has no URL", help: "fill it in, or start the line with `# `" };
  const url = /^https?:\/\/[^/]/i.test(text) ? URL.parse(text) : null;
  if (!url) {
    return {
      message: `${quote(withoutTypedLogin(text))} is not an http(s) URL`,
      help: "write it in full, or start the line with `# `",
    };
  }
  if (/\s|[,;|]https?:\/\//i.test(text)) {
    return {
      message: `${quote(withoutTypedLogin(text))} is more than one URL`,
      help: "give a table a header row with a `url` column; within a URL, write a space as `%20` and a comma as `%2C`",
    };
  }
  return loginProblem(url);
}

function invalid(file: string, message: string, help: string): SitespecError {
  return new SitespecError({ code: "invalid-url-list", message, help, file, line: 1 });
}
