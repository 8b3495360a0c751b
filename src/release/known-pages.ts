// Which pages the next run may ask for conditionally. After a 304 the stored price is published without reading the
// page, so when in doubt the page is read.
import { pageKey } from "../crawl/redirect.ts";
import type { ExtractedRecord } from "../model/record.ts";
import type { Visit } from "../model/run.ts";
import type { KnownPage, KnownPages, Snapshot, Stamp, StoredRecord } from "../model/store.ts";
import { compareText } from "../model/text.ts";
import { differences } from "./changes.ts";
import { disputedFields } from "./disputes.ts";
import { requestedPages } from "./readings.ts";

const LONGEST_UNREAD_DAYS = 7;
/** One page in so many is read whole in each run, to catch a shop whose validators stay while its prices change. */
const CHECKED_ONE_IN = 50;
/** Many shops give a new tag with every reply. Storing those would swell the state, so only a few are kept to try. */
const TRIED = 5;
const LEAST_USEFUL_SHARE = 0.1;

export function publicationName({ runId, at }: Stamp): string {
  return `${runId} ${at}`;
}

/** What is stored, unless the spec or sitespec has changed since, or other records were restored or confirmed. */
export function stillKnown(
  stored: KnownPages | undefined,
  key: string,
  publication: Stamp | undefined,
): KnownPages | undefined {
  if (stored?.key !== key) return undefined;
  return publication && stored.publication === publicationName(publication) ? stored : { ...stored, pages: [] };
}

/** By the URL that is asked for. */
export function askedConditionally(known: KnownPages | undefined, now: string): Map<string, KnownPage> {
  const isRecent = ({ day }: KnownPage): boolean =>
    Math.abs(Date.parse(now) - Date.parse(day)) < LONGEST_UNREAD_DAYS * 86_400_000;
  const pages = (known?.pages ?? []).toSorted((a, b) => compareText(a.day, b.day));
  const checked = Math.max(Math.floor(pages.length / CHECKED_ONE_IN), Number(pages.length > TRIED));
  const trusted = pages.slice(checked).filter(isRecent);
  return new Map(trusted.map((page) => [page.page, page]));
}

/** The visit as it would be had the page been sent again. */
export function withKnownRecords(visit: Visit, previous: Snapshot | undefined): Visit {
  if (!visit.unchanged || !previous) return visit;
  const { version } = previous.publication;
  const records = visit.unchanged.ids.flatMap((id): ExtractedRecord[] => {
    const { url, data, provenance } = previous.records.get(id) ?? {};
    if (!data || !provenance) return [];
    return [
      {
        id,
        url,
        valid: true,
        degraded: Object.values(data).includes(null),
        version,
        hash: "",
        data,
        provenance,
        errors: [],
      },
    ];
  });
  return { ...visit, records };
}

/** Gathers what a run learns of its pages' validators. */
export class PageNotes {
  readonly #key: string;
  readonly #previous: Snapshot | undefined;
  readonly #asked: Map<string, KnownPage>;
  readonly #pages: Map<string, KnownPage>;
  readonly #day: string;
  #isUnreliable: boolean;
  #conditional = 0;
  #unchanged = 0;

  constructor(key: string, known: KnownPages | undefined, previous: Snapshot | undefined, now: string) {
    this.#key = key;
    this.#previous = previous;
    this.#asked = askedConditionally(known, now);
    this.#pages = new Map(known?.pages.map((page) => [page.page, page]));
    this.#isUnreliable = known?.isUnreliable === true;
    this.#day = now.slice(0, 10);
  }

  add({ url, validators, unchanged, outcome, records }: Visit): void {
    if (this.#pages.size === 0 && !validators) return;
    const page = pageKey(url);
    const old = this.#pages.get(page);
    if (outcome === "ok" && this.#asked.has(page)) this.#conditional++;
    if (unchanged) return void this.#unchanged++;
    this.#pages.delete(page);
    if (!validators || outcome !== "ok" || !records.every(({ valid }) => valid)) return;
    if (
      old &&
      old.url === validators.url &&
      old.etag === validators.etag &&
      old.lastModified === validators.lastModified
    )
      this.#isUnreliable ||= records.some(({ id, data }) =>
        differences(this.#previous?.records.get(id ?? "")?.data ?? {}, data),
      );
    if (records.every((record) => disputedFields(record).length === 0))
      this.#pages.set(page, { page, ...validators, ids: records.flatMap(({ id }) => id ?? []), day: this.#day });
  }

  /** A page is kept only while all of its records are published as it gave them. Null where there is nothing to keep. */
  after({ publication, records }: Snapshot): KnownPages | null {
    const isSettled = (record: StoredRecord | undefined, page: string): boolean =>
      record?.status === "seen" && requestedPages(record).includes(page) && disputedFields(record).length === 0;
    const settled = [...this.#pages.values()].filter(({ page, ids }) =>
      ids.every((id) => isSettled(records.get(id), page)),
    );
    const isUseless = this.#conditional >= TRIED && this.#unchanged < this.#conditional * LEAST_USEFUL_SHARE;
    const pages = settled.sort((a, b) => compareText(a.page, b.page)).slice(0, isUseless ? TRIED : undefined);
    const header = { key: this.#key, publication: publicationName(publication) };
    if (this.#isUnreliable) return { ...header, isUnreliable: true, pages: [] };
    return pages.length > 0 ? { ...header, pages } : null;
  }
}
