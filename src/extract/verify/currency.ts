// Whether a currency is the one that the price is in.
import { quote } from "../../model/text.ts";
import { buyBoxOf } from "../../product/buy-box.ts";
import { chosenCurrency } from "../../product/chosen-currency.ts";
import { declaredPrices, shownPrice } from "../../product/selling-price.ts";
import { MAX_TAX_RATIO } from "../../product/shown/price-tags.ts";
import type { ShownAmount } from "../../product/shown/roles.ts";
import { currenciesIn } from "../../values/currency.ts";
import { CONFIRMED, disputed, type MatchedValue, sourceOf, UNCONFIRMED, type Verification } from "./verdict.ts";

/** The record's price, with what was read for it and what verification found. */
export interface PriceRead {
  value: string;
  text: string;
  /** The currency that its data gives it. */
  currency?: string;
  verdict: Verification;
}

/** Other pounds are written with the same sign. */
const POUNDS = ["EGP", "FKP", "GIP", "LBP", "SHP", "SSP", "SYP"];

export function verifyCurrency(matched: MatchedValue, price: PriceRead | undefined, isHtml: boolean): Verification {
  const { value, view, scope, match } = matched;
  const speaksForPage = isHtml && scope.data === undefined;
  const shown = price ? price.verdict.shown : speaksForPage ? shownPrice(view) : undefined;
  const signs = [shown && asShown(shown), price?.text].filter((text) => text !== undefined);
  const named = signs.map((text) => ({ text, codes: currenciesIn(text) })).filter(({ codes }) => codes.length > 0);
  const other = named.find(({ codes }) => !codes.includes(value) && !(codes.includes("GBP") && POUNDS.includes(value)));
  if (other) return disputed(`but the price is shown as ${quote(other.text, 40)}`);

  const amount = Number(price?.value ?? shown?.value);
  const source = speaksForPage && !view.card ? (buyBoxOf(view) ?? view) : view;
  const declared = (speaksForPage ? declaredPrices(source) : []).filter(
    (one) => one.currency && currenciesIn(one.currency).length === 1,
  );
  const codes = [
    price?.currency?.toUpperCase(),
    ...declared.filter((one) => one.value === amount).map((one) => one.currency),
  ].filter((code) => code !== undefined);
  const isNamedOutright = named.some((one) => one.codes.length === 1);
  if (!isNamedOutright && codes.length > 0 && !codes.includes(value))
    return disputed(`but the page declares its price in ${codes[0]}`);
  const chosen = speaksForPage && !isNamedOutright ? chosenCurrency(source) : undefined;
  if (chosen && chosen !== value) return disputed(`but the page says that its prices are in ${chosen}`);
  // The page shows `$` on a much higher amount than its data declares, so it may have converted the price to other
  // dollars.
  const isConverted =
    !isNamedOutright &&
    shown &&
    codes.length === 0 &&
    declared.some((one) => one.source === sourceOf(matched) && isFarFrom(one.value, amount));
  if (isConverted && named[0] && named[0].codes.length > 1 && price?.verdict.former === undefined)
    return disputed(
      `which goes with the declared ${declared[0]?.value}, but the page shows ${quote(named[0].text, 40)} and may have converted it`,
    );
  const readsPriceTag = match.element !== undefined && !match.machine;
  const isDeclared = declared.some((one) => one.currency === value && one.source !== sourceOf(matched));
  return isDeclared || (isNamedOutright && !readsPriceTag) ? CONFIRMED : { ...UNCONFIRMED, isPlain: isNamedOutright };
}

function asShown({ text, sign = "" }: ShownAmount): string {
  return [text, ...sign.split(" ").filter((part) => !text.includes(part))].join(" ");
}

/** Whether the shown amount is higher than tax could explain. */
function isFarFrom(declared: number, shown: number): boolean {
  return shown / declared > MAX_TAX_RATIO;
}
