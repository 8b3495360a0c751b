import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { decodeTextFile } from "./text-file.ts";
import type { Tree } from "./tree.ts";
import { type Row, readRows } from "./url-rows.ts";

export interface ListedUrl {
  url: string;
  /** The row's other columns, by header. */
  columns: Record<string, string>;
}

const MAX_BYTES = 64 * 1024 * 1024;
const MAX_PROBLEMS = 20;
/** A zip archive (.xlsx, .ods, .numbers) or an OLE file (.xls). */
const WORKBOOK_SIGNATURES = ["504b0304", "d0cf11e0"];

/** Reads a `urls_file`. Throws `SitespecError`, with file and line, where it cannot: no row is dropped silently. */
export function readUrlList(tree: Tree, path: string): ListedUrl[] {
  const listed: ListedUrl[] = [];
  const problems: Diagnostic[] = [];
  for (const row of readRows(readText(tree, path))) {
    const problem = row.problem ?? urlProblem(row.url);
    if (!problem) listed.push({ url: new URL(row.url).href, columns: row.columns });
    else problems.push({ code: "invalid-url-list", severity: "error", file: path, line: row.line, ...problem });
    if (problems.length === MAX_PROBLEMS) break;
  }
  if (problems.length > 0) throw new SitespecError(problems);
  if (listed.length > 0) return listed;
  throw invalid(path, "the file lists no URL", "write one URL a line, each starting with `https://`");
}

function readText(tree: Tree, path: string): string {
  const bytes = tree.read(path, MAX_BYTES);
  if (!bytes) {
    throw new SitespecError({
      code: "file-not-found",
      message: `${quote(path)} does not exist`,
      help: "give a path relative to the folder that holds `schemas/`",
    });
  }
  const help = 'save it as "CSV UTF-8", and name that file in `source.urls_file`';
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4)))
    throw invalid(path, "this is a spreadsheet workbook (.xlsx, .xls or .ods), not a text file", help);
  const text = decodeTextFile(bytes);
  if (text.includes("\0")) throw invalid(path, "the file is binary, or UTF-16 without a byte order mark", help);
  return text;
}

function urlProblem(text: string): Row["problem"] {
  if (text === "") return { message: "this row has no URL", help: "fill it in, or start the line with `# `" };
  if (!/^https?:\/\/[^/]/i.test(text) || !URL.canParse(text))
    return { message: `${quote(text)} is not an http(s) URL`, help: "write it in full, or start the line with `# `" };
  if (!/\s|[,;|]https?:\/\//i.test(text)) return undefined;
  return {
    message: `${quote(text)} is more than one URL`,
    help: "give a table a header row with a `url` column; within a URL, write a space as `%20` and a comma as `%2C`",
  };
}

function invalid(file: string, message: string, help: string): SitespecError {
  return new SitespecError({ code: "invalid-url-list", message, help, file, line: 1 });
}
