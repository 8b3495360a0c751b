// What a place's names and surroundings say of reading a field from it. `src/product/` knows what they mean.
import { type Element, isTag } from "domhandler";
import type { Value } from "../../model/record.ts";
import { elementText } from "../../page/element-text.ts";
import { ancestry, isWithin, namesOf, splitName } from "../../product/names.ts";
import type { Scope } from "../../product/scope.ts";
import { shownPrice } from "../../product/selling-price.ts";
import { cardProduct } from "../../product/shown/card-product.ts";
import { hasAmount } from "../../product/shown/cards.ts";
import { elementsIn, isLink } from "../../product/shown/contents.ts";
import { formerPricesOf } from "../../product/shown/price.ts";
import { roleNamed } from "../../product/shown/roles.ts";
import { type ProductView, viewOf } from "../../product/view.ts";
import * as named from "../../product/vocabulary/names.ts";
import { ancestorsOf, elementOf, nameWords, textsBeside } from "../nodes.ts";
import type { Trial } from "../trial.ts";
import { NAME, PLACE } from "../weights.ts";
import { type CostedStrategy, isShownSource, type Place } from "./candidate.ts";
import { fieldWords, speaksOf } from "./names.ts";

const MAX_LABEL = 30;

export function placeCost(place: Place, value: Value, field: Trial, scope: Scope): number {
  const view = viewOf(scope, field.locale);
  const element = place.node && elementOf(place.node);
  const own = element && modelsElement(view, field, value);
  const isOwn = element !== undefined && own !== undefined && (isWithin(own, element) || isWithin(element, own));
  const isNamed = isNamedFor(place, field.name, scope);
  const isCopy =
    field.type === "url" ? element?.attribs.href !== own?.attribs.href : !isOwn && isShownSource(place.source);
  // A basket's total has the currency sign too, and a button's text stays the same whatever the stock.
  const isData = place.source !== "text" && (isNamed || (element !== undefined && !place.attribute));
  const isUnvouched =
    field.type === "currency"
      ? // Currency menus and widgets keep codes in their attributes, whatever the page is priced in.
        !isOwn && (!isData || (place.source === "attribute" && element?.attribs.itemprop === undefined))
      : field.type === "availability" && !isData && (!isOwn || ancestry(own).some(isLink));
  const facts: [boolean, number][] = [
    [!isNamed && !isOwn, PLACE.unnamed],
    [(own !== undefined && field.type !== "currency" && isCopy) || isInStickyBar(element), PLACE.copy],
    [field.name === "sku" && element !== undefined, PLACE.shownSku],
    [element !== undefined && place.source === "text" && view.isHidden(element), PLACE.hidden],
    [field.type === "currency" && (place.source === "text" || !isNamed), PLACE.currencySign],
    [isElsewhere(place, scope), PLACE.elsewhere],
    [field.type === "money" && hasOtherRole(place, value, field, view), PLACE.otherRole],
    [isUnvouched || (field.type === "money" && isChanceAmount(place, value, field, view)), PLACE.coincidence],
  ];
  return facts.reduce((sum, [holds, cost]) => sum + (holds ? cost : 0), 0);
}

function isInStickyBar(element: Element | undefined): boolean {
  return (
    element !== undefined && ancestry(element, 3).some((level) => /sticky (bar|add|cart|atc)/.test(namesOf(level)))
  );
}

/** What a strategy's own wording adds to its cost. A selector that names the field is preferred. */
export function wordingCost({ strategy, isPositional, cost }: CostedStrategy, field: Trial): number {
  const { type, selector = "", pattern, present_means } = strategy;
  const words = splitName(selector);
  // A total is the price only where shipping is free.
  const namesField = speaksOf(words, fieldWords(field.name)) && !(field.subject && speaksOf(words, ["total"]));
  const namesState = [named.STOCK_STATE, named.SOLD_OUT].some((state) => state.test(words.join(" ")));
  if (field.type === "availability" && present_means === undefined && namesState)
    return type === "xpath" ? PLACE.guesswork : PLACE.selectorNamesState;
  // The words around a price or a title are often a seller's name or a campaign's.
  if (pattern && (field.subject ? !namesField : field.name === "title")) return PLACE.guesswork;
  // A pattern that misses a former price does so in silence, since most products have none.
  if (pattern && field.subject === "former") return PLACE.guesswork;
  if (field.subject && (type === "xpath" ? !namesField : isPositional || (type === "css" && cost >= NAME.generated)))
    return PLACE.guesswork;
  if (field.subject && isPositional) return PLACE.looseLabel;
  return namesField && !selector.startsWith("meta") ? PLACE.selectorNamesField : 0;
}

export function isNamedFor(place: Place, name: string, scope: Scope): boolean {
  const wanted = fieldWords(name);
  const levels = place.node ? [elementOf(place.node), ...ancestorsOf(place.node).slice(0, 1)] : [];
  const isHeading = levels.some((level) => (scope.element ? /^h\d$/.test(level.name) : level.name === "h1"));
  return speaksOf(wordsAt(place), wanted) || (isHeading && wanted.includes("title"));
}

/** In the site's furniture, or among other products. */
export function isElsewhere({ node, path, source }: Place, scope: Scope): boolean {
  if (node) return source !== "head" && viewOf(scope).region(elementOf(node)) !== "main";
  const keys = splitName(path ?? "").join(" ");
  return named.OTHER_PRODUCTS.test(keys) || named.FURNITURE.test(keys);
}

/** The words nearest to a place: its own names and its parent's, its attribute or key, and the label before it. */
function wordsAt({ node, attribute, path }: Place): string[] {
  if (!node) return splitName(path ?? "").slice(-3);
  const element = elementOf(node);
  const label = attribute ? "" : (textsBeside(node, "prev", 1)[0]?.data.trim() ?? "");
  const isLabel = label.length <= MAX_LABEL && !/\d[.,]\d/.test(label);
  return [
    ...[element, ...ancestorsOf(element).slice(0, 1)].flatMap(nameWords),
    ...splitName(attribute?.startsWith("data-") ? attribute.slice("data-".length) : ""),
    ...splitName(isLabel ? label : ""),
  ];
}

/** Where the page's model finds this field. */
function modelsElement(view: ProductView, { name, subject }: Trial, value: Value): Element | undefined {
  if (subject === "availability") return view.stock().statement?.element;
  if (name === "title" && view.heading) return elementText(view.heading).trim() === value ? view.heading : undefined;
  if (!subject) return name === "url" && view.card ? cardProduct(view).link : undefined;
  const price = shownPrice(view);
  const amount = subject === "former" ? price && formerPricesOf(price, view.amounts())[0] : price;
  return subject === "currency" || (amount?.value === Number(value) && !amount.isLowest) ? amount?.element : undefined;
}

function hasOtherRole(place: Place, value: Value, { name, subject }: Trial, view: ProductView): boolean {
  const shown = place.node ? view.amountsAt(elementOf(place.node)).filter((one) => one.value === Number(value)) : [];
  const byKey = roleNamed(place.node ? (place.attribute ?? "") : wordsAt(place).join(" "));
  const roles = byKey === "current" && shown.length > 0 ? shown.map(({ role }) => role) : [byKey];
  return !roles.some((role) => role === (subject ?? roleNamed(name)));
}

function isChanceAmount(place: Place, value: Value, { subject }: Trial, view: ProductView): boolean {
  const { node, attribute, text } = place;
  // The low end of a range stays on the page when its variant sells out, and only the variants' own data tells.
  const offer = subject === "current" && shownPrice(view)?.isLowest ? view.offer()?.offer : undefined;
  if (offer && !offer.isSummary && view.offers().length > 1)
    return offer.source !== "JSON-LD" || place.source !== "ld+json";
  // A page's title or description may name the price among any other numbers.
  if (subject && place.source !== "text" && node && /\p{L}{4}/u.test(text)) return true;
  // A whole buy box or card reads as the price only until it holds another number.
  const isPart = (inner: Element): boolean =>
    inner === view.stock().button || (/^(img|h\d)$/.test(inner.name) && !hasAmount(elementText(inner)));
  if (subject && node && !attribute && isTag(node) && elementsIn(node).some(isPart)) return true;
  // The whole part alone reads an example of 3.00 rightly, and 3.49 wrongly.
  const hasCents = (amount: string): boolean => /[.,]\d\d(?!\d)/.test(amount);
  if (!node || attribute || hasCents(text)) return false;
  const isWhole = speaksOf(nameWords(elementOf(node)), ["integer", "whole"]);
  return isWhole || view.amountsAt(elementOf(node)).some((one) => one.value === Number(value) && hasCents(one.text));
}
