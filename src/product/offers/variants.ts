// A product's variants, each with its own price, for `records.each: { type: auto }`.
import { groupBy } from "../../model/collections.ts";
import type { Availability } from "../../values/availability.ts";
import { normalizeUrl, resolveUrl, siteOf } from "../../values/url.ts";
import { amountOf } from "../amount.ts";
import { firstMatch, isItem, ownValues, textOf } from "../declared/item.ts";
import { declaredProducts } from "../declared/products.ts";
import { addressesOf, escapedForUrl } from "../page-identity.ts";
import type { ProductView } from "../view.ts";
import { chooseOffer } from "./choose.ts";
import type { DataSource, Offer } from "./offer.ts";
import { scriptVariants } from "./script-variants.ts";
import { pickerVariants } from "./variations.ts";

/** A variant as one of the page's sources describes it. */
export interface DescribedVariant {
  source: DataSource;
  sku?: string;
  /** The shop system's own number for it. */
  id?: string;
  gtin?: string;
  name?: string;
  /** What tells it from the others, such as `Red / XL`. */
  label?: string;
  options: Record<string, string>;
  /** It may be relative. */
  url?: string;
  price?: number;
  listPrice?: number;
  currency?: string;
  availability?: Availability;
}

export interface Variant extends DescribedVariant {
  /** Its SKU; where it has none of its own, the first of its id, GTIN and label that no other variant has. */
  code: string;
}

const GTINS = ["gtin13", "gtin", "gtin12", "gtin14", "gtin8"];

/** None for a product that comes in one form, or whose variants the page does not list. */
export function variantsOf(view: ProductView): Variant[] {
  return view.once("variants", () => {
    const sources = [
      pickerVariants(view),
      ...declaredProducts(view).map(({ offers }) => declaredVariants(view, offers)),
      ...scriptVariants(view),
    ];
    const lists = sources.map((list) => identified(view, list)).filter((list) => list.some(({ price }) => price));
    // Structured data often has only the variant that is shown, and analytics data no stock.
    const [best = [], ...others] = lists.sort((a, b) => b.length - a.length || detailOf(b) - detailOf(a));
    return best.map((variant) => others.reduce(completedFrom, variant));
  });
}

function detailOf(variants: Variant[]): number {
  return Number(variants.some(({ availability }) => availability));
}

/** Another description fills gaps only where it is of the same variant at the same price. */
function completedFrom(variant: Variant, others: Variant[]): Variant {
  const twin = others.find(({ code, id }) => code === variant.code || (id !== undefined && id === variant.id));
  if (!twin || twin.price !== variant.price) return variant;
  return { ...twin, ...Object.fromEntries(Object.entries(variant).filter(([, value]) => value !== undefined)) };
}

function declaredVariants(view: ProductView, offers: Offer[]): DescribedVariant[] {
  const forAnyone = offers.filter(
    ({ condition, audience, isPartial, isSummary }) =>
      condition === "new" && audience === "everyone" && !isPartial && !isSummary,
  );
  const isGroup = forAnyone.some(({ variant }) => variant);
  // One variant may have several offers: in other currencies, for larger quantities, from other sellers.
  const groups = groupBy(
    forAnyone.filter(({ variant }) => !isGroup || variant),
    (offer) => offer.variant ?? variantIdIn(offer) ?? offer.codes[0],
  );
  if (!isGroup && (groups.size < 2 || groups.has(undefined))) return [];
  return [...groups.values()].flatMap((group) => {
    const offer = chooseOffer(view, group)?.offer;
    return offer ? described(view, offer) : [];
  });
}

function described(view: ProductView, offer: Offer): DescribedVariant {
  const { source, item, variant, options, price, currency, availability } = offer;
  const holders = [variant, ...ownValues(item, "itemOffered"), item].filter(isItem);
  const text = (...keys: string[]): string | undefined =>
    textOf(holders.flatMap((holder) => keys.flatMap((key) => ownValues(holder, key))));
  const listPrice = firstMatch(ownValues(item, "listPrice"), "money");
  return {
    source,
    sku: text("sku"),
    id: variantIdIn(offer) ?? text("productID", "mpn"),
    gtin: text(...GTINS),
    name: text("name"),
    label: Object.values(options).join(" / ") || text("name"),
    options,
    url: offer.urls.find((url) => /[?#]/.test(url)) ?? offer.urls[0],
    price: price || undefined,
    listPrice: listPrice && amountOf(view, listPrice, currency),
    currency,
    availability,
  };
}

function variantIdIn({ urls }: Offer): string | undefined {
  return urls.map((url) => /[?&]vari\w*=([^&#]+)/i.exec(url)?.[1]).find(Boolean);
}

/** Gives each variant a unique code and address. If one cannot be told from the others, the whole list is dropped. */
function identified(view: ProductView, variants: DescribedVariant[]): Variant[] {
  const [home] = addressesOf(view.page).filter(({ host }) => !host.endsWith(".invalid"));
  const addressed = variants.map((variant) => {
    const url = variant.url === undefined ? undefined : resolveUrl(variant.url, home?.href);
    const isOwn = url && home && siteOf(url.hostname) === siteOf(home.hostname);
    return { ...variant, url: isOwn ? normalizeUrl(url, { keepFragment: true }) : undefined };
  });
  const uniqueIn = (key: "sku" | "id" | "gtin" | "label" | "url") => {
    const groups = groupBy(addressed, (variant) => variant[key]);
    return (variant: DescribedVariant): string | undefined =>
      groups.get(variant[key])?.length === 1 ? variant[key] : undefined;
  };
  const [sku, id, gtin, label, url] = [
    uniqueIn("sku"),
    uniqueIn("id"),
    uniqueIn("gtin"),
    uniqueIn("label"),
    uniqueIn("url"),
  ];
  const all = addressed.flatMap((variant) => {
    // A label such as `XL` is unique only within its product.
    const labelled = label(variant) && `${variant.sku ?? home?.pathname ?? ""} ${variant.label}`.trim();
    const code = sku(variant) ?? id(variant) ?? gtin(variant) ?? labelled;
    if (!code) return [];
    return { ...variant, code, url: url(variant) ?? (home && `${normalizeUrl(home)}#${escapedForUrl(code)}`) };
  });
  return all.length === variants.length ? all : [];
}
