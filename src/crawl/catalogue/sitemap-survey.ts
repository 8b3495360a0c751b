import type { Failure, Target } from "../../model/run.ts";
import type { Spec } from "../../spec/spec.ts";
import { resolveSpec } from "../../spec/spec.ts";
import { siteOf } from "../../values/url.ts";
import type { Frontier } from "../frontier.ts";
import { SITEMAPS_SAMPLED } from "../sample-plan.ts";
import type { ListedSitemap } from "./sitemap-rule.ts";

export interface SitemapSurvey {
  /** An index comes before those that it names. */
  sitemaps: ListedSitemap[];
  failed: Failure[];
}

/** The spec of a survey: it has only a sitemap. `url` is as `source.sitemap.url` takes it. */
export function surveySpec(url: string): Spec {
  const { host } = new URL(url);
  return resolveSpec(host, { version: "0.0.0", site: siteOf(host), source: { sitemap: { url } } });
}

/** A large shop has hundreds of sitemaps, so half of the budget is kept for those whose names speak of products. */
export function sitemapBudget(): (target: Target) => boolean {
  let left = SITEMAPS_SAMPLED;
  return ({ url }) => (left > SITEMAPS_SAMPLED / 2 || /prod|item|index/i.test(url)) && left-- > 0;
}

/** `read` has the URLs of the sitemaps that were read. */
export function surveyOf(frontier: Frontier, read: Set<string>, failed: Failure[]): SitemapSurvey {
  const all = [...frontier.listings()].filter(({ target }) => !target.url.endsWith("/robots.txt"));
  const inner = new Set(all.flatMap(({ later }) => later));
  const isGone = (url: string): boolean => failed.some((one) => one.url === url && one.category === "gone");
  const sitemaps = all.map((listing): ListedSitemap => {
    const { target, links, later } = listing;
    const pages = read.has(target.url) || isGone(target.url) ? links : undefined;
    return { url: target.url, pages, isInner: inner.has(listing), isIndex: later.length > 0 };
  });
  return { sitemaps, failed };
}
