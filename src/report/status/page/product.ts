// One product's offers side by side.
import Big from "big.js";
import { groupBy } from "../../../model/collections.ts";
import type { Amount, Gap, Mark, OfferDetails, ProductDetails } from "../../../model/status-page.ts";
import { compareText } from "../../../model/text.ts";
import { ownPriceIn } from "../../../values/own-price.ts";
import { shortId } from "./fields.ts";
import { cellOf, type OwnColumns } from "./own-columns.ts";

/** An offer, with what its row and record say of the product. */
export interface Member {
  key: string;
  offer: OfferDetails;
  columns?: Record<string, string>;
  /** Its GTIN and SKU, the surest first. */
  codes: string[];
}

export interface OwnTerms {
  columns: OwnColumns;
  /** That of the team's prices, where the sheet does not say. */
  currency?: string;
  /** That of most offers which the team has a price for. */
  commonest?: string;
}

export function productOf(members: [Member, ...Member[]], terms: OwnTerms): ProductDetails {
  const ownByMember = ownPrices(members, terms);
  const ownOf = (some: Member[]): Amount[] => {
    const amounts = some.flatMap((member) => ownByMember.get(member) ?? []);
    return [...new Map(amounts.map((one) => [JSON.stringify(one), one])).values()];
  };
  const own = ownOf(members);
  // A team whose specs read no currency watches one. Beside specs that do, a price without could be in any.
  const hasCurrencies = members.some(({ offer }) => offer.currency !== null);
  // Two rows of a sheet may name one page for one product.
  const offers = [...groupBy(members, ({ offer }) => JSON.stringify([offer.site, offer.id])).values()]
    .map((rows): OfferDetails => {
      const [{ offer }] = rows;
      const fitting = (amounts: Amount[]): Amount | undefined => {
        const [only, other] = amounts.filter(
          ({ currency }) => !hasCurrencies || (currency !== null && currency === offer.currency),
        );
        return other ? undefined : only;
      };
      return { ...offer, gap: gapOf(offer, fitting(ownOf(rows)) ?? fitting(own)) };
    })
    .sort(sideBySide);
  markCheapest(offers);
  const gaps = offers.filter(canBeBought).flatMap(({ gap }) => gap ?? []);
  const inSheet = (names: string[]): string | undefined =>
    members.map(({ columns }) => cellOf(columns, names)).find(Boolean);
  const [{ key, offer: first, codes }] = members;
  return {
    key,
    name: inSheet(terms.columns.name) ?? latestName(offers) ?? (shortId(first.id) || "a row without a URL"),
    code: inSheet(terms.columns.product) ?? codes[0],
    own,
    gap: gaps.sort((a, b) => a.share - b.share)[0],
    offers,
    columns: agreedColumns(members),
  };
}

/** With `offers`, the marks that it has for those alone. */
export function marksOf(product: ProductDetails, offers = product.offers): Mark[] {
  const has = (...statuses: OfferDetails["status"][]): boolean =>
    offers.some(({ status }) => statuses.includes(status));
  const marks: Record<Mark, boolean> = {
    compared: product.offers.some(({ retailer }) => retailer !== offers[0]?.retailer),
    undercut: offers.some((offer) => canBeBought(offer) && (offer.gap?.share ?? 0) < 0),
    held: has("held"),
    stale: has("stale"),
    missing: has("gone", "not_seen"),
    never_seen: has("never_seen"),
    no_spec: offers.some(({ site }) => site === ""),
  };
  return (Object.keys(marks) as Mark[]).filter((mark) => marks[mark]);
}

function canBeBought({ status, price, stock }: OfferDetails): boolean {
  return status === "seen" && price !== null && stock !== "out_of_stock" && stock !== "discontinued";
}

function sideBySide(a: OfferDetails, b: OfferDetails): number {
  const standing = (offer: OfferDetails): number => (canBeBought(offer) ? 0 : offer.status === "seen" ? 1 : 2);
  return (
    compareText(a.currency ?? "~", b.currency ?? "~") ||
    standing(a) - standing(b) ||
    Number(a.price ?? Number.MAX_VALUE) - Number(b.price ?? Number.MAX_VALUE) ||
    compareText(a.retailer, b.retailer)
  );
}

/** An offer that has no rival with a current price in its currency is not the cheapest of anything. */
function markCheapest(offers: OfferDetails[]): void {
  for (const rivals of groupBy(offers, ({ currency }) => currency).values()) {
    const [best] = rivals;
    if (
      !rivals.some(({ retailer, status, price }) => retailer !== best.retailer && status === "seen" && price !== null)
    )
      continue;
    for (const offer of rivals)
      if (canBeBought(offer) && Number(offer.price) === Number(best.price)) offer.isCheapest = true;
  }
}

/**
 * A price that names no currency is in that of the offers beside it, if they have only one. Else it has no gap. Nor has
 * it beside shops abroad alone, unless the product has a price for each market.
 */
function ownPrices(members: Member[], { columns, currency: usual, commonest }: OwnTerms): Map<Member, Amount[]> {
  const cells = members.flatMap((member) =>
    columns.price.flatMap((name) => {
      const own = ownPriceIn(member.columns, name, { usual, beside: member.offer.currency ?? undefined });
      // A formula gives 0 for a price that is missing.
      return own && Number(own.price) > 0 ? { member, price: own.price, possible: own.currencies } : [];
    }),
  );
  const amounts = new Map<Member, Amount[]>();
  const byPrice = groupBy(cells, ({ price }) => price);
  for (const same of byPrice.values()) {
    const beside = [...new Set(same.flatMap(({ member }) => member.offer.currency ?? []))];
    for (const { member, price, possible } of same) {
      const left = possible?.length === 1 ? possible : beside.filter((code) => possible?.includes(code) !== false);
      const isAbroad = !possible && byPrice.size === 1 && commonest !== undefined && left[0] !== commonest;
      const currency = left.length === 1 && !isAbroad ? (left[0] as string) : null;
      amounts.set(member, [...(amounts.get(member) ?? []), { price, currency }]);
    }
  }
  return amounts;
}

function gapOf({ status, price }: OfferDetails, own: Amount | undefined): Gap | undefined {
  if (status !== "seen" || price === null || !own) return undefined;
  const amount = Big(price).minus(own.price);
  const places = Math.max(...[price, own.price].map((one) => one.split(".")[1]?.length ?? 0));
  return { amount: amount.toFixed(places), share: amount.toNumber() / Number(own.price) };
}

function latestName(offers: OfferDetails[]): string | undefined {
  const isCurrent = ({ status }: OfferDetails): number => Number(status === "seen" || status === "held");
  // By retailer and not by price, or the product would be renamed whenever another shop is cheapest.
  return offers
    .filter(({ name }) => name)
    .sort((a, b) => isCurrent(b) - isCurrent(a) || compareText(a.retailer, b.retailer))[0]?.name;
}

function agreedColumns(members: Member[]): Record<string, string> {
  const cells = members.flatMap(({ columns = {} }) => Object.entries(columns)).filter(([, cell]) => cell);
  const agreed = [...groupBy(cells, ([name]) => name).values()].filter((same) =>
    same.every(([, cell]) => cell === same[0][1]),
  );
  return Object.fromEntries(agreed.map(([first]) => first));
}
