// Shops copy a displayed `24.990` into their data, where it would mean 24.99.
import { regionOf } from "../values/locale.ts";
import { money } from "../values/quantity.ts";
import type { Match } from "./match.ts";
import type { ProductView } from "./view.ts";

/** Prices in these have no cents, so a dot in one parts thousands. */
const WITHOUT_CENTS = ["CLP", "COP", "HUF", "IDR", "ISK", "JPY", "KRW", "PYG", "VND"];
/** In any other currency, only an amount with exactly three decimals may be thousands. */
const THREE_DECIMALS = /^[1-9]\d{0,2}\.\d{3}$/;
/** A JSON number has lost its zeros: 24.990 is 24.99, and 185.000 is 185. */
const BELOW_A_THOUSAND = /^[1-9]\d{0,2}(\.\d{1,3})?$/;

/** A machine value with its dot taken out, where the page shows it as thousands or its currency has no cents. */
export function withThousands<Found extends Match>(view: ProductView, match: Found, currency?: string): Found {
  const text = match.text.trim();
  if (!match.machine || !BELOW_A_THOUSAND.test(text)) return match;
  const country = currency ? undefined : /-[A-Z]{2}\b/.test(view.locale ?? "") && regionOf(view.locale);
  const lacksCents = WITHOUT_CENTS.some((code) =>
    country ? code.startsWith(country) : code === currency?.toUpperCase(),
  );
  const isWrittenSo = THREE_DECIMALS.test(text);
  if (!lacksCents && !isWrittenSo) return match;
  const thousands = Math.round(Number(text) * 1000);
  const shown = view.numbersShown();
  const isThousands = shown.has(thousands)
    ? !shown.has(Number(text))
    : lacksCents && isWrittenSo && !shown.has(Number(text));
  return isThousands ? { ...match, text: String(thousands) } : match;
}

/**
 * A match as a number, for comparing offers. Undefined for no amount, or for a placeholder of zero. An ambiguous amount
 * gives 0: it is then chosen as the cheapest and refused with a reason, instead of a dearer offer winning in silence.
 */
export function amountOf(view: ProductView, match: Match, currency?: string): number | undefined {
  const { text, machine } = withThousands(view, match, currency);
  const reading = money.read(text, { locale: view.locale, machine, currency });
  if (reading.status === "ambiguous") return 0;
  return (reading.status === "read" && Number(reading.value)) || undefined;
}
