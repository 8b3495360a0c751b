// Whether an amount is the price to pay.
import { priceBoxOf } from "../../product/buy-box.ts";
import { jsonLd } from "../../product/declared/json-ld.ts";
import { microdata } from "../../product/declared/microdata.ts";
import { declaredProduct } from "../../product/declared/products.ts";
import { isNotFound } from "../../product/kind.ts";
import { namesOf } from "../../product/names.ts";
import { soundsNotFound } from "../../product/not-found.ts";
import type { DataSource } from "../../product/offers/offer.ts";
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
  isOneOfSeveral,
  type MatchedValue,
  readsShownText,
  sourceOf,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

/** A value that a strategy has read as the price, beside what the page says of its price. */
interface PriceCase {
  matched: MatchedValue;
  view: ProductView;
  value: number;
  /** The amount that the page plainly shows as its price. */
  shown: ShownAmount | undefined;
  /** What the page sells at, by the URL's variant, the shown price or the data. */
  selling: number | undefined;
  /** Data other than what the strategy read gives the same value. */
  isDeclared: boolean;
  /** For the end of an objection: "; the page sells at 27.99". */
  sells: string;
}

/** In order: the first that gives a verdict decides. */
const STEPS: ((price: PriceCase) => Verification | undefined)[] = [
  againstSelectedVariant,
  againstMissingPage,
  againstSoldOutVariant,
  asShownPrice,
  asSelectedVariant,
  byItsPlace,
  againstListing,
  amongShownPrices,
  asUnshown,
];

export function verifyPrice(matched: MatchedValue): Verification {
  const { view, scope } = matched;
  if (scope.variant) return disputeOfVariant(matched, scope.variant) ?? verifyOneOfSeveral(matched);
  if (isOneOfSeveral(scope)) return verifyOneOfSeveral(matched);
  // These two settle most pages, and parse only a part of them.
  const quick = view.card ? undefined : (byPriceTag(matched) ?? byBuyBox(matched));
  if (quick) return quick;

  const price = caseOf(matched);
  for (const step of STEPS) {
    const verdict = step(price);
    if (verdict) return verdict;
  }
  return price.isDeclared ? CONFIRMED : UNCONFIRMED;
}

function caseOf(matched: MatchedValue): PriceCase {
  const { view } = matched;
  const value = Number(matched.value);
  const selling = sellingPrice(view);
  return {
    matched,
    view,
    value,
    selling,
    shown: shownPrice(view),
    isDeclared: declaredPrices(view).some((one) => one.value === value && one.source !== sourceOf(matched)),
    sells: selling === undefined || selling === value ? "" : `; the page sells at ${written(selling)}`,
  };
}

function againstSelectedVariant({ view, value, selling, sells }: PriceCase): Verification | undefined {
  return view.showsAnotherVariant() && selling !== value
    ? disputed(`which is not the price of the variant that the URL selects${sells}`)
    : undefined;
}

function againstMissingPage({ view, isDeclared }: PriceCase): Verification | undefined {
  return !view.card && !isDeclared && isNotFound(view)
    ? disputed("but the page says that it does not exist")
    : undefined;
}

/** "From $10" stays on the page when the $10 variant sells out. The price is then that of the cheapest one left. */
function againstSoldOutVariant({ view, value, shown }: PriceCase): Verification | undefined {
  const left = shown?.isLowest ? cheapestLeft(view, shown.value) : undefined;
  if (left === value) return { ...UNCONFIRMED, isPlain: true };
  return left !== undefined && shown?.value === value
    ? disputed(`which is the price of a sold-out variant; the cheapest that can be bought is ${written(left)}`)
    : undefined;
}

function asShownPrice({ matched, view, value, shown, isDeclared }: PriceCase): Verification | undefined {
  return shown?.value === value ? agreement(view, shown, isDeclared || !readsShownText(matched)) : undefined;
}

/** The value is the selected variant's, so the other variant that the page shows says nothing against it. */
function asSelectedVariant({ view, isDeclared }: PriceCase): Verification | undefined {
  if (!view.showsAnotherVariant()) return undefined;
  return isDeclared ? CONFIRMED : UNCONFIRMED;
}

/** Where the amount is struck through, hidden, on another product's card, or labelled as something else. */
function byItsPlace({ matched, view, value, shown, selling, isDeclared, sells }: PriceCase): Verification | undefined {
  const flaw = flawOf(matched, "current") ?? flawOfTwin(matched, shown);
  if (!flaw) return undefined;
  // The spec may follow either currency of a page that shows two.
  if (flaw.from === "currency" || (flaw.isListPrice && !sellsAnything(view))) return UNCONFIRMED;
  // The value stands if the page also shows it as a current amount. So does a declared one, unless it is struck
  // through or the page shows another price.
  const isBorneOut = shownAsCurrent(view, value) !== undefined || (isDeclared && !shown && flaw.from !== "strike");
  if (isBorneOut || !(flaw.isFirm || isUndercut(view, selling, value))) return undefined;
  return selling === value ? UNCONFIRMED : disputed(`which ${flaw.says}${sells}`, flaw.role);
}

function againstListing({ view, value, isDeclared }: PriceCase): Verification | undefined {
  return !view.card && !isDeclared && isOnCardOfListing(view, value)
    ? disputed("which belongs to a product in a list: this is no product's page")
    : undefined;
}

/** The page shows the value as a current amount, but not as its one plain price. */
function amongShownPrices(price: PriceCase): Verification | undefined {
  const { matched, view, value } = price;
  const own = shownAsCurrent(view, value);
  if (!own) return undefined;
  // A page may show its price in two tags, each with another former price.
  const element = ownAmount(matched)?.element;
  const read = view.amounts().filter((one) => one.element === element && one.value === value);
  const [former] = [...new Set([...read, own.amount])].flatMap((one) => formerPricesOf(one, view.amounts()));
  return { ...againstRivals(price, own), former: former?.value };
}

function againstRivals({ matched, view, value, shown, isDeclared, sells }: PriceCase, own: RankedAmount): Verification {
  if (isDeclared) return CONFIRMED;
  if (shown && !(shown.isLowest && isOffered(view, value)))
    return disputed(`which is not the amount that the page shows as its price${sells}`);
  const top = mostProminent(view) ?? own;
  return top.prominence - own.prominence >= CLEAR_LEAD / 2 && readsShownText(matched)
    ? disputed(`but the page shows ${written(top.amount.value)} more plainly as its price`)
    : UNCONFIRMED;
}

/** The page shows the value as no current amount at all. */
function asUnshown({ matched, view, value, shown, isDeclared, sells }: PriceCase): Verification | undefined {
  if (!shown) {
    const top = mostProminent(view);
    return top && top.prominence >= PLAINLY_SHOWN && !view.numbersShown().has(value) && !readsShownText(matched)
      ? disputed(`which the page does not show; it shows ${written(top.amount.value)}`)
      : undefined;
  }
  // The strategy read a text in which sitespec finds no amount. With the data on its side, it has the benefit of the doubt.
  const isOverlooked = isDeclared && readsShownText(matched) && !ownAmount(matched);
  return isWithinRange(view, shown, value) || isOverlooked
    ? undefined
    : disputed(`which the page does not show as its price${sells}`);
}

function mostProminent(view: ProductView): RankedAmount | undefined {
  return view.prices().find(({ amount }) => !amount.run.hidden);
}

function shownAsCurrent(view: ProductView, value: number): RankedAmount | undefined {
  return view.prices().find(({ amount }) => amount.value === value && !amount.run.hidden);
}

function isOffered(view: ProductView, value: number): boolean {
  return view.offers().some(({ price }) => price === value);
}

/**
 * A short cut: the strategy read the only current amount of a price tag, and every offer in the page's data has that
 * price.
 */
function byPriceTag(matched: MatchedValue): Verification | undefined {
  const { view, match, scope } = matched;
  const value = Number(matched.value);
  // A query may select a variant that neither the tag nor the data shows.
  if (!match.element || !readsShownText(matched) || /[?#]/.test(scope.page.input.url ?? "")) return undefined;
  const { offers = [], source } = declaredProduct(view, jsonLd) ?? declaredProduct(view, microdata) ?? {};
  if (source === sourceOf(matched) || offers.length === 0 || offers.some(({ price }) => price !== value))
    return undefined;
  const own = view.hasSmallTag(match.element) ? ownAmount(matched) : undefined;
  if (!own || own.isLowest || own.isQualified || own.cue || flawOf(matched, "current")) return undefined;
  const tag = view.amountsAround(match.element);
  if (tag.some((one) => one.role === "current" && one.value !== value && !one.run.hidden)) return undefined;
  if (!view.heading || soundsNotFound(view.heading)) return undefined;
  return { ...CONFIRMED, isPlain: true, shown: own, former: formerPricesOf(own, tag)[0]?.value };
}

/**
 * A short cut: the buy box plainly shows the value, and the data gives no other. It then does not matter where the
 * strategy found it.
 */
function byBuyBox(matched: MatchedValue): Verification | undefined {
  const { view } = matched;
  const value = Number(matched.value);
  const box = priceBoxOf(view);
  const top = box?.prices()[0]?.amount;
  if (!box || top?.value !== value || top.run.hidden || top.isLowest) return undefined;
  const declared = declaredPrices(box);
  const prices = [...declared.map((one) => one.value), box.offer()?.offer.price ?? value];
  if (shownPrice(box) !== top || prices.some((price) => price !== value)) return undefined;
  return agreement(box, top, !readsShownText(matched) || declared.some(({ source }) => source !== sourceOf(matched)));
}

function agreement(view: ProductView, shown: ShownAmount, isIndependent: boolean): Verification {
  const [former] = formerPricesOf(shown, view.amounts());
  return { ...(isIndependent ? CONFIRMED : UNCONFIRMED), isPlain: true, shown, former: former?.value };
}

/**
 * Whether anything is for sale here. A maker's page or a catalogue has only a list price, which is then the price to
 * read.
 */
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

/**
 * A value from data has no place on the page, so it takes the flaw of a shown amount with the same value, such as a
 * struck one.
 */
function flawOfTwin(matched: MatchedValue, shown: ShownAmount | undefined): Flaw | undefined {
  if (readsShownText(matched) || !shown) return undefined;
  const twin = matched.view
    .amounts()
    .find(({ value, run, cue }) => value === Number(matched.value) && !run.hidden && cue);
  return twin?.cue && twin.role !== "reference"
    ? { ...twin.cue, says: `on the page ${twin.cue.says}`, role: twin.role, isFirm: true }
    : undefined;
}

/** The price of the cheapest variant that can be bought, if all those at `lowest` are sold out. */
function cheapestLeft(view: ProductView, lowest: number): number | undefined {
  const { price = 0, availability, source } = view.offer()?.offer ?? {};
  const cheapest = view.offers().filter((offer) => offer.source === source && offer.price === lowest);
  const isGone = cheapest.length > 0 && cheapest.every((offer) => offer.availability === "out_of_stock");
  return isGone && price > lowest && availability && !isUnavailable(availability) ? price : undefined;
}

/** Whether the page shows "from $10", and the value is the price of one of its dearer variants. */
function isWithinRange(view: ProductView, shown: ShownAmount, value: number): boolean {
  const sourcesOf = (amount: number): DataSource[] =>
    view.offers().flatMap(({ price, source }) => (price === amount ? [source] : []));
  // One source must have both prices. One that lacks the lowest is out of date.
  const lowest = sourcesOf(shown.value);
  return shown.isLowest === true && value > shown.value && sourcesOf(value).some((source) => lowest.includes(source));
}

/** A record from a list in the page's data, such as a variant. The page shows one variant's price at most. */
function verifyOneOfSeveral(matched: MatchedValue): Verification {
  const { view } = matched;
  const value = Number(matched.value);
  const same = view.amounts().filter((amount) => amount.value === value && !amount.run.hidden);
  const current = same.find(({ role }) => role === "current");
  if (current) return agreement(view, current, true);
  const shown = shownPrice(view);
  // The page's price is nowhere in its data, so all the prices there must be without tax, or out of date.
  return shown && !matched.scope.variant && isOffered(view, value) && !isOffered(view, shown.value)
    ? disputed(`but the page sells at ${written(shown.value)}, which is none of the prices in its data`)
    : UNCONFIRMED;
}
