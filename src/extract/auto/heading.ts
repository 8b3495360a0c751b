import type { Element } from "domhandler";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { wordsOf } from "../structured/page-identity.ts";

const PAGE_TITLES = compileSelector('title, meta[property="og:title"]');
const HEADINGS = compileSelector("h1");
const LESSER_HEADINGS = compileSelector(
  'h2, h3, [itemprop="name"], [class*="title" i], [class*="name" i], [id*="title" i], [id*="name" i], b, strong',
);
const MAX_CANDIDATES = 400;
const MAX_LENGTH = 400;

/** The element that names the product: the heading that has most in common with the page's title. */
export function findHeading(page: Page): Element | undefined {
  const titles = page
    .all(PAGE_TITLES)
    .slice(0, 2)
    .map((element) => new Set(wordsOf(element.attribs.content ?? elementText(element)).split(" ")));
  const best = (elements: Element[]): { element?: Element; score: number } =>
    elements
      .slice(0, MAX_CANDIDATES)
      .map((element) => ({ element, score: resemblance(element, titles) }))
      .reduce((a, b) => (b.score > a.score ? b : a), { score: 0 } as { element?: Element; score: number });

  const main = best(page.all(HEADINGS));
  if (main.score >= 0.4) return main.element;
  const lesser = best(page.all(LESSER_HEADINGS).filter(isSmall));
  return lesser.score >= Math.max(0.5, main.score + 0.3) ? lesser.element : main.element;
}

/** Dice's coefficient over words, a little above 0 for any text. A link is rather a logo, a crumb or a card. */
function resemblance(element: Element, titles: Set<string>[]): number {
  const text = elementText(element).replace(/\s+/g, " ").trim();
  if (!text || text.length > MAX_LENGTH) return 0;
  const words = new Set(wordsOf(text).split(" "));
  const dice = (title: Set<string>): number =>
    (2 * [...words].filter((word) => title.has(word)).length) / (words.size + title.size);
  return (0.01 + Math.max(0, ...titles.map(dice))) * (isAside(element) ? 0.4 : 1);
}

function isAside(element: Element): boolean {
  const family = [...element.children, element, element.parent, element.parent?.parent] as (Element | null)[];
  return family.some(
    (member) =>
      member?.attribs &&
      (member.name === "a" || /logo|crumb|sticky|modal/i.test(`${member.attribs.class} ${member.attribs.id}`)),
  );
}

/** Keeps the text of a container such as `<div class="title-page">` from being gathered. */
function isSmall(element: Element): boolean {
  const nodes = [...element.children];
  for (const node of nodes) {
    if (nodes.length > 12) return false;
    if ("children" in node) nodes.push(...node.children.slice(0, 13));
  }
  return true;
}
