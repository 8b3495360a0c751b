import { groupBy } from "../../model/collections.ts";
import { valueTypes } from "../../values/types.ts";
import { wordsOf } from "../page-identity.ts";
import type { Claim, Property } from "./claim.ts";

export type Product = Partial<Record<Property, Claim>>;

/** A value, with each source's weightiest claim for it. */
interface Case {
  value: string;
  claims: [Claim, ...Claim[]];
  weight: number;
}

/** What a value must weigh, and by how much it must outweigh any other. Below either, `auto` gives no answer. */
const BURDEN: Record<Property, [least: number, lead: number]> = {
  price: [2.5, 0.5],
  list_price: [2.5, 0.5],
  currency: [2, 1],
  availability: [2, 0.75],
  sku: [2, 0],
  gtin: [2, 0.5],
  // These differ between sources in wording rather than in fact.
  title: [1.5, 0],
  brand: [2, 0],
  image: [2, 0],
};
/** A code in the URL weighs a little less than this, and does not show that the page has a product. */
const MORE_THAN_AN_ADDRESS = 2.2;
const PLACEHOLDER = /^(n\/?a|null|none|undefined|unknown|default|[0-]*)$|\{\{/i;

/** The one place where evidence is weighed. Sources that agree add up; one source counts once for a value. */
export function weigh(sources: Claim[][], locale: string | undefined): Product {
  const decide = (property: Property, normalize: (claim: Claim) => string | undefined): Case | undefined =>
    winner(casesFor(sources, property, normalize), property);
  const prices = casesFor(sources, "price", moneyIn(locale));
  const price = winner(prices, "price");
  // A page that shows another amount than it declares may have converted it into another currency.
  const isOverruled = !price?.claims.some(isDeclared) && prices.some(({ claims }) => claims.some(isDeclared));
  const higher = (claim: Claim): string | undefined => {
    const amount = moneyIn(locale)(claim);
    return price &&
      Number(amount) > Number(price.value) &&
      (claim.beside ?? Number(price.value)) === Number(price.value)
      ? amount
      : undefined;
  };
  const found = {
    price,
    list_price: decide("list_price", higher),
    currency: currencyOf(price, price && isOverruled ? undefined : decide("currency", codeOf)),
    availability: decide("availability", ({ text }) => text),
    sku: decide("sku", ({ text }) => (PLACEHOLDER.test(text.trim()) ? undefined : wordsOf(text).replaceAll(" ", ""))),
    gtin: decide("gtin", gtinOf),
    title: decide("title", nameOf),
    brand: decide("brand", nameOf),
    image: decide("image", ({ text }) => (text.startsWith("data:") ? undefined : text.trim())),
  };
  // Give nothing unless the page has a product. Any page has a heading and a picture, and many have a number in their
  // address.
  const isProduct = price ?? found.availability ?? found.gtin ?? (found.sku?.weight ?? 0) > MORE_THAN_AN_ADDRESS;
  return Object.fromEntries(
    Object.entries(found).flatMap(([property, won]) => (won && isProduct ? [[property, answer(won)]] : [])),
  );
}

/** The two amounts with the most in their favour, where they are close. Else the one. */
export function rivalsFor(sources: Claim[][], locale: string | undefined): string[] {
  const cases = casesFor(sources, "price", moneyIn(locale)).filter(({ weight }) => weight > 0);
  return cases
    .slice(0, 2)
    .filter(({ weight }) => (cases[0]?.weight ?? 0) - weight < BURDEN.price[1])
    .map(({ value }) => value);
}

function moneyIn(locale: string | undefined): (claim: Claim) => string | undefined {
  return ({ text, machine }) => {
    const reading = valueTypes.money.read(text, { locale, machine });
    return reading.status === "read" && Number(reading.value) > 0 ? String(reading.value) : undefined;
  };
}

function casesFor(sources: Claim[][], property: Property, normalize: (claim: Claim) => string | undefined): Case[] {
  const votes = sources.flatMap((claims) => {
    const own = claims.filter((claim) => claim.property === property).sort(byWeight);
    return [...groupBy(own, normalize)].flatMap(([value, [claim]]) => (value ? [{ value, claim }] : []));
  });
  return [...groupBy(votes, ({ value }) => value)]
    .filter(([, group]) => group.length > 1 || !group[0].claim.hint)
    .map(([value, group]) => ({
      value,
      claims: group.map(({ claim }) => claim).sort(byWeight) as Case["claims"],
      weight: total(group.map(({ claim }) => claim)),
    }))
    .sort(byWeight);
}

/**
 * Adds up the claims for one value. A page's data sources mostly copy one database field, so all but the weightiest of
 * them count a third.
 */
function total(claims: Claim[]): number {
  const [unseen] = claims.filter(({ element }) => !element).sort(byWeight);
  return claims.reduce((sum, claim) => sum + claim.weight / (claim.element || claim === unseen ? 1 : 3), 0);
}

function winner([first, second]: Case[], property: Property): Case | undefined {
  const [least, lead] = BURDEN[property];
  return first && first.weight >= least && first.weight - (second?.weight ?? 0) >= lead ? first : undefined;
}

function isDeclared({ element, hint }: Claim): boolean {
  return !element && !hint;
}

function answer({ claims }: Case): Claim {
  const support = claims.filter(({ weight }) => weight > 0);
  const element = support.find((claim) => claim.element)?.element;
  return { ...claims[0], element, evidence: [...new Set(support.map(({ evidence }) => evidence))].join("; ") };
}

/** The currency that comes with the winning price, else the page's. A shared sign alone is left for the spec to settle. */
function currencyOf(price: Case | undefined, declared: Case | undefined): Case | undefined {
  if (!price) return declared;
  const own = price.claims.flatMap((claim) =>
    claim.currency && claim.weight > 0 ? [{ ...claim, property: "currency" as const, text: claim.currency }] : [],
  );
  const fitsAll = ({ text }: Claim): boolean =>
    valueTypes.currency.read([text, ...own.map((claim) => claim.text)].join(" 1 "), {}).status === "read";
  const choices = [...own, ...(declared?.claims ?? [])];
  const claim = choices.find((choice) => codeOf(choice) && fitsAll(choice)) ?? (own.length === 1 ? own[0] : undefined);
  return claim && { value: claim.text, claims: [claim], weight: price.weight };
}

function codeOf({ text }: Claim): string | undefined {
  const reading = valueTypes.currency.read(text, {});
  return reading.status === "read" ? String(reading.value) : undefined;
}

function nameOf({ text }: Claim): string | undefined {
  return PLACEHOLDER.test(text.trim()) || /^(https?:)?\//.test(text) ? undefined : wordsOf(text);
}

/** As 14 digits, where the check digit holds. */
function gtinOf({ text }: Claim): string | undefined {
  const digits = text.replace(/[\s-]/g, "");
  if (!/^(\d{8}|\d{12,14})$/.test(digits) || PLACEHOLDER.test(digits)) return undefined;
  const padded = digits.padStart(14, "0");
  const sum = [...padded].reduce((total, digit, index) => total + Number(digit) * (index % 2 === 0 ? 3 : 1), 0);
  return sum % 10 === 0 ? padded : undefined;
}

function byWeight(a: { weight: number }, b: { weight: number }): number {
  return b.weight - a.weight;
}
