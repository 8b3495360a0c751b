// The price that a page plainly sells at. Unlike `auto`, it goes by what is shown and declared, and guesses nothing.
import { amountOf } from "./amount.ts";
import { openGraph } from "./declared/open-graph.ts";
import { declaredProducts } from "./declared/products.ts";
import type { DataSource } from "./offers/offer.ts";
import { PLAINLY_SHOWN } from "./shown/price.ts";
import type { ShownAmount } from "./shown/roles.ts";
import type { ProductView } from "./view.ts";

export interface DeclaredPrice {
  source: DataSource;
  value: number;
  currency?: string;
}

/** By how much prominence one amount must lead another to be plainly the price. */
export const CLEAR_LEAD = 0.5;
/** A shown amount that the data also declares is the price, unless another leads it by more prominence than this. */
const DECLARED_LAG = 1.5;

/** The chosen offer's price in each syntax. */
export function declaredPrices(view: ProductView): DeclaredPrice[] {
  return view.once("declared prices", (): DeclaredPrice[] => {
    if (view.card) return [];
    const offers = declaredProducts(view).flatMap(({ choice }) => choice()?.offer ?? []);
    const prices = offers.flatMap(({ source, price, currency }) => (price ? { source, value: price, currency } : []));
    const tags = openGraph(view.page);
    const tag = tags.get("sale_price:amount") ?? tags.get("price:amount");
    const currency = tags.get("price:currency")?.text.toUpperCase();
    const value = tag && amountOf(view, { text: tag.text, machine: true }, currency);
    return value ? [...prices, { source: "OpenGraph", value, currency }] : prices;
  });
}

/** The one amount that the page shows as its price. Undefined where it shows none, or several that look alike. */
export function shownPrice(view: ProductView): ShownAmount | undefined {
  return view.once("shown price", () => {
    const ranked = view.prices().filter(({ amount }) => !amount.run.hidden);
    const [top] = ranked;
    if (!top) return undefined;
    const declared = ranked.find(({ amount }) => declaredPrices(view).some(({ value }) => value === amount.value));
    if (declared && declared.prominence >= top.prominence - DECLARED_LAG) return declared.amount;
    const rival = ranked.find(({ amount }) => amount.value !== top.amount.value);
    const isPlain = view.card !== undefined || top.prominence >= PLAINLY_SHOWN;
    return isPlain && !top.amount.isGuess && top.prominence - (rival?.prominence ?? 0) >= CLEAR_LEAD
      ? top.amount
      : undefined;
  });
}

/** What the page sells at: the variant that the URL selects, else the shown price, else the declared one. */
export function sellingPrice(view: ProductView): number | undefined {
  if (view.showsAnotherVariant()) return view.offer()?.offer.price;
  return shownPrice(view)?.value ?? (view.prices().length === 0 ? declaredPrices(view)[0]?.value : undefined);
}
