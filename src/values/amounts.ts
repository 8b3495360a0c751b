import * as words from "./amount-words.ts";
import { plainDigits } from "./digits.ts";
import { type WrittenNumber, writtenNumbers } from "./numbers-in-text.ts";
import { anyOf } from "./phrases.ts";
import { foldText } from "./text.ts";

const PERCENT = /^\s*(?:%|percent|prozent|pct\b)/i;
const unitOf = (list: string): RegExp => new RegExp(String.raw`^(?:[-–x×]\d{1,3})?[ -]?${anyOf(list)}`, "i");
const MEASURE = unitOf(words.MEASURES);
const COUNT = unitOf(words.COUNTS);
const COUNT_LEAD = new RegExp(`${anyOf(words.COUNT_LEADS)} $`, "i");
const HAS_CENTS = /[.,]\d\d$/;

const WHOLE = String.raw`(?<![\d.,'])(\d{1,3}(?:[., ]\d{3}){1,4}|\d{1,12})`;
const CLOSES = String.raw`(?=\s{0,9}(?:$|[*(/]|ttc\b|ht\b))`;

/** Spellings of one amount that would otherwise be read as two. */
const SPLIT_CENTS = [
  // `12€50` and `12 € 50`, but not a quantity before a price, as in `2 $50`.
  String.raw`(?<![€$£] ?)${WHOLE}(?<sign>[€$£])(?<cents>\d\d)(?![.,]?\d| ?[%€$£]| ?${anyOf(words.MEASURES)})`,
  String.raw`(?<![€$£] ?)${WHOLE}\s{0,9}(?<sign>€|[$£](?=\s)|euros?)\s{0,9}(?<cents>\d\d)${CLOSES}`,
  // `118, 99 TL` and `36 .24`, left by markup around the fraction; the Spanish `12'50` and the British `12·50`.
  String.raw`${WHOLE}(?:[.,]\s{1,9}|\s{1,9}[.,]\s{0,9}|['·])(?<cents>\d\d)(?=\s{0,9}(?:[^\s\d.,%]{1,3}\.?\s{0,9})?\*?$)`,
  // The Swedish `24:90 kr`.
  String.raw`${WHOLE}:(?<cents>\d\d)(?= ?(?:kr\b|/))`,
  // `12 руб. 50 коп.` and `12 zł 50 gr`, where that is not grams.
  String.raw`${WHOLE} ?(?<sign>руб|р|грн|zł|euros?|dollars?)\.? (?:and )?(?<cents>\d\d) ?(?:${anyOf(words.HUNDREDTHS, "к")}|(?<=zł.{3,4})gr\b)`,
].map((source) => new RegExp(source, "gi"));

const TWO_NUMBERS = /\d(?![.,]\d)\D+\d/;

/** A percentage as Turkish writes it (`%20`), and the power of a unit (`/m2`). */
const NO_AMOUNT = /(?<!\d ?)%\d[\d.,]*|(?<=(?:\/ ?|per |pro )(?:[mм]|ft))[23](?![.,]?\d)/g;
/** In `-.90` and `–,90` the dash stands for no whole units. */
const DASH_FOR_ZERO = /(?<!\d[.,]? ?)[-–—](?=[.,]\d\d(?!\d))/g;

/** The amounts of money in a text. Percentages, measures and counts (`100 g`, `6 pack`) are none. */
export function writtenAmounts(raw: string): WrittenNumber[] {
  const plain = plainDigits(raw).replace(NO_AMOUNT, " ").replace(DASH_FOR_ZERO, "0");
  const text = TWO_NUMBERS.test(plain) ? SPLIT_CENTS.reduce(joinCents, plain) : plain;
  return writtenNumbers(text).filter((number) => !PERCENT.test(number.after) && (number.sign || !isQuantity(number)));
}

function isQuantity({ numeral, before, after }: WrittenNumber): boolean {
  return MEASURE.test(after) || (!HAS_CENTS.test(numeral) && (COUNT.test(after) || COUNT_LEAD.test(before)));
}

const NAMED = new RegExp(`${anyOf(words.PRICE_NOUNS)}(?:[^:]{0,30}:| is)?[ :=-]*$`);
const LED = new RegExp(`(?:^|${anyOf(words.PRICE_LEADS, words.PRICE_NOUNS)})[ :=-]*(?!#|\\(|n[or]\\b)\\S{0,2}\\.?$`);
const TAIL = anyOf(words.PRICE_TAILS);
const AFTER_PENCE = `(?:${TAIL}|${anyOf(words.PENCE_TAILS)}|(?![a-z]{3}))`;
const ENDED = new RegExp(`^ ?(?:$|[^ a-z"'×À-ɏͰ-ӿ]|${TAIL}|p ${AFTER_PENCE}|(?!x)[^ "'×]{1,4}(?:$| ?[/*(]))`);
const SCALED = unitOf(`${words.HUNDREDTHS}${words.MAGNITUDES}`);

/**
 * Whether a number with neither cents nor a currency sign is a part of other words, as in "Rack with 7 hooks" or "5 colours".
 * A selector that has slipped onto other text must not give a price. A few letters beside it may be an unknown sign.
 */
export function isStrayNumber({ numeral, sign, after }: WrittenNumber, text: string): boolean {
  if (sign || HAS_CENTS.test(numeral) || /^[.,:][-–—]/.test(after)) return false;
  if (/^-[a-z]/i.test(after)) return true;
  const isEnded = ENDED.test(foldText(after)) || SCALED.test(after);
  const before = foldText(text.slice(0, text.search(/\p{Nd}/u)));
  return before.length > 100 || !(NAMED.test(before) || (LED.test(before) && isEnded));
}

function joinCents(text: string, spelling: RegExp): string {
  return text.replace(spelling, (_all, whole: string, ...rest) => {
    const { sign = "", cents } = rest.at(-1);
    return `${whole}${whole.includes(".") ? "," : "."}${cents}${sign}`;
  });
}
