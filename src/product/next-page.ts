// How a listing points to its next page.
import { type Element, isTag } from "domhandler";
import { elementText } from "../page/element-text.ts";
import type { Page } from "../page/page.ts";
import { compileSelector } from "../page/selector.ts";
import type { NextPage } from "../spec/source-format.ts";
import { resolveUrl } from "../values/url.ts";
import { ancestry } from "./names.ts";

export interface NextLink {
  link: Element;
  url: string;
}

export const NEXT_LINK_CANDIDATES = "a[href], link[rel=next]";

const CANDIDATES = compileSelector(NEXT_LINK_CANDIDATES);
const ADDRESS_ATTRIBUTES = ["data-url", "data-href", "data-next", "data-next-url", "data-link"];
const CONTROLS = compileSelector(`input[type=radio], ${ADDRESS_ATTRIBUTES.map((name) => `[${name}]`)}`);
const PAGER = /pagina[tc]|pager|paging/i;
const PAGER_LEVELS = 4;
const NEXT =
  /next|weiter|nächste|suivant|siguiente|successiv|avanti|volgende|następn|próxim|seguinte|n[äæe]st[ae]\b|seuraava|další|következő|sonraki|următo|след|далее|впер[её]д|次|下一|다음|(load|show|view|see).?more|mehr (laden|anzeigen)|(voir|afficher) plus|(ver|cargar|mostrar|carregar) m(ás|ais)|(mostra|carica) altri|meer laden|toon meer|visa (fler|mer)|pokaż więcej|(показать|загрузить) ещ/i;
const NEXT_WORD = new RegExp(String.raw`\p{L}*(?:${NEXT.source})\p{L}*`, "iu");
const ARROW = /^([›»>→❯⟩]|>>)$/;
const POINTS_ON = /(angle|chevron|arrow|caret)[-_]*right/i;
const LONGEST_CAPTION = 30;
const NAMING_ATTRIBUTES = /^(class|id|name|rel|title|aria-label|data-(test|qa|cy).*)$/;
const PAGE_NUMBER =
  /(?:[?&;](?:p|pg|pn|paged?|(?:current_?)?page_?(?:n\w*|index)?|seite|pagina|strona|sayfa|side|sida)=|(?:^|[/_-])(?:page|seite|pagina|strona)[/_-]?)(\d+)/i;
const POSITION = /[?&;](?:(?:start\w*|offset|from|skip|nao?|no|begin\w*)=\d+|(?:cursor|after)=[^&]*)/i;

export function speaksOfNext(text: string): boolean {
  return NEXT.test(text);
}

/** The word or arrow in a link's text that says "next". */
export function nextCaption(link: Element): string | undefined {
  const text = elementText(link).trim();
  return text.length < LONGEST_CAPTION && (NEXT.test(text) || ARROW.test(text))
    ? (NEXT_WORD.exec(text)?.[0] ?? text)
    : undefined;
}

/** The icon in a link that says "next", or points that way. */
export function nextIcon(link: Element): Element | undefined {
  return link.children.filter(isTag).find((icon) => isNamed(icon, NEXT) || isNamed(icon, POINTS_ON));
}

/** Whether the link's caption, its icon, its names or its parent's say "next". */
export function isNamedNext(link: Element): boolean {
  const isInNext = link.parent !== null && isTag(link.parent) && isNamed(link.parent, NEXT);
  return isNamed(link, NEXT) || isInNext || nextCaption(link) !== undefined || nextIcon(link) !== undefined;
}

export function nextPageUrl(page: Page, fallbackBase: string): string | undefined {
  return nextPageLinks(page, fallbackBase)[0]?.url;
}

/**
 * The links to the page's next page. Slide shows and "next-day delivery" say "next" too, so a link must also look like
 * paging. A pager that has only numbers is known by its link to the next of them.
 */
export function nextPageLinks(page: Page, fallbackBase = "https://page.invalid/"): NextLink[] {
  const own = resolveUrl(page.input.url ?? fallbackBase);
  return own ? page.memo(`next page ${fallbackBase}`, () => findNextLinks(page, own, page.baseUrl(fallbackBase))) : [];
}

function findNextLinks(page: Page, own: URL, base: string): NextLink[] {
  const here = pageNumber(own);
  const ranked = page.all(CANDIDATES).flatMap((link) => {
    const { href = "", rel = "" } = link.attribs;
    const isDeclared = /\bnext\b/i.test(rel);
    const url = isDeclared || /\d/.test(href) || POSITION.test(href) ? resolveUrl(href, base) : undefined;
    if (!url || url.host !== own.host || (url.pathname === own.pathname && url.search === own.search)) return [];
    const there = pageNumber(url);
    // On the last page, "next" often stays, and leads to that page again under another spelling.
    if (there !== undefined && here !== undefined && there <= here) return [];
    const isPaging = there !== undefined || POSITION.test(url.search);
    const isNextNumber = there === (here ?? 1) + 1;
    const isSecond = (): boolean => here === undefined && elementText(link).trim() === "2";
    // From the surest sign to the weakest. The link that passes the earliest test wins.
    const tests = [
      () => isDeclared,
      () => isNextNumber && isSameListing(own, url) && isNamedNext(link),
      // "»" may lead to the last page, but where pages are counted from 0, the next one's number is 1.
      () => isPaging && (there ?? 0) <= (here ?? 1) + 1 && isSameListing(own, url) && isNamedNext(link),
      () => isNextNumber && isSameListing(own, url),
      () => !POSITION.test(own.search) && addsNumber(own, url) && (isSecond() || nextCaption(link) !== undefined),
      () => isPaging && (nextCaption(link) !== undefined || isNamed(link, NEXT)),
      () => countsUp(own, url) && isNamedNext(link) && isInPager(link),
    ];
    const rank = tests.findIndex((test) => test());
    return rank < 0 ? [] : { link, url: url.href.replace(/#.*/s, ""), rank };
  });
  const [best] = ranked.sort((a, b) => a.rank - b.rank);
  const isSamePage = ({ url }: NextLink): boolean =>
    url === best?.url || (pageNumber(new URL(url)) ?? Number.NaN) === pageNumber(new URL(best?.url ?? url));
  return ranked.filter(isSamePage).map(({ link, url }) => ({ link, url }));
}

/** How to turn the page where the pager has no links: by a button that holds the address, or a form's page number. */
export function nextPageControl(page: Page): NextPage | undefined {
  for (const control of page.all(CONTROLS)) {
    const { name, attribs } = control;
    if (name === "input" && isInPager(control) && PAGE_NUMBER.test(`?${attribs.name}=${attribs.value}`))
      return { param: attribs.name };
    const attribute = ADDRESS_ATTRIBUTES.find((key) =>
      [PAGE_NUMBER, POSITION].some((one) => one.test(attribs[key] ?? "")),
    );
    const own = attribs.class?.split(/\s+/).findLast((word) => /^[a-z][\w-]*$/i.test(word) && /more|next/i.test(word));
    const selector = own ? `.${own}[${attribute}]` : `${name}[${attribute}]:contains("${nextCaption(control)}")`;
    if (attribute && (own ? isNamedNext(control) : nextCaption(control))) return { selector, attribute };
  }
  return undefined;
}

export function isInPager(element: Element): boolean {
  return ancestry(element, PAGER_LEVELS).some((level) => isNamed(level, PAGER));
}

/** The same address, but for one number that is higher or new. */
function countsUp(own: URL, link: URL): boolean {
  const [here = [], there = []] = [own, link].map(({ pathname, search }) => (pathname + search).split(/(\d+)/));
  const changed = here.flatMap((part, index) => (part === there[index] ? [] : Number(there[index]) - Number(part)));
  return addsNumber(own, link) || (here.length === there.length && changed.length === 1 && Number(changed[0]) > 0);
}

function isNamed({ attribs }: Element, words: RegExp): boolean {
  return Object.entries(attribs).some(([name, value]) => NAMING_ATTRIBUTES.test(name) && words.test(value));
}

function pageNumber({ pathname, search }: URL): number | undefined {
  // Where a URL has both `p` and `page`, the first means something else.
  const digits = (/[?&;]page=(\d+)/i.exec(search) ?? PAGE_NUMBER.exec(pathname + search))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The link keeps the listing's path, and gives none of its filters another value. */
function isSameListing(own: URL, link: URL): boolean {
  const pathOf = ({ pathname }: URL): string => pathname.replace(PAGE_NUMBER, "").replace(/\/*(\.html?)?$/, "");
  const isKept = ([name, value]: [string, string]): boolean =>
    (link.searchParams.get(name) ?? value) === value ||
    [PAGE_NUMBER, POSITION].some((paging) => paging.test(`?${name}=${value}`));
  return pathOf(own) === pathOf(link) && [...own.searchParams].every(isKept);
}

/** The listing's own address with a number more, under a name that says nothing: `/tools/2`, `/tools?s=24`. */
function addsNumber(own: URL, link: URL): boolean {
  const start = own.href.replace(/#.*/s, "").replace(/(\/|\.html?)$/, "");
  return (
    link.href.startsWith(start) && /^\/?[/?&,_-][\w-]*=?\d+(\/|\.html?)?(#.*)?$/.test(link.href.slice(start.length))
  );
}
