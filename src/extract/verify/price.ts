// Whether an amount is the price to pay.
import { priceBoxOf } from "../../product/buy-box.ts";
import { jsonLd } from "../../product/declared/json-ld.ts";
import { microdata } from "../../product/declared/microdata.ts";
import { declaredProduct } from "../../product/declared/products.ts";
import { isNotFound } from "../../product/kind.ts";
import { namesOf } from "../../product/names.ts";
import { soundsNotFound } from "../../product/not-found.ts";
import { CLEAR_LEAD, declaredPrices, sellingPrice, shownPrice } from "../../product/selling-price.ts";
import { formerPricesOf, PLAINLY_SHOWN, type RankedAmount } from "../../product/shown/price.ts";
import { distance, SAME_TAG } from "../../product/shown/price-tags.ts";
import type { ShownAmount } from "../../product/shown/roles.ts";
import { isUnavailable } from "../../product/stock.ts";
import type { ProductView } from "../../product/view.ts";
import { PRICE } from "../../product/vocabulary/names.ts";
import { type Flaw, flawOf, ownAmount, written } from "./amount.ts";
import { disputeOfVariant } from "./variant.ts";
import {
  CONFIRMED,
  disputed,
  type MatchedValue,
  readsShownText,
  syntaxOf,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

export function verifyPrice(reading: MatchedValue): Verification {
  const { view, scope } = reading;
  const value = Number(reading.value);
  if (scope.variant) return disputeOfVariant(reading, scope.variant) ?? verifyOneOfSeveral(reading);
  if (scope.data !== undefined || (scope.candidate && scope.isOneOfSeveral)) return verifyOneOfSeveral(reading);
  const quick = view.root ? undefined : (inItsTag(reading) ?? atAGlance(reading));
  if (quick) return quick;

  const selling = sellingPrice(view);
  const sells = selling === undefined || selling === value ? "" : `; the page sells at ${written(selling)}`;
  if (view.showsAnotherVariant() && selling !== value)
    return disputed(`which is not the price of the variant that the URL selects${sells}`);
  const isDeclared = declaredPrices(view).some(
    (declared) => declared.value === value && declared.source !== syntaxOf(reading),
  );
  if (!view.root && !isDeclared && isNotFound(view)) return disputed("but the page says that it does not exist");
  const shown = shownPrice(view);
  const instead = shown?.isLowest ? cheapestLeft(view, shown.value) : undefined;
  if (instead === value) return { ...UNCONFIRMED, isPlain: true };
  if (instead !== undefined && shown?.value === value)
    return disputed(`which is the price of a sold-out variant; the cheapest that can be bought is ${written(instead)}`);
  if (shown?.value === value) return agreement(view, shown, isDeclared || !readsShownText(reading));
  if (view.showsAnotherVariant()) return isDeclared ? CONFIRMED : UNCONFIRMED;

  const flaw = flawOf(reading, "current") ?? flawOfTwin(reading, shown);
  // The spec may follow either currency of a page that shows two.
  if (flaw?.from === "currency") return UNCONFIRMED;
  const standing = view.prices().find(({ amount }) => amount.value === value && !amount.run.hidden);
  // What the data declares is the price, unless the page shows another or strikes this one.
  const isBorneOut = standing !== undefined || (isDeclared && !shown && flaw?.from !== "strike");
  if (flaw?.isListPrice && !sellsAnything(view)) return UNCONFIRMED;
  if (flaw && !isBorneOut && (flaw.isFirm || isUndercut(view, selling, value)))
    return selling === value ? UNCONFIRMED : disputed(`which ${flaw.says}${sells}`, flaw.role);
  if (!view.root && !isDeclared && isOnCardOfListing(view, value))
    return disputed("which belongs to a product in a list: this is no product's page");
  if (standing) {
    const verdict = amongSeveral(reading, standing.prominence, isDeclared, sells);
    return { ...verdict, former: formerPricesOf(standing.amount, view.amounts())[0]?.value };
  }
  const [top] = view.prices().filter(({ amount }) => !amount.run.hidden);
  if (!shown && top && top.prominence >= PLAINLY_SHOWN && !view.numbersShown().has(value) && !readsShownText(reading))
    return disputed(`which the page does not show; it shows ${written(top.amount.value)}`);
  if (shown && !isWithinRange(view, shown, value) && !(readsShownText(reading) && !ownAmount(reading) && isDeclared))
    return disputed(`which the page does not show as its price${sells}`);
  return isDeclared ? CONFIRMED : UNCONFIRMED;
}

/** The strategy read the one current amount of a price tag, and the page's data has no other price. */
function inItsTag(reading: MatchedValue): Verification | undefined {
  const { view, match, scope } = reading;
  const value = Number(reading.value);
  // A query may select a variant that neither the tag nor the data shows.
  if (!match.element || !readsShownText(reading) || /[?#]/.test(scope.page.input.url ?? "")) return undefined;
  const { offers = [], source } = declaredProduct(view, jsonLd) ?? declaredProduct(view, microdata) ?? {};
  if (source === syntaxOf(reading) || offers.length === 0 || offers.some(({ price }) => price !== value))
    return undefined;
  const own = view.hasSmallTag(match.element) ? ownAmount(reading) : undefined;
  if (!own || own.isLowest || own.isQualified || own.cue || flawOf(reading, "current")) return undefined;
  const tag = view.amountsAround(match.element);
  if (tag.some((one) => one.role === "current" && one.value !== value && !one.run.hidden)) return undefined;
  if (!view.heading || soundsNotFound(view.heading)) return undefined;
  return { ...CONFIRMED, isPlain: true, shown: own, former: formerPricesOf(own, tag)[0]?.value };
}

/** Where the buy box plainly shows the value and the data gives no other, it does not matter where the strategy found it. */
function atAGlance(reading: MatchedValue): Verification | undefined {
  const { view } = reading;
  const value = Number(reading.value);
  const box = priceBoxOf(view);
  const top = box?.prices()[0]?.amount;
  if (!box || top?.value !== value || top.run.hidden || top.isLowest) return undefined;
  const declared = declaredPrices(box);
  const prices = [...declared.map((one) => one.value), box.offer()?.offer.price ?? value];
  if (shownPrice(box) !== top || prices.some((price) => price !== value)) return undefined;
  return agreement(box, top, !readsShownText(reading) || declared.some(({ source }) => source !== syntaxOf(reading)));
}

function agreement(view: ProductView, shown: ShownAmount, isIndependent: boolean): Verification {
  const [former] = formerPricesOf(shown, view.amounts());
  return { ...(isIndependent ? CONFIRMED : UNCONFIRMED), isPlain: true, shown, former: former?.value };
}

/** The page shows the value as a current amount, but not as its one plain price. */
function amongSeveral(reading: MatchedValue, prominence: number, isDeclared: boolean, sells: string): Verification {
  const { view } = reading;
  const shown = shownPrice(view);
  const [top] = view.prices().filter(({ amount }) => !amount.run.hidden);
  const isOffered = view.offers().some(({ price }) => price === Number(reading.value));
  const isOutranked = top !== undefined && top.prominence - prominence >= CLEAR_LEAD / 2;
  if (shown && !isDeclared && !(isOffered && shown.isLowest))
    return disputed(`which is not the amount that the page shows as its price${sells}`);
  if (isDeclared) return CONFIRMED;
  return isOutranked && readsShownText(reading)
    ? disputed(`but the page shows ${written(top.amount.value)} more plainly as its price`)
    : UNCONFIRMED;
}

/** A maker's page or a catalogue has a list price and perhaps estimates, but nothing that is marked as for sale. */
function sellsAnything(view: ProductView): boolean {
  const isMarkedAsPrice = ({ amount }: RankedAmount): boolean =>
    amount.called === "current" || (amount.before === "" && PRICE.test(amount.wrappers.map(namesOf).join()));
  return (
    declaredPrices(view).length > 0 ||
    view.stock().state !== undefined ||
    view.prices().slice(0, 1).some(isMarkedAsPrice)
  );
}

/** Something is on offer at another price: the one that the page sells at, or a lower one in the same price tag. */
function isUndercut(view: ProductView, selling: number | undefined, value: number): boolean {
  const own = view.amounts().filter((amount) => amount.value === value);
  const isBeside = (other: ShownAmount): boolean => own.some((amount) => distance(amount, other) <= SAME_TAG);
  return selling !== undefined || view.prices().some(({ amount }) => !amount.run.hidden && isBeside(amount));
}

function isOnCardOfListing(view: ProductView, value: number): boolean {
  const cards = view.kind() === "listing" ? (view.cards()[0] ?? []) : [];
  return cards.some((card) => view.amounts(card).some((amount) => amount.value === value));
}

/** Data has no element of its own, so it is judged by the shown amount of the same value. */
function flawOfTwin(reading: MatchedValue, shown: ShownAmount | undefined): Flaw | undefined {
  if (readsShownText(reading) || !shown) return undefined;
  const twin = reading.view
    .amounts()
    .find(({ value, run, cue }) => value === Number(reading.value) && !run.hidden && cue);
  return twin?.cue && twin.role !== "reference"
    ? { ...twin.cue, says: `on the page ${twin.cue.says}`, role: twin.role, isFirm: true }
    : undefined;
}

/** The low end of a range stays on the page when its variant sells out. Gives the price of what is left to buy. */
function cheapestLeft(view: ProductView, lowest: number): number | undefined {
  const { price = 0, availability, source } = view.offer()?.offer ?? {};
  const cheapest = view.offers().filter((offer) => offer.source === source && offer.price === lowest);
  const isGone = cheapest.length > 0 && cheapest.every((offer) => offer.availability === "out_of_stock");
  return isGone && price > lowest && availability && !isUnavailable(availability) ? price : undefined;
}

/** A page that shows only its lowest price says nothing against a dearer variant that it offers. */
function isWithinRange(view: ProductView, shown: ShownAmount, value: number): boolean {
  const sourcesOf = (amount: number): string[] =>
    view.offers().flatMap(({ price, source }) => (price === amount ? [source] : []));
  // Data that has the value and lacks the lowest price is out of date.
  const lowest = sourcesOf(shown.value);
  return shown.isLowest === true && value > shown.value && sourcesOf(value).some((source) => lowest.includes(source));
}

/** A record from a list in the page's data, such as a variant. The page shows one variant's price at most. */
function verifyOneOfSeveral(reading: MatchedValue): Verification {
  const { view } = reading;
  const value = Number(reading.value);
  const same = view.amounts().filter((amount) => amount.value === value && !amount.run.hidden);
  const current = same.find(({ role }) => role === "current");
  if (current) return agreement(view, current, true);
  const shown = shownPrice(view);
  const isOffered = (amount: number): boolean => view.offers().some(({ price }) => price === amount);
  // The shown price is none of the declared ones, so all of those are net, or out of date.
  return shown && !reading.scope.variant && isOffered(value) && !isOffered(shown.value)
    ? disputed(`but the page sells at ${written(shown.value)}, which is none of the prices in its data`)
    : UNCONFIRMED;
}
