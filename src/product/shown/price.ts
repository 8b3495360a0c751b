// Which of the amounts that a page shows is the price to pay.
import { isOneOf } from "../../model/collections.ts";
import { ancestry, isWithin, namesOf } from "../names.ts";
import type { ProductView } from "../view.ts";
import * as named from "../vocabulary/names.ts";
import { isLink } from "./contents.ts";
import { distance, SAME_TAG } from "./price-tags.ts";
import { isBuyButtonText } from "./regions.ts";
import type { ShownAmount } from "./roles.ts";
import { nearness, type Run } from "./text.ts";
import { mentionsPrice } from "./wording.ts";

export interface RankedAmount {
  amount: ShownAmount;
  /** Up to about 6, for an amount that is named as the price, beside both the heading and the buy button. */
  prominence: number;
}

/** What each sign of being the price adds to an amount's prominence. */
const SIGNS = {
  atTheHeading: 2.5,
  namedOrLabelled: 1.5,
  namedAndLabelled: 0.25,
  calledCurrent: 0.5,
  hasCurrencySign: 1,
  beforeBuyButton: 0.75,
  inLargeType: 0.5,
  hidden: -2,
  insideLink: -2,
  inProse: -1.5,
  afterOtherWords: -0.75,
  qualifiedBesidePlain: -1.25,
  calledTotal: -1,
};
/** The prominence of an amount that is at least named as a price, or stands at the heading with its sign. */
export const PLAINLY_SHOWN = 3;
const BUTTON_REACH = 400;
const FORMER_REACH = 200;
const MAX_BUTTONS = 20;

/** The current amounts of the product's own region, the most prominent first. */
export function rankPrices(view: ProductView): RankedAmount[] {
  const buttons = buyButtons(view);
  const current = view.amounts().filter(({ role, value }) => role === "current" && value > 0);
  const plain = current.filter(({ isQualified, sign, run }) => !isQualified && sign && !run.hidden);
  return current
    .map((amount) => ({ amount, prominence: prominence(view, amount, buttons, plain) }))
    .sort((a, b) => b.prominence - a.prominence);
}

export function buyButtons(view: ProductView): Run[] {
  return view.once("buy buttons", () =>
    view
      .text()
      .runs.filter(({ hidden, text }) => !hidden && isBuyButtonText(text))
      .slice(0, MAX_BUTTONS),
  );
}

/** The former prices in a price's own tag, the highest first. */
export function formerPricesOf(price: ShownAmount, amounts: ShownAmount[]): ShownAmount[] {
  return amounts
    .filter(
      (one) =>
        one.role === "former" && one.value > price.value && !one.run.hidden && distance(one, price) <= FORMER_REACH,
    )
    .filter((one) => (one.tax ?? price.tax) === (price.tax ?? one.tax) && belongsToPrice(one, price, amounts))
    .sort((a, b) => b.value - a.value);
}

/** A former price belongs to the nearest amount on offer, which may be a multipack's or another variant's. */
export function belongsToPrice(former: ShownAmount, price: ShownAmount, amounts: ShownAmount[]): boolean {
  const onOffer = amounts.filter(
    ({ role, cue, run }) => !run.hidden && (isOneOf(role, "current", "used", "tier") || cue?.from === "option"),
  );
  for (const level of ancestry(former.element)) {
    const inside = onOffer.filter(({ element }) => isWithin(element, level));
    if (inside.length === 0) continue;
    const nearest = inside.reduce((a, b) => (distance(b, former) < distance(a, former) ? b : a));
    return nearest.value === price.value || (inside.includes(price) && nearest.role !== "current");
  }
  return false;
}

function prominence(view: ProductView, amount: ShownAmount, buttons: Run[], plain: ShownAmount[]): number {
  const { run, sign, before, wordCount } = amount;
  const family = ancestry(run.element, 4);
  const isNamed = family.some((element) => named.PRICE.test(namesOf(element)));
  const isLabelled = mentionsPrice(before.slice(-40));
  const shares: Record<keyof typeof SIGNS, number | boolean> = {
    atTheHeading: nearness(view.text(), run),
    namedOrLabelled: isNamed || isLabelled,
    namedAndLabelled: isNamed && isLabelled,
    calledCurrent: amount.called === "current",
    hasCurrencySign: sign !== undefined,
    beforeBuyButton: buttons.some(({ offset }) => offset >= run.offset && offset - run.offset < BUTTON_REACH),
    inLargeType: family.some(({ name }) => /^(h[1-4]|big)$/.test(name)) && run.text.length < 20,
    hidden: run.hidden,
    insideLink: !view.card && ancestry(run.element, 8).some(isLink),
    inProse: !isNamed && !isLabelled && wordCount > 3,
    qualifiedBesidePlain:
      amount.isQualified === true &&
      plain.some((other) => other.value !== amount.value && distance(other, amount) <= SAME_TAG),
    calledTotal: /total|gesamt/.test(`${before} ${namesOf(amount.element)}`),
    afterOtherWords:
      !isLabelled && !amount.called && !amount.tax && /\p{L}{3}.* .*\p{L}{2}/u.test(before) && wordCount > 1,
  };
  return Object.entries(SIGNS).reduce(
    (sum, [name, weight]) => sum + weight * Number(shares[name as keyof typeof SIGNS]),
    0,
  );
}
