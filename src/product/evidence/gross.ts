// Prices with tax in script data, for `auto` and for verification.
import { regionOf } from "../../values/locale.ts";
import type { Item } from "../declared/item.ts";
import { AMOUNT, amountIn, plain, type Unwrapped, unwrap } from "./state-keys.ts";

export const WITH_TAX = /(gross|(incl?(uding)?|with)(vat|tax(es)?|gst))$/;
const NAMES_VAT = /(vat|gst)$/;
/** Shops there add the tax at the checkout. */
const SHOWS_NET = new Set(["US", "CA"]);
/** No country's sales tax reaches 30%. */
const MAX_WITH_TAX = 1.3;

interface Gross extends Unwrapped {
  path: string;
}

/** The higher `priceInclVat` beside a `price`, where a shopper may be shown that one. */
export function grossOf(item: Item, key: string, locale: string | undefined): Gross | undefined {
  const gross = withTax(item, key);
  if (!gross) return undefined;
  const region = regionOf(locale);
  if (region) return SHOWS_NET.has(region) ? undefined : gross;
  // A plain `price` with no higher twin may itself include tax.
  const usual = Object.keys(item).find((one) => plain(one) === "price");
  return NAMES_VAT.test(plain(gross.path)) || (usual && !withTax(item, usual)) ? gross : undefined;
}

function withTax(item: Item, key: string): Gross | undefined {
  const name = plain(key);
  const path = Object.keys(item).find((one) => WITH_TAX.test(plain(one)) && plain(one).replace(WITH_TAX, "") === name);
  if (path === undefined) return undefined;
  const gross = unwrap(item[path], AMOUNT);
  const ratio = amountIn(gross) / amountIn(unwrap(item[key], AMOUNT));
  return ratio > 1 && ratio < MAX_WITH_TAX ? { ...gross, path } : undefined;
}
