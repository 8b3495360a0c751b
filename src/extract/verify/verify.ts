// A strategy says where to read. Verification asks whether what it read is what the field means.
import type { AmountRole } from "../../model/record.ts";
import { cutShort } from "../../product/cut-short.ts";
import { isMarkup } from "../../product/markup.ts";
import type { Field } from "../../spec/spec.ts";
import { verifyAvailability } from "./availability.ts";
import { type PriceRead, verifyCurrency } from "./currency.ts";
import { againstItsData } from "./data-price.ts";
import { verifyListPrice, verifyRole } from "./other-amounts.ts";
import { verifyPrice } from "./price.ts";
import {
  disputed,
  isStruck,
  type MatchedValue,
  type MatchPlace,
  misplacement,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

/** What a field means, where verification knows it. */
export type VerifiedAs = AmountRole | "currency" | "availability";

const ROLES_BY_NAME = new Map<string, AmountRole>([
  ["price", "current"],
  ["list_price", "former"],
]);

export function subjectOf(name: string, { type, role }: Field): VerifiedAs | undefined {
  if (type === "money") return role ?? ROLES_BY_NAME.get(name);
  return (name === "currency" || name === "availability") && type === name ? name : undefined;
}

/** `price` is the record's own, which its list price and currency are held against. */
export function verify(matched: MatchedValue, subject: VerifiedAs, price: PriceRead | undefined): Verification {
  const { page } = matched.scope;
  const isHtml = isMarkup(page);
  if (subject === "currency") return verifyCurrency(matched, price, isHtml);
  // A JSON response shows nothing to hold its values against.
  const onPage = isHtml ? verifyOnPage(matched, subject, price) : UNCONFIRMED;
  const isOpen = subject === "current" && onPage.verified !== "disputed" && !onPage.isPlain;
  const verdict = (isOpen && againstItsData(matched)) || onPage;
  return verdict.verified === "unconfirmed" && isHtml && cutShort(page)
    ? disputed("but the page is cut short, and the rest may say otherwise")
    : verdict;
}

function verifyOnPage(matched: MatchedValue, subject: AmountRole | "availability", price?: PriceRead): Verification {
  if (subject === "availability") return verifyAvailability(matched);
  if (subject === "current") return verifyPrice(matched);
  return subject === "former" ? verifyListPrice(matched, price?.verdict) : verifyRole(matched, subject);
}

/**
 * For a match that gives no single value, such as a range. It is disputed if it is not the product's, so that a later
 * match is tried.
 */
export function verifyPlace(place: MatchPlace, subject: VerifiedAs): Verification | undefined {
  const misplaced = misplacement(place) ?? (subject !== "former" && isStruck(place) && "is struck through");
  return misplaced ? disputed(`which ${misplaced}`) : undefined;
}
