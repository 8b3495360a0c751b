// Script data has no standard, so its keys are matched by what they are called: in lower case and without separators.
import { money } from "../../values/quantity.ts";
import { type Item, isItem } from "../declared/item.ts";
import { scalarText } from "../embedded/json-value.ts";

/** Inside a price, the first of these that is there leads to the amount. */
export const AMOUNT = [
  /^((current|final|sale|selling|special|now|discounted)(price|value|amount|retail)?|sales(value|amount)?)$/,
  /^(gross|price(range)?|start|min(imum|variant)?price)$/,
  /^(value|amount|centamount|formatted)(price|value|amount|retail)?$/,
  /^salesorcount$/,
];
/** A key beside a whole number that says how many of its digits are decimals. */
const DECIMALS = /^(fractiondigits|currencyminorunit)$/;
/** What shops call a price that is there only during a promotion, as in `dealPrice`. */
export const PROMOTIONAL = "promo(?:tion(?:al)?)?|discounted|reduced|deal|clearance|markdown";
const SPELLINGS: [RegExp, string][] = [
  // With any ending, so that `price_sale_end` stays a term of `price_sale`.
  [new RegExp(`^price(sales?(?!tax)|special|${PROMOTIONAL})(?!er)`), "$1price"],
  [/^price(final|current|now|selling|offer|actual|new|old|was|original|regular)(?=(value|amount)?$)/, "$1price"],
  [/^salesprice/, "saleprice"],
  [/^price(after|with)discounts?$/, "discountedprice"],
];
export const MAX_DEPTH = 4;

export interface Unwrapped {
  value: unknown;
  holder?: Item;
}

/** The 5 in `price: { current: { value: 5 } }`, and the object that holds it. */
export function unwrap(value: unknown, keys: RegExp[], holder?: Item, depth = 0): Unwrapped {
  if (!isItem(value) || depth > MAX_DEPTH) return { value, holder };
  const key = keyTo(value, keys);
  return unwrap(key === undefined ? undefined : value[key], keys, value, depth + 1);
}

/** The key that `unwrap` follows. */
export function keyTo(item: Item, keys: RegExp[]): string | undefined {
  const filled = Object.keys(item).filter((key) => item[key] !== null && item[key] !== 0);
  const names = filled.map((key) => {
    const name = plain(key);
    // A whole number under `sales` may be how many were sold, so it has the last rank in `AMOUNT`.
    return name === "sales" && Number.isInteger(item[key]) ? "salesorcount" : name;
  });
  return keys.map((key) => filled[names.findIndex((name) => key.test(name))]).find((key) => key !== undefined);
}

/** `{ centAmount: 2799, fractionDigits: 2 }` is 27.99. */
export function textOf({ value, holder }: Unwrapped): string | undefined {
  const decimals = Number(valueAt(holder, DECIMALS) ?? Number.NaN);
  const isMinor = /^\d+$/.test(scalarText(value) ?? "") && decimals >= 0 && decimals <= 4;
  return isMinor ? (Number(value) / 10 ** decimals).toFixed(Math.max(2, decimals)) : scalarText(value);
}

export function valueAt(item: unknown, keys: RegExp): unknown {
  return Object.entries(isItem(item) ? item : {}).find(([key, value]) => value !== null && keys.test(plain(key)))?.[1];
}

/** One spelling for one meaning: `price_sale`, `salesPrice` and `SALE_PRICE` are all `saleprice`. */
export function plain(key: string): string {
  const joined = key.replace(/[-_]/g, "").toLowerCase();
  return joined.startsWith("price") || joined.startsWith("sales")
    ? SPELLINGS.reduce((name, [other, usual]) => name.replace(other, usual), joined)
    : joined;
}

/** NaN where the object has no such key. */
export function amountAt(item: Item, key: RegExp): number {
  return amountIn(unwrap(valueAt(item, key), AMOUNT));
}

/** NaN for no amount. */
export function amountIn(found: Unwrapped, locale?: string): number {
  const reading = money.read(textOf(found) ?? "", { locale, machine: true });
  return reading.status === "read" ? Number(reading.value) : Number.NaN;
}
