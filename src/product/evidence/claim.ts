import type { Element } from "domhandler";
import type { Match } from "../match.ts";
import type { ProductView } from "../view.ts";

export const PROPERTIES = [
  "title",
  "price",
  "list_price",
  "currency",
  "sku",
  "gtin",
  "brand",
  "image",
  "availability",
] as const;

export type Property = (typeof PROPERTIES)[number];

/** What one place in a page says of one property. */
export interface Claim extends Match {
  property: Property;
  /** The place, in words for provenance. */
  evidence: string;
  /** About 3 where the shop states it outright, 1 for a hint, and below 0 against the value. */
  weight: number;
  /** It can back another source's value, but is too little to go on alone. */
  hint?: boolean;
  /** For a list price: the price that it goes with. It says nothing of any other. */
  beside?: number;
  /** Where a shopper sees it. */
  element?: Element;
}

/** One kind of evidence. It knows nothing of the others. */
export type ClaimSource = (view: ProductView) => Claim[];
