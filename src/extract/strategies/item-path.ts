import { quote } from "../../model/text.ts";
import { type Item, isItem, termOf, textOf, typesOf } from "../../product/declared/item.ts";
import { type OfferContext, offersOf, paidSpecification, readOffer } from "../../product/declared/offers.ts";
import { chooseOffer } from "../../product/offers/choose.ts";
import { OptionError } from "../option-error.ts";

/** A property, or a choice among its values: by position, or by what one of their own properties says. */
export type PathStep = { property: string } | { index: number } | { where: string; is: string };

const STEP = /(?:^|\.)([^.[\]\s*]+)|\[(-?\d+)\]|\[([^=\]?]+)=([^\]]+)\]|\["([^"]+)"\]|\[\*\]/y;
const OFFER_PRICES = ["price", "pricecurrency", "listprice"];

export function compileItemPath(path: string): PathStep[] {
  const source = path.replace(/^\$(?=[.[])/, "");
  const steps: PathStep[] = [];
  for (let position = 0; position < source.length || position === 0; position = STEP.lastIndex) {
    STEP.lastIndex = position;
    const match = STEP.exec(source);
    if (!match) {
      throw new OptionError("path", {
        code: "invalid-path",
        message: `${quote(path)} is not a dotted path: it goes wrong at character ${path.length - source.length + position + 1}`,
        help: "write it like `offers.price`, `offers[0].price` or `additionalProperty[name=Colour].value`; JSONPath needs `type: json`",
      });
    }
    const [, name, index, where, is = "", quoted] = match;
    if (/^\d+$/.test(name ?? "") || index) steps.push({ index: Number(name ?? index) });
    else if (where) steps.push({ where: where.trim(), is: is.trim().replace(/^(["'])(.*)\1$/, "$2") });
    else if (name ?? quoted) steps.push({ property: (name ?? quoted) as string });
  }
  return steps;
}

export interface Walk extends OfferContext {
  /** Keep every offer, for `records.each`, where a field takes the chosen one. */
  every?: boolean;
}

/** The values at the end of a path, in page order. */
export function walkPath(walk: Walk, start: unknown[], steps: PathStep[]): unknown[] {
  return steps.reduce((values: unknown[], step, position) => {
    if ("index" in step) return values.slice(step.index).slice(0, 1);
    const items = [...new Set(values.filter(isItem))];
    if ("where" in step) return items.filter((item) => says(walk.graph.values(item, step.where), step.is));
    const next = steps[position + 1];
    const narrowed = next !== undefined && !("property" in next);
    return items.flatMap((item) => (narrowed ? allValues : chosenValues)(walk, item, step.property));
  }, start);
}

/** What an index or a filter chooses among: the values as the page lists them. */
function allValues(walk: Walk, item: Item, property: string): unknown[] {
  const values = walk.graph.values(item, property);
  return values.length === 0 && property === "offers" ? offersOf(walk, item).map((offer) => offer.item) : values;
}

function chosenValues(walk: Walk, entry: Item, property: string): unknown[] {
  const { graph, view, every } = walk;
  const term = termOf(property);
  // A list's entry stands for the item that it wraps.
  const [wrapped] = graph.values(entry, property).length === 0 ? graph.items(entry, "item") : [];
  const item = wrapped ?? entry;
  if (term === "offers") {
    const offers = offersOf(walk, item);
    const kept = every ? offers : [chooseOffer(view, offers)?.offer ?? []].flat();
    if (offers.length > 0) return kept.map((offer) => offer.item);
  }
  if (every) return graph.values(item, property);
  if (term === "pricespecification") return [paidSpecification(walk, item) ?? []].flat();
  const own = graph.values(OFFER_PRICES.includes(term) ? readOffer(walk, item).item : item, property);
  const isGroup = term === "hasvariant" || (own.length === 0 && typesOf(item).includes("productgroup"));
  const variant = isGroup ? chooseOffer(view, offersOf(walk, item))?.offer.variant : undefined;
  if (!variant) return own;
  return term === "hasvariant" ? [variant] : graph.values(variant, property);
}

function says(values: unknown[], wanted: string): boolean {
  const term = (text: string): string => text.toLowerCase().replace(/^(https?:\/\/schema\.org\/|schema:)/, "");
  return values.some((value) => term(textOf([value]) ?? "") === term(wanted));
}
