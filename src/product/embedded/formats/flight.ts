// React's "flight" format for server components. React's own client is asynchronous, and loads the page's modules.
//
// A row is `<hex id>:<JSON>\n`, or `<hex id>:T<hex length in bytes>,<text>`. In the JSON, a string that starts with `$`
// is a reference to another row, or a value that JSON lacks.
import { LIMITS } from "../../../model/limits.ts";
import { parseJson } from "../json-text.ts";
import { type Holder, holdersIn, isHolder, member, put } from "../linked-data.ts";

export interface FlightRow {
  id: string;
  value: unknown;
  isText: boolean;
  /** Its place in the stream, in bytes. */
  start: number;
  end: number;
}

/** Text and binary rows give their length. The first versions put a tag before the id, `J` for JSON. */
const ROW_HEAD =
  /^(?<early>[A-Z])?(?<id>[\da-f]*):(?:(?<sized>[TAOobUSsLlGgMmV])(?<length>[\da-f]+),|(?<tag>[A-Z#rx]))?/;
const LONGEST_HEAD = 24;
/** Plain, lazy (`L`), promised (`@`), or the entries of a Map (`Q`) or Set (`W`); then perhaps a path into the row. */
const REFERENCE = /^\$([L@QW]?)([\da-f]+)((?::.*)?)$/s;
/** Symbols, server functions, files and the like, and the numbers that JSON lacks. */
const NO_DATA = /^\$(undefined$|-?Infinity$|NaN$|[SEYZ]|[hFTBKiw][\da-f]+$)/;
/** An element is sent as `["$", type, key, props]`, and a path into it uses these names. */
const ELEMENT_PARTS = new Map(Object.entries({ type: 1, key: 2, props: 3 }));

/**
 * The rows that are `wanted`, by `$<id>`, with references replaced by what they name. A row that another one takes in
 * is found there, so that a search meets things in the order of the page.
 */
export function fromFlight(bytes: Buffer, wanted: (row: FlightRow) => boolean = () => true): Holder {
  const rows = rowsIn(bytes);
  const { resolved, referenced } = link(rows);
  const candidates = rows.filter(wanted);
  const document: Holder = {};
  const reached = new Set<unknown>();
  for (const isReferenced of [false, true]) {
    for (const row of candidates.filter(({ id }) => referenced.has(id) === isReferenced)) {
      const value = resolved.get(row);
      if (!isHolder(value) || reached.has(value)) continue;
      document[`$${row.id}`] = value;
      Array.from(holdersIn(value, reached));
    }
  }
  return document;
}

function rowsIn(bytes: Buffer): FlightRow[] {
  const rows: FlightRow[] = [];
  const headAt = (place: number) => ROW_HEAD.exec(bytes.toString("latin1", place, place + LONGEST_HEAD));
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    const head = headAt(start);
    const { early = "J", id = "", sized, length = "", tag } = head?.groups ?? {};
    const body = start + (head?.[0].length ?? 0);
    end = body + Number.parseInt(length, 16);
    // Where the page was edited, the length may be wrong. Then the text is lost, and rows go on after the next line break.
    if (sized && (end === bytes.length || (end < bytes.length && (bytes[end] === 0x0a || headAt(end))))) {
      if (sized === "T") rows.push({ id, value: bytes.toString("utf8", body, end), isText: true, start, end });
      continue;
    }
    end = bytes.indexOf(0x0a, body) + 1 || bytes.length;
    const value = head && !sized && !tag && early === "J" ? parseJson(bytes.toString("utf8", body, end)) : undefined;
    // A number that the end of the page cut short would still parse.
    if (value !== undefined && (isHolder(value) || bytes[end - 1] === 0x0a))
      rows.push({ id, value, isText: false, start, end });
  }
  return rows;
}

/** Every reference is looked up before any is replaced: after that, the text `$$5` could not be told from `$5`. */
function link(rows: FlightRow[]): { resolved: Map<FlightRow, unknown>; referenced: Set<string> } {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const referenced = new Set<string>();
  const known = new Map<string, unknown>();
  const maps: [map: object, entries: unknown][] = [];

  const contentOf = (row: FlightRow | undefined, depth = 0): unknown =>
    row?.isText ? row.value : resolve(row?.value, depth);
  const resolve = (value: unknown, depth = 0): unknown => {
    if (!isEncoded(value)) return value ?? null;
    if (!known.has(value)) {
      // A reference that leads back to itself finds this null.
      known.set(value, null);
      if (depth < LIMITS.pageDepth) known.set(value, decode(value, depth + 1));
    }
    return known.get(value);
  };
  const decode = (text: string, depth: number): unknown => {
    const [, kind, id, path = ""] = REFERENCE.exec(text) ?? [];
    if (id === undefined) return specialValue(text);
    if (path === "") referenced.add(id);
    let value = contentOf(byId.get(id), depth);
    for (const step of path.split(":").slice(1)) {
      const key = member(value, 0) === "$" ? (ELEMENT_PARTS.get(step) ?? step) : step;
      value = resolve(member(value, key), depth);
    }
    if (kind !== "Q") return value;
    const map = {};
    maps.push([map, value]);
    return map;
  };

  const replacements: [Holder, string, unknown][] = [];
  for (const row of rows)
    for (const [holder] of holdersIn(row.value))
      for (const key of Object.keys(holder))
        if (isEncoded(holder[key])) replacements.push([holder, key, resolve(holder[key])]);
  const resolved = new Map(rows.map((row) => [row, contentOf(row)]));
  for (const [holder, key, value] of replacements) put(holder, key, value);
  for (const [map, entries] of maps)
    for (const entry of Array.isArray(entries) ? entries : []) put(map, member(entry, 0), member(entry, 1));
  return { resolved, referenced };
}

function isEncoded(value: unknown): value is string {
  return typeof value === "string" && value.length > 1 && value[0] === "$";
}

/** `$$` escapes a dollar sign, `$D` is a date and `$n` a BigInt. */
function specialValue(text: string): unknown {
  if (text[1] === "$") return text.slice(1);
  if (text[1] === "D" || text[1] === "n") return text.slice(2);
  return text === "$-0" ? 0 : NO_DATA.test(text) ? null : text;
}
