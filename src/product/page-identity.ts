import { elementText } from "../page/element-text.ts";
import type { Page } from "../page/page.ts";
import { compileSelector } from "../page/selector.ts";

const ADDRESSES = compileSelector('link[rel="canonical"], meta[property="og:url"]');
const TITLES = compileSelector('h1, title, meta[property="og:title"]');
const MAX_HINTS = 8;
const MAX_NAME_LENGTH = 400;

/** The addresses that the page goes by: where it came from, then what it declares. */
export function addressesOf(page: Page): URL[] {
  return page.memo("page addresses", () => {
    const declared = page.all(ADDRESSES).map(({ attribs }) => attribs.href ?? attribs.content);
    return [page.input.url, ...declared.slice(0, MAX_HINTS)].flatMap(
      (address) => (address && URL.parse(address, page.input.url ?? "https://page.invalid/")) || [],
    );
  });
}

/** 2 for this page's address with its query, 1 for its path, -1 for another page, and 0 where that cannot be told. */
export function addressMatch(page: Page, address: string): number {
  const own = addressesOf(page);
  const url = own[0] && !/^(#|_:)/.test(address) ? URL.parse(address, own[0].href) : null;
  if (!url) return 0;
  const samePath = own.filter((other) => pathOf(other) === pathOf(url));
  if (samePath.length === 0) return -1;
  return url.search && samePath.some(({ search }) => search === url.search) ? 2 : 1;
}

export function pathOf({ pathname }: URL): string {
  return pathname.replace(/\/$/, "").toLowerCase();
}

/** How much of the page's heading or title a name accounts for: 1 for all of one, 0 for no part of any. */
export function titleMatch(page: Page, name: string): number {
  const titles = page.memo("page titles", () =>
    page
      .all(TITLES)
      .slice(0, MAX_HINTS)
      .map((element) => wordsOf(element.attribs.content ?? elementText(element))),
  );
  const words = wordsOf(name);
  const holding = titles.filter((title) => words && ` ${title} `.includes(` ${words} `));
  return Math.max(0, ...holding.map((title) => words.length / title.length));
}

/** A name without its case, spacing and punctuation. */
export function wordsOf(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ").slice(0, MAX_NAME_LENGTH);
}

/** Text from a page, escaped for a URL. A shop may cut a name in the middle of an emoji, which `encodeURIComponent` refuses. */
export function escapedForUrl(text: string): string {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD"));
}
