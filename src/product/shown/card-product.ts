// The product that one card of a listing advertises.
import type { Element } from "domhandler";
import { groupBy } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import { normalizeText } from "../../values/text.ts";
import { isWithin, namesOf, overlaps } from "../names.ts";
import { shownPrice } from "../selling-price.ts";
import type { ProductView } from "../view.ts";
import { hasAmount, linksIn } from "./cards.ts";
import { contentsOf, elementsIn } from "./contents.ts";
import { formerPricesOf } from "./price.ts";
import { isBuyButtonText } from "./regions.ts";
import type { ShownAmount } from "./roles.ts";

export interface CardProduct {
  /** The link to the product's page. */
  link?: Element;
  title?: string;
  price?: ShownAmount;
  former?: ShownAmount;
}

const TITLE = /\b(name|title|titel|titre|nom|heading)s?\b|product(name|title)/;
const NOT_TITLE = /brand|vendor|manufacturer|categor|sub.?title|colou?r|swatch|badge|label|review|rating/;
const ACTION = /add.?to.?(cart|basket)|wish.?list|compare|quick.?(view|shop)|buy_now|[/=](cart|basket|login)\b/i;
const CUT_SHORT = /(\.\.\.|…)$/;

/** `view` is a card's. */
export function cardProduct(view: ProductView): CardProduct {
  return view.once("card product", () => {
    const links = productLinks(view, view.card as Element);
    const name = nameIn(view, links);
    const link = links.find((one) => name && overlaps(one, name)) ?? links[0];
    const price = shownPrice(view) ?? view.prices()[0]?.amount ?? loneAmount(view);
    return { link, title: titleOf(name, links), price, former: price && formerPricesOf(price, view.amounts())[0] };
  });
}

/**
 * A card's only amount, if nothing but a class marks it as a former price. In a listing, `list-price` may just mean
 * "the price in the list".
 */
function loneAmount(view: ProductView): ShownAmount | undefined {
  const [only, ...others] = view.amounts().filter(({ run }) => !run.hidden);
  return others.length === 0 && only?.role === "former" && only.cue?.from === "name" ? only : undefined;
}

/** A card also links to its brand, its other colours and the cart. Its own page is where its picture and name lead. */
function productLinks({ page }: ProductView, card: Element): Element[] {
  const links = linksIn(page, card).filter(({ attribs }) => !ACTION.test(attribs.href ?? ""));
  const headings = elementsIn(card).filter(isTitleElement);
  const weightOf = (same: Element[]): number =>
    Number(same.some((link) => contentsOf(page, link).image)) +
    Number(same.some((link) => contentsOf(page, link).length > 0)) +
    2 * Number(same.some((link) => headings.some((one) => overlaps(one, link)))) +
    Number(same.length > 1) -
    2 * Number(same.every((link) => NOT_TITLE.test(namesOf(link))));
  const targets = [...groupBy(links, ({ attribs }) => attribs.href?.replace(/#.*/s, "")).values()];
  return targets.sort((a, b) => weightOf(b) - weightOf(a))[0] ?? [];
}

function isTitleElement(element: Element): boolean {
  const names = namesOf(element);
  return (/^h\d$/.test(element.name) || TITLE.test(names)) && !NOT_TITLE.test(names) && isName(textOf(element));
}

/**
 * The element that names the card's product: the innermost heading or title, or else the longest text of a link. A
 * title may also hold a badge, so a part of it that a link's `title` or a picture's `alt` repeats is preferred.
 */
function nameIn(view: ProductView, links: Element[]): Element | undefined {
  const shown = elementsIn(view.card as Element).filter((element) => !view.isHidden(element));
  const titles = shown.filter(isTitleElement);
  const innermost = titles.filter((one) => !titles.some((inner) => inner !== one && isWithin(inner, one)));
  const captions = captionsOf(links);
  const weightOf = (one: Element): number =>
    Number(links.some((link) => overlaps(one, link))) + Number(captions.includes(textOf(one)));
  const linked = shown.filter((one) => links.some((link) => isWithin(one, link)) && isName(textOf(one)));
  const [title] = innermost.sort((a, b) => weightOf(b) - weightOf(a));
  const parts = title
    ? [title, ...elementsIn(title)].filter((one) => textOf(one).length > textOf(title).length / 2)
    : linked;
  const longest = (some: Element[]): Element | undefined => some.sort((a, b) => textOf(b).length - textOf(a).length)[0];
  return (
    longest(parts.filter((one) => captions.includes(textOf(one)))) ??
    title ??
    longest([...links.filter((link) => isName(textOf(link))), ...linked])
  );
}

/** A name that the card cuts short is often whole in the link's or the picture's caption. */
function titleOf(name: Element | undefined, links: Element[]): string | undefined {
  const shown = name && textOf(name);
  const start = shown?.replace(CUT_SHORT, "").trim() ?? "";
  const captions = captionsOf(links).filter((caption) => isName(caption) && caption.startsWith(start));
  return (
    captions
      .sort((a, b) => Number(CUT_SHORT.test(a)) - Number(CUT_SHORT.test(b)))
      .find((caption) => !shown || caption === shown || CUT_SHORT.test(shown)) ?? shown
  );
}

function captionsOf(links: Element[]): string[] {
  return links
    .flatMap((link) => [link, ...elementsIn(link)])
    .flatMap(({ attribs }) => [attribs.title ?? [], attribs.alt ?? [], attribs["aria-label"] ?? []].flat())
    .map(normalizeText);
}

function isName(text: string): boolean {
  return /\p{L}{2}/u.test(text) && !isBuyButtonText(text) && !hasAmount(text);
}

function textOf(element: Element): string {
  return normalizeText(elementText(element));
}
