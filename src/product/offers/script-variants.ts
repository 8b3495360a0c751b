// Variants in a product's script data, in the shape that Shopify's themes and its analytics have made common.
import { type Item, isItem } from "../declared/item.ts";
import { embeddedData } from "../embedded/embedded.ts";
import { scalarText } from "../embedded/json-value.ts";
import { holdersIn } from "../embedded/linked-data.ts";
import { addressesOf, escapedForUrl, pathOf, titleMatch } from "../page-identity.ts";
import { declaredPrices, shownPrice } from "../selling-price.ts";
import type { ProductView } from "../view.ts";
import type { DescribedVariant } from "./variants.ts";

const SOLE_VARIANT = /^default( title)?$/i;
const MAX_DESCRIPTIONS = 4;

/** One list for each description of the page's own product. */
export function scriptVariants(view: ProductView): DescribedVariant[][] {
  if (!view.page.includes("variants")) return [];
  const products = embeddedData({ page: view.page }, /variants/).flatMap(({ value }) =>
    Array.from(holdersIn(value), ([holder]) => holder).filter(
      (holder) => variantsIn(holder).length > 0 && isOwn(view, holder),
    ),
  );
  return products.slice(0, MAX_DESCRIPTIONS).map((product) => described(view, product));
}

function variantsIn({ variants }: Item): Item[] {
  const isVariant = (entry: unknown): boolean =>
    isItem(entry) && Boolean(entry.id) && amountIn(entry.price) !== undefined;
  return Array.isArray(variants) && variants.every(isVariant) ? variants : [];
}

/** Pages also carry the data of what they recommend. Analytics data names only the variants. */
function isOwn({ page }: ProductView, product: Item): boolean {
  const { handle, title } = product;
  if (typeof handle === "string")
    return addressesOf(page).some((url) =>
      [handle, escapedForUrl(handle)].some((one) => pathOf(url).endsWith(`/${one.toLowerCase()}`)),
    );
  const [{ name, public_title: label } = {}] = variantsIn(product);
  const own = typeof title === "string" ? title : scalarText(name)?.replace(` - ${label}`, "");
  return own !== undefined && titleMatch(page, own) === 1;
}

function described(view: ProductView, product: Item): DescribedVariant[] {
  const variants = variantsIn(product);
  const labelOf = ({ public_title: label, title }: Item): string | undefined => scalarText(label ?? title) || undefined;
  const [first] = variants as [Item];
  if (variants.length === 1 && SOLE_VARIANT.test(labelOf(first) ?? "default")) return [];
  const divisor = divisorOf(view, variants);
  if (divisor === undefined) return [];
  const inUnits = (value: unknown): number | undefined => (amountIn(value) ?? 0) / divisor || undefined;
  const names = (Array.isArray(product.options) ? product.options : []).map((option) =>
    scalarText(isItem(option) ? option.name : option),
  );
  return variants.map((variant) => ({
    source: "script data",
    sku: scalarText(variant.sku) || undefined,
    id: scalarText(variant.id),
    gtin: /^\d{8,14}$/.exec(scalarText(variant.barcode) ?? "")?.[0],
    label: labelOf(variant),
    options: Object.fromEntries(
      names.flatMap((name, index) => {
        const value = scalarText(variant[`option${index + 1}`]);
        return name && value ? [[name.toLowerCase(), value]] : [];
      }),
    ),
    url: `?variant=${escapedForUrl(String(variant.id))}`,
    price: inUnits(variant.price),
    listPrice: inUnits(variant.compare_at_price),
    availability:
      typeof variant.available === "boolean" ? (variant.available ? "in_stock" : "out_of_stock") : undefined,
  }));
}

/**
 * 100 if the data counts cents, and 1 if it counts units: whichever makes one variant's price the one that the page
 * shows or declares.
 */
function divisorOf(view: ProductView, variants: Item[]): number | undefined {
  const known = [shownPrice(view)?.value, ...declaredPrices(view).map(({ value }) => value)];
  const fitting = [100, 1].filter((divisor) =>
    variants.some(({ price }) => known.includes((amountIn(price) ?? 0) / divisor)),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

function amountIn(value: unknown): number | undefined {
  const text = scalarText(value) ?? "";
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}
