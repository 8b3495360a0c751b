// Whether a state of stock is the one that the page states.
import { quote } from "../../model/text.ts";
import { buyBoxOf } from "../../product/buy-box.ts";
import { isWithin, overlaps } from "../../product/names.ts";
import { isCompatible, isUnavailable, type Stock } from "../../product/stock.ts";
import type { Availability } from "../../values/availability.ts";
import {
  CONFIRMED,
  disputed,
  isOneOfSeveral,
  type MatchedValue,
  misplacement,
  readsShownText,
  sourceOf,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

export function verifyAvailability(matched: MatchedValue): Verification {
  const { view, scope, match, strategy } = matched;
  const value = matched.value as Availability;
  if (isOneOfSeveral(scope)) return sourceOf(matched) ? CONFIRMED : UNCONFIRMED;
  const stock = stockInBuyBox(matched) ?? view.stock();
  const { state, basis, statement } = stock;
  if (state && isCompatible(state, value))
    return isSeconded(matched, stock) ? CONFIRMED : { ...UNCONFIRMED, isPlain: true };
  if (basis === "variant") return disputed(`but the variant that the URL selects is ${state}`);
  const instead = state ? `; the page ${saysOf(stock)}` : "";
  const misplaced = misplacement(matched);
  if (misplaced && match.element && !match.absent) return disputed(`from an element that ${misplaced}${instead}`);
  // The spec reads the page's own words, and may translate them as it likes.
  if (readsStatement(matched, statement) && (strategy.map !== undefined || !match.literal)) return UNCONFIRMED;
  if (outranks(stock, matched)) return disputed(`but the page ${saysOf(stock)}`);
  const opposed = stock.statements.find((one) => one.state && one.kind !== "badge" && !isCompatible(one.state, value));
  return !state && opposed && (readsShownText(matched) || isInferred(matched))
    ? disputed(`but the page also says ${quote(opposed.text, 60)}`)
    : UNCONFIRMED;
}

/** Whether the page's evidence for another state is stronger than what the strategy has read. */
function outranks({ basis, state, statement, statements, declared, button }: Stock, matched: MatchedValue): boolean {
  const { element, literal } = matched.match;
  const readsButton = button !== undefined && element !== undefined && isWithin(button, element);
  if (basis === "statement") {
    // The spec may read a label that sitespec has overlooked. Only another label, or the data, outranks that.
    const mayReadLabel = readsShownText(matched) && !literal && !readsButton;
    return !mayReadLabel || statement?.kind === "label" || declared === state;
  }
  const isWeak = isInferred(matched) || statements.some((one) => one.kind !== "label" && readsStatement(matched, one));
  if (basis === "declared") return isWeak || readsButton;
  return basis === "button" && isWeak && isUnavailable(matched.value as Availability);
}

/** The value is `present_means` or `absent_means`, and not the page's words. */
function isInferred({ match, strategy }: MatchedValue): boolean {
  return match.literal === true && strategy.map === undefined;
}

function readsStatement({ match: { element } }: MatchedValue, statement: Stock["statement"]): boolean {
  return statement !== undefined && element !== undefined && overlaps(statement.element, element);
}

/** A short cut: the stock as the buy box alone tells it, if a label or the data there agrees with the value. */
function stockInBuyBox({ view, value }: MatchedValue): Stock | undefined {
  const stock = view.card ? undefined : buyBoxOf(view)?.stock();
  const isPlain = (stock?.declared ?? value) === value && (stock?.declared || stock?.statement?.kind === "label");
  return isPlain && stock?.state === value ? stock : undefined;
}

/**
 * Whether a second source agrees. A statement on the page is enough. A value from the data needs the buy button to fit
 * it: present if in stock, absent if not.
 */
function isSeconded(matched: MatchedValue, { state, basis, button }: Stock): boolean {
  if (basis === "statement" || basis === "button") return basis === "statement";
  return readsShownText(matched) || isUnavailable(state as Availability) === (button === undefined);
}

function saysOf({ basis, statement, state }: Stock): string {
  if (basis === "button") return "has a buy button that can be pressed";
  return statement ? `says ${quote(statement.text, 60)}, which is ${state}` : `declares ${state}`;
}
