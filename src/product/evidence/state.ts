import type { Page } from "../../page/page.ts";
import { type Item, isItem } from "../declared/item.ts";
import { embeddedData } from "../embedded/embedded.ts";
import { scalarText } from "../embedded/json-value.ts";
import type { DataStep } from "../match.ts";
import { titleMatch } from "../page-identity.ts";
import type { Scope } from "../scope.ts";
import type { ProductView } from "../view.ts";
import { codesInAddress } from "./address.ts";
import type { Claim, ClaimSource, Property } from "./claim.ts";
import { grossOf } from "./gross.ts";
import { type Reduction, reductionsAt, reductionsInPrice } from "./reductions.ts";
import {
  AMOUNT,
  amountAt,
  amountIn,
  keyTo,
  MAX_DEPTH,
  plain,
  textOf,
  type Unwrapped,
  unwrap,
  valueAt,
} from "./state-keys.ts";

/** Keys, in lower case and without separators. */
const NAME = /^(product|item|display)?(name|title)$/;
const ID = /^(product|item|article)?(id|sku|code|number)$/;
const PRICE =
  /^(current|final|sale|selling|special|offer|actual|now|product)?pric(e(value|amount|s|info|data|range)?|ing)$/;
const USUAL_BESIDE = /^(regular|base)price$/;
const USUAL_INSIDE = /^((regular|base)(price)?|value|amount)$/;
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

/** The objects in a page's scripts that bear its title or the code in its address: its own data, or its analytics. */
export const fromState: ClaimSource = (view) => {
  const { page } = view;
  const claims = embeddedData({ page }, /pric/i).flatMap(({ value, name }) => {
    const priced = pricedObjects(value);
    const own = priced.filter((item) => isOwn(page, item)).slice(0, MAX_OBJECTS);
    return own.flatMap((item) =>
      claimsOf(item, name ? `script data ${name}` : "script data", view, (key) => countsUnits(priced, key)),
    );
  });
  return claims.slice(0, MAX_CLAIMS);
};

/** Where an amount that a pattern found in the page's source stands as the product's price. */
export function trailTo(scope: Scope, text: string): DataStep[] {
  const { page, data } = scope;
  const items = isItem(data)
    ? [data]
    : embeddedData(scope, /pric/i).flatMap(({ value }) => pricedObjects(value).filter((item) => isOwn(page, item)));
  const steps = items.slice(0, MAX_OBJECTS).flatMap((item) => Object.keys(item).map((key) => ({ item, key })));
  const isValue = ({ item, key }: DataStep): boolean =>
    /pric/i.test(key) && Number(scalarText(item[key])) === Number(text);
  return steps.filter(isValue).slice(0, 1);
}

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

function claimsOf(product: Item, place: string, view: ProductView, isInUnits: (key: string) => boolean): Claim[] {
  const variant = valueAt(product, SELECTED_VARIANT);
  const item = isItem(variant) ? variant : product;
  const values = valuesOf(item, view);
  // What may be no price can only tie with one that is.
  const tie = Math.max(
    0,
    ...values.filter((one) => one.property === "price" && !one.isUnclear).map((one) => one.weight),
  );
  const claims = values.flatMap(({ key, property, text, holder, isUnclear, weight: own }): Claim[] => {
    const weight = isUnclear ? tie : own;
    if (weight === 0) return [];
    const currency = scalarText(valueAt(holder, CURRENCY) ?? valueAt(item[key], CURRENCY));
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

interface KeyedValue {
  key: string;
  property: Property;
  text: string;
  holder?: Item;
  weight: number;
  isUnclear?: boolean;
}

/** What each of an object's keys says of the product. */
function valuesOf(item: Item, { page, locale }: ProductView): KeyedValue[] {
  const time = page.readAt;
  return Object.entries(item).flatMap(([key, raw]) => {
    const reduction = reductionAt(item, key, time);
    if (reduction?.standing === "void" && hasUsualPrice(item, reduction, USUAL_BESIDE)) return [];
    const isPrice = reduction !== undefined || PRICE.test(plain(key));
    const property = isPrice ? "price" : OTHERS.find(([, keys]) => keys.test(plain(key)))?.[0];
    if (!property) return [];
    const inside = isPrice && !reduction ? insidePrice(raw, [item], time) : undefined;
    const { value, holder } =
      reduction ?? inside ?? unwrap(raw, property.endsWith("price") ? AMOUNT : [/^(name|code)$/]);
    const text = textOf({ value, holder });
    const weight = weightOf(property, key, reduction);
    if (!text) return [];
    const lower = inside ? lowerReductions(inside) : [];
    const gross = isPrice ? grossOf(item, key, locale) : undefined;
    const rivals = gross ? [...lower, gross] : lower;
    return [
      { key, property, text, holder, weight, isUnclear: reduction?.isUnclear },
      ...rivals.map((rival) => ({ key, property, text: textOf(rival) ?? "", weight, isUnclear: true })),
    ];
  });
}

/** Where it has none, a lapsed `salePrice` is the one that the shop sells at. */
function hasUsualPrice(item: Item, lapsed: Reduction, usual: RegExp): boolean {
  return valueAt(item, /^price$/) !== undefined || amountAt(item, usual) > amountIn(lapsed);
}

interface InsidePrice extends Unwrapped {
  /** Those that may be in force, as in `price: { value: 40, promotionalPrice: 28 }`. */
  reductions: Reduction[];
}

/** Like `unwrap`, but it passes over a lapsed reduction that has a usual price beside it. */
function insidePrice(price: unknown, around: Item[], time: number | undefined, holder?: Item): InsidePrice {
  if (!isItem(price) || around.length > MAX_DEPTH)
    return { ...unwrap(price, AMOUNT, holder, around.length - 1), reductions: [] };
  const all = Object.keys(price).map((key) => ({ key, found: reductionsInPrice(price, key, around, time) }));
  const isLapsed = (one: Reduction): boolean => one.standing === "void" && hasUsualPrice(price, one, USUAL_INSIDE);
  const kept = all.filter(({ found }) => found.length === 0 || !found.every(isLapsed));
  const level = Object.fromEntries(kept.map(({ key }) => [key, price[key]]));
  const reductions = kept.flatMap(({ found }) => found).filter(({ standing }) => standing !== "void");
  const next = keyTo(level, AMOUNT);
  const inner = insidePrice(next === undefined ? undefined : price[next], [...around, price], time, price);
  return { ...inner, reductions: [...reductions, ...inner.reductions] };
}

function lowerReductions(inside: InsidePrice): Reduction[] {
  return inside.reductions.filter((one) => amountIn(one) > 0 && amountIn(one) < amountIn(inside));
}

/** The reduced price under a key. A promotion that is no lower than the plain `price` beside it is none. */
function reductionAt(item: Item, key: string, time: number | undefined): Reduction | undefined {
  const found = reductionsAt(item, key, time);
  if (found.length === 0) return undefined;
  const usual = amountAt(item, /^price$/);
  const isNested = ({ path }: Reduction): boolean => path !== key;
  const all = found.filter(
    (one) => !one.isPromotion || (isNested(one) ? amountIn(one) < usual : !(amountIn(one) >= usual)),
  );
  return all.find(({ standing }) => standing !== "void") ?? all[0];
}

/**
 * A `salePrice` outweighs the plain `price` beside it. A promotion that may have a condition, as in its label, only
 * ties with it, which leaves the choice to other evidence. A SKU weighs little, since it is often just one variant's.
 */
function weightOf(property: Property, key: string, reduction: Reduction | undefined): number {
  if (property === "sku") return 1.25;
  const isConditional = reduction?.standing === "doubtful" || (reduction?.isPromotion && reduction.standing === "void");
  return property === "price" && !plain(key).startsWith("price") && !isConditional ? 3 : 2.5;
}
