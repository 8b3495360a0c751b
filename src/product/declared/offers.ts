// schema.org's offers, read into `Offer`s.
import { foldText } from "../../values/text.ts";
import { amountOf } from "../amount.ts";
import { chooseOffer } from "../offers/choose.ts";
import { type Offer, periodOf } from "../offers/offer.ts";
import { stateOf } from "../shown/stock.ts";
import { conditionIn } from "../shown/wording.ts";
import { isUnavailable } from "../stock.ts";
import type { ProductView } from "../view.ts";
import type { Graph } from "./graph.ts";
import { firstMatch, type Item, isItem, ownValues, termOf, textOf, typesOf } from "./item.ts";

export interface OfferContext {
  graph: Graph;
  view: ProductView;
}

/** Marks a product that was merged from descriptions whose prices differ. A symbol, so that no path can read it. */
export const CONTESTED = Symbol("contested");

const LIST_PRICE_TYPES = ["strikethroughprice", "listprice", "regularprice", "msrp", "srp"];
const PAID_PRICE_TYPES = ["saleprice", "invoiceprice", ""];
const OPTIONS = ["size", "color", "material", "pattern"];
const CODES = ["sku", "productID", "gtin", "gtin13", "gtin12", "mpn"];

/** Every offer of a product and of its variants. An `AggregateOffer` stands for the offers inside it, if it has any. */
export function offersOf(context: OfferContext, product: Item): Offer[] {
  return context.view.once(`${context.graph.syntax} offers`, () => listOffers(context, product), product);
}

function listOffers(context: OfferContext, product: Item): Offer[] {
  const { graph } = context;
  const direct = (seller: Item, variant?: Item): Offer[] =>
    graph.items(seller, "offers").flatMap((offer) => {
      const inner = graph.items(offer, "offers");
      const isPriced = inner.some((member) => hasPrice(readOffer(context, member)));
      return (isPriced ? inner.map((member) => withinAggregate(member, offer)) : [offer]).map((one) =>
        readOffer(context, one, variant),
      );
    });
  const ofVariants = graph.items(product, "hasVariant").flatMap((variant) => direct(variant, variant));
  const own = direct(product);
  const onlySumsUp = (offer: Offer): boolean =>
    !hasPrice(offer) || offer.isSummary || typesOf(offer.item).includes("aggregateoffer");
  let all = own.length > 0 ? own : ofVariants;
  if (ofVariants.some(hasPrice)) all = own.every(onlySumsUp) ? ofVariants : [...own, ...ofVariants];
  return CONTESTED in product ? all.map((offer) => ({ ...offer, isContested: true })) : all;
}

/** An offer takes what it lacks from its aggregate. Templates write a fixed InStock on each, so the aggregate's "sold out" prevails. */
function withinAggregate(offer: Item, aggregate: Item): Item {
  const { price: _price, offers: _offers, priceSpecification: _specification, ...shared } = aggregate;
  const state = stateOf(textOf(ownValues(aggregate, "availability")) ?? "");
  const isSoldOut = state !== undefined && isUnavailable(state);
  return { ...shared, ...offer, ...(isSoldOut && { availability: ownValues(aggregate, "availability") }) };
}

/** An offer, under the terms of the `priceSpecification` that gives its price. */
export function readOffer(context: OfferContext, offer: Item, variant?: Item): Offer {
  const specifications = specificationsOf(context, offer);
  const paid = paidSpecification(context, offer);
  const stated = priceOf(context, offer, ["price"]);
  const statedTerms = specifications.find(
    (entry) => isPaid(entry) && stated !== undefined && priceOf(context, entry, ["price"]) === stated,
  );
  // The offer's own price stands, unless a specification has the same amount. The one that a shopper pays then takes
  // its place, since the offer's may be the net or the members' price.
  const isOverruled = paid !== undefined && statedTerms !== undefined && priceTypeOf(paid) !== "saleprice";
  const terms = isOverruled || stated === undefined ? paid : statedTerms;
  const lists = LIST_PRICE_TYPES.flatMap((type) =>
    specifications.filter((entry) => priceTypeOf(entry) === type && !isPerMeasure(context.graph, entry)),
  );
  const list = lists.find((entry) => taxOf(entry) === taxOf(terms ?? {})) ?? lists[0];
  const price = firstValues(isOverruled ? [paid] : [offer, paid], ["price"]);
  const filled = {
    price: price ?? firstValues([offer, paid], ["lowPrice", "minPrice"]),
    priceCurrency: firstValues([offer, paid], ["priceCurrency"]),
    listPrice: firstValues([offer], ["listPrice"]) ?? firstValues([list], ["price"]),
  };
  const item = { ...offer, ...Object.fromEntries(Object.entries(filled).filter(([, values]) => values)) };
  const described = describe(context, item, [offer, terms ?? {}], variant);
  const isSummary =
    !price && filled.price !== undefined && priceOf(context, offer, ["highPrice", "maxPrice"]) !== described.price;
  return { ...described, isSummary };
}

/** The `priceSpecification` that a shopper pays. Undefined where several on the same terms differ, and none is shown. */
export function paidSpecification(context: OfferContext, offer: Item): Item | undefined {
  const all = specificationsOf(context, offer).filter(isPaid);
  const perItem = all.filter((entry) => !isPerMeasure(context.graph, entry));
  const options = (perItem.length > 0 ? perItem : all)
    .map((entry) => describe(context, entry, [entry]))
    .filter(({ audience, isPartial }) => audience === "everyone" && !isPartial);
  const view = context.view.withoutOffers();
  const chosen = chooseOffer(view, options)?.offer;
  const termsOf = ({ quantity, tax, currency, validFrom, validUntil, item }: Offer): string =>
    `${quantity} ${tax} ${currency} ${validFrom} ${validUntil} ${priceTypeOf(item)}`;
  const isContested = options.some(
    (other) => chosen && other.price !== chosen.price && termsOf(other) === termsOf(chosen),
  );
  return !isContested || view.prices()[0]?.amount.value === chosen?.price ? chosen?.item : undefined;
}

function specificationsOf({ graph }: OfferContext, offer: Item): Item[] {
  return graph
    .items(offer, "priceSpecification")
    .filter((entry) => !typesOf(entry).some((type) => type.includes("charge")));
}

/** The first values that have any text, trying each holder in turn, and in it each key. */
function firstValues(holders: (Item | undefined)[], keys: string[]): unknown[] | undefined {
  return holders.flatMap((holder) => keys.map((key) => ownValues(holder ?? {}, key))).find((values) => textOf(values));
}

function describe(context: OfferContext, item: Item, holders: Item[], variant?: Item): Offer {
  const { graph } = context;
  const sold = [variant, ...graph.items(item, "itemOffered")].filter((one) => one !== undefined);
  const values = (among: Item[], ...keys: string[]): unknown[] =>
    among.flatMap((holder) => keys.flatMap((key) => graph.values(holder, key)));
  const texts = (among: Item[], ...keys: string[]): string[] =>
    values(among, ...keys).flatMap((value) => textOf([value]) ?? []);
  const date = (...keys: string[]): string | undefined =>
    texts(holders.toReversed(), ...keys).find((text) => Number.isFinite(Date.parse(text)));
  const [from, until] = [
    date("validFrom", "availabilityStarts"),
    date("validThrough", "priceValidUntil", "availabilityEnds"),
  ];
  const named = conditionIn(foldText(texts(holders, "name").join(" ")));
  const customers = texts(holders, "eligibleCustomerType");
  const isForMembers =
    values(holders, "validForMemberTier").length > 0 ||
    named === "member" ||
    (customers.length > 0 && !customers.some((type) => /end.?user|consumer|public/i.test(type)));
  const least = values(holders, "eligibleQuantity")
    .filter(isItem)
    .map((entry) => Number(textOf([...ownValues(entry, "minValue"), ...ownValues(entry, "value")])));
  const properties = sold
    .flatMap((one) => graph.items(one, "additionalProperty"))
    .map((entry) => [textOf(ownValues(entry, "name")), textOf(ownValues(entry, "value"))]);
  const options = [...OPTIONS.map((name) => [name, texts(sold, name)[0]]), ...properties].filter(
    ([name, value]) => name && value,
  );
  return {
    source: graph.syntax,
    item,
    variant,
    price: priceOf(context, item, ["price"]),
    currency: textOf(ownValues(item, "priceCurrency"))?.toUpperCase(),
    availability: stateOf(textOf(ownValues(item, "availability")) ?? ""),
    condition:
      /used|refurb|damaged|open.?box/i.test(texts([item, ...sold], "itemCondition")[0] ?? "") || named === "used"
        ? "used"
        : "new",
    quantity: Math.max(1, ...least.filter(Number.isFinite)),
    audience: isForMembers ? "members" : "everyone",
    tax: holders.map(taxOf).findLast(Boolean),
    isPartial:
      /lease|rent/i.test(texts(holders, "businessFunction").join()) ||
      values(holders, "leaseLength", "priceComponentType", "billingDuration").length > 0,
    isSummary: false,
    ...periodOf(from, until),
    urls: [...texts([item, ...sold], "url"), ...texts([item, ...sold], "@id").filter((id) => id.includes("="))],
    codes: texts([item, ...sold], ...CODES),
    options: Object.fromEntries(options),
  };
}

function priceOf({ view }: OfferContext, holder: Item, keys: string[]): number | undefined {
  const match = firstMatch(
    keys.flatMap((key) => ownValues(holder, key)),
    "money",
  );
  return match && amountOf(view, match, textOf(ownValues(holder, "priceCurrency")));
}

function isPaid(specification: Item): boolean {
  return PAID_PRICE_TYPES.includes(priceTypeOf(specification));
}

/** A price for a kilogram or a litre. One for a single piece is the price itself. */
function isPerMeasure(graph: Graph, specification: Item): boolean {
  return graph.items(specification, "referenceQuantity").some((quantity) => {
    const unit = textOf([...ownValues(quantity, "unitCode"), ...ownValues(quantity, "unitText")]) ?? "";
    return !/^(c62|h87|ea|each|pc|piece|)$/i.test(unit) || Number(textOf(ownValues(quantity, "value")) ?? 1) !== 1;
  });
}

function taxOf(holder: Item): Offer["tax"] {
  const included = textOf(ownValues(holder, "valueAddedTaxIncluded"));
  return included === undefined ? undefined : /true|1/i.test(included) ? "gross" : "net";
}

function priceTypeOf(specification: Item): string {
  return termOf(textOf(ownValues(specification, "priceType")) ?? "");
}

function hasPrice({ item }: Offer): boolean {
  return textOf(ownValues(item, "price")) !== undefined;
}
