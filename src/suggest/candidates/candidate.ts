import type { Element, Text } from "domhandler";
import type { Scope } from "../../product/scope.ts";
import type { Strategy } from "../../spec/format.ts";
import type { Trial } from "../trial.ts";

/** Where on a page a strategy reads. */
export type PlaceKind = "text" | "attribute" | "head" | "ld+json" | "microdata" | "script" | "url" | "auto" | "const";

/** A text on a page that a strategy could read. */
export interface Place {
  text: string;
  source: PlaceKind;
  /** From JSON or a data attribute. */
  machine?: boolean;
  node?: Element | Text;
  attribute?: string;
  /** What data calls it, such as `offers.price`. */
  path?: string;
  /** The strategies that reach it. They are worked out only for the few places that hold a wanted value. */
  rules(): CostedStrategy[];
}

export interface CostedStrategy {
  strategy: Strategy;
  /** See weights.ts. */
  cost: number;
  /** It relies on where the place stands, so it reads something else when the place is absent. */
  isPositional?: boolean;
}

export interface CandidateStrategy extends CostedStrategy {
  source: PlaceKind;
  place?: Place;
}

/** One kind of place in a record. */
export type PlaceFinder = (scope: Scope, field: Trial) => Place[];

export function isShownSource(source: PlaceKind): boolean {
  return source === "text" || source === "attribute";
}

export function byCost(a: { cost: number }, b: { cost: number }): number {
  return a.cost - b.cost;
}
