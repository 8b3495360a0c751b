// Cards: small boxes that each advertise one product and link to its page.
import { type Element, isTag } from "domhandler";
import { groupBy, remember } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import { completed, type Page } from "../../page/page.ts";
import { findAmounts } from "../../values/quantity.ts";
import { addressMatch } from "../page-identity.ts";
import { isCode } from "./amounts.ts";
import { contentsOf, elementsIn, isLink } from "./contents.ts";

const MAX_CARD_LENGTH = 1500;
const FEW = 3;
const MAX_LENGTH_OF_FEW = 700;
const MAX_TEASER_LENGTH = 400;
const POSITION = /(?<![a-z])(odd|even|first|last)(?![a-z])|Odd|Even/g;
const PICTURE_FILE = /\.(jpe?g|png|webp|gif|avif|pdf)(\?|$)/i;

/** The siblings of this element's kind, itself included, where they are cards. Otherwise none. */
export function gridOf(page: Page, element: Element, maxLength = MAX_CARD_LENGTH): Element[] {
  const { parent } = element;
  if (!parent || !looksLikeCard(page, element, maxLength)) return [];
  const grids = remember(
    page.memo(`grids ${maxLength}`, () => new Map()),
    parent,
    () => {
      const cards = completed(parent)
        .children.filter(isTag)
        .filter((child) => looksLikeCard(page, child, maxLength));
      const found = [...groupBy(cards, kindOfBox).values()].flatMap((kind) => {
        const alike = [...groupBy(kind, shapeOf).values()].filter((grid) => isGrid(page, grid));
        // A badge or a missing picture gives a card another shape than the rest of its grid.
        return alike.flat().length >= FEW && alike.flat().length > kind.length / 2 ? [kind] : alike;
      });
      return new Map(found.flatMap((grid) => grid.map((card) => [card, grid])));
    },
  );
  return grids.get(element) ?? [];
}

/**
 * A card that stands alone: it starts with a link to another page, and goes on to an amount. A brand's link above the
 * product's own price looks the same, so `strictly` asks for a picture and a name of several words as well.
 */
export function isTeaser(page: Page, element: Element, strictly: boolean): boolean {
  if (!looksLikeCard(page, element) || contentsOf(page, element).length > MAX_TEASER_LENGTH) return false;
  const links = linksIn(page, element);
  const same = links.filter(({ attribs }) => attribs.href === links[0]?.attribs.href);
  const name = same.map(elementText).find((text) => /\p{L}{2}/u.test(text));
  if (!name || !leadsToAmount(element, name)) return false;
  return !strictly || (name.trim().split(/\s+/).length > 2 && same.some((link) => contentsOf(page, link).image));
}

/** A few siblings of one shape may be the sections of a page, so each must be small and show an amount after its name. */
function isGrid(page: Page, cards: Element[]): boolean {
  const isSmallCard = (card: Element): boolean =>
    contentsOf(page, card).length <= MAX_LENGTH_OF_FEW && nameOf(page, card) !== undefined;
  return leadApart(page, cards) && (cards.length > FEW || cards.filter(isSmallCard).length > 1);
}

/** The text of a card's first link, where an amount follows it or is in it. */
function nameOf(page: Page, card: Element): string | undefined {
  const name =
    linksIn(page, card)
      .map(elementText)
      .find((text) => /\p{L}{2}/u.test(text)) ?? (contentsOf(page, card).image ? "" : undefined);
  return name !== undefined && leadsToAmount(card, name) ? name : undefined;
}

/**
 * Whether boxes have pictures or lead to different pages. The rows of a table whose labels all link to one glossary do
 * neither.
 */
function leadApart(page: Page, cards: Element[]): boolean {
  const targets = (card: Element): string =>
    linksIn(page, card)
      .map(({ attribs }) => attribs.href?.replace(/#.*/s, ""))
      .join();
  const [first] = cards.slice(0, 1).map(targets);
  return (
    cards.length > 1 &&
    (cards.some((card) => contentsOf(page, card).image) || cards.some((card) => targets(card) !== first))
  );
}

function looksLikeCard(page: Page, element: Element, maxLength = MAX_CARD_LENGTH): boolean {
  const { link, digit, image, length } = contentsOf(page, element);
  if (!link || !digit || length > maxLength) return false;
  if (image) return true;
  return remember(
    page.memo("plain cards", () => new Map()),
    element,
    () => nameOf(page, element) !== undefined,
  );
}

/** Whether the card's first amount comes after its name. */
function leadsToAmount(card: Element, name: string): boolean {
  const text = elementText(card);
  const start = text.indexOf(name);
  return !hasAmount(text.slice(0, start)) && hasAmount(text.slice(start));
}

export function hasAmount(text: string): boolean {
  return findAmounts(text).some((found) => found.sign !== undefined && !isCode(found));
}

/** The links that lead to another page. */
export function linksIn(page: Page, card: Element): Element[] {
  return [card, ...elementsIn(card)].filter((element) => {
    const { href = "" } = element.attribs;
    return isLink(element) && !PICTURE_FILE.test(href) && !isOwnAddress(page, href);
  });
}

/** Where products differ only in the query, as in `index.php?id=5`, the same path is another page. */
function isOwnAddress(page: Page, href: string): boolean {
  return addressMatch(page, href) > Number(href.includes("?"));
}

/** An element's tag and first class, without what tells its position. */
export function kindOfBox({ name, attribs }: Element): string {
  return `${name}.${/[^\s\d]+/.exec(attribs.class?.replace(POSITION, "") ?? "")?.[0]}`;
}

export function shapeOf(element: Element): string {
  return [element, ...element.children.filter(isTag).slice(0, 2)].map(kindOfBox).join(" ");
}
