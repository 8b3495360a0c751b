import { editionPattern, editionsOf } from "../../crawl/catalogue/editions.ts";
import { menuLinks } from "../../crawl/catalogue/menu.ts";
import { pageKey } from "../../crawl/redirect.ts";
import { spread } from "../../crawl/targets.ts";
import { groupBy } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { UnusedPage } from "../../model/draft.ts";
import { withQuery } from "../../spec/request.ts";
import type { SourceRules } from "../../spec/source-format.ts";
import { kindOfPage } from "../draft/pages.ts";
import { type ExamplePage, pagesOf } from "../example.ts";
import { type LinkKind, linksWanted } from "../structure/links.ts";
import type { CatalogueSearch } from "./found.ts";
import type { Shop } from "./shop.ts";
import { PRODUCTS_SAMPLED } from "./sitemap.ts";

const MAX_PAGES = 80;
const LISTINGS_STUDIED = 4;
const PAGE_PARAMETERS = ["page", "p"];

interface Walk {
  /** Those of the home page's own edition. */
  pages: ExamplePage[];
  /** Those whose grid is one of categories. */
  departments: ExamplePage[];
  unread: UnusedPage[];
  /** How many links were past the limit. */
  unseen: number;
}

export async function fromListings(shop: Shop, home: ExamplePage, homeUrl: string): Promise<CatalogueSearch> {
  const { pages: walked, departments, unread, unseen } = await walkMenus(shop, home, homeUrl);
  const hasProducts = (one: ExamplePage): boolean =>
    linksOf(shop, "follow", one).length > 0 && !departments.includes(one);
  const grids = walked.filter((one) => kindOfPage(one) === "listing" && hasProducts(one));
  // One category may have two addresses.
  const categories = [...groupBy(grids, (one) => linksOf(shop, "follow", one).join()).values()].map(([first]) => first);
  const isPaged = (one: ExamplePage): boolean => linksOf(shop, "next", one).length > 0;
  // A home page features a few products in a grid of its own, unless it is the catalogue.
  const isCatalogue = hasProducts(home) && (categories.length === 0 || isPaged(home));
  const listings = [...(isCatalogue ? [home] : []), ...categories];
  if (listings.length === 0) return { reason: "no page that the home page links to has a grid of products" };

  const paged = listings.filter(isPaged);
  const studied = [...new Set([...paged.slice(0, 2), ...spread(listings, LISTINGS_STUDIED)])].slice(
    0,
    LISTINGS_STUDIED,
  );
  const links = [...new Set(listings.flatMap((one) => linksOf(shop, "follow", one)))];
  const { pages, failed } = await shop.fetch(spread(links, PRODUCTS_SAMPLED));
  const products = pages.filter((one) => kindOfPage(one) === "product");
  const asLinks = studied.map(({ page }) => ({ page, expected: { listing: true } }));
  return {
    pages: products.length > 0 ? [...asLinks, ...products] : studied,
    failed: [...unread, ...failed],
    source: paged.length > 0 ? {} : await unlinkedPaging(shop, listings),
    listing: products.length === 0,
    listings: { grids: listings, others: walked.filter((one) => kindOfPage(one) !== "listing") },
    summary: "the listings that the home page leads to",
    diagnostics: unseen + unread.length > 0 ? [incomplete(unseen, unread.length)] : [],
  };
}

/** Level by level: a department's page may have only links to its categories, and those to their own. */
async function walkMenus(shop: Shop, home: ExamplePage, homeUrl: string): Promise<Walk> {
  const walk: Walk = { pages: [], departments: [], unread: [], unseen: 0 };
  const met = new Set([pageKey(homeUrl)]);
  let [level, left] = [[home], MAX_PAGES];
  while (level.length > 0) {
    const linked = level.flatMap(({ page }) => menuLinks(page, homeUrl));
    for (const one of level) {
      for (const url of linksOf(shop, "next", one)) met.add(pageKey(url));
      if (!(await hasTiles(shop, one))) continue;
      walk.departments.push(one);
      linked.push(...linksOf(shop, "follow", one));
    }
    const links = [...new Set(linked)].filter((url) => !met.has(pageKey(url)));
    for (const url of links) met.add(pageKey(url));
    const taken = links.slice(0, left);
    left -= taken.length;
    walk.unseen += links.length - taken.length;
    const { pages, failed } = await shop.fetch(taken);
    walk.unread.push(...failed.filter(({ category }) => category !== "gone" && category !== "robots_disallowed"));
    walk.pages = ofOwnEdition(shop, home, homeUrl, [...walk.pages, ...pages]);
    level = pages.filter((one) => walk.pages.includes(one) && kindOfPage(one) !== "product");
  }
  return walk;
}

/** A grid of categories, each "from £19", looks like one of products until its cards are opened. */
async function hasTiles(shop: Shop, one: ExamplePage): Promise<boolean> {
  const cards = linksOf(shop, "next", one).length > 0 ? [] : linksOf(shop, "follow", one);
  for (const url of spread(cards, 2)) {
    const [opened] = (await shop.fetch([url])).pages;
    if (!opened || kindOfPage(opened) !== "listing") return false;
  }
  return cards.length > 0;
}

function ofOwnEdition(shop: Shop, home: ExamplePage, homeUrl: string, pages: ExamplePage[]): ExamplePage[] {
  const products = [...new Set([home, ...pages].flatMap((one) => linksOf(shop, "follow", one)))];
  const urls = [homeUrl, ...pages.map(({ page }) => page.input.source), ...products];
  const editions = editionsOf(home.page, homeUrl, urls, { read: pagesOf(pages), repeatable: products });
  const isOwn = new RegExp(editionPattern(editions));
  // The added slash makes `/fr` match the edition `/fr/`.
  return pages.filter(({ page }) => isOwn.test(page.input.source.replace(/(\?.*)?$/, "/")));
}

/** Where a button or scrolling loads more, no link shows it. The fullest listing is asked for its second page. */
async function unlinkedPaging(shop: Shop, listings: ExamplePage[]): Promise<SourceRules> {
  const productsOf = (one: ExamplePage): string[] => linksOf(shop, "follow", one);
  const fullest = listings.reduce((a, b) => (productsOf(b).length > productsOf(a).length ? b : a));
  for (const param of PAGE_PARAMETERS) {
    const second = await shop.probe(withQuery(fullest.page.input.source, param, "2"));
    const products = "expected" in second && kindOfPage(second) === "listing" ? productsOf(second) : [];
    if (products.length > 0 && !products.some((url) => productsOf(fullest).includes(url))) return { next: { param } };
  }
  return {};
}

function linksOf(shop: Shop, kind: LinkKind, one: ExamplePage): string[] {
  return linksWanted(kind, one, { site: shop.options.site });
}

function incomplete(unseen: number, unread: number): Diagnostic {
  const causes = [
    unread > 0 && `${unread} could not be read`,
    unseen > 0 && `${unseen} came after the first ${MAX_PAGES}`,
  ];
  return {
    code: "catalogue-incomplete",
    severity: "warning",
    message: `of the links in the shop's menus, ${causes.filter(Boolean).join(", and ")}`,
    help: "add the categories that are missing to `source.urls`",
  };
}
