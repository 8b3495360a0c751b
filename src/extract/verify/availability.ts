// Whether a state of stock is the one that the page states.
import { quote } from "../../model/text.ts";
import { buyBoxOf } from "../../product/buy-box.ts";
import { isWithin } from "../../product/names.ts";
import { isCompatible, isUnavailable, type Stock } from "../../product/stock.ts";
import type { Availability } from "../../values/availability.ts";
import {
  CONFIRMED,
  disputed,
  type MatchedValue,
  misplacement,
  readsShownText,
  syntaxOf,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

export function verifyAvailability(reading: MatchedValue): Verification {
  const { view, scope, match } = reading;
  const value = reading.value as Availability;
  if (scope.data !== undefined || (scope.candidate && scope.isOneOfSeveral))
    return syntaxOf(reading) ? CONFIRMED : UNCONFIRMED;
  const stock = stockAtAGlance(reading) ?? view.stock();
  const { state, basis, statement } = stock;
  if (state && isCompatible(state, value))
    return isSeconded(reading, stock) ? CONFIRMED : { ...UNCONFIRMED, isPlain: true };
  if (basis === "variant") return disputed(`but the variant that the URL selects is ${state}`);
  const instead = state ? `; the page ${saysOf(stock)}` : "";
  const misplaced = misplacement(reading);
  if (misplaced && match.element && !match.absent) return disputed(`from an element that ${misplaced}${instead}`);
  // The spec may translate the page's own words as it likes.
  const readsStatement = (own: Stock["statement"]): boolean =>
    own !== undefined &&
    match.element !== undefined &&
    (isWithin(own.element, match.element) || isWithin(match.element, own.element));
  if (readsStatement(statement) && (reading.strategy.map !== undefined || !match.literal)) return UNCONFIRMED;
  // The model may have missed the label that the spec reads, so only another label outranks it.
  const readsOwnWords =
    readsShownText(reading) &&
    !match.literal &&
    !(stock.button && match.element && isWithin(stock.button, match.element));
  if (basis === "statement" && (statement?.kind === "label" || !readsOwnWords || stock.declared === state))
    return disputed(`but the page ${saysOf(stock)}`);

  const isInferred = match.literal === true && reading.strategy.map === undefined;
  const isStandBy = stock.statements.some((one) => one.kind !== "label" && readsStatement(one));
  const isButtonText =
    stock.button !== undefined && match.element !== undefined && isWithin(stock.button, match.element);
  if (basis === "declared" && (isInferred || isStandBy || isButtonText))
    return disputed(`but the page ${saysOf(stock)}`);
  if (basis === "button" && isUnavailable(value) && (isInferred || isStandBy))
    return disputed(`but the page ${saysOf(stock)}`);
  const opposed = stock.statements.find((one) => one.state && one.kind !== "badge" && !isCompatible(one.state, value));
  if (!state && opposed && (readsShownText(reading) || isInferred))
    return disputed(`but the page also says ${quote(opposed.text, 60)}`);
  return UNCONFIRMED;
}

/** The buy box's word, where it gives the value by a label or by the page's data. */
function stockAtAGlance({ view, value }: MatchedValue): Stock | undefined {
  const stock = view.root ? undefined : buyBoxOf(view)?.stock();
  const isPlain = (stock?.declared ?? value) === value && (stock?.declared || stock?.statement?.kind === "label");
  return isPlain && stock?.state === value ? stock : undefined;
}

/** The page's words need nothing more. Its data cannot confirm itself, but a buy button, or the lack of one, can. */
function isSeconded(reading: MatchedValue, { state, basis, button }: Stock): boolean {
  if (basis === "statement" || basis === "button") return basis === "statement";
  return readsShownText(reading) || isUnavailable(state as Availability) === (button === undefined);
}

function saysOf({ basis, statement, state }: Stock): string {
  if (basis === "button") return "has a buy button that can be pressed";
  return statement ? `says ${quote(statement.text, 60)}, which is ${state}` : `declares ${state}`;
}
