import { type CurrencySign, findCurrencySigns } from "./currency-signs.ts";
import { plainDigits } from "./digits.ts";

/** A number as a text has it, before its separators are understood. */
export interface WrittenNumber {
  /** Digits and separators. */
  numeral: string;
  negative: boolean;
  /** The currency sign that stands beside it. */
  sign?: CurrencySign;
  /** The text that follows it, cut short. */
  after: string;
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
  const signs = findCurrencySigns(text);
  const before = (index: number): string => text.slice(Math.max(0, index - REACH), index);
  let next = 0;
  return Array.from(text.matchAll(NUMERAL), ({ 0: numeral, index: start }) => {
    const end = start + numeral.length;
    while ((signs[next]?.start ?? end) < end) next++;
    const [previous, following] = [signs[next - 1], signs[next]];
    const gap = previous && start - previous.end < REACH ? text.slice(previous.end, start) : undefined;
    const prefix = gap !== undefined && /^\.?\s*[-−]?$/.test(gap) ? previous : undefined;
    const after = text.slice(end, end + REACH);
    const suffix =
      following?.start === end + (/^(?:[.,:][-–—]+)?\s*/.exec(after)?.[0].length ?? 0) ? following : undefined;
    // In `10€-20€` the dash joins a range: that sign belongs to the number before it.
    const signed = prefix && !/\d\s*$/.test(before(prefix.start));
    const negative =
      MINUS.test(before(start)) || (signed && (/[-−]$/.test(gap ?? "") || MINUS.test(before(prefix.start))));
    return { numeral, negative: negative === true, sign: prefix ?? suffix, after };
  });
}
