// One host may serve a shop several times, by language or country, under `/de/` or `/en-ca/`. Each has its own prices.
import { groupBy } from "../../model/collections.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { resolveUrl } from "../../values/url.ts";

const ALTERNATES = compileSelector('link[rel="alternate"][hreflang]');
const ROOT = compileSelector("html");
const LIKE_AN_EDITION = /^\/([a-z]{2}(?:[-_][a-z]{2})?)(?=\/|$)/i;

export const ORIGIN = "^https?://[^/]+";

export interface Editions {
  /** The folder of the home page's own edition: `de`, or empty for the host's root. */
  own: string;
  others: string[];
}

/** The folder that a home page is the index of. */
export function folderOf(homeUrl: string): URL {
  const { origin, pathname } = new URL(homeUrl);
  return new URL(pathname.replace(/\/([^/]*\.\w+|(home|index|default)\/?)$/i, "/").replace(/\/?$/, "/"), origin);
}

interface Evidence {
  /** Pages that were read. One in another language than the home page is of another edition. */
  read?: Page[];
  /**
   * The URLs to look for repeats in. Default: all. Leave categories out, since `/tv/sale` and `/pc/sale` are no
   * editions.
   */
  repeatable?: string[];
}

/**
 * Not every two-letter folder is an edition (`/dp/`). It is one if the home page names it, its language differs, or it
 * repeats another's pages.
 */
export function editionsOf(
  home: Page | undefined,
  homeUrl: string,
  urls: string[],
  { read = [], repeatable = urls }: Evidence = {},
): Editions {
  const alternates = (home?.all(ALTERNATES) ?? []).flatMap(
    ({ attribs }) => resolveUrl(attribs.href ?? "", homeUrl)?.href ?? [],
  );
  const foreign = read.filter((page) => languageOf(page) !== languageOf(home)).map(({ input }) => input.source);
  const named = [homeUrl, ...alternates, ...foreign].map(prefixOf);
  const copies = groupBy(repeatable, withoutPrefix);
  const repeated = [...groupBy(repeatable, prefixOf)]
    .filter(([, pages]) => pages.filter((url) => copies.get(withoutPrefix(url))?.[1]).length * 2 > pages.length)
    .map(([prefix]) => prefix);
  const editions = [...new Set(urls.map(prefixOf))].filter(
    (prefix) => prefix !== "" && (named.includes(prefix) || repeated.includes(prefix)),
  );
  // The root may hold no more than a page that asks for the country.
  const isRootAShop = urls.filter((url) => !editions.includes(prefixOf(url))).length > 1;
  const own = editions.find((prefix) => prefix === named[0]) ?? (isRootAShop ? "" : (editions[0] ?? ""));
  return { own, others: editions.filter((prefix) => prefix !== own) };
}

/** A pattern for the start of the own edition's URLs. Empty where the host has no other. */
export function editionPattern({ own, others }: Editions): string {
  if (own !== "") return `${ORIGIN}/${own}(?=/)`;
  return others.length > 0 ? `${ORIGIN}(?=/)(?!/(${others.join("|")})/)` : "";
}

function languageOf(page: Page | undefined): string | undefined {
  return page?.first(ROOT)?.attribs.lang?.toLowerCase();
}

function prefixOf(url: string): string {
  return LIKE_AN_EDITION.exec(new URL(url).pathname)?.[1] ?? "";
}

function withoutPrefix(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname.replace(LIKE_AN_EDITION, "") + search;
}
