// What a row says of the product that it means: by its columns, and by its URL.
import { pageKey } from "../crawl/redirect.ts";
import { groupBy } from "../model/collections.ts";
import type { RecordData } from "../model/record.ts";
import type { StoredRecord } from "../model/store.ts";
import { wordsOf } from "../product/page-identity.ts";
import type { PlannedRow } from "../spec/source-plan.ts";
import { identityFields, type Spec } from "../spec/spec.ts";
import { siteOf } from "../values/url.ts";
import { requestedPages } from "./readings.ts";

export type Joinable = Pick<
  StoredRecord,
  "id" | "url" | "data" | "requested" | "alsoRequested" | "columns" | "held" | "missingSince"
>;

/** A column that is named like a field, as `SKU` and `Shop SKU` are like `sku`. */
export interface FieldColumn {
  column: string;
  field: string;
  isIdentity: boolean;
  /**
   * It holds the shop's codes, not the team's: half of its values are found on the shop's pages, or some are and its
   * name says so ("Shop SKU").
   */
  isShops: boolean;
}

/** The fields that name one variant. */
export const CODES = ["sku", "gtin"];
/** What else people call a field. */
const OTHER_NAMES: Record<string, string[]> = {
  gtin: ["ean", "ean13", "upc", "barcode"],
  variant: ["size", "colour", "color", "option"],
};
const OF_THE_SHOP = /^(shop|competitor|retailer|their)( ?s)? \w+$/;
const VARIANT_PARAMETER = /vari|sku|^attribute_/i;
/** A shorter value, such as a quantity or a rank, may equal a code by chance. */
const SHORTEST_CODE = 4;

/** A record that was held from the start has only what is held. */
export function valuesOf({ data, held }: Joinable): RecordData {
  return held && Object.keys(data).length === 0 ? held.data : data;
}

/** Identity fields come first. */
export function fieldColumnsOf(spec: Spec, rows: { row: PlannedRow; candidates: Joinable[] }[]): FieldColumn[] {
  const identity = identityFields(spec);
  const fields = [
    ...new Set([...identity, ...Object.keys(spec.fields).filter((name) => spec.fields[name]?.type === "text")]),
  ];
  const columns = [...new Set(rows.flatMap(({ row }) => Object.keys(row.columns)))];
  return fields.flatMap((field) =>
    columns
      .filter((column) => isNamedLike(column, field))
      .map((column) => {
        const filled = rows.filter(({ row, candidates }) => row.columns[column] && candidates.length > 0);
        const found = filled.filter(
          ({ row, candidates }) => hasValue(candidates, field, row.columns[column] ?? "").length > 0,
        );
        const isShops = found.length * 2 >= filled.length || (found.length > 0 && OF_THE_SHOP.test(wordsOf(column)));
        return { column, field, isIdentity: identity.includes(field), isShops };
      }),
  );
}

export function isNamedLike(column: string, field: string): boolean {
  const name = wordsOf(column.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));
  return [wordsOf(field), ...(OTHER_NAMES[field] ?? [])].some(
    (wanted) => ` ${name} `.includes(` ${wanted} `) || name.replaceAll(" ", "") === wanted.replaceAll(" ", ""),
  );
}

/** The variants whose code the row has, in a column of any name. All of them where it has none. */
export function selectedByCode({ columns }: PlannedRow, records: Joinable[]): Joinable[] {
  if (records.length < 2) return records;
  const codes = Object.values(columns).filter(({ length }) => length >= SHORTEST_CODE);
  const named = codes.flatMap((code) => CODES.flatMap((field) => hasValue(records, field, code)));
  return named.length > 0 ? [...new Set(named)] : records;
}

/** In any letter case. A spreadsheet drops the zeros before a number, so those count only where they must. */
export function hasValue(records: Joinable[], field: string, value: string): Joinable[] {
  const spellings = [(text: string) => text, plain, (text: string) => plain(text).replace(/^0+(?=\d+$)/, "")];
  for (const spell of spellings) {
    const matching = records.filter((record) => spell(String(valuesOf(record)[field] ?? "")) === spell(value));
    if (matching.length > 0) return matching;
  }
  // `Red / XL` is both a colour and a size.
  const hasOption = (record: Joinable): boolean =>
    plain(String(valuesOf(record).variant))
      .split(/ \/ |, /)
      .includes(plain(value));
  return field === "variant" ? records.filter(hasOption) : [];
}

function plain(text: string): string {
  return text.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
}

/** The variants that the URL names: by their own address, or by their identity in a parameter such as `variant`. */
export function selectedByUrl(url: string, records: Joinable[]): Joinable[] {
  if (records.length < 2) return records;
  const asked = addressOf(url);
  const codes = variantParameters(url).map(([, value]) => value);
  const isNamed = (record: Joinable): boolean => {
    const { settings } = addressOf(record.url);
    return settings.length > 0 && isAmong(settings, asked.settings);
  };
  // Each variant may also have a page of its own.
  const isOwnPage = ({ url: own }: Joinable): boolean => own === pageKey(url);
  const steps = [({ id }: Joinable) => codes.includes(id), isNamed, isOwnPage];
  return (
    steps.map((step) => records.filter(step)).find(({ length }) => length > 0 && length < records.length) ?? records
  );
}

export function variantParameters(url: string): [name: string, value: string][] {
  return [...new URL(url).searchParams].filter(([name, value]) => value !== "" && VARIANT_PARAMETER.test(name));
}

/** The parameter by which the URL names a variant that is not among these. Shops show their first one instead. */
export function absentVariant(spec: Spec, url: string, records: Joinable[]): [name: string, value: string] | undefined {
  if (!spec.records) return undefined;
  const isKeyedById = /^(variant_?)?id$/i.test(identityFields(spec).join());
  // A page's only record takes the URL that it was requested by, so that URL's parameters say nothing about its
  // variant.
  if (!isKeyedById && records.length === 1 && records.some((one) => requestedPages(one).includes(one.url)))
    return undefined;
  return variantParameters(url).find(([name, value]) =>
    records.every((record) => {
      const isId = isKeyedById && /^varia(nt|tion)(_?id)?$/i.test(name);
      const own = URL.parse(record.url)?.searchParams.get(name) || (isId ? record.id : undefined);
      return own !== undefined && plain(own) !== plain(value);
    }),
  );
}

/** Finds a row's product among the records of a listing or a feed: by its URL or, where they have none, by its identity. */
export function listedAt(spec: Spec, records: Joinable[]): (row: PlannedRow) => Joinable[] {
  if (!spec.fields.url) {
    const [field = "", ...others] = identityFields(spec);
    const byCode = groupBy(others.length > 0 ? [] : records, ({ id }) => plain(id));
    const byPage = groupBy(records, ({ url }) => url);
    return ({ url, columns }) => {
      const code = Object.entries(columns).find(([column]) => wordsOf(column) === wordsOf(field))?.[1];
      return byPage.get(pageKey(url)) ?? (code ? byCode.get(plain(code)) : undefined) ?? [];
    };
  }
  const byPath = groupBy(
    records.map((record) => ({ record, ...addressOf(record.url) })),
    ({ path }) => path,
  );
  return ({ url }) => {
    const { path, settings } = addressOf(url);
    // Shops also link to a product from under its category: `/collections/tools/products/drill`.
    const there = byPath.get(path) ?? byPath.get(path.replace(/\/collections\/[^/]+(?=\/products\/)/, "")) ?? [];
    return there
      .filter((own) => isAmong(own.settings, settings) || isAmong(settings, own.settings))
      .map(({ record }) => record);
  };
}

function addressOf(text: string): { path: string; settings: string[] } {
  const url = URL.parse(pageKey(text));
  if (!url) return { path: text, settings: [] };
  const settings = [...[...url.searchParams].map((pair) => pair.join("=")), ...(url.hash ? [url.hash] : [])];
  return { path: siteOf(url.host) + url.pathname.replace(/\/$/, "").toLowerCase(), settings };
}

function isAmong(some: string[], all: string[]): boolean {
  return some.every((setting) => all.includes(setting));
}
