import { type CurrencySign, findCurrencySigns } from "./currency-signs.ts";
import { plainDigits } from "./digits.ts";
import { matchesOf } from "./phrases.ts";

/** A number as a text has it, before its separators are understood. */
export interface WrittenNumber {
  /** Digits and separators. */
  numeral: string;
  negative: boolean;
  /** The currency sign that stands beside it. */
  sign?: CurrencySign;
  /** The text on either side of it, cut short. */
  before: string;
  after: string;
  /** The whole text with plain digits, and where the number stands in it, with its sign. */
  place: { text: string; start: number; end: number };
}

const SPACE_GROUPED = String.raw`[1-9]\d{0,2}(?: \d{3}(?![\d%])){1,9}(?:[.,]\d+)?(?![.,]?\d)`;
// `.99`, but not the dot of `Rs.99`.
const BARE_FRACTION = String.raw`(?<![a-zA-ZÀ-ɏЀ-ӿء-يऀ-ॿ\d./,])[.,]\d+(?![.,]?\d)`;
const NUMERAL = new RegExp(String.raw`${SPACE_GROUPED}|${BARE_FRACTION}|\d+(?:[.,']\d+){0,20}`, "g");

const MINUS = /(?:^|[\s(:=])[-–]$|− ?$/;
const REACH = 24;

/** The numbers of a text, in order, each with its minus and its currency sign. */
export function writtenNumbers(raw: string): WrittenNumber[] {
  const text = plainDigits(raw);
  const numerals = matchesOf(NUMERAL, text);
  const signs = numerals.length > 0 ? findCurrencySigns(text) : [];
  const before = (index: number): string => text.slice(Math.max(0, index - REACH), index);
  let next = 0;
  let lastTaken: CurrencySign | undefined;
  return numerals.map(({ 0: numeral, index: start }) => {
    const end = start + numeral.length;
    while ((signs[next]?.start ?? end) < end) next++;
    // The sign of `10€-20€` is taken by the first number, so the dash is no minus of the second.
    const previous = signs[next - 1] === lastTaken ? undefined : signs[next - 1];
    const gap = previous && start - previous.end < REACH ? text.slice(previous.end, start) : "none";
    const prefix = /^\.?\s*[-−]?$/.test(gap) ? previous : undefined;
    const after = text.slice(end, end + REACH);
    lastTaken = prefix ?? asSuffix(signs[next], end, after);
    const minusAtSign = prefix !== undefined && (/[-−]$/.test(gap) || MINUS.test(before(prefix.start)));
    const negative = minusAtSign || MINUS.test(before(start));
    const place = { text, start: prefix?.start ?? start, end: Math.max(end, lastTaken?.end ?? 0) };
    return { numeral, negative, sign: lastTaken, before: before(start), after, place };
  });
}

/** The sign, if it directly follows the number that ends at `end` and does not cling to the next, as in `42 $50`. */
function asSuffix(sign: CurrencySign | undefined, end: number, after: string): CurrencySign | undefined {
  const gap = /^(?:[.,:][-–—]+)?\s*/.exec(after)?.[0] ?? "";
  if (sign?.start !== end + gap.length) return undefined;
  return /\s/.test(gap) && /\d/.test(after.charAt(sign.end - end)) ? undefined : sign;
}
