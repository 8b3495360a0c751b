import { withThousands } from "../amount.ts";
import { firstMatch, type Item, ownValues, textOf } from "../declared/item.ts";
import { jsonLd } from "../declared/json-ld.ts";
import { microdata } from "../declared/microdata.ts";
import { type DeclaredProduct, declaredProduct, strayProperty } from "../declared/products.ts";
import type { Offer } from "../offers/offer.ts";
import type { ProductView } from "../view.ts";
import type { Claim, ClaimSource, Property } from "./claim.ts";

/** Where each property stands: in the product, or in its chosen offer. The first that has a value counts. */
const KEYS: Partial<Record<Property, string>> = {
  title: "name",
  price: "offers.price price",
  list_price: "offers.listPrice",
  currency: "offers.priceCurrency priceCurrency",
  sku: "sku offers.sku productID productGroupID",
  gtin: "gtin13 gtin gtin12 gtin14 gtin8 isbn offers.gtin13 offers.gtin offers.gtin12 offers.gtin14",
  brand: "brand manufacturer",
  image: "image",
};
const WORDS = /\S\s+\p{L}{4}/u;
const STATED = 3;
/** Only a prominent visible price outweighs it. */
const STATED_PRICE = 3.75;
/** The variant that the URL selects outweighs the one that the page shows before its scripts have run. */
const SELECTED = 20;
const MAX_OTHER_OFFERS = 50;

export const fromJsonLd: ClaimSource = (view) => productClaims(view, declaredProduct(view, jsonLd));

export const fromMicrodata: ClaimSource = (view) => {
  const claims = productClaims(view, declaredProduct(view, microdata));
  const strays = (["price", "sku"] as const).flatMap((property): Claim[] => {
    const element = claims.some((claim) => claim.property === property)
      ? undefined
      : strayProperty(view.page, property);
    const match = element && firstMatch([element], property === "price" ? "money" : "text");
    return match ? [{ ...match, element: undefined, property, evidence: `itemprop ${property}`, weight: 2.5 }] : [];
  });
  return [...claims, ...strays];
};

/** The chosen offer, where the page shows another variant or only the range of all. */
export const fromChosenVariant: ClaimSource = (view) => {
  const [choice, shown] = [view.offer(), view.prices()[0]?.amount];
  if (!choice || choice.offer.isSummary) return [];
  const { offer, isSelectedByUrl } = choice;
  const siblings = view.offers().filter(({ source }) => source === offer.source);
  const isWithinRange =
    shown?.isLowest && shown.value !== offer.price && siblings.some(({ price }) => price === shown.value);
  const overrules = view.showsAnotherVariant() || isWithinRange || (isSelectedByUrl && !shown);
  const holders = { price: offer.item, list_price: offer.item, sku: offer.variant ?? offer.item };
  const wanted = [
    ...(overrules ? (["price", "list_price"] as const) : []),
    ...(isSelectedByUrl ? (["sku"] as const) : []),
  ];
  return wanted.flatMap((property): Claim[] => {
    const key = property === "list_price" ? "listPrice" : property;
    const match = firstMatch(
      [...ownValues(holders[property], key), ...ownValues(offer.item, key)],
      property === "sku" ? "text" : "money",
    );
    const evidence = `${offer.source} variant that ${isSelectedByUrl ? "the URL selects" : "can be bought"}`;
    return match
      ? [
          {
            ...withThousands(view, match, offer.currency),
            element: undefined,
            property,
            evidence,
            currency: offer.currency,
            weight: SELECTED,
            beside: offer.price,
          },
        ]
      : [];
  });
};

function productClaims(view: ProductView, declared: DeclaredProduct | undefined): Claim[] {
  if (!declared) return [];
  const claims = [...statedClaims(declared), ...declared.offers.slice(0, MAX_OTHER_OFFERS).flatMap(hintOf)];
  const currency = claims.find(({ property }) => property === "currency")?.text;
  return claims.map((claim) => ({
    currency,
    ...(claim.property.endsWith("price") ? withThousands(view, claim, claim.currency ?? currency) : claim),
    element: undefined,
    repaired: declared.repaired,
    evidence: `${declared.source} ${claim.evidence}`,
  }));
}

function statedClaims({ graph, product, choice }: DeclaredProduct): Claim[] {
  const { item = {}, variant = {}, price } = choice()?.offer ?? {};
  const hasVariants = ownValues(product, "hasVariant").length > 1;
  const valuesAt = (path: string): unknown[] => {
    const holders: Item[] = path.startsWith("offers.") ? [item] : [product, variant];
    return holders.flatMap((holder) => graph.values(holder, path.replace("offers.", "")));
  };
  return (Object.entries(KEYS) as [Property, string][]).flatMap(([property, paths]) => {
    const type = property.endsWith("price") ? "money" : property === "image" ? "url" : "text";
    for (const path of paths.split(" ")) {
      const match = firstMatch(valuesAt(path), type);
      if (!match) continue;
      // One variant's SKU, a database id or a name in words is not what the shop knows the product by.
      const isStandIn =
        property === "sku" && (path !== "sku" || (hasVariants && !product.sku) || WORDS.test(match.text));
      const weight = property === "price" ? STATED_PRICE : isStandIn ? 2 : STATED;
      return [{ ...match, property, evidence: path, weight, ...(property === "list_price" && { beside: price }) }];
    }
    return [];
  });
}

/** An offer that was not chosen is only a hint: it supports a price that another source gives. */
function hintOf({ item, price }: Offer): Claim[] {
  const match = price ? firstMatch(ownValues(item, "price"), "money") : undefined;
  const currency = textOf(ownValues(item, "priceCurrency"));
  return match
    ? [
        {
          ...match,
          property: "price",
          evidence: "offers[].price",
          weight: 1.5,
          hint: true,
          ...(currency && { currency }),
        },
      ]
    : [];
}
