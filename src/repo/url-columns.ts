// Where a sheet's header is, and which of its columns hold the URLs.

import { library } from "../model/on-demand.ts";
import { quote } from "../model/text.ts";
import { OURS } from "../values/column-names.ts";
import { siteOf } from "../values/url.ts";

export interface Header {
  /** Among the file's lines, from 0; -1 for a table that has no header. */
  index: number;
  delimiter: string;
  names: string[];
  urlColumns: number[];
}

/** The file is a table, but it does not say which URLs are meant. */
export interface Doubt {
  index: number;
  doubt: string;
}

export const URL_HEADER = /^urls?$/i;
export const STARTS_WITH_URL = /^["\s]*(\w+:\/\/|www\.|[\w.-]+\.[a-z]{2,}\/|\/)/i;

const DELIMITERS = ["\t", ";", ",", "|"];
/** How far down the header may stand, and how many rows show what a column holds. */
const SAMPLED_LINES = 1000;
const LONGEST_LINE = 10_000;
const IS_URL = /^https?:\/\/\S+$/i;
const SPEAKS_OF_URL = /url|link|href|web|page|seite|lien|enlace|ad+res/i;
const OF_PICTURES = /image|img|photo|picture|thumb|bild|foto/i;
const IS_PICTURE = /\.(jpe?g|png|webp|gif|avif|svg|pdf)(\?|$)/i;
const OF_OURS = new RegExp(`(^|[^a-z])${OURS}([^a-z]|$)`, "i");

/** Undefined for a plain list. */
export function headerOf(all: string[]): Header | Doubt | undefined {
  const lines = all.map((line) => (line.length > LONGEST_LINE ? "" : line));
  const top = lines.slice(0, SAMPLED_LINES);
  return namedUrl(top) ?? byContent([...top, ...withNewHosts(lines)]);
}

/**
 * Of the lines below the sample, those that bring a new host: a shop's column may be empty for the first thousand rows.
 */
function withNewHosts(lines: string[]): string[] {
  const hosts = new Set<string>();
  const isNew = (line: string, index: number): boolean => {
    const before = hosts.size;
    for (const host of line.match(/:\/\/[\w.:-]+/g) ?? []) hosts.add(host);
    return index >= SAMPLED_LINES && hosts.size > before;
  };
  return lines.filter(isNew).slice(0, SAMPLED_LINES);
}

export function csvOptions(delimiter: string) {
  return { delimiter, record_delimiter: "\n", trim: true, relax_quotes: true, relax_column_count: true };
}

export function isSkipped(line: string): boolean {
  return /^[\s,;"]*(#|$)/.test(line);
}

/** Titles, and Excel's `sep=` line, may stand above the header; URLs may not. */
function namedUrl(lines: string[]): Header | undefined {
  for (const [index, line] of lines.entries()) {
    if (STARTS_WITH_URL.test(line)) return undefined;
    if (line.startsWith("# ") || !/url/i.test(line)) continue;
    for (const delimiter of DELIMITERS) {
      const names = cellsOf(line, delimiter);
      const column = names.findIndex((name) => URL_HEADER.test(name));
      if (column >= 0) return { index, delimiter, names, urlColumns: [column] };
    }
  }
  return undefined;
}

function byContent(lines: string[]): Header | Doubt | undefined {
  const isRow = (line: string): boolean => !/^\s*#(\s|http)/.test(line) && /(^|[\t,;|])[ "]*https?:\/\//i.test(line);
  const first = lines.findIndex(isRow);
  const sample = lines.filter(isRow);
  if (first < 0 || !sample.some((line) => /[\t,;|]/.test(line))) return undefined;
  const readings = DELIMITERS.flatMap((delimiter) => tableOf(lines.slice(0, first), sample, delimiter) ?? []);
  // The right delimiter splits the header into the most names.
  const [table] = readings.sort((a, b) => b.names.filter(Boolean).length - a.names.filter(Boolean).length);
  if (!table) return undefined;
  const { rows, ...header } = table;
  const urlColumns = columnsToWatch(header, rows);
  if (urlColumns.length === 1 || isOneForEachShop(urlColumns, rows)) return { ...header, urlColumns };
  const names = urlColumns.map((column) => quote(header.names[column] || `column ${column + 1}`));
  return { index: Math.max(header.index, 0), doubt: `several columns hold URLs: ${names.join(", ")}` };
}

function tableOf(above: string[], sample: string[], delimiter: string): (Header & { rows: string[][] }) | undefined {
  if (!sample.some((line) => line.includes(delimiter))) return undefined;
  const rows = sample.map((line) => cellsOf(line, delimiter));
  const width = Math.max(...rows.map(({ length }) => length));
  const urlColumns = [...Array(width).keys()].filter((column) => holdsUrls(rows, column));
  const [column] = urlColumns;
  if (column === undefined) return undefined;

  // Of the lines above the first URL, some are titles, and some are rows that lack their URL.
  const candidates = above
    .map((line, index) => ({ index, names: /^\s*# /.test(line) ? [] : cellsOf(line, delimiter) }))
    .filter(({ names }) => names[column] && names.length > 1);
  const isNamed = ({ names }: { names: string[] }): boolean =>
    urlColumns.some((one) => SPEAKS_OF_URL.test(names[one] ?? ""));
  const merit = (candidate: { names: string[] }): number =>
    candidate.names.filter(Boolean).length + Number(isNamed(candidate)) / 2;
  const [header] = candidates.sort((a, b) => merit(b) - merit(a));
  // The URLs of a plain list may hold commas, and so may its title.
  const fits = (names: string[]): boolean =>
    rows.every(({ length }) => length <= names.length) &&
    sample.every((line) => cellCount(line, delimiter) >= names.length);
  const fitsHeader = header && (isNamed(header) || ((rows.length > 1 || urlColumns.length > 1) && fits(header.names)));
  if (column === 0 && !fitsHeader) return undefined;
  return { index: -1, names: Array(width).fill(""), ...header, delimiter, urlColumns, rows };
}

/** A link in one row's notes does not make them a column of URLs. A shop's column may well say "not stocked" in most rows. */
function holdsUrls(rows: string[][], column: number): boolean {
  const words = rows.flatMap((cells) => cells[column] || []).filter((cell) => !IS_URL.test(cell));
  const remarks = new Set(words.filter((cell) => !/^(n\/?a|none|-+)$/i.test(cell)));
  return urlsIn(rows, column).length >= Math.max(1, remarks.size);
}

/**
 * Narrows the URL columns down, skipping any step that would leave none. A column named after its shop always stays,
 * even "Wex Photo".
 */
function columnsToWatch({ names, urlColumns }: Header, rows: string[][]): number[] {
  const nameOf = (column: number): string => names[column] ?? "";
  const pages = urlColumns.filter((column) => !urlsIn(rows, column).every((url) => IS_PICTURE.test(url)));
  const shops = pages.filter((column) => namesItsShop(nameOf(column), urlsIn(rows, column)));
  const steps: ((column: number) => boolean)[] = [
    (column) => !OF_PICTURES.test(nameOf(column)) && pages.includes(column),
    (column) => !OF_OURS.test(nameOf(column)),
    (column) => /competit|retailer|rival|their/i.test(nameOf(column)),
    (column) => !/note|comment|remark/i.test(nameOf(column)),
  ];
  const kept = steps.reduce((left, test) => (left.some(test) ? left.filter(test) : left), urlColumns);
  return urlColumns.filter((column) => kept.includes(column) || shops.includes(column));
}

/** "B&H Photo URL" over pages of `www.bhphotovideo.com`, but not "Image" over those of `images.shop.example`. */
function namesItsShop(header: string, [url = ""]: string[]): boolean {
  const name = header.toLowerCase().replace(/\b(url|link)s?\b|[^a-z\d]/g, "");
  const isPlainWord = name.length < 3 || /^(image|img|photo|picture|thumb|bild|foto|note|our|own)s?$/.test(name);
  return !isPlainWord && (URL.parse(url)?.hostname ?? "").replace(/[.-]/g, "").includes(name);
}

/** "Shop A", "Shop B"; or "Competitor 1", "Competitor 2". No line then has two pages of one shop. */
function isOneForEachShop(urlColumns: number[], rows: string[][]): boolean {
  return rows.every((cells) => {
    const hosts = urlColumns.flatMap((column) => URL.parse(cells[column] ?? "")?.host || []).map(siteOf);
    return new Set(hosts).size === hosts.length;
  });
}

function urlsIn(rows: string[][], column: number): string[] {
  return rows.map((cells) => cells[column] ?? "").filter((cell) => IS_URL.test(cell));
}

/** With the empty ones at its end. */
function cellCount(line: string, delimiter: string): number {
  return line.split(delimiter).length;
}

function cellsOf(line: string, delimiter: string): string[] {
  const [cells = []] = library("csv-parse/sync").parse(line, {
    ...csvOptions(delimiter),
    skip_records_with_error: true,
  });
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}
