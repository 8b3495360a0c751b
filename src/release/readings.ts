// When each page was last read, for a site that takes several runs. It is kept beside the records, whose lines stay as they are.
import { groupBy } from "../model/collections.ts";
import type { PastPublication } from "../model/history.ts";
import type { PagesRead, Publication, Snapshot, StagedRun, Stamp, StoredRecord } from "../model/store.ts";
import { compareText } from "../model/text.ts";
import { stampOf } from "./changes.ts";

type Sourced = Pick<StoredRecord, "requested" | "alsoRequested" | "redirectedFrom">;

const indexes = new WeakMap<PastPublication, Map<string, Stamp>>();

/** The pages that were asked for, and whose own record this is. */
export function requestedPages({ requested, alsoRequested = [] }: Sourced): string[] {
  return requested === undefined ? [] : [requested, ...alsoRequested];
}

/** The pages that it is read through. */
export function sourcePages(record: Sourced): string[] {
  return record.redirectedFrom === undefined ? requestedPages(record) : [record.redirectedFrom];
}

export function withRequested<Record extends Sourced>(record: Record, [requested, ...others]: string[]): Record {
  return { ...record, requested, alsoRequested: others.length > 0 ? others.sort(compareText) : undefined };
}

/** When a record's `data` was last read. */
export function lastSeenOf(record: StoredRecord, publication: Publication): Stamp {
  if (record.lastSeen || !publication.readings) return record.lastSeen ?? stampOf(publication);
  const stamps = sourcePages(record).flatMap((page) => readTimes(publication).get(page) ?? []);
  return stamps.sort((a, b) => compareText(b.at, a.at))[0] ?? stampOf(publication);
}

/** Whether the run that made this publication asked for the record's page. */
export function wasAskedFor(record: StoredRecord, publication: PastPublication): boolean {
  const pages = publication.readings ? sourcePages(record) : [];
  return (
    pages.length === 0 || pages.some((page) => (readTimes(publication).get(page) ?? publication).at === publication.at)
  );
}

/** When the page that has waited longest was read. */
export function oldestReadAt(publication: Publication): string {
  return publication.readings?.[0]?.stamp.at ?? publication.at;
}

/** Pages that were never read come first. After a run that read the whole site, all have waited alike. */
export function longestUnreadFirst<Page>(
  pages: Page[],
  keyOf: (page: Page) => string,
  publication?: Publication,
): Page[] {
  if (!publication?.readings) return pages;
  const times = readTimes(publication);
  const places = new Map<Stamp | undefined, number>(publication.readings.map(({ stamp }, index) => [stamp, index]));
  const placeOf = (page: Page): number => places.get(times.get(keyOf(page))) ?? -1;
  return [...groupBy(pages, placeOf)].sort(([a], [b]) => a - b).flatMap(([, some]) => some);
}

export function readingsAfter(previous: Snapshot | undefined, run: StagedRun): PagesRead[] | undefined {
  if (!run.coverage) return undefined;
  const waiting = new Set([...run.coverage.unread, ...run.coverage.unasked]);
  const earlier = previous ? (previous.publication.readings ?? [wholeReading(previous)]) : [];
  return [
    ...earlier.map(({ stamp, pages }) => ({ stamp, pages: pages.filter((page) => waiting.has(page)) })),
    { stamp: stampOf(run), pages: run.coverage.read },
  ].filter(({ pages }) => pages.length > 0);
}

function wholeReading({ publication, records }: Snapshot): PagesRead {
  const pages = new Set([...[...records.values()].flatMap(sourcePages), ...publication.gonePages]);
  return { stamp: stampOf(publication), pages: [...pages] };
}

function readTimes(publication: PastPublication): Map<string, Stamp> {
  const times =
    indexes.get(publication) ??
    new Map(publication.readings?.flatMap(({ stamp, pages }) => pages.map((page) => [page, stamp] as const)));
  indexes.set(publication, times);
  return times;
}
