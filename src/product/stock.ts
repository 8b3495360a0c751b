// Whether the product can be bought, from all that the page shows and declares.
import type { Element } from "domhandler";
import type { Availability } from "../values/availability.ts";
import { declaredStock } from "./declared/stock.ts";
import { selectedByControls } from "./offers/selection.ts";
import { type StockStatement, shownStock } from "./shown/stock.ts";
import type { ProductView } from "./view.ts";

export interface Stock {
  /** Undefined where the page says nothing, or contradicts itself with nothing to settle it. */
  state?: Availability;
  /** What settled it. A `statement` is the page's own words; `variant` is the data of one that the page does not show. */
  basis?: "statement" | "declared" | "variant" | "button";
  /** The places that agree, in words for provenance. */
  evidence: string[];
  /** The statement that settled it. */
  statement?: StockStatement;
  statements: StockStatement[];
  declared?: Availability;
  button?: Element;
}

/** A label outranks structured data, which shops let go stale, and both outrank a cart button. */
export function stockOf(view: ProductView): Stock {
  const shown = shownStock(view);
  const { button, awaited } = shown;
  const declared = view.card ? undefined : declaredStock(view);
  // "Coming soon" counts as out of stock only if nothing more exact, such as a pre-order, is stated or declared.
  const isAwaited =
    awaited && !shown.statements.some(({ state }) => state) && (declared?.state ?? "in_stock") === "in_stock";
  const statements = isAwaited ? [awaited] : shown.statements;
  const seen = { statements, button, declared: declared?.state };
  const statement = credibleStatement(seen);
  if (declared?.isSelectedByUrl && describesAnotherVariant(view, declared.state, statement?.state))
    return { ...seen, state: declared.state, basis: "variant", evidence: [declared.evidence] };
  if (statement?.state) {
    const agrees = declared !== undefined && isCompatible(declared.state, statement.state);
    return {
      ...seen,
      state: statement.state,
      statement,
      basis: "statement",
      evidence: ["the visible page", ...(agrees ? [declared.evidence] : [])],
    };
  }
  if (declared) return { ...seen, state: declared.state, basis: "declared", evidence: [declared.evidence] };
  const isInDoubt = statements.some(({ kind, state }) => kind !== "badge" && state !== "in_stock");
  return button && !isInDoubt
    ? { ...seen, state: "in_stock", basis: "button", evidence: ["the buy button"] }
    : { ...seen, evidence: [] };
}

/**
 * Whether the page's stock label is about another variant than the URL selects. Where variants share a price, only the
 * option that is selected in the form can tell.
 */
function describesAnotherVariant(view: ProductView, declared: Availability, stated: Availability | undefined): boolean {
  if (view.showsAnotherVariant()) return true;
  if (!stated || isCompatible(declared, stated)) return false;
  const offers = view.offers();
  const isInForm = selectedByControls(offers, view).every(({ availability }) => availability === declared);
  return !isInForm && offers.some(({ availability }) => availability === stated);
}

/** Whether two states could describe one product. */
export function isCompatible(a: Availability, b: Availability): boolean {
  return a === b || (isUnavailable(a) && isUnavailable(b));
}

export function isUnavailable(state: Availability): boolean {
  return state === "out_of_stock" || state === "discontinued";
}

function credibleStatement({
  statements,
  button,
  declared,
}: Pick<Stock, "statements" | "button" | "declared">): StockStatement | undefined {
  const isDeclared = ({ state }: StockStatement): boolean =>
    declared !== undefined && state !== undefined && isCompatible(state, declared);
  const fitsButton = ({ state }: StockStatement): boolean =>
    state !== undefined && isUnavailable(state) !== (button !== undefined);
  for (const kind of ["label", "notice", "badge"] as const) {
    const stated = statements.filter((one) => one.kind === kind && one.state);
    const [first] = stated;
    if (!first) continue;
    const isUnanimous = stated.every(({ state }) => isCompatible(state as Availability, first.state as Availability));
    if (kind === "label" && isUnanimous) return first;
    // A notice, a badge, or labels that disagree count only if the data or the buy button agrees.
    const backed = declared ? stated.filter(isDeclared) : stated.filter(fitsButton);
    const [best] = backed;
    if (best && (declared || backed.every(({ state }) => state === best.state))) return best;
    if (!isUnanimous) return undefined;
    // A notice that nothing contradicts counts too: "Sold out" with no buy button, or "In stock" with no data.
    const isUnopposed = first.state === "in_stock" ? !declared : !button;
    if (kind === "notice" && isUnopposed) return first;
  }
  return undefined;
}
