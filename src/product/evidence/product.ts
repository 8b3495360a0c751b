import type { AmountRole } from "../../model/record.ts";
import { chooseOffer } from "../offers/choose.ts";
import type { Offer } from "../offers/offer.ts";
import { cardProduct } from "../shown/card-product.ts";
import { amountWithRole } from "../shown/other-prices.ts";
import type { ProductView } from "../view.ts";
import { fromAddress } from "./address.ts";
import type { Claim, ClaimSource } from "./claim.ts";
import { fromOpenGraph } from "./open-graph.ts";
import { fromChosenVariant, fromJsonLd, fromMicrodata } from "./schema-org.ts";
import { fromVisiblePage } from "./shown.ts";
import { fromState } from "./state.ts";
import { type Product, weigh } from "./weigh.ts";

export { PROPERTIES, type Property } from "./claim.ts";
export type { Product } from "./weigh.ts";

/** Between claims of equal weight, the earlier source's prevails. */
const SOURCES: ClaimSource[] = [
  fromChosenVariant,
  fromJsonLd,
  fromMicrodata,
  fromOpenGraph,
  fromVisiblePage,
  fromState,
];

/** The properties of the page's main product that the evidence settles. Each `text` is as the page has it. */
export function readProduct(view: ProductView): Product {
  return view.once("product", () => {
    if (view.card) return productOnCard(view);
    if (view.kind() === "not-found") return {};
    const { state, evidence, statement } = view.stock();
    const stock = state && {
      property: "availability" as const,
      text: state,
      element: statement?.element,
      evidence: evidence.join("; "),
      weight: 3,
    };
    return weigh([...claimsOf(view), stock ? [stock] : []], view.locale);
  });
}

/** The page's data describes other products too, so only what the card shows counts. */
function productOnCard(view: ProductView): Product {
  const { title, price, former } = cardProduct(view);
  const { state, statement } = view.stock();
  const matches = {
    title: title && { text: title },
    price: price && { text: price.text, element: price.element, currency: price.sign },
    list_price: former && { text: former.text, element: former.element, currency: former.sign },
    currency: price?.sign && { text: price.sign },
    availability: state && { text: state, element: statement?.element },
  };
  const claims = Object.entries(matches).flatMap(([property, match]) =>
    match ? [[property, { ...match, property, evidence: "the card", weight: 3 }]] : [],
  );
  return Object.fromEntries(claims);
}

/** The price without tax, for members, used, or for a unit: as the page shows it, else as it declares it. */
export function readRole(view: ProductView, role: AmountRole): Omit<Claim, "property" | "weight"> | undefined {
  if (!view.card && view.kind() === "not-found") return undefined;
  const shown = amountWithRole(view, role);
  if (shown) return { text: shown.text, element: shown.element, evidence: "the visible page" };
  const terms = ({ tax, audience, condition }: Offer): unknown[] => [
    tax,
    audience === "members" && "member",
    condition,
  ];
  const offer = chooseOffer(
    view,
    view.offers().filter((one) => terms(one).includes(role)),
  )?.offer;
  return offer?.price
    ? { text: String(offer.price), machine: true, evidence: `${offer.source} offers[].price` }
    : undefined;
}

/** One list for each source. */
export function claimsOf(view: ProductView): Claim[][] {
  return view.once("claims", () => {
    const claims = SOURCES.map((source) => source(view));
    return [...claims, fromAddress(view, claims.flat())];
  });
}
