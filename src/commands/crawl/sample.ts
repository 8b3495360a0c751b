// A few pages of a site, for `capture` and `new`.

import type { ListedSitemap } from "../../crawl/catalogue/sitemap-rule.ts";
import type { SitemapSurvey } from "../../crawl/catalogue/sitemap-survey.ts";
import { isListing, spread } from "../../crawl/targets.ts";
import type { Fetcher } from "../../model/fetch.ts";
import type { Target } from "../../model/run.ts";
import { planSource, type SourcePlan } from "../../spec/source-plan.ts";
import { resolveSpec, type Spec } from "../../spec/spec.ts";
import { siteOf } from "../../values/url.ts";
import { Crawler, type CrawlOptions, type Finished } from "./crawler.ts";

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

const PAGES_PER_LISTING = 8;
const SITEMAPS_SAMPLED = 25;

/** Pages from all over the plan, in its order, with those that failed. Sitemaps that were read are not among them. */
export async function samplePages(options: SampleOptions): Promise<Finished[]> {
  const { spec, plan, fetcher, budget, known = new Set(), onFetch } = options;
  const pick = (from: Target[], count: number): Target[] => {
    const fresh = spread(
      from.filter(({ url }) => !known.has(url)),
      count,
    );
    return [
      ...fresh,
      ...spread(
        from.filter(({ url }) => known.has(url)),
        count - fresh.length,
      ),
    ];
  };
  const left = {
    sitemap: SITEMAPS_SAMPLED,
    listing: spec.source?.follow ? Math.ceil(budget / PAGES_PER_LISTING) : budget,
  };
  const listings = pick(
    plan.starts.filter((start) => isListing(start) && start.kind !== "sitemap"),
    left.listing,
  );
  const pages = new Map<string, Finished | undefined>();
  const crawler = new Crawler({
    spec,
    plan: {
      ...plan,
      starts: [...listings, ...plan.starts.filter((start) => !isListing(start) || start.kind === "sitemap")],
    },
    fetcher,
    wants: ({ kind }) => left[kind === "sitemap" ? kind : "listing"]-- > 0,
    around(target, attempt) {
      onFetch?.(target.url);
      // Its place is taken now, so that the order does not depend on which page answers first.
      pages.set(`${target.kind} ${target.url}`, undefined);
      return attempt();
    },
    onPage(finished) {
      const { kind, url, outcome, isBare, continued } = finished.judged;
      const isOfNoUse = kind === "sitemap" ? outcome === "ok" : isBare && (continued || kind === "mapped");
      if (!isOfNoUse) pages.set(`${kind} ${url}`, finished);
    },
  });
  const taken = (): Finished[] => [...pages.values()].filter((page) => page !== undefined);
  await crawler.readListings();
  await crawler.readProducts(pick(crawler.frontier.products(), Math.max(1, budget - taken().length)));
  return taken();
}

/** From a sitemap's URL, or a home page's as `source.sitemap.url` takes it. `fetcher` must be allowed on that site. */
export async function surveySitemaps(
  fetcher: Fetcher,
  url: string,
  onFetch?: (url: string) => void,
): Promise<SitemapSurvey> {
  const { host } = new URL(url);
  const spec = resolveSpec(host, {
    version: "0.0.0",
    site: siteOf(host),
    source: { sitemap: { url } },
  });
  const failed: SitemapSurvey["failed"] = [];
  const read = new Set<string>();
  let left = SITEMAPS_SAMPLED;
  const crawler = new Crawler({
    spec,
    plan: planSource(spec),
    fetcher,
    // A large shop has hundreds, and says in their names which list its products.
    wants: ({ url }) => (left > SITEMAPS_SAMPLED / 2 || /prod|item|index/i.test(url)) && left-- > 0,
    around: announcing(onFetch),
    onPage: ({ judged: { url, failure } }) => (failure ? failed.push(failure) : read.add(url)),
  });
  await crawler.readListings();
  const all = [...crawler.frontier.listings()].filter(({ target }) => !target.url.endsWith("/robots.txt"));
  const inner = new Set(all.flatMap(({ later }) => later));
  const isGone = (url: string): boolean => failed.some((one) => one.url === url && one.category === "gone");
  const sitemaps = all.map((listing): ListedSitemap => {
    const { target, links, later } = listing;
    const pages = read.has(target.url) || isGone(target.url) ? links : undefined;
    return { url: target.url, pages, isInner: inner.has(listing), isIndex: later.length > 0 };
  });
  return { sitemaps, failed };
}

/** These very pages, in this order, and none that they lead to. */
export async function namedPages(
  spec: Spec,
  fetcher: Fetcher,
  targets: Target[],
  onFetch?: (url: string) => void,
): Promise<Finished[]> {
  const distinct = [...new Map(targets.map((target) => [target.url, target])).values()];
  const pages = new Map<string, Finished>();
  const crawler = new Crawler({
    spec,
    plan: { starts: [], rows: [], sitemapLeadsTo: "mapped" },
    fetcher,
    around: announcing(onFetch),
    onPage: (finished) => pages.set(finished.visit.url, finished),
  });
  await crawler.readProducts(distinct);
  return distinct.flatMap(({ url }) => pages.get(url) ?? []);
}

function announcing(onFetch?: (url: string) => void): CrawlOptions["around"] {
  return (target, attempt) => {
    onFetch?.(target.url);
    return attempt();
  };
}
