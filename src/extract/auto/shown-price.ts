import type { Element } from "domhandler";
import type { Claim } from "./claim.ts";
import { type Layout, nearness, type Run } from "./layout.ts";
import { namesOf, words } from "./regions.ts";
import { ancestry, type ShownAmount, shownAmounts } from "./shown-amounts.ts";
import * as said from "./vocabulary.ts";

type Role = "price" | "usual" | "former" | "without tax" | "other";

const PRICE_NAME = /pri[cs]e|preis|prix|precio|prezzo|preco|prijs|c[ij]*ena|cost|amount|money/;
const CURRENT_NAME = words(
  "current final sales? special now new our\\w* actual main selling offer promo\\w* discounted reduced deal",
);
const FORMER_NAME = words(
  `old\\w* was strike\\w* struck crossed line.through compare rrp msrp uvp list.?price price.list before previous former
  barre antes pseudo`,
);
const USUAL_NAME = words("regular original standard normal retail base full list");
const OTHER_NAME = words(
  `sav(e|ed|ings?) (discount|reduction).(amount|value) shipping delivery instal+ments? monthly financ\\w* credit cuotas?
  parcel\\w* unit.price price.(per.)?unit per.(unit|kg|month) ppu eco.?(tax|part\\w*) deposit fee points bonus coupon tier
  subtotal member loyalty klarna afterpay affirm`,
);
const WITHOUT_TAX_NAME = words("(ex|exc|excl|excluding).?(vat|tax) netto");
const STRUCK_TAGS = new Set(["del", "s", "strike"]);
/** How far apart, in characters, two amounts can be and still be one price tag. */
const SAME_TAG = 70;

/** Weighs each amount in the product's part of the page by how much it looks like the price to pay. */
export function shownPrices(layout: Layout, buttons: Run[], locale: string | undefined): Claim[] {
  const amounts = shownAmounts(layout, locale).filter(({ value }) => value > 0);
  const tagged = amounts.map((amount) => ({ ...amount, role: roleOf(amount) }));
  const prices = tagged.filter(({ role }) => role === "price" || role === "usual");
  for (const amount of prices) if (prices.some((other) => undercuts(other, amount))) amount.role = "former";

  const ranked = tagged
    .filter(({ role }) => role === "price" || role === "usual" || role === "without tax")
    .map((amount) => ({
      amount,
      score: prominence(amount, layout, buttons) - (amount.role === "without tax" ? 1.5 : 0),
    }))
    .sort((a, b) => b.score - a.score);
  const [top] = ranked;
  // A page has one main price, so each other amount loses what it lags behind that, and a little more.
  const claims = ranked.map(({ amount, score }) =>
    claimOf(amount, "price", amount.value === top?.amount.value ? score : score - 0.5 - ((top?.score ?? 0) - score)),
  );
  const former = tagged.filter(
    (amount) =>
      amount.role === "former" && top && amount.run.region === "main" && gap(amount, top.amount) <= 2 * SAME_TAG,
  );
  return [
    ...claims.filter(({ weight }) => weight > 0),
    ...former.map((amount) => claimOf(amount, "list_price", 3)),
    ...former.filter(({ value }) => value > (top?.amount.value ?? 0)).map((amount) => claimOf(amount, "price", -3)),
  ];
}

function roleOf({ wrappers, run, before, after }: ShownAmount): Role {
  const names = wrappers.map(namesOf).join("|");
  if (
    OTHER_NAME.test(names) ||
    said.OTHER_AMOUNT_AFTER.test(after) ||
    /[+−-]\s*\D{0,3}$/.test(before.trim().slice(0, 4))
  )
    return "other";
  if (ancestry(run.element, 4).some(isStruck) || FORMER_NAME.test(names) || said.FORMER_PRICE.test(before))
    return "former";
  if (said.OTHER_AMOUNT_BEFORE.test(before)) return "other";
  if (WITHOUT_TAX_NAME.test(names) || said.WITHOUT_TAX.test(`${before} ${after}`)) return "without tax";
  return USUAL_NAME.test(names) || said.USUAL_PRICE.test(before) ? "usual" : "price";
}

function isStruck({ name, attribs }: Element): boolean {
  return STRUCK_TAGS.has(name) || /line-through/i.test(attribs.style ?? "");
}

/** Whether a lower amount in the same price tag shows that the higher one is the price before a reduction. */
function undercuts(lower: ShownAmount, higher: ShownAmount & { role: Role }): boolean {
  const isBeside = lower.value < higher.value && lower.run.region === "main" && gap(lower, higher) <= SAME_TAG;
  return isBeside && (higher.role === "usual" || (isCalledCurrent(lower) && !isCalledCurrent(higher)));
}

function isCalledCurrent({ wrappers }: ShownAmount): boolean {
  return wrappers.some((element) => element.name === "ins" || CURRENT_NAME.test(namesOf(element)));
}

/** Up to about 6, for a price that is named as one, beside both the heading and the buy button. */
function prominence(amount: ShownAmount, layout: Layout, buttons: Run[]): number {
  const { run, sign, before, after, text } = amount;
  const family = ancestry(run.element, 4);
  const isNamed = family.some((element) => PRICE_NAME.test(namesOf(element)));
  const isLabelled = said.PRICE_LABEL.test(before);
  const prose = `${before} ${after}`.match(/\p{L}{3,}/gu)?.length ?? 0;
  const signs: [present: boolean, weight: number][] = [
    [isNamed || isLabelled, 1.5],
    [isNamed && isLabelled, 0.25],
    [isCalledCurrent(amount), 0.5],
    [sign !== undefined, 1],
    [buttons.some(({ offset }) => offset >= run.offset && offset - run.offset < 400), 0.75],
    [family.some(({ name }) => /^(h[1-4]|big)$/.test(name)) && text.length < 20, 0.5],
    [run.region === "hidden", -2],
    [ancestry(run.element, 8).some(isLink), -2],
    [!isNamed && !isLabelled && prose > 2, -1.5],
  ];
  return signs.reduce((sum, [present, weight]) => sum + (present ? weight : 0), 2.5 * nearness(layout, run));
}

function isLink({ name, attribs }: Element): boolean {
  return name === "a" && /^(?!#|javascript:)./.test(attribs.href ?? "");
}

function gap(a: ShownAmount, b: ShownAmount): number {
  return Math.abs(a.run.offset - b.run.offset);
}

function claimOf({ text, sign, element }: ShownAmount, property: Claim["property"], weight: number): Claim {
  return { property, text, weight, element, currency: sign, evidence: "the visible page" };
}
