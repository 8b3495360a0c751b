import { plainDigits } from "./digits.ts";
import { type WrittenNumber, writtenNumbers } from "./numbers-in-text.ts";
import { anyOf } from "./phrases.ts";
import { foldText } from "./text.ts";

const PERCENT = /^\s*(?:%|percent|prozent|pct\b)/i;
const MEASURES = `
[mk]?g, [mcd]?l, [mck]?m, oz, fl.? ?oz, lbs?, gr, gramm?s?, lit(?:er|re)s?, [mgt]b, kwh, кг, г, мл, л
pcs?, pieces?, packs?, pk, count, ct, items?, units?, stück, stk?, pièces?, uds?, unidades, pz, pezzi, stuks, szt, ks, шт
hours?, (?:business |working )?days?, weeks?, months?, mo, years?, (?:werk)?tagen?, wochen?, monate?, jahre?, jours?, mois, meses
left, available, in stock, sold, reviews?, ratings?, stars?, bewertungen, sterne, avis`;
const MEASURE = new RegExp(String.raw`^(?:[-–x×]\d{1,3})?[ -]?${anyOf(MEASURES)}`, "i");

const WHOLE = String.raw`(?<![\d.,'])(\d{1,3}(?:[., ]\d{3}){1,4}|\d{1,12})`;
const CLOSES = String.raw`(?=\s{0,9}(?:$|[*(/]|ttc\b|ht\b))`;

/** Spellings of one amount that would otherwise be read as two. */
const SPLIT_CENTS = [
  // `12€50` and `12 € 50`, but not a quantity before a price, as in `2 $50`.
  new RegExp(String.raw`(?<![€$£] ?)${WHOLE}(?<sign>[€$£])(?<cents>\d\d)(?![.,]?\d| ?[%€$£]| ?(?:k?g|[mc]?l)\b)`, "g"),
  new RegExp(String.raw`(?<![€$£] ?)${WHOLE}\s{0,9}(?<sign>€|[$£](?=\s))\s{0,9}(?<cents>\d\d)${CLOSES}`, "gi"),
  // `118, 99 TL` and `36 .24`, left by markup around the fraction; and the Spanish `12'50`.
  new RegExp(
    String.raw`${WHOLE}(?:[.,]\s{1,9}|\s{1,9}[.,]\s{0,9}|')(?<cents>\d\d)(?=\s{0,9}(?:[^\s\d.,%]{1,3}\.?\s{0,9})?\*?$)`,
    "g",
  ),
];

/** A percentage as Turkish writes it (`%20`), and the power of a unit (`/m2`). */
const NO_AMOUNT = /(?<!\d ?)%\d[\d.,]*|(?<=\/ ?(?:[mм]|ft))[23](?![.,]?\d)/g;

/** The amounts of money in a text. Percentages and measures (`100 g`, `6 pack`) are none. */
export function writtenAmounts(raw: string): WrittenNumber[] {
  const text = SPLIT_CENTS.reduce(joinCents, plainDigits(raw).replace(NO_AMOUNT, " "));
  return writtenNumbers(text).filter(({ sign, after }) => !PERCENT.test(after) && (sign || !MEASURE.test(after)));
}

const PRICE_WORD = new RegExp(
  anyOf(`[a-z]*(?:price|preis|prijs|pris), prix, precio, preco, prezzo, pret, cena, hinta, fiyatı?, harga, gia, цена, ціна, стоимость
    from, only, now, sale, total, mrp, rrp, msrp, uvp, ab, nur, vanaf, desde, partir de, da, od, от, fra, fran, 価格, 价格, 售价, 가격`),
);

/**
 * Whether a number with neither cents nor a currency sign is a part of other words, as in "Rack with 7 hooks" or "SKU 5796".
 * A selector that has slipped onto a title must not give a price. Two letters before it may be an unknown sign.
 */
export function isStrayNumber({ numeral, sign, after }: WrittenNumber, text: string): boolean {
  if (sign || /[.,]\d\d$/.test(numeral) || /^[.,:][-–—]/.test(after)) return false;
  const before = foldText(text.slice(0, text.search(/\p{Nd}/u)));
  return /^-[a-z]/i.test(after) || !(/^\S{0,2}\.?$/.test(before) || PRICE_WORD.test(before));
}

function joinCents(text: string, spelling: RegExp): string {
  return text.replace(spelling, (_all, whole: string, ...rest) => {
    const { sign = "", cents } = rest.at(-1);
    return `${whole}${whole.includes(".") ? "," : "."}${cents}${sign}`;
  });
}
