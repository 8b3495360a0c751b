// What the spec makes of each page today, and what is known of each record from elsewhere.

import { type Traits, traitsOf } from "../../crawl/variety.ts";
import { statedValue } from "../../extract/stated.ts";
import { groupBy } from "../../model/collections.ts";
import type { PageResult } from "../../model/page.ts";
import type { ExtractedRecord, RecordData } from "../../model/record.ts";
import type { LastGood } from "../../model/repair.ts";
import { fieldOf, identityFields, isPrimary, type Spec } from "../../spec/spec.ts";
import { normalizeUrl, resolveUrl } from "../../values/url.ts";
import { type ExamplePage, type PageReader, scopesOf } from "../example.ts";
import { matchRecords, pairRecords } from "../structure/records.ts";

export interface SurveyedRecord {
  on: SurveyedPage;
  position: number;
  record: ExtractedRecord;
  /** From the expected file, in normal form. */
  stated: RecordData;
  lastGood: RecordData;
}

export interface SurveyedPage extends ExamplePage {
  /** As if the spec had no `page.require`. */
  result: PageResult;
  lacksMarker: boolean;
  traits: Traits;
  records: SurveyedRecord[];
  /** Candidates are drawn from it and tried on it. The others only verify the finished repair. */
  isStudied?: boolean;
}

const MAX_COMPARED = 1000;

export async function survey(
  spec: Spec,
  { page, expected, isLive }: ExamplePage,
  read: PageReader,
): Promise<SurveyedPage> {
  const result = await read(withoutRequire(spec), page, { stated: expected.records });
  const isRead = result.outcome === "ok" || result.outcome === "selector_drift";
  const lacksMarker = isRead && (await read({ ...spec, fields: {} }, page)).outcome === "selector_drift";
  const traits = isRead ? traitsOf(spec, page, result) : { behaviour: "", layout: new Set<string>() };
  const on: SurveyedPage = { page, expected, isLive, result, lacksMarker, traits, records: [] };
  const rows = statedRows(spec, on);
  const stated = spec.records && rows.length > 0 && isRead ? pairRecords(scopesOf(spec, page), rows) : rows;
  on.records = result.records.map((record, position) => ({
    on,
    position,
    record,
    stated: stated[position] ?? {},
    lastGood: {},
  }));
  page.forget();
  return on;
}

export function withoutRequire(spec: Spec): Spec {
  return { ...spec, page: { ...spec.page, require: [] } };
}

export function statedRows(spec: Spec, { expected }: ExamplePage): RecordData[] {
  return (expected.records ?? []).map((row) => {
    const values = Object.entries(spec.fields).flatMap(([name, { type, validation }]) => {
      const value = statedValue(spec, row, name, expected.url);
      const member = validation?.enum?.find((one) => String(one).toLowerCase() === String(value).toLowerCase());
      return value === undefined ? [] : [[name, type === "text" && member !== undefined ? String(member) : value]];
    });
    return Object.fromEntries(values);
  });
}

/** A primary reads the value with no dispute, and the expected file does not contradict it. */
export function readsWell(spec: Spec, name: string, { record, stated }: SurveyedRecord): boolean {
  const [won, value] = [record.provenance[name], record.data[name] ?? null];
  const isOwn = won !== undefined && won.reason === undefined && isPrimary(fieldOf(spec, name), won.strategy);
  return isOwn && value !== null && (stated[name] === undefined || stated[name] === value);
}

/** The monitor's records, then those of the fixtures, with only the values that can be trusted. */
export function knownRecords(
  spec: Spec,
  pages: SurveyedPage[],
  published: LastGood[],
): (LastGood & { on?: SurveyedPage })[] {
  const archived = pages
    .filter(({ isLive }) => !isLive)
    .flatMap(({ records }) => records)
    .map((one) => {
      const read = Object.entries(one.record.data).filter(([name]) => one.record.valid && readsWell(spec, name, one));
      return {
        id: one.record.id ?? "",
        url: one.on.page.input.url,
        data: { ...Object.fromEntries(read), ...one.stated },
        on: one.on,
      };
    });
  return [...published, ...archived.filter(({ data }) => Object.keys(data).length > 0)];
}

/** Gives each record the values last read for its identity, else for its URL, else for the card that shows the same things. */
export function recallLastGood(spec: Spec, pages: SurveyedPage[], published: LastGood[]): void {
  const known = knownRecords(spec, pages, published);
  const byId = groupBy(identityFields(spec).length > 0 ? known : [], ({ id }) => id);
  const byUrl = groupBy(known, ({ url }) => addressOf(url));
  for (const surveyed of pages) {
    const { page, records, isStudied } = surveyed;
    const elsewhere = (some: typeof known = []): RecordData[] =>
      some.filter(({ on }) => on !== surveyed).map(({ data }) => data);
    const address = addressOf(page.input.url);
    const atAddress = address === undefined ? [] : elsewhere(byUrl.get(address));
    const isLost = isStudied && spec.records && records.some(({ record }) => record.id === null);
    const shown = isLost
      ? matchRecords(scopesOf(spec, page), [...new Set([...atAddress, ...elsewhere(known)])].slice(0, MAX_COMPARED))
      : [];
    for (const one of records) {
      const sameId = one.record.id === null ? [] : elsewhere(byId.get(one.record.id));
      const others = spec.records ? [shown[one.position]?.record ?? {}] : atAddress;
      one.lastGood = Object.assign({}, ...[...sameId, ...others].reverse());
    }
  }
}

export function addressOf(url: string | undefined): string | undefined {
  const parsed = resolveUrl(url ?? "");
  return parsed && normalizeUrl(parsed).replace(/^https?:\/\/(www\.)?|\/$/g, "");
}
