// The monitor's use of the crawler: every page goes into the checkpoint, and a run is judged from there.
import { pageKey } from "../../crawl/redirect.ts";
import { isListing, targetKey } from "../../crawl/targets.ts";
import type { Fetcher } from "../../model/fetch.ts";
import type { Target, Visit } from "../../model/run.ts";
import type { Part } from "../../release/facts.ts";
import { longestUnreadFirst } from "../../release/readings.ts";
import type { SitePast } from "../../release/site-past.ts";
import { isValidPage, rejectionsOf } from "../../release/visits.ts";
import { inSpan, type Span, setOutcome } from "../../runner/telemetry.ts";
import type { SourcePlan } from "../../spec/source-plan.ts";
import type { Spec } from "../../spec/spec.ts";
import type { Checkpoint } from "../../state/checkpoint.ts";
import { Crawler, type Finished } from "../crawl/crawler.ts";
import type { RunContext } from "./context.ts";
import type { EvidenceKeeper } from "./evidence.ts";

export interface Site {
  spec: Spec;
  plan: SourcePlan;
  fetcher: Fetcher;
  checkpoint: Checkpoint;
  past: SitePast;
  /** When this run began. */
  at: string;
  evidence?: EvidenceKeeper;
  span: Span;
}

/** A page that the checkpoint has. */
interface Done {
  /** Its line there. */
  position: number;
  /** For a page of an earlier run, what the crawler needs to go on from it. For any other, its outcome alone. */
  brief: Visit;
}

/** A page of the site as it is planned today, with what its listing made of it. */
interface Planned {
  target: Target;
  key: string;
  patch?: Partial<Visit>;
}

export class Crawl {
  /** How many validated pages were taken over from an interrupted run. */
  readonly resumed: number;
  readonly #run: RunContext;
  readonly #site: Site;
  readonly #crawler: Crawler;
  /** By page, so that an edit of the list of URLs costs none that was read. */
  readonly #done = new Map<string, Done>();
  readonly #pageIds = new Map<string, string>();
  #lines = 0;
  #pages = 0;
  #planned: Planned[] = [];

  constructor(run: RunContext, site: Site) {
    this.#run = run;
    this.#site = site;
    const { spec, plan, fetcher, checkpoint, past } = site;
    for (const visit of checkpoint.visits()) {
      const position = this.#lines++;
      if (past.vouchesFor(visit)) this.#done.set(targetKey(visit), { position, brief: briefOf(visit) });
    }
    this.#pages = this.#done.size;
    this.resumed = [...this.#done.values()].filter(({ brief }) => isValidPage(brief)).length;
    this.#crawler = new Crawler({
      ...{ spec, plan, fetcher, signal: run.signal, mustStop: run.mustStop, waitFor: run.waitFor },
      recall: (target) => this.#done.get(targetKey(target))?.brief,
      validatorsOf: (target) => past.validatorsOf(target),
      hadRecord: (url) => past.hadRecord(url),
      around: (target, attempt) => this.#inSpan(target, attempt),
      onPage: (finished) => this.#keep(finished),
    });
  }

  /** False where the run had to stop with pages left. */
  async finish(): Promise<boolean> {
    const { frontier } = this.#crawler;
    const { past } = this.#site;
    const hasAllListings = await this.#crawler.readListings();
    const found = hasAllListings ? frontier.products() : [];
    const known = hasAllListings && frontier.lacksSitemap ? past.presentPages() : [];
    const pages = [
      ...Array.from(frontier.listings(), ({ target, patch }) => ({ target, patch })),
      ...[...found, ...known.map((url): Target => ({ url, kind: "mapped" }))].map((target) => ({ target })),
    ];
    const keys = new Set<string>();
    this.#planned = pages
      .map((page) => ({ ...page, key: targetKey(page.target) }))
      .filter(({ key }) => !keys.has(key) && keys.add(key));
    if (!hasAllListings) return false;
    const products = this.#planned
      .filter(({ target, key }) => !isListing(target) && !this.#done.has(key))
      .map(({ target }) => target);
    return this.#crawler.readProducts(longestUnreadFirst(products, ({ url }) => pageKey(url), past.publication));
  }

  /** Product pages that are read, and wait to be published. There are none before the listings are whole. */
  get unpublishedProducts(): number {
    return this.#unpublished().filter(({ target }) => !isListing(target)).length;
  }

  get validPages(): number {
    return this.#planned.filter((page) => this.#isValid(page)).length;
  }

  get pagesLeft(): number {
    return this.#planned.filter(({ target, key }) => !isListing(target) && !this.#done.has(key)).length;
  }

  /** Data is as old as the first run that read any of it. */
  get readAt(): string {
    const { checkpoint, at } = this.#site;
    const holdsRecords = ({ target: { kind } }: Planned): boolean => kind !== "links" && kind !== "sitemap";
    const times = this.#unpublished()
      .filter(holdsRecords)
      .map(({ key }) => this.#done.get(key)?.brief.at ?? checkpoint.at);
    return [...new Set(times)].sort()[0] ?? at;
  }

  /** Undefined where `visits` are all of the site's pages. */
  get part(): Part | undefined {
    const others = this.#planned.filter(({ key }) => this.#done.get(key)?.brief.isPublished || !this.#done.has(key));
    if (others.length === 0) return undefined;
    const earlier = others.filter(
      (page) => !isListing(page.target) && this.#isValid(page) && !this.#done.get(page.key)?.brief.isBare,
    );
    return { unread: others.map(({ target }) => pageKey(target.url)), earlierPages: earlier.length };
  }

  /** Those that are not yet published, in the plan's order, so that no verdict depends on which page answered first. */
  *visits(): Generator<Visit> {
    const pages = this.#unpublished();
    const turns = new Map(pages.map(({ key }, turn) => [this.#done.get(key)?.position, turn]));
    const early = new Map<number | undefined, Visit>();
    let [position, turn] = [0, 0];
    for (const visit of this.#site.checkpoint.visits()) {
      const own = turns.get(position++);
      if (own !== undefined) early.set(own, visit);
      for (let next = early.get(turn); next; next = early.get(turn)) {
        const { target, patch } = pages[turn] as Planned;
        early.delete(turn++);
        yield { ...next, columns: undefined, isRow: undefined, continued: undefined, ...target, ...patch };
      }
    }
  }

  /** What the next run must know to go on, once the pages so far are published. */
  progress(): Visit[] {
    const published = new Map<string, Visit>();
    for (const visit of this.#site.checkpoint.visits()) {
      const { url, kind, outcome, retries, isBare } = visit;
      const kept = isListing(visit) ? briefOf(visit) : { url, kind, outcome, retries, isBare, records: [] };
      if (outcome !== "host_backed_off") published.set(targetKey(visit), { ...kept, isPublished: true });
    }
    return this.#planned.flatMap(({ key }) => published.get(key) ?? []);
  }

  #unpublished(): Planned[] {
    return this.#planned.filter(({ key }) => this.#done.has(key) && !this.#done.get(key)?.brief.isPublished);
  }

  #isValid({ key, patch }: Planned): boolean {
    const brief = this.#done.get(key)?.brief;
    return brief !== undefined && isValidPage({ ...brief, ...patch });
  }

  #inSpan(target: Target, attempt: () => Promise<Visit>): Promise<Visit> {
    const { spec, span } = this.#site;
    const key = targetKey(target);
    const pageId = this.#pageIds.get(key) ?? `${spec.name}/${++this.#pages}`;
    this.#pageIds.set(key, pageId);
    const ids = { "sitespec.run_id": this.#run.runId, "sitespec.site": spec.name, "sitespec.page_id": pageId };
    return inSpan("page", span, { ...ids, "url.full": target.url }, async (own) => {
      const visit = await attempt();
      setOutcome(own, visit.outcome, !isValidPage(visit));
      return visit;
    });
  }

  async #keep({ visit, judged, page, attempts, milliseconds }: Finished): Promise<void> {
    const { spec, checkpoint, evidence, at } = this.#site;
    const { emit, saveProgress } = this.#run;
    const key = targetKey(visit);
    if (page && !visit.unchanged) evidence?.offer(judged, page);
    checkpoint.append(at === checkpoint.at ? visit : { ...visit, at });
    const { url, kind, outcome, retries, records, failure = [], unchanged, isBare } = judged;
    this.#done.set(key, { position: this.#lines++, brief: { url, kind, outcome, retries, isBare, at, records: [] } });

    const ids = { site: spec.name, pageId: this.#pageIds.get(key) ?? "" };
    this.#pageIds.delete(key);
    emit({
      event: "page",
      ...ids,
      url,
      outcome,
      attempts,
      retries,
      records: (unchanged?.ids ?? records).length,
      milliseconds,
    });
    for (const problem of [failure, ...records.map((record) => rejectionsOf(record, url))].flat())
      emit({ event: "failure", ...ids, ...problem });
    await saveProgress();
  }
}

/** Of a listing's records, only their identities and prices tell where it ends. */
function briefOf(visit: Visit): Visit {
  const records = isListing(visit)
    ? visit.records.map((record) => ({
        ...record,
        data: { price: record.data.price ?? null },
        provenance: {},
        errors: [],
      }))
    : [];
  return { ...visit, records };
}
