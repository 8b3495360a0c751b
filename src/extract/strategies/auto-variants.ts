// `auto` as `records.each`, and inside the records that it gives.
import type { AmountRole } from "../../model/record.ts";
import { type Property, readProduct } from "../../product/evidence/product.ts";
import type { Match } from "../../product/match.ts";
import { type Variant, variantsOf } from "../../product/offers/variants.ts";
import type { Scope } from "../../product/scope.ts";
import type { ProductView } from "../../product/view.ts";
import type { Finder } from "../strategy.ts";

/** A product without variants is read as any product's page is. */
export function variantScopes(view: ProductView): Scope[] {
  const { page } = view;
  const parents = [{ page }];
  const scopes = variantsOf(view).map((variant) => ({ page, variant, data: asItem(variant), parents: () => parents }));
  return scopes.length > 0 ? scopes : parents;
}

/** So that `ld+json` and `json` paths work inside a variant, wherever the page had it. */
function asItem({ name, code, gtin, url, options, price, listPrice, currency, availability }: Variant): object {
  const offers = { "@type": "Offer", price, listPrice, priceCurrency: currency, availability };
  return JSON.parse(JSON.stringify({ ...options, "@type": "Product", name, sku: code, gtin, url, offers }));
}

/** These are the same for all of a product's variants, and are read from its page. */
export function isShared(variant: Variant, property: Property): boolean {
  return property === "brand" || property === "image" || (property === "currency" && !variant.currency);
}

/**
 * A property from the variant's own data. Gaps are not filled from the visible page, which may show another variant.
 */
export function variantMatch(
  view: ProductView,
  variant: Variant,
  property: Property,
  role?: AmountRole,
): Match | undefined {
  const values: Partial<Record<Property, string | number>> = {
    price: role === undefined || role === "current" ? variant.price : undefined,
    list_price: variant.listPrice,
    currency: variant.currency,
    sku: variant.code,
    gtin: variant.gtin,
    availability: variant.availability,
  };
  return matchOf(variant, property === "title" ? titleOf(view, variant) : values[property]);
}

export function compileVariantProperty(property: "variant" | "url"): Finder {
  return ({ page, variant }) => {
    if (variant) return matchOf(variant, property === "url" ? variant.url : variant.label);
    return property === "url" && page.input.url !== undefined ? { text: page.input.url, machine: true } : undefined;
  };
}

function titleOf(view: ProductView, { name, label }: Variant): string | undefined {
  const product = readProduct(view).title?.text.trim();
  if (name && (!product || name.length > product.length) && (!label || name !== label)) return name;
  return [product, label].filter(Boolean).join(" - ");
}

function matchOf({ source, currency }: Variant, value: string | number | undefined): Match | undefined {
  return value ? { text: String(value), machine: true, currency, evidence: `${source} variant` } : undefined;
}
