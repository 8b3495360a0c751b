import type { AmountRole, Verified } from "../../model/record.ts";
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

/** The syntax that a strategy reads, as declared prices and offers name it. Such a source cannot confirm itself. */
export function syntaxOf({ strategy, match }: MatchedValue): string | undefined {
  if (
    strategy.type === "ld+json" ||
    (strategy.type === "auto" && !match.element && match.evidence?.startsWith("JSON-LD"))
  )
    return "JSON-LD";
  if (strategy.type === "microdata" || match.element?.attribs.itemprop) return "microdata";
  if (strategy.type === "auto" && !match.element) return match.evidence?.split(" ")[0];
  return match.element?.name === "meta" ? "OpenGraph" : undefined;
}

/** Whether the strategy read what a shopper sees, as opposed to data. */
export function readsShownText({ match, strategy }: MatchPlace): boolean {
  if (!match.element || match.element.name === "link") return false;
  return strategy.type === "auto" || match.literal === true || !match.machine;
}

/** Why an element does not speak for the product, if it does not. */
export function misplacement(reading: MatchPlace): string | undefined {
  const { view, match } = reading;
  if (!match.element || match.element.name === "meta" || match.element.name === "link") return undefined;
  const region = view.region(match.element);
  if (region !== "main")
    return region === "furniture" ? "is in the site's header, menu or footer" : "belongs to another product";
  return readsShownText(reading) && view.isHidden(match.element) ? "is hidden" : undefined;
}

export function isStruck({ view, match: { element } }: MatchPlace): boolean {
  return element !== undefined && view.isStruck(element);
}
