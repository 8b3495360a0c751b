// How each value moved since it was last published, and what explains that.
import { bounded, MAX_SAMPLES, type Sample } from "../model/drift.ts";
import type { FieldType, Value } from "../model/record.ts";
import type { StoredRecord, Values } from "../model/store.ts";
import { amountOf, type FieldTypes, isConverted, lastValue, priceField } from "./known-values.ts";
import type { Pair } from "./pairs.ts";

/** A sale may end at a price a little off the one at which it began. */
const RETURN_TOLERANCE = 0.1;
/** Just under 10, so that 14.99 to 149.90 counts in floating point. */
const TENFOLD = 10 - 1e-9;

export interface Move extends Pair {
  /** Null for a field's first value. */
  before: Value;
  after: NonNullable<Value>;
  /** `after / before`, for two numbers. */
  ratio?: number;
  /** The two amounts are in different currencies. */
  converted?: boolean;
  /** Today's page supports the value: verification confirms it, or it is reduced from a price that was known. */
  isSupported: boolean;
  /** A former price, on today's page or on the last one, fits the move: a sale may begin, deepen or end. */
  isSale?: boolean;
  /** The amount is near one that was published before, or that the last page showed as the former price. */
  returns?: boolean;
}

export interface FieldMoves {
  field: string;
  type: FieldType;
  /** The values that differ from the last published ones, or are the first. */
  moves: Move[];
  /** The values that are the same. */
  stayed: Value[];
  /** How many records have a value now, and had one before. */
  compared: number;
}

export function movesOf(field: string, type: FieldType, pairs: Pair[], fields: FieldTypes): FieldMoves {
  const result: FieldMoves = { field, type, moves: [], stayed: [], compared: 0 };
  for (const pair of pairs) {
    const { record, good } = pair;
    const after = record.data[field] ?? null;
    if (after === null || record.disputed?.includes(field)) continue;
    const last = good && lastValue(good, field, fields);
    if (last) result.compared++;
    if (last?.value === after) {
      result.stayed.push(after);
      continue;
    }
    const move: Move = { ...pair, before: last?.value ?? null, after, isSupported: isConfirmed(record, field) };
    const [from, to] = [amountOf(move.before), amountOf(after)];
    if (from !== undefined && to !== undefined) move.ratio = to / from;
    if (good && last && type === "money") {
      move.converted = isConverted(last, record.data, fields);
      if (!move.converted) explainAmount(move, good, field, fields);
    }
    result.moves.push(move);
  }
  return result;
}

function explainAmount(move: Move, good: StoredRecord, field: string, fields: FieldTypes): void {
  const price = priceField(fields) ?? field;
  const published = (name: string): Value[] => [
    lastValue(good, name, fields)?.value ?? null,
    ...(good.earlier?.[name] ?? []),
  ];
  const isNear = (known: Value): boolean =>
    known !== null && Math.abs(Number(move.after) - Number(known)) <= Math.abs(Number(known)) * RETURN_TOLERANCE;

  move.returns = good.earlier?.[field]?.some(isNear);
  if (field === price) {
    const [formerNow, formerThen] = [formerPrices(move.record, price), formerPrices(good, price)];
    const known = formerNow.filter((former) => [...published(price), ...formerThen].includes(former));
    // Many shops always show a recommended or a regular price. `list_price` goes on reading it while `price` slips onto
    // an instalment, so one that has not changed counts only where verification saw it beside the new amount.
    const isBeside = (former: Value): boolean => former === move.record.provenance[price]?.former;
    const listedThen = good.provenance[price]?.regular ? [...formerThen, good.data[price]] : formerThen;
    move.isSupported ||= known.some((former) => isBeside(former) || !listedThen.includes(former));
    move.returns ||= formerThen.some(isNear);
    move.isSale = known.length > 0 || formerThen.some(isNear);
  } else if (field === "list_price") {
    move.isSupported ||= move.after === move.record.provenance[price]?.former || published(price).includes(move.after);
  }
}

/** What the page shows as the price before a sale, by verification's word or the spec's own. */
function formerPrices({ data, provenance }: Values, price: string): NonNullable<Value>[] {
  const shown = [provenance[price]?.former ?? null, data.list_price ?? null];
  return shown.filter((former) => former !== null).filter((former) => Number(former) > Number(data[price]));
}

export function isConfirmed({ provenance }: Values, field: string): boolean {
  return provenance[field]?.verified === "confirmed";
}

export function isExplained({ isSupported, returns = false }: Move): boolean {
  return isSupported || returns;
}

/** How many times larger or smaller, for a ratio of two positive numbers; else 1. */
export function factorOf({ ratio = 0 }: Pick<Move, "ratio">): number {
  return ratio > 0 && Number.isFinite(ratio) ? Math.max(ratio, 1 / ratio) : 1;
}

export function isTenfold(move: Move): boolean {
  return !move.converted && factorOf(move) >= TENFOLD;
}

export function medianRatio(moves: Move[]): number {
  return Float64Array.from(moves, ({ ratio = 1 }) => ratio).sort()[moves.length >> 1] ?? 1;
}

export function samplesOf(moves: Move[]): Sample[] {
  return moves
    .slice(0, MAX_SAMPLES)
    .map(({ record: { url, id }, before, after }) => bounded({ url, id, lastGood: before, now: after }));
}
