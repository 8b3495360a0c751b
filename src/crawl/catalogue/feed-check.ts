// Whether a feed says what the shop's pages show. A theme or an app may apply a discount or a tax that the feed lacks.
import { groupBy } from "../../model/collections.ts";
import type { RecordData } from "../../model/record.ts";
import { quote } from "../../model/text.ts";
import { spread } from "../targets.ts";

/** A product's page, and the feed's records for its variants. */
export interface FeedProduct {
  url: string;
  variants: RecordData[];
}

export interface FeedComparison {
  product: FeedProduct;
  shown: RecordData;
}

const PRODUCTS_CHECKED = 5;
const MIN_AGREEING = 2;

/**
 * One on sale and one with variants, since a feed and its pages most often differ on those; then a few spread over the
 * feed.
 */
export function productsToCheck(records: RecordData[]): FeedProduct[] {
  const byPage = groupBy(
    records.filter(({ url }) => url),
    ({ url }) => String(url).replace(/[?&]attribute_[^&]*/g, ""),
  );
  const all = [...byPage].map(([url, variants]) => ({ url, variants }));
  const forSale = all.filter(({ variants }) => variants.some(({ availability }) => availability !== "out_of_stock"));
  const products = forSale.length >= MIN_AGREEING ? forSale : all;
  const special = [
    products.find(({ variants }) => variants.some(({ list_price }) => list_price)),
    products.find(({ variants }) => variants.length > 1),
  ].filter((product) => product !== undefined);
  return [...new Set([...special, ...spread(products, PRODUCTS_CHECKED)])].slice(0, PRODUCTS_CHECKED);
}

/** Undefined where the pages bear the feed out. `checked` is how many pages were asked for. */
export function feedObjection(comparisons: FeedComparison[], checked: number): string | undefined {
  const priced = comparisons.filter(({ shown }) => shown.price);
  for (const { product, shown } of priced) {
    const [{ price, currency } = {}] = product.variants;
    const page = quote(product.url, 300);
    if (!product.variants.some((variant) => Number(variant.price) === Number(shown.price)))
      return `${page} shows ${shown.price}, where the feed has ${price}`;
    if (currency && shown.currency && currency !== shown.currency)
      return `${page} shows ${shown.currency}, where the feed has ${currency}`;
  }
  if (new Set(priced.flatMap(({ shown }) => shown.currency ?? [])).size > 1) return "its products differ in currency";
  return priced.length >= Math.max(1, Math.min(MIN_AGREEING, checked))
    ? undefined
    : "too few of its products' pages show a price to check it against";
}
