// Decides which values are held for a person: every disputed value, and every unexplained move that is large or part of
// a shift (see shifts.ts).
import Big from "big.js";
import { percent } from "../model/drift.ts";
import type { Repricing } from "../model/facts.ts";
import type { Hold } from "../model/run.ts";
import type { Snapshot, StagedRun } from "../model/store.ts";
import { quote } from "../model/text.ts";
import { BUILT_IN_LIMITS } from "../spec/defaults.ts";
import { disputeReason } from "./disputes.ts";
import { fieldOfType, priceField } from "./known-values.ts";
import { type FieldMoves, factorOf, isConfirmed, isExplained, isTenfold, type Move, movesOf } from "./moves.ts";
import { type Pair, pairWithPublished } from "./pairs.ts";
import { type CommonRatio, commonRatio, describeConversion, describeRatio, movedBy } from "./repricing.ts";
import { SHIFT_RULES } from "./shifts.ts";

const FEWEST_NEW_IDENTITIES = 3;
/**
 * When all prices move by a larger factor than this, the spec more likely reads an instalment or a pack price than a
 * tax or a markdown.
 */
const LARGEST_COMMON_FACTOR = 1 / (1 - BUILT_IN_LIMITS.fall);

export class Holds {
  /** By record, then by field. */
  readonly byId = new Map<string, Record<string, Hold>>();
  readonly repricings: Repricing[];
  readonly #run: StagedRun;
  readonly #pairs: Pair[];
  readonly #price: string | undefined;
  readonly #priceMoves: Map<string, Move>;
  readonly #ratio: CommonRatio | undefined;

  constructor(previous: Snapshot | undefined, run: StagedRun) {
    this.#run = run;
    this.#pairs = pairWithPublished(previous, run);
    this.#price = priceField(run.fields);
    const judged = Object.entries(run.fields).filter(([, type]) => previous && SHIFT_RULES[type]);
    const moves = new Map(judged.map(([field, type]) => [field, movesOf(field, type, this.#pairs, run.fields)]));
    const prices = moves.get(this.#price ?? "");
    this.#priceMoves = new Map(prices?.moves.map((move) => [move.record.id, move]));
    this.#ratio = prices && commonRatio(prices);

    for (const record of run.records)
      for (const field of record.disputed ?? [])
        this.#hold({ record }, field, { cause: "disputed", reason: disputeReason(record, field) });
    for (const ofField of moves.values()) this.#judgeField(ofField);
    this.#judgeIdentities();
    this.repricings = this.#repricings(prices, moves.get(fieldOfType(run.fields, "currency") ?? ""));
  }

  #hold({ record: { id } }: Pair, field: string, hold: Hold): void {
    this.byId.set(id, { ...this.byId.get(id), [field]: hold });
  }

  #judgeField(ofField: FieldMoves): void {
    const { field, type, moves } = ofField;
    const unexplained = moves.filter((move) => move.before !== null && this.#isUnexplained(move, ofField));
    const shift = SHIFT_RULES[type]?.({ ...ofField, unexplained, ofProductPages: this.#run.ofProductPages });
    // In a shift the field is misread, so a small move, a return or a first value is no more to be trusted than the rest.
    const isSuspect = (move: Move): boolean =>
      this.#tooFar(move, ofField) !== undefined || !(move.isSupported || isRestock(move, ofField));
    const lasts = this.#shiftLasts(field, moves.filter(isSuspect));

    for (const move of moves) {
      const earlier = lasts ? heldInShift(move, field) : undefined;
      const reason = this.#tooFar(move, ofField);
      if (shift !== undefined && isSuspect(move)) this.#hold(move, field, { cause: "shift", reason: shift });
      else if (earlier && isSuspect(move)) this.#hold(move, field, earlier);
      else if (reason !== undefined) this.#hold(move, field, { cause: "move", reason: reason + formerIdentity(move) });
    }
  }

  /**
   * Whether an earlier run's shift goes on: most of its records are still suspect. A run of a few pages could not
   * detect it afresh.
   */
  #shiftLasts(field: string, suspects: Move[]): boolean {
    const held = (pairs: Pair[]): number => pairs.filter((pair) => heldInShift(pair, field)).length;
    return held(suspects) * 2 > held(this.#pairs);
  }

  #isUnexplained(move: Move, ofField: FieldMoves): boolean {
    if (ofField.type === "currency") return this.#isRelabelled(move, ofField.field);
    if (ofField.type !== "money") return !move.isSupported && !isRestock(move, ofField);
    const { ratio = Number.NaN } = this.#ratio ?? {};
    const isCommon = factorOf({ ratio }) < LARGEST_COMMON_FACTOR && movedBy(move, ratio);
    return isTenfold(move) || !(isExplained(move) || isCommon);
  }

  /** Why this move is held whatever the other records did. */
  #tooFar(move: Move, ofField: FieldMoves): string | undefined {
    const { field, type } = ofField;
    const limit = this.#run.deltaLimits[field];
    if (type === "currency" && move.before !== null && this.#isRelabelled(move, field))
      return "the amount did not change with it, and the page does not confirm both";
    if (move.ratio === undefined) return undefined;
    if (limit !== undefined)
      return !move.converted && exceeds(move, limit)
        ? `it moved by more than its limit of ${percent(limit)}`
        : undefined;
    if (type !== "money" || Number(move.before) === 0) return undefined;
    if (isTenfold(move)) return "a move of tenfold or more is always held";
    if (field === this.#price && Number(move.after) <= 0 && Number(move.before) > 0)
      return "a fall to zero is always held";
    const isLarge = exceeds(
      move,
      Number(move.after) > Number(move.before) ? BUILT_IN_LIMITS.rise : BUILT_IN_LIMITS.fall,
    );
    return isLarge && this.#isUnexplained(move, ofField)
      ? "so large a move is unconfirmed, and no former or earlier price explains it"
      : undefined;
  }

  /** A shop that changes its currency converts its amounts. A new label on the same amount is more often a misread. */
  #isRelabelled({ record, own, after, isSupported }: Move, field: string): boolean {
    const price = this.#price;
    if (isSupported && (price === undefined || record.data[price] === null || isConfirmed(record, price))) return false;
    // A currency that is already held stays held, or the product's next ordinary price change would pass for a
    // conversion.
    const wasHeld = own?.held?.fields.includes(field) === true && own.held.data[field] === after;
    return wasHeld || !this.#priceMoves.has(record.id);
  }

  /** Products that come back under other identities, as when the selector of `sku` now reads something else. */
  #judgeIdentities(): void {
    const { identity = [] } = this.#run;
    const known = this.#pairs.filter(({ good }) => good);
    const renamed = known.filter(({ record, good }) => good?.id !== record.id);
    const [first] = renamed;
    const field = identity.find((name) => first?.good?.data[name] !== first?.record.data[name]);
    if (field === undefined) return;
    const isShift =
      renamed.length >= FEWEST_NEW_IDENTITIES && renamed.length > known.length * BUILT_IN_LIMITS.newIdentities;
    const reason = `${renamed.length} of ${known.length} products have another identity than before, such as ${quote(first?.record.id)} for ${quote(first?.good?.id)}`;
    for (const pair of renamed) {
      const hold = isShift ? { cause: "shift" as const, reason } : heldInShift(pair, field);
      if (hold) this.#hold(pair, field, hold);
    }
  }

  #repricings(prices: FieldMoves | undefined, currencies: FieldMoves | undefined): Repricing[] {
    const isPublished = ({ record }: Move): boolean => !this.byId.has(record.id);
    const found: Repricing[] = [];
    if (prices && this.#ratio?.moves.some(isPublished)) found.push(describeRatio(prices, this.#ratio));
    const [first, ...others] = currencies?.moves.filter((move) => move.before !== null && isPublished(move)) ?? [];
    if (currencies && first) {
      const amounts = [first, ...others].flatMap(({ record }) => this.#priceMoves.get(record.id) ?? []);
      found.push(describeConversion(currencies.field, [first, ...others], amounts));
    }
    return found;
  }
}

/**
 * A move to `in_stock` is trusted, since a cart button was found. A move away from it may only mean that the button was
 * renamed.
 */
function isRestock({ after }: Move, { type }: FieldMoves): boolean {
  return type === "availability" && after === "in_stock";
}

function heldInShift({ own }: Pair, field: string): Hold | undefined {
  const hold = own?.held?.why?.[field];
  return hold?.cause === "shift" ? hold : undefined;
}

/** By more than this share of the old value. In decimal, so that a move of exactly the limit passes. */
function exceeds({ before, after }: Move, share: number): boolean {
  const old = new Big(String(before));
  return old.minus(String(after)).abs().gt(old.abs().times(share));
}

function formerIdentity({ record, good, before }: Move): string {
  return good && good.id !== record.id ? `; as ${quote(good.id)}, the product had ${before}` : "";
}
