import { keepsName, pageKey } from "../crawl/redirect.ts";
import { mapValues, remember } from "../model/collections.ts";
import type { ExtractedRecord } from "../model/record.ts";
import type { Failure, FailureCategory, Visit } from "../model/run.ts";
import type { Quarantined, Snapshot, StagedRecord, StagedRun, Stamp, StoredRecord } from "../model/store.ts";
import { quote } from "../model/text.ts";
import { identityFields, type Spec } from "../spec/spec.ts";
import { differences } from "./changes.ts";
import { isConfirmed } from "./moves.ts";
import { requestedPages, withRequested } from "./readings.ts";
import { isSameProduct } from "./same-product.ts";

interface Entry {
  record: StagedRecord;
  /** Its page was asked for by name, and not reached by a redirect. */
  direct: boolean;
  /** All pages that were asked for and gave it. */
  pages: string[];
}

/** A run's records, each identity once, and why the others are missing. */
export class Stage {
  readonly #spec: Spec;
  readonly #previous: Snapshot | undefined;
  readonly #entries = new Map<string, Entry>();
  readonly #conflicted = new Set<string>();
  readonly #failedPages = new Map<string, FailureCategory>();
  readonly #rejectedIds = new Map<string, FailureCategory>();
  readonly #publishedFrom = new Map<string, StoredRecord[]>();

  constructor(spec: Spec, previous?: Snapshot) {
    this.#spec = spec;
    this.#previous = previous;
    for (const record of previous?.records.values() ?? [])
      for (const page of requestedPages(record))
        remember(this.#publishedFrom, page, (): StoredRecord[] => []).push(record);
  }

  get size(): number {
    return this.#entries.size - this.#conflicted.size;
  }

  /** The identities that have two contents. Neither is staged, since nothing tells which is right. */
  get conflicted(): ReadonlySet<string> {
    return this.#conflicted;
  }

  publishedFrom(requested: string | undefined): StoredRecord[] {
    return (requested !== undefined && this.#publishedFrom.get(requested)) || [];
  }

  /** Says so where the identity is staged already: as a duplicate, or with the conflict. */
  add(record: StagedRecord, direct: boolean): "duplicate" | Quarantined | undefined {
    const first = this.#entries.get(record.id);
    const entry = { record, direct, pages: first?.pages ?? [] };
    if (record.requested !== undefined && !entry.pages.includes(record.requested)) entry.pages.push(record.requested);
    if (!first) return void this.#entries.set(record.id, entry);
    const field = this.#disagreement(first.record, record);
    if (field === undefined) {
      if (this.#isBetter(entry, first)) this.#entries.set(record.id, entry);
      return "duplicate";
    }
    const { id, data, provenance, page } = record;
    this.#conflicted.add(id);
    const message = `${quote(id)} has ${quote(field)} ${quote(data[field])} here, and ${quote(first.record.data[field])} on ${quote(first.record.page.url)}`;
    return { category: "identity_conflict", url: page.url, id, field, message, data, provenance };
  }

  /** Notes why the published record of this identity, or else those of this page, may be missing. */
  miss({ id, category }: Failure, requested: string | undefined): void {
    if (id !== undefined) this.#rejectedIds.set(id, category);
    else if (requested !== undefined) this.#failedPages.set(requested, category);
  }

  /** The failure, where the page read well but is another product's. */
  redirectOf(visit: Visit, requested: string | undefined): Failure | undefined {
    const { url, records, page } = visit;
    if (!page || requested === undefined || records.length === 0 || keepsName(url, page.url)) return undefined;
    const names = new Set(records.flatMap((record) => [record.id, this.urlIn(record) ?? pageKey(page.url)]));
    const isSame = isSameProduct(visit, names, this.publishedFrom(requested));
    const message = `it redirects to ${quote(page.url)}, which may be another product; if it is the same, list that URL`;
    return isSame ? undefined : { category: "redirected", url, message };
  }

  urlIn({ data, url }: ExtractedRecord): string | undefined {
    return this.#spec.fields.url?.type === "url" && data.url ? String(data.url) : url;
  }

  stagedRun(stamp: Stamp, missingDays?: number): StagedRun {
    const spec = this.#spec;
    const limits = Object.entries(spec.fields).flatMap(([name, { validation }]) =>
      validation?.max_delta_vs_snapshot === undefined ? [] : [[name, validation.max_delta_vs_snapshot] as const],
    );
    const conflicts = [...this.#conflicted].map((id): [string, FailureCategory] => [id, "identity_conflict"]);
    return {
      ...stamp,
      fields: mapValues(spec.fields, ({ type }) => type),
      deltaLimits: Object.fromEntries(limits),
      identity: spec.gate.max_identity_change === undefined ? identityFields(spec) : undefined,
      ofProductPages: spec.pageRole === "product",
      missingDays,
      failedPages: [...this.#failedPages],
      rejectedIds: [...this.#rejectedIds, ...conflicts],
      records: Array.from(this.#entries.values(), withAllPages).filter(({ id }) => !this.#conflicted.has(id)),
    };
  }

  /**
   * The first field in which they conflict. URLs do not count, since a sponsored tile links by another address; nor do
   * disputed values.
   */
  #disagreement(a: StagedRecord, b: StagedRecord): string | undefined {
    const isDisputed = (field: string): boolean =>
      [a, b].some(({ provenance }) => provenance[field]?.verified === "disputed");
    const fields = Object.keys(differences(a.data, b.data) ?? {});
    return fields.find((field) => this.#spec.fields[field]?.type !== "url" && !isDisputed(field));
  }

  /** Which to keep of two records with one identity and the same values. On a tie, the earlier page's stays. */
  #isBetter(entry: Entry, first: Entry): boolean {
    const publishedUrl = this.#previous?.records.get(entry.record.id)?.url;
    const merits = ({ record, direct }: Entry, other: Entry): number[] => [
      -distrust(record, other.record),
      // A product belongs to the row that names it, not to one that redirects to it.
      Number(direct),
      Number(record.url === publishedUrl),
      this.#spec.fields.url ? -record.url.length : 0,
    ];
    const theirs = merits(first, entry);
    const lead = merits(entry, first).map((merit, index) => merit - (theirs[index] ?? 0));
    return (lead.find((gap) => gap !== 0) ?? 0) > 0;
  }
}

function withAllPages({ record, pages }: Entry): StagedRecord {
  if (pages.length === 0 || (pages.length === 1 && record.requested !== undefined)) return record;
  const first = record.requested === undefined ? [] : [record.requested];
  return withRequested({ ...record, redirectedFrom: undefined }, [...new Set([...first, ...pages])]);
}

/** 1 for a disputed record; 2 for one that repeats, unconfirmed, the very value that the other's page disputes. */
function distrust(record: StagedRecord, other: StagedRecord): number {
  const repeats = (field: string): boolean =>
    record.data[field] === other.data[field] && !record.disputed?.includes(field) && !isConfirmed(record, field);
  return other.disputed?.some(repeats) ? 2 : record.disputed ? 1 : 0;
}
