import { remember } from "../model/collections.ts";
import { plainDigits } from "./digits.ts";

// The first Intl object of a process costs tens of milliseconds, so these run only for text that cannot speak for itself.

export type SeparatorRole = "decimal" | "group";

const cache = new Map<string, unknown>();

/** What Intl knows of a locale, worked out once. Undefined where it has no data, rather than the machine's own locale. */
function fact<T>(name: string, locale: string | undefined, find: (locale: string) => T): T | undefined {
  if (locale === undefined) return undefined;
  return remember(cache, `${name} ${locale}`, () => (isSupported(locale) ? find(locale) : undefined));
}

function isSupported(locale: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    return false;
  }
}

export function separatorRole(separator: string, locale: string | undefined): SeparatorRole | undefined {
  const roles = fact("separators", locale, (tag) => {
    // Austria and Switzerland punctuate money unlike other numbers.
    const formats = [new Intl.NumberFormat(tag), new Intl.NumberFormat(tag, { style: "currency", currency: "EUR" })];
    const parts = formats.flatMap((format) => format.formatToParts(1234567.5));
    return new Map(
      parts.flatMap(({ type, value }) => (type === "decimal" || type === "group" ? [[plainDigits(value), type]] : [])),
    );
  });
  return roles?.get(separator);
}

/** The order of a numeric date's parts, such as `dmy`. */
export function dateOrder(locale: string | undefined): string | undefined {
  return fact("order", locale, (tag) =>
    new Intl.DateTimeFormat(tag, { calendar: "gregory", timeZone: "UTC" })
      .formatToParts(0)
      .map(({ type }) => (type === "day" || type === "month" || type === "year" ? type[0] : ""))
      .join(""),
  );
}

/** Each month's names, January first: long and short, alone and as inflected in a date. */
export function monthNames(locale: string | undefined): string[][] | undefined {
  return fact("months", locale, (tag) => {
    const formats = (["long", "short"] as const).flatMap((month) =>
      ([undefined, "numeric"] as const).map(
        (day) => new Intl.DateTimeFormat(tag, { month, day, calendar: "gregory", timeZone: "UTC" }),
      ),
    );
    return Array.from({ length: 12 }, (_, month) =>
      formats
        .flatMap((format) => format.formatToParts(Date.UTC(2000, month, 15)))
        .flatMap(({ type, value }) => (type === "month" ? [value] : [])),
    );
  });
}

/** The country that a locale names. A bare language gives its one home country, and a world language gives none. */
export function regionOf(locale: string | undefined): string | undefined {
  const named = /^[a-z]{2,3}(?:-[a-z]{4})?-([a-z]{2})(?:-|$)/i.exec(locale ?? "")?.[1];
  if (named) return named.toUpperCase();
  if (/^(?:en|es|fr|pt|ar)(?:-|$)/i.test(locale ?? "")) return undefined;
  return fact("region", locale, (tag) => new Intl.Locale(tag).maximize().region);
}
