import { withThousands } from "../amount.ts";
import { openGraph } from "../declared/open-graph.ts";
import type { Claim, ClaimSource, Property } from "./claim.ts";

/** Tag names without their `og:` and `product:` prefixes. */
const TAGS = new Map<string, [Property, weight: number]>([
  ["title", ["title", 1.5]],
  ["sale_price:amount", ["price", 3.5]],
  ["price:amount", ["price", 3]],
  ["price", ["price", 2.5]],
  ["original_price:amount", ["list_price", 2.5]],
  ["price:standard_amount", ["list_price", 2.5]],
  ["price:currency", ["currency", 2.5]],
  ["retailer_item_id", ["sku", 1.5]],
  ["retailer_part_no", ["sku", 2]],
  ["sku", ["sku", 2]],
  ["ean", ["gtin", 2.5]],
  ["upc", ["gtin", 2.5]],
  ["gtin", ["gtin", 2.5]],
  ["brand", ["brand", 2.5]],
  ["image", ["image", 2.5]],
]);

export const fromOpenGraph: ClaimSource = (view) => {
  const claims = new Map<string, Claim>();
  for (const [tag, { name, text }] of openGraph(view.page)) {
    const [property, weight = 0] = TAGS.get(tag) ?? [];
    if (property) claims.set(tag, { property, text, weight, machine: true, evidence: `OpenGraph ${name}` });
  }
  const regular = claims.get("price:amount");
  if (regular && Number.parseFloat(claims.get("sale_price:amount")?.text ?? "") > 0) regular.property = "list_price";
  const currency = claims.get("price:currency")?.text;
  return [...claims.values()].map((claim) => ({
    ...(claim.property.endsWith("price") ? withThousands(view, claim, currency) : claim),
    currency,
  }));
};
