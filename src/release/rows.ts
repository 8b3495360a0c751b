// Which records each row of a sheet stands for. Where that is in doubt the row gets none, and is told why.
import { pageKey } from "../crawl/redirect.ts";
import { canonicalJson } from "../model/canonical.ts";
import { groupBy, remember } from "../model/collections.ts";
import type { ExportedRecord, RowReason } from "../model/exported.ts";
import { compareText, plural, quote } from "../model/text.ts";
import type { PlannedRow } from "../spec/source-plan.ts";
import { identityFields, type Spec } from "../spec/spec.ts";
import { requestedPages } from "./readings.ts";
import {
  absentVariant,
  CODES,
  type FieldColumn,
  fieldColumnsOf,
  hasValue,
  type Joinable,
  listedAt,
  selectedByCode,
  selectedByUrl,
  valuesOf,
} from "./row-picks.ts";

export interface UnmatchedRow {
  row: PlannedRow;
  /** Absent where no record comes from its page. */
  doubt?: { reason: RowReason; message: string };
}

/** What a row adds to a line of the export. */
export type RowCells = Pick<ExportedRecord, "columns" | "sheetUrl">;

export interface Joined {
  /** A record's lines in the export: the cells of each of its rows, or none. Rows that are alike share one. */
  cellsOf(record: Joinable): RowCells[];
  unmatched: UnmatchedRow[];
}

const NAMED_VARIANTS = 5;

export function joinRows(spec: Spec, rows: PlannedRow[], records: Joinable[]): Joined {
  const candidatesOf = candidateFinder(spec, records);
  const direct = rows
    .filter(({ standsFor }) => standsFor !== "listing")
    .map((row) => ({ row, candidates: candidatesOf(row) }));
  const fieldColumns = fieldColumnsOf(spec, direct);
  const rowsById = new Map<string, PlannedRow[]>();
  const unmatched: UnmatchedRow[] = [];
  for (const { row, candidates } of direct) {
    const picked = pick(spec, row, candidates, fieldColumns);
    if (!Array.isArray(picked) || picked.length === 0)
      unmatched.push({ row, doubt: Array.isArray(picked) ? undefined : picked });
    else for (const { id } of picked) remember(rowsById, id, (): PlannedRow[] => []).push(row);
  }

  // A listing's columns reach its records during the crawl, as those of the first row that names it.
  const listings = [
    ...groupBy(
      rows.filter(({ standsFor }) => standsFor === "listing"),
      ({ url }) => pageKey(url),
    ).values(),
  ];
  const twins = new Map(
    Array.from(
      groupBy(listings, ([first]) => canonicalJson(first.columns)),
      ([key, alike]) => {
        const cells = distinct(alike.at(-1) ?? []).map(cellsIn);
        // Where several listings have the same columns, nothing tells which of them a record is from.
        return [key, alike.length === 1 ? cells : oncePerColumns(cells).map(({ columns }) => ({ columns }))];
      },
    ),
  );
  const reached = new Set(listings.length > 0 ? records.map(({ columns = {} }) => canonicalJson(columns)) : []);
  for (const same of listings)
    for (const row of reached.has(canonicalJson(same[0].columns)) ? [] : same) unmatched.push({ row });
  const ownPages = new Set(direct.map(({ row }) => pageKey(row.url)));

  return {
    cellsOf(record) {
      const own = rowsById.get(record.id);
      if (own) return distinct(own).map(cellsIn);
      if (listings.length === 0 || requestedPages(record).some((page) => ownPages.has(page))) return [{}];
      return (record.columns && twins.get(canonicalJson(record.columns))) || [{ columns: record.columns }];
    },
    unmatched: [...groupBy(unmatched, ({ row }) => canonicalJson(cellsIn(row))).values()]
      .map(([first]) => first)
      .sort((a, b) => a.row.line - b.row.line),
  };
}

export function cellsIn({ columns, sheetUrl }: Pick<PlannedRow, "columns" | "sheetUrl">): RowCells {
  return { columns: Object.keys(columns).length > 0 ? columns : undefined, sheetUrl };
}

/** For people, who need not hear of a record again because a row spells its URL in another way. */
export function oncePerColumns<Line extends RowCells & { id?: string }>(lines: Line[]): Line[] {
  if (lines.length < 2 || !lines.some(({ sheetUrl }) => sheetUrl)) return lines;
  return [...groupBy(lines, ({ id, columns }) => JSON.stringify([id, columns])).values()].map(([first]) => first);
}

/** Of one record's rows, those that would repeat a line are left out. */
function distinct(rows: PlannedRow[]): PlannedRow[] {
  if (rows.length === 1) return rows;
  return [...groupBy(rows, (row) => canonicalJson(cellsIn(row))).values()].map(([first]) => first);
}

function candidateFinder(spec: Spec, records: Joinable[]): (row: PlannedRow) => Joinable[] {
  const byPage = new Map<string, Joinable[]>();
  for (const record of records)
    for (const page of requestedPages(record)) remember(byPage, page, (): Joinable[] => []).push(record);
  let lookUp: ReturnType<typeof listedAt> | undefined;
  return (row) => {
    if (row.standsFor !== "entry") return byPage.get(pageKey(row.url)) ?? [];
    lookUp ??= listedAt(spec, records);
    return lookUp(row);
  };
}

function pick(
  spec: Spec,
  row: PlannedRow,
  candidates: Joinable[],
  fieldColumns: FieldColumn[],
): Joinable[] | UnmatchedRow["doubt"] {
  if (candidates.length === 0) return [];
  let left = candidates;
  let isPicked = false;
  let isAboutOne = row.standsFor !== "page";
  for (const { column, field, isIdentity, isShops } of fieldColumns) {
    const value = row.columns[column];
    if (!value || (!isIdentity && row.standsFor === "page")) continue;
    const matching = hasValue(left, field, value);
    if (matching.length > 0) {
      left = matching;
      isPicked ||= CODES.includes(field);
    } else if (isShops && (isIdentity || tellsApart(field, left)))
      return {
        reason: "no_such_variant",
        message: `${quote(column)} is ${quote(value)}, but the page has ${listOf(left, field)}`,
      };
    else isAboutOne ||= isIdentity;
  }
  const absent = row.standsFor === "page" ? undefined : absentVariant(spec, row.url, candidates);
  if (absent && !isPicked)
    return {
      reason: "no_such_variant",
      message: `its URL has ${quote(absent.join("="))}, which none of the variants has`,
    };
  // If the page's one product changed identity, keep only its latest record. Keep missing variants, since the row may
  // mean one of them.
  const current = (some: Joinable[]): Joinable[] =>
    some.length > 1 && (!spec.records || isOneProduct(spec, some)) ? latest(some) : some;
  left = current(selectedByUrl(row.url, withoutFormerWhole(current(left))));
  if (row.standsFor !== "page") left = selectedByCode(row, left);
  const prices = new Set(left.map((record) => (record.held?.data ?? valuesOf(record)).price));
  if (!isAboutOne || prices.size === 1) return left;
  const labels = new Set(left.flatMap((record) => valuesOf(record).variant || []));
  const [field = "url"] = labels.size === left.length ? ["variant"] : identityFields(spec);
  const column = field === "variant" ? "`Variant`, `Size` or `Colour`" : quote(field);
  const remedy = field === "url" ? "give the variant's own URL" : `name the one that is meant in a column ${column}`;
  return {
    reason: "ambiguous_variant",
    message: `the page has ${plural(left.length, "variant")} at different prices, ${listOf(left, field)}: ${remedy}`,
  };
}

/** A product that has been split into variants leaves its own record behind, which no row can mean any more. */
function withoutFormerWhole(records: Joinable[]): Joinable[] {
  const variants = records.filter((record) => valuesOf(record).variant);
  const isSplit =
    variants.some(({ missingSince }) => !missingSince) &&
    records.every((record) => record.missingSince || valuesOf(record).variant);
  return isSplit ? variants : records;
}

/** Whether another value in this field means another product. A lone record's `variant` is often a placeholder. */
function tellsApart(field: string, records: Joinable[]): boolean {
  const isNaming = CODES.includes(field) || (field === "variant" && records.length > 1);
  return isNaming && records.every((record) => valuesOf(record)[field]);
}

/** Records under several identities, all of one SKU, as after a move to a new URL. */
function isOneProduct(spec: Spec, records: Joinable[]): boolean {
  const codes = new Set(records.map((record) => valuesOf(record).sku));
  return (
    !identityFields(spec).includes("sku") &&
    codes.size === 1 &&
    !codes.has(null) &&
    !codes.has(undefined) &&
    records.some(({ missingSince }) => missingSince)
  );
}

function latest(records: Joinable[]): Joinable[] {
  const until = ({ missingSince = "now" }: Joinable): string => missingSince;
  const [last] = records.map(until).sort((a, b) => compareText(b, a));
  return records.filter((record) => until(record) === last);
}

function listOf(records: Joinable[], field: string): string {
  const names = records.slice(0, NAMED_VARIANTS).map((record) => quote(valuesOf(record)[field] ?? record.id));
  return names.join(", ") + (records.length > NAMED_VARIANTS ? ", …" : "");
}
