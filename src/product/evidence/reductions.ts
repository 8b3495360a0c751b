// Reduced prices in script data, for `auto` and for verification.

import { type Item, isItem } from "../declared/item.ts";
import type { DataStep } from "../match.ts";
import type { ProductView } from "../view.ts";
import { grossOf, WITH_TAX } from "./gross.ts";
import { flagOf, isLimit, type Standing, standingsOf, type Term, termsOf } from "./promotion-terms.ts";
import { AMOUNT, amountIn, PROMOTIONAL, plain, type Unwrapped, unwrap, valueAt } from "./state-keys.ts";

export interface Reduction extends Unwrapped {
  /** Its keys, from the object that has it. */
  path: string;
  standing: Standing;
  /** The key is there only during a promotion. A `salePrice` may be there always. */
  isPromotion: boolean;
  /** It may as well be a flag or a saving. */
  isUnclear?: boolean;
}

/** `promotion: { price: 28 }`. Its `value` or `amount` may be the saving, and does not count. */
const PROMOTION = /^(active|current)?(promo|promotion|sale|deal|clearance|markdown)s?$/;
const PRICE_INSIDE = new RegExp(`^(${PROMOTIONAL}|sale|special|final)?price$`);
const PROMOTION_PRICE = new RegExp(`^(${PROMOTIONAL}|new)price(value|amount)?$`);
const SALE_PRICE = /^(sale|special)price(value|amount)?$/;
const SELLING_PRICE = /^(current|final|selling|offer|actual|now)price(value|amount)?$/;
/** `priceMarkdown` may be what is taken off, and `newPrice` what a used item costs new. */
const UNCLEAR_KEY = new RegExp(
  `^(price(markdown|reduced|new|(sale|special|${PROMOTIONAL})(amount|value))|newprice)`,
  "i",
);
const MAY_BE_FLAG = /^price(?!now|current|final|selling|actual)./i;
/** The keys beside a reduced price that speak of the same promotion. */
const OF_PROMOTION = /promo|coupon|discount|^(is|has)?deal(?!er)/;
const termKeys = (kinds: string): RegExp =>
  new RegExp(
    `^(is|has|date)?(on)?(${kinds})(price)?($|active|enabled|valid|status|date|effective|start|begin|from|end|to(?!tal)|until|expir|min|type|label|require|.*only$)`,
  );
const OF_SALE = termKeys("sale|special");
const OF_REDUCTION = termKeys("clearance|markdown|reduced");
const SWITCH_OUTSIDE = new RegExp(`^(is|has)?(on)?(sale|special|${PROMOTIONAL})(active|enabled)?$`);
/** The word that ties a switch or a term to its price, as `onSale` to `salePrice`. */
const KIND = /sale|special|deal|promo|discount|reduced|clearance|markdown/;
/** Most of a shop's offers are no clearance, so its switch says nothing of them. */
const OF_CLEARANCE = /clearance|markdown/;
/** An object under such a key is a price, and its own keys may leave the word out: `price: { regular, sale }`. */
const WRAPS_PRICE = /pric(es?|ing)(info|data)?$|^(value|amount|regular|base|list|original|current|final|gross)$/;
const SAYS_SELLING = new RegExp(`sale|special|current|final|selling|offer|actual|^now|^newprice|${PROMOTIONAL}`);
const USUAL_PRICE = /^(regular|base|original|list)?price$/;
const PROSE = /[a-z] [a-z\d]/i;
const MAX_PROMOTIONS = 20;
/** Nothing is sold at this share of its price, so the higher amount is in cents and the lower is not. */
const LIKE_CENTS = 0.02;

/** The reduced prices under one key of an object, the lowest first. `name` is what the key means. */
export function reductionsAt(item: Item, key: string, time: number | undefined, name = plain(key)): Reduction[] {
  const own = item[key];
  if (PROMOTION.test(name)) {
    const promotions = [own].flat().slice(0, MAX_PROMOTIONS).filter(isItem);
    return promotions
      .map((promotion) => {
        const terms = termsOf(promotion).filter(([inner]) => !PRICE_INSIDE.test(inner));
        // Beside a `salePrice`, the promotion's `price` is the former one.
        const inside =
          Object.keys(promotion).find(
            (inner) => plain(inner) !== "price" && PRICE_INSIDE.test(plain(inner)) && promotion[inner],
          ) ??
          Object.keys(promotion).find((inner) => plain(inner) === "price") ??
          "price";
        return {
          ...unwrap(promotion[inside], AMOUNT, promotion),
          path: `${key}${Array.isArray(own) ? `[${own.indexOf(promotion)}]` : ""}.${inside}`,
          standing: worstOf([...standingsOf(terms, time), bySwitches(item, name)]),
          isPromotion: true,
          isUnclear: mayBeNoPrice(inside, promotion[inside]),
        };
      })
      .filter((reduction) => amountIn(reduction) > 0)
      .sort((a, b) => amountIn(a) - amountIn(b));
  }
  const isPromotion = PROMOTION_PRICE.test(name);
  if (!isPromotion && !SALE_PRICE.test(name) && !SELLING_PRICE.test(name)) return [];
  const found = { ...unwrap(own, AMOUNT), path: key, isPromotion, isUnclear: mayBeNoPrice(key, own) };
  if (SELLING_PRICE.test(name)) return [{ ...found, standing: "in force" }];
  const terms = termsOf(item);
  const isAboutIt = (one: string): boolean =>
    isPromotion ? OF_PROMOTION.test(one) || (OF_REDUCTION.test(one) && one.includes(kindOf(name))) : OF_SALE.test(one);
  const beside = terms
    .filter((term) => term[0] !== plain(key) && !isSwitch(term))
    // Beside a `salePrice`, `salesEndDate` says until when the item is sold at all.
    .map(([one, setting]): Term => [/sales/i.test(key) ? one.replace(/^sales(?=.)/, "sale") : one, setting])
    .filter(([one]) => isAboutIt(one));
  // Only a term that is understood speaks against a `salePrice`, or from among the parts of an amount.
  const standings = [
    ...beside.flatMap((term) =>
      mayBeOfAnother(term, name)
        ? "doubtful"
        : standingsOf([term], time).filter((standing) => isPromotion || standing === "void" || isOwnOffer(term)),
    ),
    ...standingsOf(isItem(own) ? termsOf(own) : [], time).filter((standing) => standing === "void"),
    bySwitches(item, name),
  ];
  if (isPromotion && terms.some(isLimit)) standings.push("doubtful");
  return [{ ...found, standing: worstOf(standings) }];
}

/**
 * The reduced prices under one key of a price, as in `price: { regular: 40, sale: 28 }`. The switches of the objects
 * around that price count too.
 */
export function reductionsInPrice(price: Item, key: string, around: Item[], time: number | undefined): Reduction[] {
  const name = nameInPrice(price, key);
  const found = reductionsAt(price, key, time, name);
  return found.length > 0 && isSwitchedOff(name, [...around, price])
    ? found.map((one) => ({ ...one, standing: "void" }))
    : found;
}

/** Another price in the data that a value was read from, which a shopper pays instead. */
export interface Rival {
  path: string;
  /** As a multiple of the value that was read. */
  ratio: number;
  /** It is the same price, with tax. */
  isGross?: boolean;
}

/**
 * A lower price that may be in force beside the value. Or, where the value is itself a reduced price that is not in
 * force, the usual one. Or, where it lacks tax, the gross one.
 */
export function rivalOf({ page, locale }: ProductView, trail: DataStep[]): Rival | undefined {
  const levels = levelsOf(trail);
  const [own] = levels;
  const saysMore = (key: string): boolean => SAYS_SELLING.test(plain(key)) || WITH_TAX.test(plain(key));
  if (!own || !levels.some(({ item }) => Object.keys(item).some(saysMore))) return undefined;
  const amount = (found: Unwrapped): number => amountIn(found, locale);
  const ownAmount = amount({ value: own.item[own.key], holder: own.item });
  const ratioOf = (found: Unwrapped): number => {
    const ratio = amount(found) / ownAmount;
    return ratio < LIKE_CENTS && Number.isInteger(ownAmount) ? Number((ratio * 100).toPrecision(12)) : ratio;
  };
  const items = levels.map(({ item }) => item);
  for (const [depth, { item, key }] of levels.entries()) {
    const isInPrice = WRAPS_PRICE.test(plain(trail[depth + 1]?.key ?? ""));
    const nameOf = (one: string): string => (isInPrice ? nameInPrice(item, one) : plain(one));
    const under = (one: string): Reduction[] => reductionsAt(item, one, page.readAt, nameOf(one));
    const keys = Object.keys(item);
    const usualKey = keys.find((one) => USUAL_PRICE.test(nameOf(one)));
    const usual = usualKey === undefined ? Number.NaN : ratioOf(unwrap(item[usualKey], AMOUNT));
    const read = under(key).find((reduction) => ratioOf(reduction) === 1);
    if (usualKey && usual > 1 && read?.standing === "void") return { path: usualKey, ratio: usual };

    // A reduced price that equals the plain one reduces nothing: the value differs from both, as by its tax.
    const plainRatio = ratioOf(unwrap(valueAt(item, /^price$/), AMOUNT));
    const isSelling = levels
      .slice(0, depth + 1)
      .some((level) => SAYS_SELLING.test(plain(level.key)) && !mayBeNoPrice(level.key, level.item[level.key]));
    const [lower] = keys
      .filter((one) => one !== key && SAYS_SELLING.test(plain(one)) && !isSwitchedOff(nameOf(one), items))
      .flatMap(under)
      .filter(({ standing, isPromotion }) => standing !== "void" && (isPromotion || !isSelling))
      .map((reduction) => ({ path: reduction.path, ratio: ratioOf(reduction) }))
      .filter(({ ratio }) => ratio > 0 && ratio < 1 && !(ratio >= plainRatio))
      .sort((a, b) => a.ratio - b.ratio);
    if (lower) return lower;
  }
  const [gross] = levels.flatMap(({ item, key }) => grossOf(item, key, locale) ?? []);
  return gross && { path: gross.path, ratio: ratioOf(gross), isGross: true };
}

/** Inside a price, a key may leave the word out. */
function nameInPrice(price: Item, key: string): string {
  return /pric/i.test(key) || valueAt(price[key], PRICE_INSIDE) ? plain(key) : plain(`${key}price`);
}

/** By the objects around a price. Their `onSale` is too far from a promotion inside it to speak of that. */
function isSwitchedOff(name: string, around: Item[]): boolean {
  if (SELLING_PRICE.test(name)) return false;
  const own = byOwnSwitches(around.flatMap(termsOf).filter(isSwitch), name);
  if (own) return own === "void";
  return SALE_PRICE.test(name) && around.some((item) => bySwitches(item, name) === "void");
}

/** The objects of a trail up to the product's: those below it only wrap a price or a promotion. */
function levelsOf(trail: DataStep[]): DataStep[] {
  const end = trail.findIndex(
    ({ key }, depth) => depth > 0 && !WRAPS_PRICE.test(plain(key)) && !PROMOTION.test(plain(key)),
  );
  return end < 0 ? trail : trail.slice(0, end);
}

/**
 * Shops keep the last reduced price beside `onSale: false`. That is the usual name whatever the price's, but another
 * switch, such as `isDeal`, may be about another offer, and a bare `sale` may only put the item in a collection.
 */
function bySwitches(item: Item, name: string): Standing {
  const switches = termsOf(item).filter(
    (term) => isSwitch(term) && (!OF_CLEARANCE.test(term[0]) || OF_CLEARANCE.test(name)),
  );
  const own = byOwnSwitches(switches, name);
  if (own) return own;
  const word = kindOf(name) === "sale" ? "special" : "sale";
  const general = switches.filter(([key]) => key.includes(word) && key !== "sale");
  if (switches.length === 0 || isOn(general.length > 0 ? general : switches)) return "in force";
  if (general.length > 0) return isOn(switches) ? "doubtful" : "void";
  return SALE_PRICE.test(name) ? "in force" : "doubtful";
}

/** By the switches that have the price's own word. Undefined where there is none. */
function byOwnSwitches(switches: Term[], name: string): Standing | undefined {
  const own = switches.filter(([key]) => key.includes(kindOf(name)));
  if (own.length === 0) return undefined;
  return isOn(own) ? "in force" : "void";
}

function isOn(switches: Term[]): boolean {
  return switches.some(([, setting]) => flagOf(setting));
}

/** In `priceSale: 1` the number may say "yes". */
function mayBeNoPrice(key: string, value: unknown): boolean {
  const joined = key.replace(/[-_]/g, "");
  return UNCLEAR_KEY.test(joined) || (MAY_BE_FLAG.test(joined) && (value === 1 || value === "1"));
}

/** A `promoMessage` beside a `discountedPrice` may offer a further reduction. */
function mayBeOfAnother([key, setting]: Term, name: string): boolean {
  return (
    PROMOTION_PRICE.test(name) && !key.includes(kindOf(name)) && typeof setting === "string" && PROSE.test(setting)
  );
}

/** `sale: { active: false }` beside a `salePrice`. */
function isOwnOffer([key, setting]: Term): boolean {
  return /^(sale|special)$/.test(key) && isItem(setting);
}

function kindOf(name: string): string {
  return KIND.exec(name)?.[0] ?? "sale";
}

function isSwitch([key, setting]: Term): boolean {
  return SWITCH_OUTSIDE.test(key) && flagOf(setting) !== undefined;
}

function worstOf(standings: Standing[]): Standing {
  return (["void", "doubtful"] as const).find((standing) => standings.includes(standing)) ?? "in force";
}
