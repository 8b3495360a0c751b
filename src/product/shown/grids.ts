// The grids of products on a page, and which of them the page is about.
import { type Element, isTag } from "domhandler";
import { prevElementSibling, uniqueSort } from "domutils";
import { groupBy } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { ancestry, isWithin, namesOf } from "../names.ts";
import { nextPageLinks } from "../next-page.ts";
import { memoIn } from "../scope.ts";
import type { ProductView } from "../view.ts";
import { PRICE } from "../vocabulary/names.ts";
import { gridOf, hasAmount, kindOfBox, linksIn, shapeOf } from "./cards.ts";
import { contentsOf, elementsIn, NOT_SHOWN } from "./contents.ts";
import { isFrame, isRecommendation } from "./regions.ts";

export interface Grid {
  cards: Element[];
  /** It is hidden, or stands beside what the page is about. */
  isAside: boolean;
}

/** A listing's card may hold a description, every size and a quick view. */
const MAX_CARD_LENGTH = 6000;
const MANY = 4;
/** What a card counts for, where its grid is an aside or it shows no price. */
const LESSER_CARD = 0.1;
const MAX_CAPTION_LENGTH = 80;
const VARIANT = /#.*|[?&](variant|attribute_|colou?r|size).*/is;
const FILTERS = /filter|facet/;
const SORT_MENUS = compileSelector('select:is([name*="sort" i], [id*="sort" i], [name*="order" i])');

/** The grids of cards under an element, the main one first. A grid may be spread over several rows or sections. */
export function gridsOf(view: ProductView, scope: Element): Grid[] {
  const { page } = view;
  const boxes: { box: Element; place: string; isAside: boolean; isCard: boolean }[] = [];
  const visit = (element: Element, path: string, isInAside: boolean): void => {
    const { link, digit, length } = contentsOf(page, element);
    if (NOT_SHOWN.has(element.name) || !link || isFurniture(view, element)) return;
    const isCard = isCardOfGrid(page, element);
    const isSetAside = view.isHidden(element) || (isRecommendation(page, element) && !holdsControls(page, element));
    // A shop may call each card of its own grid `recommended-item`, or hide those that are still to scroll in.
    const isAside = isInAside || (isSetAside && !(isCard && gridOf(page, element, MAX_CARD_LENGTH).length >= MANY));
    const place = `${path} ${kindOfBox(element)}`;
    if (length <= MAX_CARD_LENGTH) boxes.push({ box: element, place, isAside, isCard });
    if (digit && !isCard) for (const child of element.children.filter(isTag)) visit(child, place, isAside);
  };
  visit(scope, "", false);
  const listed = boxes.filter(({ isAside }) => !isAside);
  const isFeatured = featuredTest(
    view,
    listed.flatMap(({ box, isCard }) => (isCard ? box : [])),
  );
  for (const one of listed) one.isAside = isFeatured(one.box);

  // Boxes at the same path of tags and classes form one grid. The grid with the most priced cards is the main one.
  const weightOf = ({ cards, isAside }: Grid): number =>
    cards.reduce((sum, card) => sum + (showsPrice(page, card) ? 1 : LESSER_CARD), 0) * (isAside ? LESSER_CARD : 1);
  return [...groupBy(boxes, ({ place, isAside }) => `${isAside}${place}`).values()]
    .filter((same) => same.some(({ isCard }) => isCard))
    .map((same) => ({
      cards: productsAmong(
        page,
        withoutCopies(
          page,
          same.map(({ box }) => box),
        ),
      ),
      isAside: same[0].isAside,
    }))
    .map((grid) => ({ grid, weight: weightOf(grid) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ grid }) => grid);
}

/** Whether an element is on a card of the page's own grid. Most are ruled out without a search for grids. */
export function isOnCard(view: ProductView, element: Element | undefined): boolean {
  const { page } = view;
  const boxes = (element ? ancestry(element) : []).filter((box) => !isFrame(page, box) && contentsOf(page, box).link);
  const isOwnGrid = ({ cards, isAside }: Grid): boolean => !isAside && cards.length >= MANY;
  return (
    boxes.length > 0 && view.grids().some((grid) => isOwnGrid(grid) && boxes.some((box) => grid.cards.includes(box)))
  );
}

/**
 * Makes a test for featured products, which may have the same markup as the listing's own. They have a heading of their
 * own and stand outside the list: before the page's heading or sort menu, after its pager, or outside the box that
 * holds the pager.
 */
function featuredTest(view: ProductView, cards: Element[]): (card: Element) => boolean {
  const { page, heading } = view;
  const isCaption = (box: Element | null): boolean => {
    if (!box || contentsOf(page, box).image || contentsOf(page, box).length > MAX_CAPTION_LENGTH) return false;
    return [box, ...elementsIn(box)].some(({ name }) => /^h[2-6]$/.test(name)) && !hasAmount(elementText(box));
  };
  const isHeaded = (card: Element): boolean =>
    ancestry(card)
      .slice(1)
      .some((box) => !isFrame(page, box) && isCaption(prevElementSibling(box)) && !holdsControls(page, box));
  const headed = new Set(cards.filter(isHeaded));
  if (headed.size === 0 || headed.size === cards.length) return () => false;

  const pager = uniqueSort(nextPageLinks(page).map(({ link }) => link)).at(-1);
  const own = cards.findLast(
    (card) => !headed.has(card) && showsPrice(page, card) && (!pager || precedes(card, pager)),
  );
  if (!own) return () => false;
  const starts = [heading, page.first(SORT_MENUS)].flatMap((start) => (start && precedes(start, own) ? start : []));
  const list =
    pager &&
    ancestry(own)
      .slice(2)
      .find((box) => isWithin(pager, box));
  const isOutside = (card: Element): boolean =>
    starts.some((start) => precedes(card, start)) ||
    (pager !== undefined && precedes(pager, card)) ||
    (list !== undefined && !isWithin(card, list));
  return (card) => isHeaded(card) && isOutside(card);
}

function precedes(a: Element, b: Element): boolean {
  return uniqueSort([b, a])[0] === a;
}

/** A theme may send its grid twice, as tiles and as a list, or for wide and narrow screens. */
function withoutCopies(page: Page, boxes: Element[]): Element[] {
  const seen = new Set<string>();
  return [...groupBy(boxes, ({ parent }) => parent).values()].flatMap((section) => {
    const links = section.map((box) => [...new Set(linksIn(page, box).map(({ attribs }) => attribs.href))].join());
    const isCopy = links.filter((link) => seen.has(link)).length > links.length / 2;
    for (const link of links) seen.add(link);
    return isCopy && section.length > 1 ? [] : section;
  });
}

/**
 * Leaves out advertisements: boxes with another shape than most of the grid, unless boxes of that shape mostly show a
 * price.
 */
function productsAmong(page: Page, all: Element[]): Element[] {
  // Columns of links to subcategories may stand in the same kind of row as the products.
  const isBare = (box: Element): boolean => !contentsOf(page, box).image && !showsPrice(page, box);
  const sections = [...groupBy(all, ({ parent }) => parent).values()].filter((section) => !section.every(isBare));
  const boxes = sections.length > 0 ? sections.flat() : all;
  const [usual = [], ...others] = [...groupBy(boxes, shapeOf).values()].sort((a, b) => b.length - a.length);
  const isPriced = usual.every((box) => hasPriceTag(page, box)) ? hasPriceTag : showsPrice;
  const priced = others.filter((alike) => alike.filter((box) => isPriced(page, box)).length > alike.length / 2);
  const products = new Set([usual, ...priced].flat());
  return boxes.filter((box) => products.has(box));
}

function isCardOfGrid(page: Page, element: Element): boolean {
  const grid = gridOf(page, element, MAX_CARD_LENGTH);
  const areCards = (): boolean =>
    (grid.length >= MANY || gridOf(page, element).length > 0) &&
    grid.filter((box) => holdsProducts(page, box)).length < grid.length / 2;
  return grid.length > 0 && memoIn({ page, element: grid[0] }, "are cards", areCards);
}

/**
 * Whether a box is a row or a section of cards, and not one card: most of its text is on priced cards that lead to
 * different pages.
 */
function holdsProducts(page: Page, box: Element): boolean {
  return elementsIn(box).some((inner) => {
    const grid = gridOf(page, inner, MAX_CARD_LENGTH);
    if (grid[0] !== inner) return false;
    const priced = grid.filter((card) => showsPrice(page, card));
    const targets = new Set(priced.map((card) => linksIn(page, card)[0]?.attribs.href?.replace(VARIANT, "")));
    const length = grid.reduce((sum, card) => sum + contentsOf(page, card).length, 0);
    return targets.size > 1 && length > contentsOf(page, box).length / 2;
  });
}

function showsPrice(page: Page, card: Element): boolean {
  return hasPriceTag(page, card) || hasAmount(elementText(card));
}

function hasPriceTag(page: Page, card: Element): boolean {
  return elementsIn(card).some((element) => PRICE.test(namesOf(element)) && contentsOf(page, element).digit);
}

/**
 * Whether the search for grids may skip an element. A box that is named for its filters is still searched, since a
 * theme may put the grid in it too.
 */
function isFurniture(view: ProductView, element: Element): boolean {
  const { parent } = element;
  const isOutermost = !parent || !isTag(parent) || view.region(parent) !== "furniture";
  const isFurnitureTag = /^(nav|footer|select)$/.test(element.name);
  return (
    view.region(element) === "furniture" &&
    (isFurnitureTag || (isOutermost && !FILTERS.test(namesOf(element)) && !holdsControls(view.page, element)))
  );
}

/** Whether a box holds the product's heading, and no cards of other products. */
export function holdsOnlyOwnProduct(view: ProductView, box: Element): boolean {
  return (
    view.heading !== undefined &&
    isWithin(view.heading, box) &&
    !view.cards().some(([card]) => isWithin(card as Element, box))
  );
}

export function hasListingControls(view: ProductView): boolean {
  return controlsOf(view.page).some((control) => view.region(control.parent as Element) === "main");
}

/** What holds the pager or the menu of sort orders is the page's own list, whatever it is called. */
function holdsControls(page: Page, element: Element): boolean {
  const holders = page.memo("control holders", () => new Set(controlsOf(page).flatMap((control) => ancestry(control))));
  return holders.has(element) && element.name !== "aside";
}

function controlsOf(page: Page): Element[] {
  return page.memo("listing controls", () => [...page.all(SORT_MENUS), ...nextPageLinks(page).map(({ link }) => link)]);
}
