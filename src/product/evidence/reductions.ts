// Reduced prices in script data, for `auto` and for verification.
import { money } from "../../values/quantity.ts";
import { type Item, isItem } from "../declared/item.ts";
import type { DataStep } from "../match.ts";
import type { ProductView } from "../view.ts";
import { flagOf, type Standing, standingsOf, type Term, termsOf } from "./promotion-terms.ts";
import { AMOUNT, plain, textOf, type Unwrapped, unwrap, valueAt } from "./state-keys.ts";

export interface Reduction extends Unwrapped {
  /** Its keys, from the object that has it. */
  path: string;
  standing: Standing;
  /** The key is there only during a promotion. A `salePrice` may be there always. */
  isPromotion: boolean;
}

/** `promotion: { price: 28 }`. Its `value` or `amount` may be the saving, and does not count. */
const PROMOTION = /^(active|current)?(promo|promotion|sale|deal)s?$/;
const PRICE_INSIDE = /^(promo(tion(al)?)?|discounted|reduced|sale|special|deal|final)?price$/;
const PROMOTION_PRICE = /^(discounted|reduced|deal|promo(tion(al)?)?)price(value|amount)?$/;
const SALE_PRICE = /^(sale|special)price(value|amount)?$/;
const SELLING_PRICE = /^(current|final|selling|offer|actual|now)price(value|amount)?$/;
/** The keys beside a reduced price that speak of the same promotion. */
const OF_PROMOTION = /promo|coupon|discount|^(is|has)?deal(?!er)/;
const OF_SALE =
  /^(is|has|date)?(on)?(sale|special)(price)?($|active|enabled|valid|status|start|begin|from|end|to|until|expir|min|type|label)/;
const SWITCH_OUTSIDE = /^(is|has)?(on)?(sale|special|deal|promo|promotion|discounted)(active|enabled)?$/;
/** The word that ties a switch to its price, as `onSale` to `salePrice`. */
const KIND = /sale|special|deal|promo|discount/;
/** An object under such a key is a price, and its own keys may leave the word out: `price: { regular, sale }`. */
const WRAPS_PRICE = /pric(es?|ing)(info|data)?$|^(value|amount|regular|base|list|original|current|final|gross)$/;
const SAYS_SELLING = /sale|special|current|final|selling|offer|actual|^now|promo|discounted|reduced|deal/;
const USUAL_PRICE = /^(regular|base|original|list)?price$/;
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
        };
      })
      .filter((reduction) => amountIn(reduction) > 0)
      .sort((a, b) => amountIn(a) - amountIn(b));
  }
  const isPromotion = PROMOTION_PRICE.test(name);
  if (!isPromotion && !SALE_PRICE.test(name) && !SELLING_PRICE.test(name)) return [];
  const found = { ...unwrap(own, AMOUNT), path: key, isPromotion };
  if (SELLING_PRICE.test(name)) return [{ ...found, standing: "in force" }];
  const subject = isPromotion ? OF_PROMOTION : OF_SALE;
  const beside = termsOf(item).filter((term) => term[0] !== plain(key) && subject.test(term[0]) && !isSwitch(term));
  // Only a term that is understood speaks against a `salePrice`, or from among the parts of an amount.
  const standings = [
    ...standingsOf(beside, time).filter((standing) => isPromotion || standing === "void"),
    ...standingsOf(isItem(own) ? termsOf(own) : [], time).filter((standing) => standing === "void"),
    bySwitches(item, name),
  ];
  return [{ ...found, standing: worstOf(standings) }];
}

/** Another price in the data that a value was read from, which a shopper pays instead. */
export interface Rival {
  path: string;
  /** As a multiple of the value that was read. */
  ratio: number;
}

/**
 * A lower price that may be in force beside the value. Or, where the value is itself a reduced price that is not in
 * force, the usual one.
 */
export function rivalOf({ page, locale }: ProductView, trail: DataStep[]): Rival | undefined {
  const levels = levelsOf(trail);
  const [own] = levels;
  if (!own || !levels.some(({ item }) => Object.keys(item).some((key) => SAYS_SELLING.test(plain(key)))))
    return undefined;
  const amount = (found: Unwrapped): number => amountIn(found, locale);
  const ownAmount = amount({ value: own.item[own.key], holder: own.item });
  const ratioOf = (found: Unwrapped): number => {
    const ratio = amount(found) / ownAmount;
    return ratio < LIKE_CENTS && Number.isInteger(ownAmount) ? Number((ratio * 100).toPrecision(12)) : ratio;
  };
  const isSwitchedOff = (name: string): boolean =>
    SALE_PRICE.test(name) && levels.some(({ item }) => bySwitches(item, name) === "void");
  for (const [depth, { item, key }] of levels.entries()) {
    const isInPrice = WRAPS_PRICE.test(plain(trail[depth + 1]?.key ?? ""));
    const nameOf = (one: string): string =>
      isInPrice && !/pric/i.test(one) && !valueAt(item[one], PRICE_INSIDE) ? `${plain(one)}price` : plain(one);
    const under = (one: string): Reduction[] => reductionsAt(item, one, page.readAt, nameOf(one));
    const keys = Object.keys(item);
    const usualKey = keys.find((one) => USUAL_PRICE.test(nameOf(one)));
    const usual = usualKey === undefined ? Number.NaN : ratioOf(unwrap(item[usualKey], AMOUNT));
    const read = under(key).find((reduction) => ratioOf(reduction) === 1);
    if (usualKey && usual > 1 && read?.standing === "void") return { path: usualKey, ratio: usual };

    // A reduced price that equals the plain one reduces nothing: the value differs from both, as by its tax.
    const plainRatio = ratioOf(unwrap(valueAt(item, /^price$/), AMOUNT));
    const isSelling = levels.slice(0, depth + 1).some((level) => SAYS_SELLING.test(plain(level.key)));
    const [lower] = keys
      .filter((one) => one !== key && SAYS_SELLING.test(plain(one)) && !isSwitchedOff(nameOf(one)))
      .flatMap(under)
      .filter(({ standing, isPromotion }) => standing !== "void" && (isPromotion || !isSelling))
      .map((reduction) => ({ path: reduction.path, ratio: ratioOf(reduction) }))
      .filter(({ ratio }) => ratio > 0 && ratio < 1 && !(ratio >= plainRatio))
      .sort((a, b) => a.ratio - b.ratio);
    if (lower) return lower;
  }
  return undefined;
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
 * switch, such as `isDeal`, may be about another offer.
 */
function bySwitches(item: Item, name: string): Standing {
  const switches = termsOf(item).filter(isSwitch);
  const [kind = "sale"] = KIND.exec(name) ?? [];
  const [deciding] = [kind, "sale", ...(SALE_PRICE.test(name) ? ["special"] : [])]
    .map((word) => switches.filter(([key]) => key.includes(word)))
    .filter(({ length }) => length > 0);
  const flags = (deciding ?? switches).map(([, setting]) => flagOf(setting));
  if (flags.length === 0 || flags.includes(true)) return "in force";
  return deciding ? "void" : "doubtful";
}

function isSwitch([key, setting]: Term): boolean {
  return SWITCH_OUTSIDE.test(key) && flagOf(setting) !== undefined;
}

function worstOf(standings: Standing[]): Standing {
  return (["void", "doubtful"] as const).find((standing) => standings.includes(standing)) ?? "in force";
}

/** NaN for no amount. */
export function amountIn(found: Unwrapped, locale?: string): number {
  const reading = money.read(textOf(found) ?? "", { locale, machine: true });
  return reading.status === "read" ? Number(reading.value) : Number.NaN;
}
