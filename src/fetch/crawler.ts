// The one crawler. `monitor`, `capture` and `new` differ only in the options that they give it.

import { setTimeout as sleep } from "node:timers/promises";
import { Frontier, type Listing } from "../crawl/frontier.ts";
import { Outage, type PostponedPage } from "../crawl/outage.ts";
import type { Fetched, FetchedPage, Fetcher, FetchResult, Validators } from "../model/fetch.ts";
import type { Conditional, Target, Visit } from "../model/run.ts";
import { concurrencyOf } from "../spec/defaults.ts";
import { fetchedAs, type SourcePlan } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";

/** The fetcher backs off from refusals by itself, but cannot see a wall that comes with status 200. */
const MAX_WALLS_IN_A_ROW = 10;

/** A page that is done with. */
export interface Finished {
  /** As it was read. */
  visit: Visit;
  /** The same, after its listing has had a say: a page past the end is `empty`, and a link that loops is a failure. */
  judged: Visit;
  page?: FetchedPage;
  attempts: number;
  milliseconds: number;
}

export interface CrawlOptions {
  spec: Spec;
  plan: SourcePlan;
  fetcher: Fetcher;
  /** Reads a page that has arrived. */
  read(target: Target, fetched: Fetched): Promise<Omit<Visit, keyof Target | "retries">>;
  onPage(finished: Finished): unknown;
  /** Wraps each try at a page. */
  around?(target: Target, attempt: () => Promise<Visit>): Promise<Visit>;
  /** Aborts the requests in flight. */
  signal?: AbortSignal;
  mustStop?(): boolean;
  /** Whether to fetch this listing or sitemap. Default: all. */
  wants?(target: Target): boolean;
  /** What an earlier run found, for a page that need not be fetched again. */
  recall?(target: Target): Visit | undefined;
  validatorsOf?(target: Target): Conditional | undefined;
  /** For an outage: the milliseconds that so many units of waiting take, or undefined for no wait. Default: no later tries. */
  waitFor?(units: number): number | undefined;
}

interface Task {
  target: Target;
  listing?: Listing;
  /** Its latest try, where that failed in an outage. */
  last?: Omit<Finished, "judged">;
}

/** Fetches and reads a site's pages, a few at a time. It keeps none of them. */
export class Crawler {
  readonly frontier: Frontier;
  readonly #options: CrawlOptions;
  readonly #outage = new Outage<Task>();
  /** The first pages of listings whose cookies were set in an earlier run. */
  readonly #withoutCookies = new Set<Listing>();
  #walls = 0;
  /** A site that has just refused a page gets one request at a time. */
  #wasRefused = false;

  constructor(options: CrawlOptions) {
    this.#options = options;
    this.frontier = new Frontier(options.spec, options.plan);
  }

  /** Reads the sitemaps and listings. False where it had to stop before their end. */
  readListings(): Promise<boolean> {
    const { wants = () => true } = this.#options;
    return this.#finish(() => {
      let listing = this.frontier.take();
      while (listing && !wants(listing.target)) listing = this.frontier.take();
      return listing && { target: listing.target, listing };
    });
  }

  /** Reads product pages, in about this order. False where it had to stop with some left. */
  readProducts(targets: Target[]): Promise<boolean> {
    let position = 0;
    return this.#finish(() => (position < targets.length ? { target: targets[position++] as Target } : undefined));
  }

  async #finish(take: () => Task | undefined): Promise<boolean> {
    const { fetcher, signal, waitFor } = this.#options;
    let isWhole = await this.#drain(() => wrap(take()));
    while (isWhole && !this.#outage.isOver) {
      const units = this.#outage.nextWait();
      const wait = units === undefined ? undefined : waitFor?.(units);
      if (wait === undefined) break;
      if (wait > 0) await sleep(wait, undefined, { signal }).catch(() => {});
      fetcher.tryAgain();
      const again = this.#outage.takeAll().reverse();
      isWhole = await this.#drain(() => again.pop() ?? wrap(take()));
      for (const waiting of again) this.#outage.add(waiting);
    }
    // A listing that is still down when the run stops is the next run's to try.
    for (const { page: task } of this.#outage.takeAll().reverse())
      if (task.last && (isWhole || !task.listing)) await this.#settle(task, task.last);
    return isWhole;
  }

  async #drain(take: () => PostponedPage<Task> | undefined): Promise<boolean> {
    const { spec, signal, mustStop, recall } = this.#options;
    // A few more than may be in flight, so that the next request goes out while a page is being read. The fetcher enforces the limit.
    const atOnce = Math.floor(concurrencyOf(spec.source) * 1.25);
    const running = new Set<Promise<void>>();
    const errors: unknown[] = [];
    let isCut = false;
    const start = (waiting: PostponedPage<Task>): void => {
      const work = this.#try(waiting)
        .catch((error) => {
          if (waiting.page.last) this.#outage.add(waiting);
          if (!signal?.aborted) errors.push(error);
          isCut = true;
        })
        .finally(() => running.delete(work));
      running.add(work);
    };
    for (;;) {
      const waiting = !isCut && running.size < (this.#wasRefused ? 1 : atOnce) ? take() : undefined;
      const earlier = waiting && !waiting.page.last ? recall?.(waiting.page.target) : undefined;
      if (waiting && earlier) this.#replay(waiting.page, earlier);
      else if (waiting && mustStop?.()) {
        if (waiting.page.last) this.#outage.add(waiting);
        isCut = true;
      } else if (waiting) start(waiting);
      else if (running.size > 0) await Promise.race(running);
      else if (errors.length > 0) throw errors[0];
      else return !isCut;
    }
  }

  #replay({ listing }: Task, visit: Visit): void {
    this.#countWall(visit);
    if (!listing) return;
    this.frontier.settle(listing, visit);
    if (visit.setsCookies) this.#withoutCookies.add(listing.first ?? listing);
  }

  async #try({ page: task, hostHasAnswered }: PostponedPage<Task>): Promise<void> {
    const { around = (_target, attempt) => attempt(), waitFor } = this.#options;
    const { target, listing, last } = task;
    const began = performance.now();
    let attempts = last?.attempts ?? 0;
    let fetched: FetchResult | undefined;
    const visit = await around(target, async () => {
      const known = this.#options.validatorsOf?.(target);
      fetched = await this.#fetch(task, known?.validators, () => attempts++);
      const retries = (last && last.attempts > 0 ? last.visit.retries + 1 : 0) + fetched.retries;
      if (!fetched.ok)
        return { ...target, retries, outcome: fetched.failure.category, failure: fetched.failure, records: [] };
      if (fetched.status === 304) {
        const page = { url: fetched.page.url, fingerprint: "", hasMoved: fetched.hasMoved };
        return { ...target, retries, outcome: "ok", page, records: [], unchanged: known?.unchanged };
      }
      return { ...target, retries, ...(await this.#options.read(target, fetched)) };
    });
    const result = fetched as FetchResult;
    const milliseconds = (last?.milliseconds ?? 0) + Math.round(performance.now() - began);
    const tried = { visit, page: result.ok ? result.page : undefined, attempts, milliseconds };
    const isDown = !result.ok && result.inOutage === true;
    const wasAsked = visit.outcome !== "host_backed_off";
    if (!isDown && wasAsked) this.#outage.noteAnswer();
    if (!isDown || !waitFor || (hostHasAnswered && wasAsked && last?.visit.outcome !== "host_backed_off"))
      return this.#settle(task, tried);
    // Keep the page's own failure, which says more than `host_backed_off` from a later try.
    this.#outage.add({ page: { ...task, last: (!wasAsked && last) || tried }, isVital: listing !== undefined });
  }

  async #fetch(
    { target, listing, last }: Task,
    validators: Validators | undefined,
    onAttempt: () => void,
  ): Promise<FetchResult> {
    const { fetcher, signal } = this.#options;
    if (this.#walls >= MAX_WALLS_IN_A_ROW) {
      const message = `not asked for, after ${MAX_WALLS_IN_A_ROW} walls in a row`;
      return { ok: false, retries: 0, failure: { category: "host_backed_off", url: target.url, message } };
    }
    const session = listing?.first ?? listing;
    const options = { signal, as: fetchedAs(target), session };
    // Cookies are never stored, so a listing that is resumed asks for its first page again.
    if (session && this.#withoutCookies.has(session)) {
      const first = await fetcher.fetch(session.target.url, options);
      if (!first.ok) return { ...first, failure: { ...first.failure, url: target.url } };
      this.#withoutCookies.delete(session);
    }
    const once = last !== undefined && last.visit.outcome !== "host_backed_off";
    return fetcher.fetch(target.url, { ...options, validators, once, onAttempt });
  }

  async #settle({ listing }: Task, tried: Omit<Finished, "judged">): Promise<void> {
    const { visit } = tried;
    this.#countWall(visit);
    await this.#options.onPage({ ...tried, judged: listing ? this.frontier.settle(listing, visit) : visit });
  }

  #countWall({ page, outcome }: Visit): void {
    this.#wasRefused = outcome === "denied";
    if (page) this.#walls = outcome === "denied" ? this.#walls + 1 : 0;
  }
}

function wrap(task: Task | undefined): PostponedPage<Task> | undefined {
  return task && { page: task, isVital: task.listing !== undefined };
}
