// Which of a sitemap's pages are products. When in doubt a page is kept: that costs a request, while dropping it may
// lose a price.

import { groupBy } from "../../model/collections.ts";
import { escapePattern } from "../../model/text.ts";
import type { Sitemap } from "../../spec/source-format.ts";
import { ORIGIN } from "./editions.ts";

export interface ListedSitemap {
  url: string;
  /** Undefined for one that was not read. */
  pages?: string[];
  /** An index names it, so `within` applies to it. */
  isInner: boolean;
  isIndex: boolean;
}

/** Pages that one kind of sitemap lists under one shape of URL. */
export interface PageGroup {
  sitemap: string;
  pages: string[];
  /** Undefined until some of its pages have been read. Among `listings` there may be products too. */
  holds?: "products" | "listings" | "other";
}

/** Parts of a URL that shop software keeps for product pages. */
const PRODUCT_MARKS = [
  /\/(products?|produ[ck]t[eos]?|produits?|prodott[oi]|items?|artikel|p|pd|dp|ip)\//i,
  /[?&;](products?_?id|id_product|sku)=/i,
];
const MOST_FOLDERS = 20;
const PRODUCT_SITEMAP = /produ[ck]t|produit|item/i;
const OTHER_SITEMAP = /(?<![a-z])(categor|collection|tag|taxonom|brand|blog|news|user|author|image|video)/i;

/** The likeliest to be products come first. */
export function groupPages(sitemaps: ListedSitemap[]): PageGroup[] {
  const listed = sitemaps.flatMap(({ url, pages = [] }) => pages.map((page) => ({ page, sitemap: familyOf(url) })));
  const groups = [...groupBy(listed, ({ page, sitemap }) => `${sitemap} ${shapeOf(page)}`).values()].map((same) => ({
    sitemap: same[0].sitemap,
    pages: [...new Set(same.map(({ page }) => page))],
  }));
  const promise = ({ sitemap, pages: [page = ""] }: PageGroup): number =>
    Number(markOf(page) !== undefined) + (OTHER_SITEMAP.test(sitemap) ? -1 : Number(PRODUCT_SITEMAP.test(sitemap)));
  return groups.sort((a, b) => promise(b) - promise(a) || b.pages.length - a.pages.length);
}

/** `edition` is a pattern that every page of the groups starts with. */
export function sitemapRule(groups: PageGroup[], sitemaps: ListedSitemap[], edition: string): Omit<Sitemap, "url"> {
  const mayHaveProducts = groups.filter(({ holds, sitemap }) =>
    holds ? holds === "products" : !OTHER_SITEMAP.test(sitemap),
  );
  const unread = sitemaps.filter(({ url, pages }) => !pages && !OTHER_SITEMAP.test(familyOf(url)));
  const pages = mayHaveProducts.flatMap((group) => group.pages);
  const mark = markOf(pages[0] ?? "");
  const match =
    mark !== undefined && unread.length === 0 && pages.every((page) => page.includes(mark))
      ? [edition, escapePattern(mark.replace(/^[?&;]/, ""))].filter(Boolean).join(".*")
      : withoutOtherFolders(groups, edition);
  const needed = [...mayHaveProducts.map(({ sitemap }) => sitemap), ...unread.map(({ url }) => familyOf(url))];
  const within = wordOfProducts(needed, sitemaps);
  return { ...(match && { match }), ...(within && { within }) };
}

/**
 * Excludes the folders that hold no products. Listing those that do would miss any category that the shop adds later.
 */
function withoutOtherFolders(groups: PageGroup[], edition: string): string {
  const start = edition || `${ORIGIN}(?=/)`;
  const folder = new RegExp(`${start}/([^/?]+)/[^?]`);
  const foldersOf = (some: PageGroup[]): string[] =>
    some.flatMap(({ pages }) => pages.flatMap((page) => folder.exec(page)?.at(-1) ?? []));
  const kept = new Set(foldersOf(groups.filter(({ holds }) => holds !== "other")));
  const others = [...new Set(foldersOf(groups))].filter((name) => !kept.has(name)).slice(0, MOST_FOLDERS);
  return others.length > 0 ? `${start}(?!/(${others.map(escapePattern).join("|")})/)` : edition;
}

/** Spares the requests for an index's other sitemaps, where all that are `needed` are named for products. */
function wordOfProducts(needed: string[], sitemaps: ListedSitemap[]): string | undefined {
  const [word] = PRODUCT_SITEMAP.exec(needed[0] ?? "") ?? [];
  if (word === undefined || !needed.every((family) => family.includes(word))) return undefined;
  const spared = sitemaps.filter(({ url, isInner }) => isInner && !url.includes(word));
  return spared.length > 0 && !spared.some(({ isIndex }) => isIndex) ? word : undefined;
}

function markOf(url: string): string | undefined {
  const { pathname, search } = new URL(url);
  return PRODUCT_MARKS.map((mark) => mark.exec(pathname + search)?.[0]).find(Boolean);
}

/** `sitemap-products-2.xml` is of a kind with `sitemap-products-1.xml`. */
function familyOf(sitemap: string): string {
  const { pathname, search } = new URL(sitemap);
  return (pathname + search).replace(/\d+/g, "");
}

function shapeOf(url: string): string {
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split("/").filter(Boolean);
  const last = segments.at(-1) ?? "";
  const folder = markOf(url) ?? (segments.length > 1 ? segments[0]?.replace(/\d+/g, "") : "");
  const query = [...searchParams].map(([name, value]) => (/^[a-z_/]+$/.test(value) ? `${name}=${value}` : name));
  return [folder, segments.length, /\.\w+$/.exec(last), /\d{3}/.test(last), ...query].join(" ");
}
