// A few pages of a site, for `capture` and `new`.

import type { SitemapSurvey } from "../../crawl/catalogue/sitemap-survey.ts";
import { sitemapBudget, surveyOf, surveySpec } from "../../crawl/catalogue/sitemap-survey.ts";
import { belongsInSample, pickTargets, planSample } from "../../crawl/sample-plan.ts";
import { Crawler, type CrawlOptions, type Finished } from "../../fetch/crawler.ts";
import type { Fetcher } from "../../model/fetch.ts";
import type { Failure, Target } from "../../model/run.ts";
import { planSource, type SourcePlan } from "../../spec/source-plan.ts";
import type { Spec } from "../../spec/spec.ts";
import { readTarget } from "./visit.ts";

export interface SampleOptions {
  spec: Spec;
  plan: SourcePlan;
  fetcher: Fetcher;
  /** How many pages to fetch, sitemaps aside. */
  budget: number;
  /** These are taken only where there are too few others. */
  known?: ReadonlySet<string | undefined>;
  /** Hears of each URL before it is fetched. */
  onFetch?(url: string): void;
}

/** Pages from all over the plan, in its order, with those that failed. Sitemaps that were read are not among them. */
export async function samplePages(options: SampleOptions): Promise<Finished[]> {
  const { spec, plan, fetcher, budget, known = new Set(), onFetch } = options;
  const pages = new Map<string, Finished | undefined>();
  const crawler = new Crawler({
    ...planSample(spec, plan, budget, known),
    spec,
    fetcher,
    read: readerFor(spec),
    around(target, attempt) {
      onFetch?.(target.url);
      // Its place is taken now, so that the order does not depend on which page answers first.
      pages.set(`${target.kind} ${target.url}`, undefined);
      return attempt();
    },
    onPage(finished) {
      const { kind, url } = finished.judged;
      if (belongsInSample(finished.judged)) pages.set(`${kind} ${url}`, finished);
    },
  });
  const taken = (): Finished[] => [...pages.values()].filter((page) => page !== undefined);
  await crawler.readListings();
  await crawler.readProducts(pickTargets(crawler.frontier.products(), Math.max(1, budget - taken().length), known));
  return taken();
}

/** From a sitemap's URL, or a home page's as `source.sitemap.url` takes it. `fetcher` must be allowed on that site. */
export async function surveySitemaps(
  fetcher: Fetcher,
  url: string,
  onFetch?: (url: string) => void,
): Promise<SitemapSurvey> {
  const spec = surveySpec(url);
  const failed: Failure[] = [];
  const read = new Set<string>();
  const crawler = new Crawler({
    spec,
    plan: planSource(spec),
    fetcher,
    read: readerFor(spec),
    wants: sitemapBudget(),
    around: announcing(onFetch),
    onPage: ({ judged: { url, failure } }) => (failure ? failed.push(failure) : read.add(url)),
  });
  await crawler.readListings();
  return surveyOf(crawler.frontier, read, failed);
}

/** These very pages, in this order, and none that they lead to. */
export async function namedPages(
  spec: Spec,
  fetcher: Fetcher,
  targets: Target[],
  onFetch?: (url: string) => void,
  read = readerFor(spec),
): Promise<Finished[]> {
  const distinct = [...new Map(targets.map((target) => [target.url, target])).values()];
  const pages = new Map<string, Finished>();
  const crawler = new Crawler({
    spec,
    plan: { starts: [], rows: [], sitemapLeadsTo: "mapped" },
    fetcher,
    read,
    around: announcing(onFetch),
    onPage: (finished) => pages.set(finished.visit.url, finished),
  });
  await crawler.readProducts(distinct);
  return distinct.flatMap(({ url }) => pages.get(url) ?? []);
}

function readerFor(spec: Spec): CrawlOptions["read"] {
  return (target, fetched) => readTarget(spec, target, fetched, () => false);
}

function announcing(onFetch?: (url: string) => void): CrawlOptions["around"] {
  return (target, attempt) => {
    onFetch?.(target.url);
    return attempt();
  };
}
