import type { AmountRole, Verified } from "../../model/record.ts";
import { DATA_SOURCES, type DataSource } from "../../product/offers/offer.ts";
import type { Scope } from "../../product/scope.ts";
import type { ShownAmount } from "../../product/shown/roles.ts";
import type { ProductView } from "../../product/view.ts";
import type { Strategy } from "../../spec/format.ts";
import type { Modified } from "../modifiers.ts";

/** Where a strategy has matched. */
export interface MatchPlace {
  match: Modified;
  strategy: Strategy;
  scope: Scope;
  /** Of the page, or of the record's card. */
  view: ProductView;
}

/** A value that a strategy has read, and where. */
export interface MatchedValue extends MatchPlace {
  value: string;
}

export interface Verification {
  verified: Verified;
  /** With `disputed`: it completes "`.price` reads 39.99, …". */
  objection?: string;
  /** With `disputed`: what the amount really is. */
  mistakenRole?: AmountRole;
  /** With `disputed`: the price that the value's own data gives in its place. */
  instead?: number;
  /** The page plainly shows it as what the field means, though nothing independent confirms it. */
  isPlain?: boolean;
  /** For a price: where the page shows it, and the former price beside it. */
  shown?: ShownAmount;
  former?: number;
}

export const UNCONFIRMED: Verification = { verified: "unconfirmed" };
export const CONFIRMED: Verification = { verified: "confirmed" };

export function disputed(objection: string, mistakenRole?: AmountRole): Verification {
  return { verified: "disputed", objection, mistakenRole };
}

/** The kind of data that a strategy has read, if it has read data. A source cannot confirm its own value. */
export function sourceOf({ strategy, match: { element, evidence } }: MatchedValue): DataSource | undefined {
  if (strategy.type === "ld+json") return "JSON-LD";
  if (strategy.type === "microdata" || element?.attribs.itemprop) return "microdata";
  // The evidence of `auto` starts with its weightiest source.
  if (strategy.type === "auto" && !element) return DATA_SOURCES.find((source) => evidence?.startsWith(source));
  return element?.name === "meta" ? "OpenGraph" : undefined;
}

/** The record is one of several in the page's data or from a plugin, so what the page shows may be another's. */
export function isOneOfSeveral(scope: Scope): boolean {
  return scope.data !== undefined || (scope.candidate !== undefined && scope.isOneOfSeveral === true);
}

/** Whether the strategy read what a shopper sees, as opposed to data. */
export function readsShownText({ match, strategy }: MatchPlace): boolean {
  if (!match.element || match.element.name === "link") return false;
  return strategy.type === "auto" || match.literal === true || !match.machine;
}

/** Why an element does not speak for the product, if it does not. */
export function misplacement(matched: MatchPlace): string | undefined {
  const { view, match } = matched;
  if (!match.element || match.element.name === "meta" || match.element.name === "link") return undefined;
  const region = view.region(match.element);
  if (region !== "main")
    return region === "furniture" ? "is in the site's header, menu or footer" : "belongs to another product";
  return readsShownText(matched) && view.isHidden(match.element) ? "is hidden" : undefined;
}

export function isStruck({ view, match: { element } }: MatchPlace): boolean {
  return element !== undefined && view.isStruck(element);
}
