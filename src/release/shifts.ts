// A shift is the same suspicious move on most of a site's records at once, such as every price becoming 4.99. It points
// to a broken selector.
import { groupBy } from "../model/collections.ts";
import type { FieldType, Value } from "../model/record.ts";
import { quote } from "../model/text.ts";
import { type FieldMoves, factorOf, type Move, medianRatio } from "./moves.ts";

/** Prices more than halve or double together only by mistake; counts and measures move further, and more freely. */
const PRICE_SCALING = { factor: 2.01, records: 3, share: 0.5 };
const MEASURE_SCALING = { factor: 9.5, records: 10, share: 0.8 };
const FEWEST = { products: 3, flags: 5, relabelled: 2, manyRecords: 20 };
const NEARLY_ALL = 0.9;

/** One field's moves, and those among them that have an old value and that nothing explains. */
export interface Suspects extends FieldMoves {
  unexplained: Move[];
  ofProductPages?: boolean;
}

/** Says what the shift is. Backticks mark code. */
type ShiftRule = (suspects: Suspects) => string | undefined;

/** A delivery date or a banner rightly changes on every page at once, so text and dates are not judged. */
export const SHIFT_RULES: Partial<Record<FieldType, ShiftRule>> = {
  money: (suspects) => toOnePrice(suspects) ?? scaled(suspects, PRICE_SCALING),
  number: (suspects) => scaled(suspects, MEASURE_SCALING),
  integer: (suspects) => scaled(suspects, MEASURE_SCALING),
  availability: soldOut,
  // A flag may mean anything, and a restock or a sale flips it on many records. Only a whole site's flip is suspect.
  boolean: (suspects) =>
    converged(suspects, ({ length }) => length >= Math.max(FEWEST.flags, suspects.compared * NEARLY_ALL)),
  currency: relabelled,
};

/** As when a selector now reads a banner's amount. */
function toOnePrice(suspects: Suspects): string | undefined {
  const enough = Math.min(suspects.compared / 2, FEWEST.manyRecords);
  // The sizes of one product share a price, and change it together.
  const prices = (moves: Move[]): number => new Set(moves.map(({ before }) => before)).size;
  return converged(suspects, (moves) => moves.length >= enough && prices(moves) >= FEWEST.products);
}

/** As when the cart button is renamed. One product's variants do sell out together. */
function soldOut(suspects: Suspects): string | undefined {
  const products = (moves: Move[]): number =>
    suspects.ofProductPages ? new Set(moves.map(({ record }) => record.page.url)).size : moves.length;
  const shift = converged(suspects, (moves) => products(moves) >= FEWEST.products);
  return shift && `${shift}, and no page says so plainly`;
}

/**
 * As when the selector now reads a menu of currencies. It also holds records whose price happened to move that day, and
 * so look converted.
 */
function relabelled({ field, unexplained, moves, compared }: Suspects): string | undefined {
  const to = unexplained[0]?.after;
  const changed = moves.filter(({ before, after }) => before !== null && after === to).length;
  if (unexplained.length < FEWEST.relabelled || changed * 2 < compared) return undefined;
  return `${quote(field)} became ${quote(to)} on ${changed} of ${compared} records, and ${unexplained.length} of the amounts were not converted`;
}

/** Nearly every record that had another value now has this one. */
function converged(suspects: Suspects, areEnough: (moves: Move[]) => boolean): string | undefined {
  const { field, unexplained, moves, stayed, compared } = suspects;
  for (const [to, arrivals] of groupBy(unexplained, ({ after }): Value => after)) {
    if (!areEnough(arrivals)) continue;
    // Records that had this value already, or have a reason to come to it, are left out of the count.
    const returning = moves.filter(
      ({ after, returns, isSale, isSupported }) => after === to && (returns || (isSale && isSupported)),
    );
    const others = compared - stayed.filter((value) => value === to).length - returning.length;
    if (arrivals.length >= others * NEARLY_ALL)
      return `${quote(field)} became ${quote(to)} on ${arrivals.length} of the ${others} records that had another value`;
  }
  return undefined;
}

function scaled({ field, unexplained, compared }: Suspects, limits: typeof PRICE_SCALING): string | undefined {
  const far = unexplained.filter((move) => !move.converted && factorOf(move) >= limits.factor);
  for (const [rose, moves] of groupBy(far, ({ ratio = 1 }) => ratio > 1)) {
    if (moves.length < Math.max(limits.records, compared * limits.share)) continue;
    const times = Number(factorOf({ ratio: medianRatio(moves) }).toPrecision(2));
    return `${quote(field)} is about ${times} times ${rose ? "larger" : "smaller"} on ${moves.length} of ${compared} records`;
  }
  return undefined;
}
