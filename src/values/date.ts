import { quote } from "../model/text.ts";
import { plainDigits } from "./digits.ts";
import { dateOrder } from "./locale.ts";
import { monthsNamed } from "./months.ts";
import { ambiguous, type ReadContext, type Reading, unreadable, type ValueType } from "./reading.ts";

const TIMESTAMP =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)? ?(Z|UTC|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$/i;

const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th|er|o|°)?`;
const NAME = String.raw`(?<name>[\p{L}\p{M}]{2,14})[.׳॰]?`;
const YEAR = String.raw`(?<year>\d{4})`;
const SPELLINGS = [
  String.raw`${YEAR} ?[-/.年년] ?(?<month>\d{1,2}) ?[-/.月월] ?(?<day>\d{1,2})`,
  String.raw`(?<first>\d{1,2}) ?(?<mark>[-/.]) ?(?<second>\d{1,2}) ?\k<mark> ?(?<year>\d{4}|\d\d|(?<= )\d(?=\.))`,
  String.raw`${DAY} (?:tháng|thg) (?<month>\d{1,2}),? (?:năm )?${YEAR}`,
  `${DAY}[-./ ]{0,2}(?:de |of |d'|ב)?${NAME}[-,/ ]{0,2}(?:del? )?${YEAR}`,
  String.raw`(?<![\p{L}\p{M}])${NAME} ?${DAY}(?:, ?| )${YEAR}`,
  String.raw`${YEAR}\.? ${NAME} ${DAY}(?!:)`,
].map((spelling) => String.raw`(?<!\d[.,]?)${spelling}(?!\d)`);

/** What precedes the last date of a range that names its year once: `3–5 May 2026`, `May 3 to May 5, 2026`. */
const RANGE_START =
  /(?<![\d:])\d{1,2}(?:st|nd|rd|th|\.)?(?: \p{L}{3,10}\.?)? ?(?:[-–—~/&]|to|and|or|till|until|through|bis|und|oder|au|et|ou|al?|y|t\/m|tot|do|по) ?(?:\p{L}{2,10}\.?,? )?$/iu;
/** What follows the first date of one: `2026年3月4日~6日`, `2026/03/04 - 03/06`. */
const RANGE_END = /^[日일]? ?[-–—~〜] ?\d{1,2}[/月日월일]/;

type Parts = Record<string, string | undefined>;

let spellings: RegExp[] | undefined;

export const date: ValueType = {
  summary: "An ISO 8601 date; a timestamp keeps its time and offset",
  read(raw, context) {
    const text = plainDigits(raw).replace(/\s+/g, " ").trim();
    const reading =
      timestamp(text) ?? (context.machine ? machineDate(text) : undefined) ?? displayedDate(text, context);
    return reading ?? unreadable(`${quote(raw)} holds no date with a day, a month and a year`);
  },
};

function timestamp(text: string): Reading | undefined {
  const [, year, month, day, hour, minute, second = "00", fraction = "", zone = ""] = TIMESTAMP.exec(text) ?? [];
  const reading = year === undefined ? undefined : calendarDate(Number(year), Number(month), Number(day));
  if (reading?.status !== "read" || hour === undefined) return reading;
  const offset = /^(?:z|utc|[+-][0:]+)$/i.test(zone)
    ? "Z"
    : zone && `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}`;
  const subsecond = `.${fraction}`.replace(/\.?0*$/, "");
  return { status: "read", value: `${reading.value}T${hour}:${minute}:${second}${subsecond}${offset}` };
}

/** `20260304`, or Unix time in seconds or milliseconds. */
function machineDate(text: string): Reading | undefined {
  if (/^(?:19|20)\d{6}$/.test(text)) return timestamp(text.replace(/(....)(..)/, "$1-$2-"));
  if (!/^[1-4]\d{9}(?:\d{3})?$/.test(text)) return undefined;
  return timestamp(new Date(Number(text.padEnd(13, "0"))).toISOString());
}

function displayedDate(text: string, { locale }: ReadContext): Reading | undefined {
  spellings ??= SPELLINGS.map((spelling) => new RegExp(spelling, "giu"));
  const several = ambiguous(`${quote(text)} holds more than one date: pick one with \`pattern\``);
  let only: Reading | undefined;
  let rest = text;
  for (const spelling of spellings) {
    const readings: Reading[] = [];
    // What one spelling has read is taken out, so that a looser one cannot read a part of it again.
    rest = rest.replace(spelling, (all: string, ...found) => {
      const reading = fromParts(found.at(-1), all, locale);
      const start: number = found.at(-3);
      const end = start + all.length;
      const inRange =
        RANGE_START.test(rest.slice(Math.max(0, start - 32), start)) || RANGE_END.test(rest.slice(end, end + 8));
      if (reading) readings.push(inRange ? several : reading);
      return reading ? "|" : all;
    });
    for (const reading of readings) {
      if (reading.status === "ambiguous") return reading;
      if (only && (only.status !== "read" || reading.status !== "read" || only.value !== reading.value)) return several;
      only = reading;
    }
  }
  return only;
}

function fromParts(parts: Parts, text: string, locale: string | undefined): Reading | undefined {
  if (parts.first !== undefined) return numericDate(parts, text, locale);
  const [month, other] = parts.name === undefined ? [Number(parts.month)] : monthsNamed(parts.name, locale);
  if (other) return ambiguous(`${quote(parts.name)} is a different month in different languages: set \`locale\``);
  return month === undefined ? undefined : calendarDate(Number(parts.year), month, Number(parts.day));
}

function numericDate({ first, second, year = "" }: Parts, text: string, locale: string | undefined): Reading {
  const [a, b, c] = [Number(first), Number(second), Number(year)];
  const short = year.length < 4;
  const fullYear = (value: number): number => (short ? value + (value < 70 ? 2000 : 1900) : value);
  const byOrder: Record<string, Reading> = {
    dmy: calendarDate(fullYear(c), b, a),
    mdy: calendarDate(fullYear(c), a, b),
    ...(short && { ymd: calendarDate(fullYear(a), b, c) }),
  };
  const possible = Object.values(byOrder).flatMap((reading) => (reading.status === "read" ? [reading] : []));
  const [one] = possible;
  if (!one) return unreadable(`${quote(text)} is not a date`);
  const stated = byOrder[dateOrder(locale) ?? ""];
  if (stated?.status === "read") return stated;
  // If this date contradicts the locale, the site's other dates are being misread.
  if (stated) return ambiguous(`${quote(text)} is not a date in the order of \`locale\` ${quote(locale)}`);
  if (possible.every(({ value }) => value === one.value)) return one;
  return ambiguous(`${quote(text)} can be read in more than one order: set \`locale\` to how the site writes dates`);
}

/** The bounds on the year keep out the Persian, Hijri and Buddhist calendars. */
function calendarDate(year: number, month: number, day: number): Reading {
  const value = [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  const exists =
    year >= 1600 && year < 2400 && new Date(Date.UTC(year, month - 1, day)).toISOString().startsWith(value);
  return exists ? { status: "read", value } : unreadable(`${quote(value)} is not a Gregorian date from 1600 to 2399`);
}
