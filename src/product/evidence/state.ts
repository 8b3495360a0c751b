import type { Page } from "../../page/page.ts";
import { type Item, isItem } from "../declared/item.ts";
import { embeddedData } from "../embedded/embedded.ts";
import { scalarText } from "../embedded/json-value.ts";
import { titleMatch } from "../page-identity.ts";
import { codesInAddress } from "./address.ts";
import type { Claim, ClaimSource, Property } from "./claim.ts";

/** Keys, in lower case and without separators. */
const NAME = /^(product|item|display)?(name|title)$/;
const ID = /^(product|item|article)?(id|sku|code|number)$/;
const PRICE =
  /^(current|final|sale|selling|special|offer|actual|now|product)?pric(e(value|amount|s|info|data|range)?|ing)$/;
const ON_SALE = /^(is|has)?(on)?(sale|special)(active|enabled)?$/;
const PROMOTION = /^(promo|promotion|sale|deal)$/;
const PROMOTION_PRICE = /^(discounted|promo(tion(al)?)?)price(value|amount)?$/;
/** The keys beside a `promoPrice` that speak of the same promotion. */
const OF_PROMOTION = /promo|coupon|discount/;
/** Keys that limit a promotion to no days and no shoppers. Any other may, if only in the words of a label. */
const UNCONDITIONAL = /^(promo(tion)?|discount)?(price|currency(code|iso)?|percent(age)?|savings?|amount|id|typename)$/;
/** Inside a price, the first of these that is there leads to the amount. */
const AMOUNT = [
  /^(current|final|sale|selling|special|now|discounted)(price|value|amount|retail)?$/,
  /^(gross|price(range)?|start|min(imum|variant)?price)$/,
  /^(value|amount|centamount|formatted)(price|value|amount|retail)?$/,
];
/** A key beside a whole number that says how many of its digits are decimals. */
const DECIMALS = /^(fractiondigits|currencyminorunit)$/;
const SELECTED_VARIANT = /^selected(orfirstavailable)?variant$/;
const CURRENCY = /^(price)?currency(code|iso)?$/;
const OTHERS: [Property, RegExp][] = [
  ["list_price", /^(compareat|list|old|was|original|regular|strike(through)?)price$|^(msrp|rrp)$/],
  ["currency", CURRENCY],
  ["sku", /^(product|item)?sku$/],
  ["gtin", /^(gtin\d*|ean(13)?|upc|barcode)$/],
  ["brand", /^(product|item)?(brand(name)?|vendor|manufacturer)$/],
];
const OF_ANOTHER = /source|seed|anchor|ref|origin|context|related|from|cat/i;
const LIKE_CENTS = /\d\d(99|95|90|00)$/;
const LONG_CODE = 7;
const MAX_OBJECTS = 20;
const MAX_CLAIMS = 200;
const MAX_COMPARED = 50;
const MAX_DEPTH = 4;

/** The objects in a page's scripts that bear its title or the code in its address: its own data, or its analytics. */
export const fromState: ClaimSource = ({ page }) => {
  const claims = embeddedData({ page }, /pric/i).flatMap(({ value, name }) => {
    const priced = pricedObjects(value);
    const own = priced.filter((item) => isOwn(page, item)).slice(0, MAX_OBJECTS);
    return own.flatMap((item) =>
      claimsOf(item, name ? `script data ${name}` : "script data", (key) => countsUnits(priced, key)),
    );
  });
  return claims.slice(0, MAX_CLAIMS);
};

function pricedObjects(data: unknown): Item[] {
  const priced: Item[] = [];
  const pending = [data];
  for (const value of pending) {
    if (typeof value !== "object" || value === null) continue;
    for (const child of Object.values(value)) if (typeof child === "object") pending.push(child);
    if (isItem(value) && Object.keys(value).some((key) => /pric/i.test(key))) priced.push(value);
  }
  return priced;
}

function isOwn(page: Page, item: Item): boolean {
  const codes = page.memo("address codes", () => new Set(codesInAddress(page)));
  return Object.entries(item).some(([key, value]) => {
    if (typeof value !== "string" && typeof value !== "number") return false;
    // A long code is the product's whatever its key, unless that points to another product.
    if (codes.has(String(value)))
      return ID.test(plain(key)) || (String(value).length >= LONG_CODE && !OF_ANOTHER.test(key));
    return (
      typeof value === "string" && /name|title/i.test(key) && NAME.test(plain(key)) && titleMatch(page, value) > 0.6
    );
  });
}

/**
 * Whether the numbers under a key are whole units and not cents: one of them has a fraction, or half of them are below
 * 100.
 */
function countsUnits(priced: Item[], key: string): boolean {
  const amounts = priced
    .slice(0, MAX_COMPARED)
    .map((item) => Number(scalarText(unwrap(item[key], AMOUNT).value)))
    .filter((amount) => amount > 0);
  return (
    amounts.some((amount) => !Number.isInteger(amount)) ||
    amounts.filter((amount) => amount < 100).length * 2 >= amounts.length
  );
}

function claimsOf(product: Item, place: string, isInUnits: (key: string) => boolean): Claim[] {
  const variant = valueAt(product, SELECTED_VARIANT);
  const item = isItem(variant) ? variant : product;
  const claims = Object.entries(item).flatMap(([key, raw]): Claim[] => {
    if (isLapsedSalePrice(item, key)) return [];
    const promotion = promotionAt(item, key);
    const isPrice = promotion !== undefined || PRICE.test(plain(key));
    const property = isPrice ? "price" : OTHERS.find(([, keys]) => keys.test(plain(key)))?.[0];
    const { value, holder } = promotion ?? unwrap(raw, property?.endsWith("price") ? AMOUNT : [/^(name|code)$/]);
    const decimals = Number(valueAt(holder, DECIMALS) ?? Number.NaN);
    const isMinor = /^\d+$/.test(scalarText(value) ?? "") && decimals >= 0 && decimals <= 4;
    const text = isMinor ? (Number(value) / 10 ** decimals).toFixed(Math.max(2, decimals)) : scalarText(value);
    if (!property || !text) return [];
    const weight = weightOf(property, key, promotion?.isConditional);
    const currency = scalarText(valueAt(holder, CURRENCY) ?? valueAt(raw, CURRENCY));
    const claim = { property, text, weight, currency, machine: true, evidence: `${place}, key ${key}` };
    if (!property.endsWith("price") || !/^\d+$/.test(text) || (!LIKE_CENTS.test(text) && isInUnits(key)))
      return [claim];
    // A whole number may be cents, so either reading needs other evidence.
    const cents = text.padStart(3, "0").replace(/\d\d$/, ".$&");
    return [text, cents].map((reading) => ({ ...claim, text: reading, weight: 1.25, hint: true }));
  });
  const currency = claims.find(({ property }) => property === "currency")?.text;
  // Beside a lower `salePrice`, the plain `price` is the list price.
  const [first, second] = claims
    .filter(({ property, hint }) => property === "price" && !hint)
    .sort((a, b) => b.weight - a.weight);
  if (first && second && first.weight > second.weight) claims.push({ ...second, property: "list_price" });
  return claims.map((claim) => ({ ...claim, currency: claim.currency ?? currency }));
}

/**
 * `promotion: { price: 28 }` or `promoPrice: 28`, unless the plain `price` beside it is no higher. A promotion's `value`
 * or `amount` may be the saving, and does not count.
 */
function promotionAt(item: Item, key: string): { value: unknown; holder?: Item; isConditional: boolean } | undefined {
  const own = item[key];
  const isNested = PROMOTION.test(plain(key)) && isItem(own);
  if (!isNested && !PROMOTION_PRICE.test(plain(key))) return undefined;
  const reduced = isNested ? unwrap(valueAt(own, /^price$/), AMOUNT, own) : unwrap(own, AMOUNT);
  const usual = Number(unwrap(valueAt(item, /^price$/), AMOUNT).value);
  if (Number(reduced.value) >= usual || (isNested && !(Number(reduced.value) > 0 && usual > 0))) return undefined;
  const terms = isNested
    ? Object.entries(own)
    : Object.entries(item).filter(([name]) => OF_PROMOTION.test(plain(name)));
  return { ...reduced, isConditional: terms.some(([name, setting]) => name !== key && mayLimit(plain(name), setting)) };
}

/** Shops keep the last `salePrice` beside `onSale: false`. Without a plain `price`, it is the one that they sell at. */
function isLapsedSalePrice(item: Item, key: string): boolean {
  return (
    /^(sale|special)price/.test(plain(key)) &&
    valueAt(item, ON_SALE) === false &&
    valueAt(item, /^price$/) !== undefined
  );
}

function mayLimit(key: string, setting: unknown): boolean {
  const isSwitchedOn = setting === true && /(active|enabled|valid|promo|promotion|discount|discounted)$/.test(key);
  return setting !== null && setting !== "" && !isSwitchedOn && !UNCONDITIONAL.test(key);
}

/**
 * A `salePrice` outweighs the plain `price` beside it. A promotion with a condition, such as a code or an end date, only
 * ties with it, which leaves the choice to other evidence. A SKU weighs little, since it is often just one variant's.
 */
function weightOf(property: Property, key: string, isConditional = false): number {
  if (property === "sku") return 1.25;
  return property === "price" && !/^price/i.test(key) && !isConditional ? 3 : 2.5;
}

/** The 5 in `price: { current: { value: 5 } }`, and the object that holds it. */
function unwrap(value: unknown, keys: RegExp[], holder?: Item, depth = 0): { value: unknown; holder?: Item } {
  if (!isItem(value) || depth > MAX_DEPTH) return { value, holder };
  const inner = keys.map((key) => valueAt(value, key)).find((found) => found !== undefined && found !== 0);
  return unwrap(inner, keys, value, depth + 1);
}

function valueAt(item: unknown, keys: RegExp): unknown {
  return Object.entries(isItem(item) ? item : {}).find(([key, value]) => value !== null && keys.test(plain(key)))?.[1];
}

function plain(key: string): string {
  return key.replace(/[-_]/g, "").toLowerCase();
}
