// The one offer whose price is the product's price.
import type { ProductView } from "../view.ts";
import { isInForce, type Offer } from "./offer.ts";
import { selectedByControls, selectedByUrl } from "./selection.ts";

export interface ChosenOffer {
  offer: Offer;
  isSelectedByUrl: boolean;
}

type Narrowing = (offers: Offer[], view: ProductView) => Offer[];

const where =
  (test: (offer: Offer) => boolean): Narrowing =>
  (offers) =>
    offers.filter(test);

/** What a shopper without membership pays for one new item. A step that would leave no offer is passed over. */
const FOR_ANYONE: Narrowing[] = [
  where(({ price }) => price !== undefined),
  where(({ isPartial }) => !isPartial),
  where(({ audience }) => audience === "everyone"),
  (offers) => {
    const least = offers.reduce((low, { quantity }) => Math.min(low, quantity), Number.POSITIVE_INFINITY);
    return offers.filter(({ quantity }) => quantity === least);
  },
  where(({ condition }) => condition === "new"),
];

/**
 * The variant that the form selects, then the one whose price is shown. These parse the page, so they are skipped where
 * the offers are alike.
 */
const AS_SHOWN: Narrowing[] = [selectedByControls, shownOnPage];
const BY_DEFAULT: Narrowing[] = [
  inFirstCurrency,
  where(({ tax }) => tax !== "net"),
  (offers, { page }) => offers.filter((offer) => isInForce(offer, page.readAt)),
  where(({ availability }) => availability !== "discontinued"),
  where(({ availability }) => availability !== undefined && availability !== "out_of_stock"),
];

/** The variant that the URL or the page selects. Where nothing selects one, the cheapest that can be bought. */
export function chooseOffer(view: ProductView, offers: Offer[]): ChosenOffer | undefined {
  const narrow = (start: Offer[], steps: Narrowing[]): Offer[] =>
    steps.reduce((left, step) => {
      const kept = left.length > 1 ? step(left, view) : left;
      return kept.length > 0 ? kept : left;
    }, start);
  const selected = narrow(offers, [selectedByUrl]);
  const eligible = narrow(selected, FOR_ANYONE);
  const shown = areAlike(eligible) ? eligible : narrow(eligible, AS_SHOWN);
  if (shown.some(({ isContested }) => isContested) && new Set(shown.map(({ price }) => price)).size > 1)
    return undefined;
  const rank = ({ price = Number.MAX_VALUE }: Offer): number => price;
  const isInStock = ({ availability }: Offer): number => Number(availability === "in_stock");
  const [offer] = narrow(shown, BY_DEFAULT).toSorted((a, b) => rank(a) - rank(b) || isInStock(b) - isInStock(a));
  return offer && { offer, isSelectedByUrl: selected.length < offers.length };
}

function areAlike(offers: Offer[]): boolean {
  return (
    new Set(offers.map(({ price, currency, availability, codes }) => `${price} ${currency} ${availability} ${codes}`))
      .size < 2
  );
}

/** The offers whose price the page plainly shows. A "from" price is no selection. */
function shownOnPage(offers: Offer[], view: ProductView): Offer[] {
  if (new Set(offers.map(({ price }) => price)).size < 2) return offers;
  const prices = view.prices().filter(({ amount }) => !amount.run.hidden);
  const best = prices.find(({ amount }) => offers.some(({ price }) => price === amount.value));
  const isPlain = best !== undefined && best.prominence >= (prices[0]?.prominence ?? 0) - 1 && !best.amount.isLowest;
  return isPlain ? offers.filter(({ price }) => price === best.amount.value) : [];
}

/** An amount in another currency is not cheaper for being smaller. */
function inFirstCurrency(offers: Offer[]): Offer[] {
  const first = offers.find(({ currency }) => currency)?.currency;
  return offers.filter(({ currency = first }) => currency === first);
}
