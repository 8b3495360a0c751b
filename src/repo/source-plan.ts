import { pageKey } from "../crawl/redirect.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Target, Visit } from "../model/run.ts";
import { quote } from "../model/text.ts";
import { variantParameters } from "../release/row-picks.ts";
import { namesPages, planSource, type SourcePlan } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import { readExpectation } from "./fixtures.ts";
import { goneUrls, writeGoneUrls } from "./gone-urls.ts";
import type { DiskRepository } from "./open.ts";
import type { Repository } from "./repository.ts";
import { watchedRows } from "./watched-rows.ts";

/** The spec's plan, with its rows of `urls_file` and of the watch list. */
export function sourcePlanOf(repository: Repository, spec: Spec): SourcePlan {
  const { listed } = repository.load(spec.name);
  return planSource(spec, { listed, watched: watchedRows(repository).bySpec.get(spec.name) });
}

/** A parent that others extend has none, and neither has a spec that is only checked. */
export function hasPages(repository: Repository, spec: Spec, stored = false): boolean {
  const isWatched = (): boolean => Boolean(watchedRows(repository).bySpec.get(spec.name)?.length);
  return namesPages(spec) || isWatched() || (stored && fixtureUrls(repository, spec).length > 0);
}

/**
 * Undefined where only a run can tell, or the spec has no pages. A product's variants count once, since their URLs often
 * give the same bytes, which are archived once. Pages that are known to be gone do not count.
 */
export function pageCount(repository: Repository, spec: Spec): number | undefined {
  const pages = fixedPages(repository, spec);
  if (pages.length === 0) return undefined;
  const gone = goneUrls(repository, spec.name);
  return new Set(pages.filter((url) => !gone.has(url)).map(productKey)).size;
}

/** Keeps what these visits show of which pages `pageCount` is to leave out. Returns the file, where it has changed. */
export function noteGonePages(repository: DiskRepository, spec: Spec, visits: Visit[]): string | undefined {
  const known = goneUrls(repository, spec.name);
  for (const { url, outcome } of visits) {
    if (outcome === "gone") known.add(pageKey(url));
    else if (outcome === "ok") known.delete(pageKey(url));
  }
  const gone = fixedPages(repository, spec).filter((url) => known.has(url));
  return writeGoneUrls(repository, spec.name, gone);
}

/** The source's pages by `pageKey`. None where it leads on to others. */
function fixedPages(repository: Repository, spec: Spec): string[] {
  const { follow, next, sitemap } = spec.source ?? {};
  if (follow || next || sitemap) return [];
  return [...new Set(sourcePlanOf(repository, spec).starts.map(({ url }) => pageKey(url)))];
}

function productKey(url: string): string {
  const product = URL.parse(url);
  if (!product) return url;
  product.hash = "";
  for (const [name] of variantParameters(url)) product.searchParams.delete(name);
  return pageKey(product.href);
}

/** A plan that has a page to start from. With `stored`, the fixtures stand in for a sitemap, or for no source at all. */
export function requirePlan(repository: Repository, spec: Spec, stored = false): SourcePlan {
  const plan = sourcePlanOf(repository, spec);
  const starts = plan.starts.filter(({ kind }) => !(stored && kind === "sitemap"));
  if (stored && (starts.length === 0 || spec.source?.sitemap))
    starts.push(...fixtureUrls(repository, spec).map((url): Target => ({ url, kind: spec.pageRole })));
  if (starts.length > 0) return { ...plan, starts };
  throw new SitespecError({
    code: "no-source",
    message: `${quote(spec.name)} names no pages to fetch`,
    help: stored
      ? "give its fixtures a `url` in their expected files"
      : "name them in `source.urls`, `source.urls_file` or `source.sitemap`, or add rows to the watch list",
    ...repository.load(spec.name).locate(["source"], "key"),
  });
}

function fixtureUrls(repository: Repository, spec: Spec): string[] {
  return repository.fixtures(spec.name).flatMap((fixture) => {
    const { url, retired } = readExpectation(repository.tree, fixture).expected;
    return url === undefined || retired ? [] : url;
  });
}
