import Big from "big.js";
import { quote } from "../model/text.ts";
import { HUNDREDTHS, MAGNITUDES } from "./amount-words.ts";
import { isStrayNumber, writtenAmounts } from "./amounts.ts";
import { withoutFloatNoise } from "./float-noise.ts";
import { regionOf, type SeparatorRole, separatorRole } from "./locale.ts";
import { type WrittenNumber, writtenNumbers } from "./numbers-in-text.ts";
import { parseNumeral } from "./numeral.ts";
import { anyOf } from "./phrases.ts";
import { ambiguous, type ReadContext, type Reading, unreadable, type ValueType } from "./reading.ts";

const MACHINE_NUMBER = /^[+-]?(?:\d{1,40}(?:\.\d{0,60})?|\.\d{1,60})(?:e[+-]?\d{1,2})?$/i;
const FREE = /^(?:free|gr[aá]tis|gratuite?|gratuito|kostenlos|zdarma|za darmo|бесплатно|無料|免费)[!.]?$/i;
/** `5k` and `15 k€`; beside a currency sign also `$1.2m`, `$5 M` and `₹1.2 L`, which would otherwise be measures. */
const MAGNITUDE = /^(?:[kKM]|\s[kKM](?=[€$£]))(?![a-zA-ZÀ-ɏ\d])/;
const MAGNITUDE_OF_MONEY = /^(?:[mbBwW]|\s*[kKML])(?![a-zA-ZÀ-ɏ\d²*'])/;
const MAGNITUDE_WORD = new RegExp(String.raw`^\s?(?:${anyOf(MAGNITUDES)}|ล้าน)`, "i");
const CENTS = new RegExp(String.raw`^\s?(?:¢|${anyOf(HUNDREDTHS)})|^c(?!\S)`, "i");
const PENCE = /^p\b|^ p$/i;
const VIDEO_LINES = /^(?:360|480|540|576|720|1080|1200|1296|1440|1600|2160|4320)$/;
/** Fuel and power are priced in thousandths, in any currency. */
const PER_FUEL_UNIT = /^[^\d/]{0,5}(?:\/|per|pro) ?(?:l|ltr|lit(?:er|re|ro)|gal(?:lon)?|kwh)\b/i;

/** The currencies that are priced in thousandths. A test holds this to Intl, which is too slow to ask for each sign. */
export const THREE_DECIMALS = ["BHD", "JOD", "KWD", "LYD", "OMR", "TND"];

/** How one numeric type finds its numbers, settles `3.350` where the locale does not, and writes its normal form. */
interface Kind {
  noun: string;
  find(text: string): WrittenNumber[];
  settle(separator: string, written: WrittenNumber, context: ReadContext): SeparatorRole | undefined;
  /** Called with the number as written, where a type has units of its own. */
  convert?(value: Big, written: WrittenNumber, context: ReadContext): Big | Reading;
  finish(value: Big): Reading;
}

function readQuantity(kind: Kind, text: string, context: ReadContext): Reading {
  const trimmed = text.trim();
  const plain = context.machine && MACHINE_NUMBER.test(trimmed);
  const value = plain ? new Big(trimmed.replace(/^\+/, "")) : onlyNumber(kind, trimmed, context);
  if ("status" in value) return value;
  return kind.finish(withoutFloatNoise(value).times(context.scale ?? 1));
}

function onlyNumber(kind: Kind, text: string, context: ReadContext): Big | Reading {
  const found = kind.find(text);
  let only: Big | undefined;
  for (const written of found) {
    const value = numberOf(kind, written, context);
    if ("status" in value && found.every(({ numeral }) => numeral === written.numeral)) return value;
    if ("status" in value || (only && !only.eq(value)))
      return ambiguous(`${quote(text)} holds more than one ${kind.noun}: pick one with \`pattern\``);
    only = value;
  }
  return only ?? unreadable(`${quote(text)} holds no ${kind.noun}`);
}

function numberOf(kind: Kind, written: WrittenNumber, context: ReadContext): Big | Reading {
  const { numeral, after, negative, sign } = written;
  const parsed = parseNumeral(
    numeral,
    (separator) => separatorRole(separator, context.locale) ?? kind.settle(separator, written, context),
  );
  if ("problem" in parsed) {
    return parsed.problem === "malformed"
      ? unreadable(`${quote(numeral)} is not a well-formed number`)
      : ambiguous(`${quote(numeral)} may have decimals or thousands: set \`locale\` to how the site writes numbers`);
  }
  if (MAGNITUDE.test(after) || (sign && MAGNITUDE_OF_MONEY.test(after)) || MAGNITUDE_WORD.test(after))
    return ambiguous(`${quote(numeral + after)} is abbreviated: take the number with \`pattern\`, and set \`scale\``);
  const value = new Big(negative ? `-${parsed.decimal}` : parsed.decimal);
  return kind.convert?.(value, written, context) ?? value;
}

function byMinorUnits(separator: string, currencies: readonly string[] = []): SeparatorRole | undefined {
  const inThousandths = currencies.filter((code) => THREE_DECIMALS.includes(code));
  if (currencies.length === 0) return undefined;
  if (inThousandths.length === 0) return "group";
  if (inThousandths.length < currencies.length) return undefined;
  // Gulf shops write `KD 1,250` for more than a thousand dinars; Tunisian ones have a decimal comma.
  return separator === "." || currencies[0] === "TND" ? "decimal" : undefined;
}

const MONEY: Kind = {
  noun: "amount",
  find(raw) {
    const text = FREE.test(raw) ? "0" : raw;
    const found = writtenAmounts(text);
    return found.length === 1 && found.every((written) => isStrayNumber(written, text)) ? [] : found;
  },
  settle(separator, { sign, after }, { currency }) {
    // In `1.899,-` the dash stands for the fraction.
    if (/^[.,:][-–—]/.test(after)) return "group";
    if (PER_FUEL_UNIT.test(after)) return undefined;
    const own = currency !== undefined && (!sign || sign.currencies.includes(currency));
    return byMinorUnits(separator, own ? [currency] : sign?.currencies);
  },
  convert(value, { numeral, after, sign }, { currency, locale }) {
    if (sign) return value;
    if (CENTS.test(after)) return value.times("0.01");
    if (!PENCE.test(after)) return value;
    // Shops also write `1.20p` for a pound and twenty pence, and `1500p` for roubles.
    const hasCents = /\.\d\d$/.test(numeral);
    const region = regionOf(locale);
    const isInRoubles = currency === "RUB" || currency === "BYN" || region === "RU" || region === "BY";
    if (VIDEO_LINES.test(numeral) && !isInRoubles) return unreadable(`${quote(`${numeral}p`)} is a resolution`);
    if (!hasCents && (currency === "GBP" || region === "GB")) return value.times("0.01");
    if (value.gte(100)) return value;
    const remedy = hasCents ? "" : "set `locale` to en-GB, or ";
    return ambiguous(`${quote(`${numeral}p`)} may be pence: ${remedy}take the number with \`pattern\``);
  },
  finish(value) {
    const [whole, fraction = ""] = (value.eq(0) ? "0" : value.toFixed()).split(".");
    return { status: "read", value: `${whole}.${fraction.padEnd(2, "0")}` };
  },
};

// The record's currency says nothing of `1.250 kg`, so only a sign in the text counts.
const NUMBER: Kind = {
  noun: "number",
  find: writtenNumbers,
  settle: (separator, { sign }) => byMinorUnits(separator, sign?.currencies),
  finish: (value) =>
    value.abs().gt(Number.MAX_SAFE_INTEGER)
      ? unreadable(`${quote(value.toFixed())} is too large to keep exactly: use the type \`text\``)
      : { status: "read", value: value.toNumber() || 0 },
};

const INTEGER: Kind = {
  ...NUMBER,
  settle: (_separator, _written, { scale }) => (scale === undefined ? "group" : undefined),
  finish: (value) =>
    value.round().eq(value) ? NUMBER.finish(value) : unreadable(`${quote(value.toFixed())} is not a whole number`),
};

function numericType(summary: string, kind: Kind): ValueType {
  return { summary, numeric: true, read: (text, context) => readQuantity(kind, text, context) };
}

export const money = numericType("An exact decimal string with at least two places", MONEY);
export const number = numericType("A number", NUMBER);
export const integer = numericType("A whole number", INTEGER);

export interface FoundAmount {
  /** In money's normal form. Undefined where the separators cannot be settled. */
  value?: string;
  /** The currency sign or code beside it, and the ISO codes which that can mean. */
  sign?: string;
  currencies: readonly string[];
  numeral: string;
  place: WrittenNumber["place"];
}

/** Every amount in a displayed text, for callers that weigh several. */
export function findAmounts(text: string, context: ReadContext = {}): FoundAmount[] {
  return writtenAmounts(text).map((written) => {
    const amount = numberOf(MONEY, written, context);
    const reading = "status" in amount ? amount : MONEY.finish(amount);
    const value = reading.status === "read" ? String(reading.value) : undefined;
    const { sign, numeral, place } = written;
    return { value, sign: sign?.sign, currencies: sign?.currencies ?? [], numeral, place };
  });
}
