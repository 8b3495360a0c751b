import { editionPattern, editionsOf } from "../../crawl/catalogue/editions.ts";
import { groupPages, type PageGroup, sitemapRule } from "../../crawl/catalogue/sitemap-rule.ts";
import { spread } from "../../crawl/targets.ts";
import { plural, quote } from "../../model/text.ts";
import type { Page } from "../../page/page.ts";
import { kindOfPage } from "../draft/pages.ts";
import type { CatalogueSearch } from "./found.ts";
import type { FetchedExamples, Shop } from "./shop.ts";

const GROUPS_SAMPLED = 20;
const PAGES_PER_GROUP = 3;
export const PRODUCTS_SAMPLED = 12;

/** `sitemap` is one that the user named; else robots.txt names them. */
export async function fromSitemap(
  shop: Shop,
  home: Page | undefined,
  homeUrl: string,
  sitemap?: string,
): Promise<CatalogueSearch> {
  const url = sitemap ?? new URL("/", homeUrl).href;
  const { sitemaps, failed } = await shop.surveySitemaps(url);
  const listed = sitemaps.flatMap(({ pages = [] }) => pages);
  const [failure] = failed;
  if (listed.length === 0)
    return { reason: failure ? `${quote(failure.url, 300)}: ${failure.message}` : "it lists no pages of the site" };

  const edition = editionPattern(editionsOf(home, homeUrl, listed));
  const isOwn = new RegExp(edition);
  const groups = groupPages(sitemaps.map((one) => ({ ...one, pages: one.pages?.filter((page) => isOwn.test(page)) })));
  const productsAmong = async (urls: string[]): Promise<string[]> =>
    (await shop.fetch(urls)).pages.filter((one) => kindOfPage(one) === "product").map(({ page }) => page.input.source);
  const known: string[] = [];
  for (const group of groups.slice(0, GROUPS_SAMPLED)) {
    const sample = spread(group.pages, PAGES_PER_GROUP);
    group.holds = contentsOf(await shop.fetch(sample), group);
    known.push(...(await productsAmong(sample)));
  }
  if (known.length === 0) return { reason: "none of the pages that were sampled from it is a product's" };

  const candidates = groups.filter(({ holds }) => holds === "products").flatMap(({ pages }) => pages);
  const unseen = candidates.filter((page) => !known.includes(page));
  const products = [...known, ...(await productsAmong(spread(unseen, PRODUCTS_SAMPLED - known.length)))];
  const rule = { url, ...sitemapRule(groups, sitemaps, edition) };
  // The monitor blocks a site whose sitemap fails.
  const needed = failed.find((one) => one.url.includes(rule.within ?? "") && one.category !== "gone");
  if (needed) return { reason: `${quote(needed.url, 300)}: ${needed.message}` };
  const isMatch = new RegExp(rule.match ?? "");
  const count = new Set(listed.filter((page) => isMatch.test(page))).size;
  return {
    ...(await shop.fetch(spread(products, PRODUCTS_SAMPLED))),
    listing: false,
    source: { sitemap: rule },
    summary: `the shop's sitemap, with ${plural(count, "page")} in the parts that were read`,
  };
}

/** Undefined where the sample proves nothing: a page failed or was a wall, or all of a large group's sampled pages are gone. */
function contentsOf({ pages, failed }: FetchedExamples, group: PageGroup): PageGroup["holds"] {
  const kinds = pages.map((one) => kindOfPage(one));
  if (kinds.includes("product")) return "products";
  const isUnsure = failed.some(({ category }) => category !== "gone" && category !== "robots_disallowed");
  const isRead = kinds.some((kind) => kind !== "not-found") || group.pages.length <= PAGES_PER_GROUP;
  if (isUnsure || !isRead || kinds.includes("wall")) return undefined;
  return kinds.includes("listing") ? "listings" : "other";
}
