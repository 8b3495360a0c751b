import { type Element, isTag } from "domhandler";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { ancestry, namesOf } from "../names.ts";
import { wordsOf } from "../page-identity.ts";
import { gridOf } from "./cards.ts";
import { isLink } from "./contents.ts";

const HOME = /^((https?:)?\/\/[^/]+)?\/?([a-z]{2}(-[a-z]{2})?\/?|index\.\w+)?$/i;
const PAGE_TITLES = ["title", 'meta[property="og:title"]'].map(compileSelector);
const HEADINGS = compileSelector("h1");
const LESSER_HEADINGS = compileSelector(
  'h2, h3, [itemprop="name"], [class*="title" i], [class*="name" i], [id*="title" i], [id*="name" i], b, strong',
);
const MAX_CANDIDATES = 400;
const MAX_NODES = 40;
const MAX_LENGTH = 400;

/** The element that names the product: the heading that has most in common with the page's title. */
export function headingOf(page: Page): Element | undefined {
  return page.memo("heading", () => findHeading(page));
}

function findHeading(page: Page): Element | undefined {
  const titles = PAGE_TITLES.flatMap((selector) => page.first(selector) ?? []).map(
    (element) => new Set(wordsOf(element.attribs.content ?? elementText(element)).split(" ")),
  );
  const best = (elements: Element[]): { element?: Element; score: number } =>
    elements
      .filter(isSmall)
      .slice(0, MAX_CANDIDATES)
      .map((element) => ({ element, score: resemblance(element, titles) }))
      .reduce((a, b) => (b.score > a.score ? b : a), { score: 0 } as { element?: Element; score: number });

  // Most pages name the product in their first `h1`, which spares parsing the rest.
  const first = best([page.first(HEADINGS) ?? []].flat());
  if (first.score >= 0.6) return first.element;
  const main = best(page.all(HEADINGS));
  if (main.score >= 0.4) return main.element;
  const lesser = best(page.all(LESSER_HEADINGS));
  if (lesser.element && ancestry(lesser.element, 8).some((level) => gridOf(page, level).length > 2))
    return main.element;
  const isRepeat =
    main.element && lesser.element && wordsOf(elementText(main.element)) === wordsOf(elementText(lesser.element));
  return !isRepeat && lesser.score >= Math.max(0.5, main.score + 0.3) ? lesser.element : main.element;
}

/**
 * How much an element's text resembles the page's titles, by Dice's coefficient over words. Any text scores a little
 * above 0. Having a title's first word counts extra, since titles tend to start with the product and end with the shop.
 */
function resemblance(element: Element, titles: Set<string>[]): number {
  const text = elementText(element).replace(/\s+/g, " ").trim();
  if (!text || text.length > MAX_LENGTH) return 0;
  const words = new Set(wordsOf(text).split(" "));
  const likeness = (title: Set<string>): number => {
    const [opening = ""] = title;
    const shared = [...words].filter((word) => title.has(word)).length;
    return ((2 * shared) / (words.size + title.size)) * (words.has(opening) ? 1 : 0.8);
  };
  return (0.01 + Math.max(0, ...titles.map(likeness))) * (isAside(element) ? 0.4 : 1);
}

/**
 * Whether an element is a logo, a breadcrumb or a card's link. A product's `h1` may link to its own page, so there only
 * a link to the home page counts.
 */
function isAside(element: Element): boolean {
  const holdsText = (child: Element): boolean =>
    elementText(child).trim().length > elementText(element).trim().length / 2;
  return [...element.children.filter(isTag).filter(holdsText), ...ancestry(element, 3)].some(
    (member) =>
      (isLink(member) && (element.name !== "h1" || HOME.test(member.attribs.href ?? ""))) ||
      /logo|crumb|sticky|modal/.test(namesOf(member)),
  );
}

/** Keeps the text of a container such as `<div class="title-page">` from being gathered. */
function isSmall(element: Element): boolean {
  const nodes = [...element.children];
  for (const node of nodes) {
    if (nodes.length > MAX_NODES) return false;
    if ("children" in node) nodes.push(...node.children.slice(0, MAX_NODES));
  }
  return true;
}
