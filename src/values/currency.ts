import { quote } from "../model/text.ts";
import { findCurrencySigns } from "./currency-signs.ts";
import { regionOf } from "./locale.ts";
import { ambiguous, type ReadContext, unreadable, type ValueType } from "./reading.ts";

/** Places that use another country's currency, whose ISO code starts with that country's. */
const ISSUER: Record<string, string> = { EC: "US", SV: "US", PR: "US", PA: "US", LI: "CH", GL: "DK", FO: "DK" };

export const currency: ValueType = {
  summary: "An ISO 4217 code, from a code or a sign; a shared sign needs `locale` or a one-member `enum`",
  read(text, context) {
    const signs = findCurrencySigns(text);
    const [first] = signs;
    if (!first) return unreadable(`${quote(text)} names no currency`);
    if (first.sign === "تومان") return ambiguous("the toman, ten rials, has no ISO code: translate it with `map`");
    const candidates = first.currencies.filter((code) => signs.every(({ currencies }) => currencies.includes(code)));
    if (candidates.length === 0) return ambiguous(`${quote(text)} names several currencies: pick one with \`pattern\``);
    const value = settle(candidates, context);
    if (value) return { status: "read", value };
    return ambiguous(
      `${quote(first.sign)} can mean ${candidates.slice(0, 3).join(", ")}${candidates.length > 3 ? " and more" : ""}: ` +
        "set a `locale` with that currency's country, or a one-member `enum`",
    );
  },
};

function settle(candidates: string[], { allowed, locale }: ReadContext): string | undefined {
  if (candidates.length === 1) return candidates[0];
  const only = allowed?.length === 1 ? allowed[0]?.toUpperCase() : undefined;
  if (only && candidates.includes(only)) return only;
  const region = regionOf(locale);
  return region && candidates.find((code) => code.startsWith(ISSUER[region] ?? region));
}
