// The one pass over a run's visits. It keeps counts and a few examples, and hands each good record to the stage.

import { keepsName, pageKey } from "../crawl/redirect.ts";
import { isListing } from "../crawl/targets.ts";
import { remember } from "../model/collections.ts";
import { type Cause, causeKey, type Sample } from "../model/drift.ts";
import type { CaseKind, Cases, Occurrences, RunFacts } from "../model/facts.ts";
import type { ExtractedRecord, Rejection } from "../model/record.ts";
import type { Counts, Failure, Visit } from "../model/run.ts";
import type { Quarantined, Snapshot, StoredRecord } from "../model/store.ts";
import { quote } from "../model/text.ts";
import type { Spec } from "../spec/spec.ts";
import { type Disputes, disputeReason, disputesOf } from "./disputes.ts";
import { FieldTally } from "./field-tally.ts";
import { ListedUrls } from "./listed-urls.ts";
import { OccurrenceTally } from "./occurrences.ts";
import { Stage } from "./stage.ts";
import { caseKindsOf, causeOfFailure, isValidPage, noCounts, rejectionsOf } from "./visits.ts";

/** Of failed pages, and of rejected records. */
const QUARANTINE_LIMIT = 200;

/** What a run leaves to others, where it covers only some of the site's pages. */
export interface PartialRun {
  /** The pages that it does not cover, whether earlier runs have read them or later ones will. */
  unread: string[];
  /** How many of them are valid product pages that the earlier runs have already published. */
  earlierPages: number;
}

export class RunTally implements RunFacts {
  pages = 0;
  emptyPages = 0;
  readonly expected = { products: 0, listings: 0, withRecords: 0 };
  readonly fields = new Map<string, FieldTally>();
  readonly repeatedPages: string[] = [];
  readonly stage: Stage;
  readonly listed = new ListedUrls();
  readonly isPartial: boolean;
  readonly earlierPages: number;
  readonly #spec: Spec;
  readonly #previous: Snapshot | undefined;
  readonly #goneBefore: Set<string>;
  readonly #stockField: string | undefined;
  readonly #counts = noCounts();
  readonly #cases = new Map<CaseKind, Cases>();
  readonly #causes = new Map<string, { cause: Cause; seen: OccurrenceTally }>();
  readonly #quarantine: Record<"pages" | "records", Quarantined[]> = { pages: [], records: [] };
  /** Each listing that was asked for, with the next page that it links to and that the spec does not follow. */
  readonly #listings = new Map<string, string | undefined>();

  constructor(spec: Spec, visits: Iterable<Visit>, previous?: Snapshot, part?: PartialRun) {
    this.isPartial = part !== undefined;
    this.earlierPages = part?.earlierPages ?? 0;
    this.#spec = spec;
    this.#previous = previous;
    this.#goneBefore = new Set(previous?.publication.gonePages);
    this.stage = new Stage(spec, previous);
    for (const [name, rules] of Object.entries(spec.fields)) {
      this.fields.set(name, new FieldTally(spec, name, rules));
      if (rules.type === "availability") this.#stockField ??= name;
    }
    for (const visit of visits) this.#addVisit(visit);
  }

  /** Without those that take a comparison with the published records. */
  get counts(): Counts {
    const conflicts = this.cases("conflict").count + this.stage.conflicted.size;
    return { ...this.#counts, conflicts, staged: this.stage.size };
  }

  get records(): number {
    return this.#counts.candidates;
  }

  get rejected(): number {
    return this.#counts.rejected;
  }

  get unserved(): number {
    return this.seen({ kind: "denied" }).count + this.seen({ kind: "unreachable" }).count;
  }

  get unfollowed(): Occurrences {
    const seen = new OccurrenceTally();
    for (const [url, next] of this.#listings)
      if (next && !this.#listings.has(pageKey(next)))
        seen.add(() => ({ url, note: `it links to ${quote(next, 250)}` }));
    return seen;
  }

  get quarantine(): Quarantined[] {
    return [...this.#quarantine.pages, ...this.#quarantine.records];
  }

  cases(kind: CaseKind): Cases {
    return this.#cases.get(kind) ?? { count: 0 };
  }

  seen(cause: Cause): OccurrenceTally {
    return this.#causes.get(causeKey(cause))?.seen ?? new OccurrenceTally();
  }

  causes(kind: Cause["kind"]): Cause[] {
    return [...this.#causes.values()].map(({ cause }) => cause).filter((cause) => cause.kind === kind);
  }

  #addVisit(visit: Visit): void {
    const { url, outcome, failure } = visit;
    const key = pageKey(url);
    const start = visit.continued ? undefined : key;
    const isNews = !(start && outcome === "gone" && this.#goneBefore.has(start));
    const cause = causeOfFailure(visit, this.seen({ kind: "denied" }).count > 0);
    this.#counts.pages++;
    this.#counts.retries += visit.retries;
    if (isValidPage(visit)) this.#counts.validPages++;
    if (visit.unchanged) this.#counts.notModified = (this.#counts.notModified ?? 0) + 1;
    if (outcome === "empty" && !visit.isBare) this.emptyPages++;
    if (visit.isBare && start)
      this.#count("bare_page", { category: "selector_drift", url, message: "it has no products" });
    if (isValidPage(visit) || cause) this.pages++;
    if (start && isNews && !(visit.isBare && visit.kind === "mapped"))
      this.expected[isListing(visit) ? "listings" : "products"]++;
    if (visit.kind !== "links" && visit.kind !== "sitemap" && !visit.isBare && isNews) this.expected.withRecords++;
    if (isListing(visit)) this.#listings.set(key, visit.unfollowed);
    if (visit.repeatsFirstPage) this.repeatedPages.push(url);

    if (failure) {
      this.#failPage(failure, start, cause);
      if (isNews) for (const trouble of caseKindsOf(visit)) this.#count(trouble, failure);
    }
    // The records of a paginated listing wander from page to page, so none belongs to the URL that was asked for.
    const requested = isListing(visit) && (this.#spec.source?.next || visit.kind === "sitemap") ? undefined : start;
    const redirect = this.stage.redirectOf(visit, requested);
    if (redirect) this.#failPage(redirect, requested, { kind: "invalid_pages" });
    const { ids, rejection } = this.#addRecords(visit, requested, redirect !== undefined);
    const leadsOn = visit.kind === "links" || requested === undefined;
    const isListed = leadsOn
      ? visit.isRow && outcome !== "ok"
      : visit.isRow || visit.kind === "product" || visit.kind === "listing";
    if (start && isListed) this.listed.add(start, visit.columns, redirect ? [] : ids, failure ?? redirect ?? rejection);
  }

  #failPage(failure: Failure, requested: string | undefined, cause: Cause | undefined): void {
    const { url, category, message, marker } = failure;
    const sample = (): Sample => ({ url, note: message });
    const since = missingSince(this.stage.publishedFrom(requested)[0]);
    this.stage.miss(failure, requested);
    this.#note("pages", failure);
    if (cause) this.#see(cause, sample, since);
    if (category === "selector_drift" && marker !== undefined)
      this.#see({ kind: "marker_missing", subject: marker }, sample, since);
  }

  /** Returns the identities that were staged, and the first rejection. */
  #addRecords(visit: Visit, asked: string | undefined, redirected: boolean): { ids: string[]; rejection?: Failure } {
    const { url, page, records } = visit;
    if (!page) return { ids: [] };
    const requested = redirected ? undefined : asked;
    // A followed page's columns are its listing's, and hold for any product.
    const columns = redirected && (visit.isRow || visit.kind !== "followed") ? undefined : visit.columns;
    const direct = asked === undefined || keepsName(url, page.url);
    const pageUrl = pageKey(page.url);
    const origin = { url: page.url, fingerprint: page.fingerprint };
    const [ids, rejected, disputed]: [string[], Failure[], Failure[]] = [[], [], []];
    let priceless = 0;

    for (const record of records) {
      const { id, provenance } = record;
      const published = id === null ? this.stage.publishedFrom(requested)[0] : this.#previous?.records.get(id);
      const disputes = disputesOf(record, id === null ? undefined : published);
      this.#observe(record, disputes, url, published);
      if (id === null || disputes.isRejected) {
        rejected.push(this.#reject(record, url, requested));
        if (this.#isSoldOut(record) && record.errors.every(isMissingPrice)) priceless++;
        continue;
      }
      const { data, held } = disputes;
      if (held.length > 0) disputed.push(this.#quarantineRecord(record, url));
      const staged = {
        id,
        url: this.stage.urlIn(record) ?? pageUrl,
        data,
        provenance,
        page: origin,
        requested,
        columns,
        ...(redirected && { redirectedFrom: asked }),
      };
      const repeat = this.stage.add(held.length > 0 ? { ...staged, disputed: held } : staged, direct);
      ids.push(id);
      this.#counts.accepted++;
      if (repeat === "duplicate") this.#counts.duplicates++;
      else if (repeat) this.#conflict(repeat);
    }
    // A page counts against the run if most of its records fail. Sold-out products without a price are normal, and do
    // not count.
    if ((rejected.length - priceless + disputed.length) * 2 > records.length) {
      if (rejected.length > disputed.length) this.#count("rejected_page", rejected[0]);
      else this.#count("disputed_page", disputed[0]);
    }
    return { ids, rejection: rejected[0] };
  }

  #isSoldOut({ data }: ExtractedRecord): boolean {
    const stock = data[this.#stockField ?? ""];
    return stock === "out_of_stock" || stock === "discontinued";
  }

  #observe(record: ExtractedRecord, { held, omitted }: Disputes, url: string, published?: StoredRecord): void {
    const { id, data, provenance } = record;
    this.#counts.candidates++;
    const sampleOf = (field: string | undefined, note?: string): Sample => ({
      url,
      id: id ?? undefined,
      note,
      ...(field !== undefined && {
        lastGood: published?.data[field],
        now: data[field] ?? provenance[field]?.read ?? null,
      }),
    });
    const observation = { record, published, soldOut: this.#isSoldOut(record) };
    for (const [name, field] of this.fields) field.add(observation, (note) => sampleOf(name, note));
    for (const field of [...held, ...omitted])
      this.#see({ kind: "disputed", field }, () => sampleOf(field, disputeReason(record, field)));
    for (const error of record.errors) {
      if (provenance[error.field ?? ""]?.verified === "disputed") continue;
      this.#see(causeOfRejection(error), () => sampleOf(error.field, error.message), missingSince(published));
    }
  }

  #reject(record: ExtractedRecord, url: string, requested: string | undefined): Failure {
    const failure = this.#quarantineRecord(record, url);
    this.#counts.rejected++;
    this.#count("rejected_record", failure);
    this.stage.miss(failure, requested);
    return failure;
  }

  #quarantineRecord(record: ExtractedRecord, url: string): Failure {
    const [first] = rejectionsOf(record, url);
    if (!first) throw new Error("a record that is rejected or held has an error");
    const failure = { ...first, message: record.errors.map(({ message }) => message).join("; ") };
    this.#note("records", { ...failure, data: record.data, provenance: record.provenance });
    return failure;
  }

  #conflict(conflict: Quarantined): void {
    const { url, id, category, message } = conflict;
    this.#note("records", conflict);
    this.#count("conflict", conflict);
    this.#see({ kind: "rejections", subject: category }, () => ({ url, id, note: message }));
  }

  #note(list: "pages" | "records", entry: Quarantined): void {
    if (this.#quarantine[list].length < QUARANTINE_LIMIT) this.#quarantine[list].push(entry);
  }

  #count(trouble: CaseKind, failure: Failure | undefined): void {
    const { count, first = failure } = this.cases(trouble);
    this.#cases.set(trouble, { count: count + 1, first });
  }

  #see(cause: Cause, sample: () => Sample, since?: string): void {
    remember(this.#causes, causeKey(cause), () => ({ cause, seen: new OccurrenceTally() })).seen.add(sample, since);
  }
}

/** Only for `not_seen`. A record that is `gone` is known to be removed, so its absence is no trouble. */
function missingSince(published: StoredRecord | undefined): string | undefined {
  return published?.status === "not_seen" ? published.missingSince : undefined;
}

function causeOfRejection({ category, field }: Rejection): Cause {
  const about = field === undefined ? {} : { field };
  return category === "cross_check_failed"
    ? { kind: "cross_check", ...about }
    : { kind: "rejections", ...about, subject: category };
}

function isMissingPrice({ category, field }: Rejection): boolean {
  return category === "missing_required" && (field === "price" || field === "currency");
}
