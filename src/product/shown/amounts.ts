// Finds the whole amounts in a shown text. What each of them is, roles.ts decides.
import type { Element } from "domhandler";
import { remember } from "../../model/collections.ts";
import { type FoundAmount, findAmounts, THREE_DECIMALS } from "../../values/quantity.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, isWithin, namesOf } from "../names.ts";
import type { ProductView } from "../view.ts";
import * as named from "../vocabulary/names.ts";
import { contentsOf, smallAncestry } from "./contents.ts";
import { isFrameRate, withPenceAsPounds } from "./pence.ts";
import { isSetApart, priceText } from "./price-text.ts";
import type { Run } from "./text.ts";
import { isMarkedStruck } from "./visibility.ts";
import { isPriceLabel, isRangeWord, saysFrom } from "./wording.ts";

/** An amount and its place. Its sign, whole part and cents may each have an element. */
export interface PlacedAmount {
  value: number;
  /** Reads as the value. */
  text: string;
  /** Its currency sign, with a code that stands beside it. */
  sign?: string;
  /** A bare `1,679`, taken for thousands. Only other evidence can confirm it. */
  isGuess?: boolean;
  /** It has a minus, as a saving does. */
  isNegative?: boolean;
  /** The smallest element that holds all of it. */
  element: Element;
  run: Run;
}

/** Text that is no part of an amount. */
export interface Words {
  words: string;
  run: Run;
}

export type Token = PlacedAmount | Words;

const MAX_PRICE_LENGTH = 40;
const MAX_SENTENCE_LENGTH = 200;
const MAX_AMOUNTS = 400;
/** `229 99 €`: cents that only a style sheet sets apart. */
const LOOSE_CENTS = /^(\D{0,4}\d{1,3}(?:[ .,]?\d{3})*)\s+(\d\d\D{0,5})$/;
/** Nothing, or a short word such as `б.р.` that may be a currency's. */
const UNKNOWN_SIGN = /^( ?(\p{L}\.)?\p{L}{1,3}\.?)?[\s*]*$/u;
const DASH_FOR_CENTS = /^[.,:][-–—]+/;

/** The text as amounts and the words between them, in reading order. Any number inside `trusted` is an amount. */
export function tokensOf(view: ProductView, runs: Run[], trusted?: Element): Token[] {
  const tokens: Token[] = [];
  let count = 0;
  for (let index = 0; index < runs.length && count < MAX_AMOUNTS; index++) {
    const run = runs[index] as Run;
    const found = run.text.length <= MAX_SENTENCE_LENGTH && /\p{Nd}/u.test(run.text) ? amountsIn(view, run.text) : [];
    if (found.every((one) => isFrameRate(one, runs, index))) {
      tokens.push({ words: run.text, run });
      continue;
    }
    const only = found.length === 1 ? found[0] : undefined;
    let whole = only && !isComplete(only, runs[index - 1]) ? widened(view, run, only) : undefined;
    const first = index;
    while (whole && isPartOf(whole, runs[index + 1], runs.slice(first, index + 1))) index++;
    if (only) whole ??= placed(only, run, run.element);
    const joined = withCents(whole, runs, index);
    if (joined) [whole, index] = [joined, index + 1];
    const own = found.flatMap((one, position) => {
      const amount = whole ?? placed(one, run, run.element);
      const isAmount =
        amount &&
        (amount.sign ||
          (trusted && isWithin(run.element, trusted)) ||
          endsRange(found, position) ||
          standsAlone(amount, one, runs, index));
      return isAmount ? { amount, ...one.place } : [];
    });
    let start = 0;
    for (const { amount, text, ...span } of own) {
      tokens.push({ words: text.slice(start, span.start), run }, amount);
      start = span.end;
    }
    if (own.length === 0) index = first;
    tokens.push({ words: own[0] ? own[0].text.slice(start).replace(DASH_FOR_CENTS, "") : run.text, run });
    count += own.length;
  }
  return tokens.filter((token) => !("words" in token) || /\S/.test(token.words));
}

/** Cached by text, since the views of the boxes around a price all read the same runs. */
function amountsIn({ page, locale }: ProductView, text: string): FoundAmount[] {
  const known = page.memo(`amounts ${locale}`, () => new Map());
  return remember(known, text, () => readAmounts(text, locale));
}

function readAmounts(text: string, locale: string | undefined): FoundAmount[] {
  // Dinars have three decimals, and shops write "999,000 TND" on their English pages too.
  const settled = (found: FoundAmount, index: number): FoundAmount =>
    locale && found.currencies.some((code) => THREE_DECIMALS.includes(code))
      ? { ...found, value: findAmounts(text)[index]?.value ?? found.value }
      : found;
  return findAmounts(text, { locale })
    .map(settled)
    .map(withPenceAsPounds)
    .filter((found) => !isCode(found) && !endsWord(found));
}

/** In "RS232 cable" and "GL-RM1", the letters are no currency sign. */
export function isCode({ sign = "", numeral, place: { text, start, end } }: FoundAmount): boolean {
  if (/^[a-z]+$/i.test(sign) && /^[a-z\d]/i.test(text.slice(end)) && text.slice(0, end).endsWith(sign)) return true;
  const isGlued = /^[a-z]+$/i.test(sign) && /^\d+$/.test(numeral) && end - start === sign.length + numeral.length;
  return isGlued && /\p{L}{3}/u.test(text.slice(0, start).replace(/^.*:\s*$/, "") + text.slice(end));
}

/** The digits of "S10" are no amount, and the next element's are not its cents. */
function endsWord({ sign, place: { text, start } }: FoundAmount): boolean {
  return sign === undefined && /[a-z]$/i.test(text.slice(0, start));
}

function placed({ value, sign, numeral, place }: FoundAmount, run: Run, element: Element): PlacedAmount | undefined {
  if (value !== undefined) {
    const text = place.text.slice(place.start, place.end);
    const size = value.replace("-", "");
    const readsAlone = (sign && /^\d+[.,]\d\d$/.test(numeral)) || findAmounts(text)[0]?.value === size;
    return { value: Number(size), text: readsAlone ? text : size, sign, isNegative: size !== value, run, element };
  }
  const digits = /^\d{1,3}[.,]\d{3}$/.test(numeral) ? numeral.replace(/\D/, "") : undefined;
  return digits === undefined ? undefined : { value: Number(digits), text: digits, sign, isGuess: true, run, element };
}

/**
 * Whether an amount needs nothing from the elements around it: it has its sign and its cents, and no minus stands
 * before it.
 */
function isComplete({ sign, numeral }: FoundAmount, before: Run | undefined): boolean {
  return sign !== undefined && /[.,]\d\d$/.test(numeral) && !/[-−–]$/.test(before?.text ?? "");
}

/**
 * Completes an amount from the elements around its run, as in `<b>$</b>12<sup>99</sup>`. Undefined if they add no sign,
 * cents or minus.
 */
function widened(view: ProductView, run: Run, own: FoundAmount): PlacedAmount | undefined {
  const digits = /\d+/.exec(own.numeral)?.[0].replace(/^0+/, "") ?? "";
  let best = placed(own, run, run.element);
  let [hasGrown, lastLength, steps] = [false, run.text.length - 1, 0];
  for (const element of smallAncestry(view.page, run.element, MAX_PRICE_LENGTH, 8)) {
    const { length } = contentsOf(view.page, element);
    if (length > lastLength && ++steps > 4) break;
    lastLength = length;
    const text = priceText(element).replace(/[^\S\n]+/g, " ");
    const isLoose = text !== run.text && named.PRICE.test(namesOf(element));
    const [first, ...others] = amountsIn(view, isLoose ? text.replace(LOOSE_CENTS, withSeparator) : text);
    const amount =
      first && others.every(({ value }) => value === first.value) ? placed(first, run, element) : undefined;
    if (!amount || !String(amount.value).startsWith(digits) || (best && isAnother(amount, best, textAfter(text, own))))
      break;
    if (!best || amount.value !== best.value || (amount.sign && !best.sign) || (amount.isNegative && !best.isNegative))
      [best, hasGrown] = [amount, true];
    if (isMarkedStruck(element)) break;
  }
  return hasGrown ? best : undefined;
}

/** A wider box may add cents to a whole number, or thousands after a separator. Any other change is a second amount. */
function isAnother(wider: PlacedAmount, known: PlacedAmount, following: string): boolean {
  if (!Number.isInteger(known.value)) return wider.value !== known.value;
  return Boolean(known.sign) && Math.trunc(wider.value) !== known.value && !/^[.,]/.test(following);
}

/**
 * Adds raised cents from the next run, for a box that holds too much else for `widened`. `last` is the index of the
 * amount's last run.
 */
function withCents(amount: PlacedAmount | undefined, runs: Run[], last: number): PlacedAmount | undefined {
  const [own, next] = [runs[last], runs[last + 1]];
  const cents = next && /^[.,]?(\d\d)\*?$/.exec(next.text)?.[1];
  if (!amount || !cents || !own || /[.,]\d\d?(?!\d)/.test(amount.text) || /\p{L}{4}\D*$/u.test(own.text))
    return undefined;
  const text = `${amount.value}.${cents}`;
  const isJoined = Number.isInteger(amount.value) && ancestry(next.element, 2).some(isSetApart);
  return isJoined && !isWithin(own.element, next.element) ? { ...amount, value: Number(text), text } : undefined;
}

function textAfter(text: string, { numeral }: FoundAmount): string {
  return text.slice(text.indexOf(numeral) + numeral.length);
}

function withSeparator(_text: string, whole: string, cents: string): string {
  return `${whole}${whole.includes(",") ? "." : ","}${cents}`;
}

/** A later run that holds the amount's cents, separator or sign, and no word. */
function isPartOf(amount: PlacedAmount, run: Run | undefined, earlier: Run[]): boolean {
  if (!run || !isWithin(run.element, amount.element)) return false;
  const digitsOf = (text: string): number => text.match(/\p{Nd}/gu)?.length ?? 0;
  const digits = digitsOf([...earlier, run].map(({ text }) => text).join(""));
  return digits <= digitsOf(amount.text) && /^[\p{Nd}\s.,:'*–-]*$/u.test(run.text.replace(amount.sign ?? "", ""));
}

/** In `10 – 20 €`, one sign serves both ends. */
function endsRange(found: FoundAmount[], position: number): boolean {
  return [position - 1, position].some((index) => {
    const [low, high] = [found[index], found[index + 1]];
    if (!low || !high || !(low.sign ?? high.sign) || !(Number(low.value) < Math.abs(Number(high.value)))) return false;
    return (
      Number(low.value) * 50 > Number(high.value) && isRangeWord(low.place.text.slice(low.place.end, high.place.start))
    );
  });
}

/** Without a currency sign, a number is an amount only where it stands alone and something calls it a price. */
function standsAlone(amount: PlacedAmount, { place }: FoundAmount, runs: Run[], index: number): boolean {
  const [lead, tail] = [place.text.slice(0, place.start).trim(), place.text.slice(place.end)];
  const next = runs[index + 1];
  if (/^(%|[x×](?!\p{L}))/u.test(tail.trim() || (next?.line === amount.run.line ? next.text : ""))) return false;
  if (DASH_FOR_CENTS.test(tail)) return true;
  const isLabelled = isPriceLabel(foldText(lead));
  // "From 50" may be a quantity.
  const isFrom = saysFrom(foldText(lead)) && /[.,]\d\d$/.test(amount.text);
  const isAlone = (isLabelled || isFrom || /^[\s:*-]*$/.test(lead)) && UNKNOWN_SIGN.test(tail);
  const isNamed = ancestry(amount.element, 2).some((element) => named.PRICE.test(namesOf(element)));
  return isAlone && (isNamed || (isLabelled && !Number.isInteger(amount.value)));
}
