// Whose part of the page an element is: the product's, another product's, or the site's.
import { type Element, isTag, isText } from "domhandler";
import { prevElementSibling } from "domutils";
import { remember } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, namesOf } from "../names.ts";
import { isUnavailable } from "../stock.ts";
import * as named from "../vocabulary/names.ts";
import { BUY, OTHER_PRODUCTS } from "../vocabulary/page.ts";
import { phrases } from "../vocabulary/phrases.ts";
import { gridOf, isTeaser } from "./cards.ts";
import { buttonLabel, contentsOf, elementsIn, isLink } from "./contents.ts";
import { headingOf } from "./heading.ts";
import { stateOf } from "./stock.ts";
import { isMarkedHidden } from "./visibility.ts";

export type Region = "main" | "other-product" | "furniture";

const FURNITURE_TAGS = new Set(["nav", "select"]);
const FURNITURE_ROLES = /^(banner|navigation|contentinfo)$/;
const NAVIGATION = /\bnav(bar|igation)?\b/g;
const OTHERS_HEADING = new RegExp(`^${phrases(OTHER_PRODUCTS)}`);
const BUY_BUTTON = new RegExp(`^${phrases(BUY)}`);
const MAX_HEADING_LENGTH = 80;
const MAX_NOTICE_LENGTH = 160;

export function regionOf(page: Page, element: Element): Region {
  return remember(
    page.memo("regions", () => new Map()),
    element,
    () => {
      const { parent } = element;
      const around = parent && isTag(parent) ? regionOf(page, parent) : "main";
      return around !== "main" || isFrame(page, element) ? around : ownRegion(page, element);
    },
  );
}

/**
 * The frame is the heading and its ancestors, or without a heading, any box that holds most of the page's text. It
 * counts as the product's own and as visible, whatever its classes say.
 */
export function isFrame(page: Page, element: Element): boolean {
  const { elements } = frameOf(page);
  if (elements.size > 0) return elements.has(element);
  const root = ancestry(element).at(-1) as Element;
  return (
    contentsOf(page, element).length > contentsOf(page, root).length / 2 && !/^(nav|footer|aside)$/.test(element.name)
  );
}

export function isBuyButtonText(text: string): boolean {
  return text.length <= MAX_HEADING_LENGTH && BUY_BUTTON.test(foldText(text));
}

/** The heading and its ancestors, their names, and their earlier siblings. */
function frameOf(page: Page): { elements: Set<Element>; names: string; earlier: Set<unknown> } {
  return page.memo("frame", () => {
    const heading = headingOf(page);
    const elements = heading ? ancestry(heading) : [];
    const earlier = elements.flatMap(
      (level) => level.parent?.children.slice(0, level.parent.children.indexOf(level)) ?? [],
    );
    return {
      earlier: new Set(earlier),
      elements: new Set(elements),
      names: elements
        .slice(0, -2)
        .map((level) => (level.name === "nav" ? `nav | ${namesOf(level)}` : namesOf(level)))
        .join(" | "),
    };
  });
}

/** The region of an element by its own tag, names and content, given that its parent is in the main one. */
function ownRegion(page: Page, element: Element): Region {
  const { name, attribs } = element;
  // A buy bar's tag and name may call it navigation. Its other names still count, such as `mini-cart` or `upsell`.
  const isBar = name === "nav" && isBuyBar(page, element);
  const names = isBar ? namesOf(element).replace(NAVIGATION, "") : namesOf(element);
  // Where the boxes around the heading are called `product-card`, one more of that name is no other product.
  const isCalled = (pattern: RegExp): boolean => {
    const word = pattern.exec(names)?.[0];
    return word !== undefined && !frameOf(page).names.includes(word);
  };
  const { link, image } = contentsOf(page, element);
  if (!isBar && (FURNITURE_TAGS.has(name) || FURNITURE_ROLES.test(attribs.role ?? ""))) return "furniture";
  if (name === "footer" && !(isNested(element) && !link)) return "furniture";
  if (isCalled(named.OTHER_PRODUCTS) || (isCalled(named.CARD) && (link || image))) return "other-product";
  if (
    (isCalled(named.FURNITURE) && !names.startsWith("price")) ||
    names.startsWith("footer") ||
    isSiteHeader(page, element, isCalled(named.HEADER))
  )
    return "furniture";
  const isAside = name === "aside" || isCalled(named.SIDEBAR);
  if (isAside && !isBuyColumn(page, element)) return "other-product";
  const isOther =
    isUnderOthersHeading(page, element) ||
    gridOf(page, element).length > 0 ||
    (link && isTeaser(page, element, false) && isTeaserHere(page, element));
  return isOther ? "other-product" : "main";
}

/** It is named or headed as a recommendation, or is a sidebar. A listing's own grid is none of these. */
export function isRecommendation(page: Page, element: Element): boolean {
  const names = namesOf(element);
  const isNamed = element.name === "aside" || named.OTHER_PRODUCTS.test(names) || named.SIDEBAR.test(names);
  return !isFrame(page, element) && (isNamed || isUnderOthersHeading(page, element));
}

function isSiteHeader(page: Page, element: Element, isCalledSo: boolean): boolean {
  const isHeader = isCalledSo || ((element.name === "header" || element.attribs.id === "header") && !isNested(element));
  return isHeader && (precedesHeading(page, element) || (isCalledSo && !headingOf(page)));
}

function precedesHeading(page: Page, element: Element): boolean {
  const { elements, earlier } = frameOf(page);
  return earlier.has(ancestry(element).findLast((level) => !elements.has(level)));
}

function isNested(element: Element): boolean {
  return ancestry(element).some(({ name }) => /^(main|article|section|form)$/.test(name));
}

/**
 * Whether a box with a link and an amount advertises another product. After the heading it may just be the brand's link
 * and the product's price, so there it needs a picture and a name, or must follow a sold-out notice.
 */
function isTeaserHere(page: Page, element: Element): boolean {
  const { elements } = frameOf(page);
  const earlier = ancestry(element)
    .filter((level) => !elements.has(level))
    .flatMap((level) => prevElementSibling(level) ?? []);
  const saysSoldOut = (one: Element): boolean => {
    const state = contentsOf(page, one).length <= MAX_NOTICE_LENGTH ? stateOf(elementText(one)) : undefined;
    return state !== undefined && isUnavailable(state) && !isMarkedHidden(one);
  };
  if (precedesHeading(page, element)) return !repeatsHeading(page, element);
  return isTeaser(page, element, true) || earlier.some(saysSoldOut);
}

/** A summary of the product, such as a bar that stays in view. */
function repeatsHeading(page: Page, box: Element): boolean {
  const heading = headingOf(page);
  const name = heading && foldText(elementText(heading));
  return elementsIn(box).some((element) => !isLink(element) && foldText(elementText(element)) === name) && !isLink(box);
}

/**
 * Whether a sidebar is the product's buy box. It is if it has a buy button. A sold-out product has none, so it also
 * counts if it follows the heading, advertises nothing, and has a stock label or some other button.
 */
function isBuyColumn(page: Page, box: Element): boolean {
  const { link, image } = contentsOf(page, box);
  const texts = textsIn(box);
  if (texts.some(isBuyButtonText)) return true;
  const statesStock = (): boolean => texts.some((text) => text && text.length <= MAX_HEADING_LENGTH && stateOf(text));
  const isOwn = (): boolean => (!link && elementsIn(box).some(({ name }) => name === "button")) || statesStock();
  return frameOf(page).elements.size > 0 && !precedesHeading(page, box) && !(link && image) && isOwn();
}

/** Some themes put the price and the buy button in a `<nav>`. Unlike a menu, it has no link to another page. */
function isBuyBar(page: Page, nav: Element): boolean {
  const { link, digit } = contentsOf(page, nav);
  return digit && !link && textsIn(nav).some(isBuyButtonText);
}

function textsIn(box: Element): string[] {
  return elementsIn(box).flatMap((element) => [
    buttonLabel(element),
    ...element.children.filter(isText).map(({ data }) => data.trim()),
  ]);
}

/** It opens with a heading such as "You may also like", or directly follows one. */
function isUnderOthersHeading(page: Page, element: Element): boolean {
  if (!contentsOf(page, element).digit) return false;
  const hasText = (one: Element): boolean => contentsOf(page, one).length > 0;
  const opening = element.children.filter(isTag).find(hasText);
  return [opening, prevElementSibling(element)].some((one) => {
    if (!one || isFrame(page, one) || contentsOf(page, one).length > MAX_HEADING_LENGTH) return false;
    const isHeading = [one, ...elementsIn(one)].some(({ name }) => /^h[2-6]$/.test(name));
    const isCaption = one === opening && contentsOf(page, element).link && !contentsOf(page, one).link;
    return (isHeading || isCaption) && OTHERS_HEADING.test(foldText(elementText(one)));
  });
}
