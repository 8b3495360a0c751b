// The monitor's use of the crawler: every page goes into the checkpoint, and a run is judged from there.

import { pageKey } from "../../crawl/redirect.ts";
import { targetKey } from "../../crawl/targets.ts";
import { Crawler, type Finished } from "../../fetch/crawler.ts";
import type { Fetcher } from "../../model/fetch.ts";
import type { Target, Visit } from "../../model/run.ts";
import { CrawlLedger } from "../../release/crawl-ledger.ts";
import { longestUnreadFirst } from "../../release/readings.ts";
import type { SitePast } from "../../release/site-past.ts";
import { isValidPage, rejectionsOf } from "../../release/visits.ts";
import { inSpan, type Span, setOutcome } from "../../runner/telemetry.ts";
import type { SourcePlan } from "../../spec/source-plan.ts";
import type { Spec } from "../../spec/spec.ts";
import type { Checkpoint } from "../../state/checkpoint.ts";
import { readTarget } from "../crawl/visit.ts";
import type { RunContext } from "./context.ts";
import type { EvidenceKeeper } from "./evidence.ts";

interface Site {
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

export class Crawl {
  readonly ledger: CrawlLedger;
  readonly #run: RunContext;
  readonly #site: Site;
  readonly #crawler: Crawler;
  readonly #pageIds = new Map<string, string>();
  #pages: number;

  constructor(run: RunContext, site: Site) {
    this.#run = run;
    this.#site = site;
    const { spec, plan, fetcher, checkpoint, past, at } = site;
    this.ledger = new CrawlLedger(checkpoint, at, (visit) => past.vouchesFor(visit));
    this.#pages = this.ledger.pagesDone;
    this.#crawler = new Crawler({
      ...{ spec, plan, fetcher, signal: run.signal, mustStop: run.mustStop, waitFor: run.waitFor },
      recall: (target) => this.ledger.recall(target),
      validatorsOf: (target) => past.validatorsOf(target),
      read: (target, fetched) => readTarget(spec, target, fetched, (url) => past.hadRecord(url)),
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
    const unread = this.ledger.plan([
      ...Array.from(frontier.listings(), ({ target, patch }) => ({ target, patch })),
      ...[...found, ...known.map((url): Target => ({ url, kind: "mapped" }))].map((target) => ({ target })),
    ]);
    return (
      hasAllListings &&
      this.#crawler.readProducts(longestUnreadFirst(unread, ({ url }) => pageKey(url), past.publication))
    );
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
    this.ledger.add(judged);
    const { url, outcome, retries, records, failure = [], unchanged } = judged;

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
