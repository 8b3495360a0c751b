import type { SeparatorRole } from "./locale.ts";

/** A dot-decimal, or why there is none. */
export type Numeral = { decimal: string } | { problem: "malformed" | "undecided" };

/** What the one separator of a numeral such as `3.350` does, where that is known. */
export type Settle = (separator: string) => SeparatorRole | undefined;

const MAX_LENGTH = 60;
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;
const MALFORMED: Numeral = { problem: "malformed" };

/** Reads digits and separators by their shape, so that `49.99` is never 4999, whatever the locale. */
export function parseNumeral(text: string, settle: Settle): Numeral {
  if (text.length > MAX_LENGTH) return MALFORMED;
  if (/^\d+$/.test(text)) return { decimal: text };

  const [, whole = "", separator = "", fraction = ""] = /^(.*)([.,' ])(\d+)$/.exec(text) ?? [];
  const canBeDecimal = separator === "." || separator === ",";
  if (canBeDecimal && /^\d*$/.test(whole)) return withOneSeparator(whole, separator, fraction, settle);
  if (GROUPED.test(text)) return { decimal: digitsOf(text) };
  // In Colombia and Mexico, an apostrophe marks the millions: `$1'299.000`.
  if (canBeDecimal && /^\d{1,3}'\d{3}.\d{3}$/.test(text) && settle(separator) === "group")
    return { decimal: digitsOf(text) };
  if (canBeDecimal && GROUPED.test(whole) && (fraction.length === 2 || !whole.includes(separator)))
    return { decimal: `${digitsOf(whole)}.${fraction}` };

  // One number printed twice, once for screen readers.
  const half = text.slice(0, text.length / 2);
  return half + half === text ? parseNumeral(half, settle) : MALFORMED;
}

function withOneSeparator(whole: string, separator: string, fraction: string, settle: Settle): Numeral {
  if (whole === "" && separator === ",") return MALFORMED;
  const asDecimal = { decimal: `${whole || 0}.${fraction}` };
  if (fraction.length !== 3 || Number(whole) === 0) return asDecimal;
  const role = settle(separator);
  if (whole.length > 3) return role === "group" ? { problem: "undecided" } : asDecimal;
  if (!role) return { problem: "undecided" };
  return role === "decimal" ? asDecimal : { decimal: whole + fraction };
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}
