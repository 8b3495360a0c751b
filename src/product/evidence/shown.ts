import type { Element } from "domhandler";
import { groupBy } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { chosenCurrency } from "../chosen-currency.ts";
import { namesOf } from "../names.ts";
import { type Detail, shownDetails } from "../shown/details.ts";
import { formerPricesOf, PLAINLY_SHOWN } from "../shown/price.ts";
import type { ShownAmount } from "../shown/roles.ts";
import { nearness } from "../shown/text.ts";
import { isUnavailable } from "../stock.ts";
import type { ProductView } from "../view.ts";
import { PRICE, UNIT } from "../vocabulary/names.ts";
import type { Claim, ClaimSource } from "./claim.ts";

const BARE_CODE = /^(?=.*\d)(?!\d+[./-]\d\d[./-]\d+$)[A-Z\d][A-Z\d./_-]{4,19}$/;
const FIELDS = compileSelector('input[type="hidden"][value]');
const IMAGES = compileSelector("img[alt]");
const NEAR = 0.7;
const EVIDENCE = "the visible page";
/** What a labelled detail weighs far from the heading, and what standing at the heading adds. */
const DETAIL_WEIGHTS: Record<Detail["kind"], [number, number]> = {
  sku: [2.2, 0.6],
  model: [2.15, 0.1],
  gtin: [2, 0.75],
  brand: [2, 0.75],
};

/** What a shopper sees of the product: its heading, price tag and labelled details. */
export const fromVisiblePage: ClaimSource = (view) => [
  ...headingClaims(view.page, view.heading),
  ...priceClaims(view),
  ...currencyClaims(view),
  ...detailClaims(view),
  ...codeHints(view),
];

function headingClaims(page: Page, element: Element | undefined): Claim[] {
  if (!element) return [];
  const text = elementText(element).replace(/\s+/g, " ").trim();
  const claims: Claim[] = [{ property: "title", text, element, evidence: "the heading", weight: 2.5 }];
  const picture = page.all(IMAGES).find(({ attribs }) => attribs.alt?.trim() === text);
  const source = picture?.attribs["data-src"] ?? picture?.attribs.src;
  if (source) claims.push({ property: "image", text: source, evidence: "the picture named as the heading", weight: 2 });
  return claims;
}

function priceClaims(view: ProductView): Claim[] {
  const ranked = view.prices();
  const [top] = ranked;
  if (!top) return onlyAmount(view).map((amount) => claimOf(amount, "price", PLAINLY_SHOWN));
  // A sold-out product often shows no price, so a stray amount may rank first. It then needs more prominence to count.
  const { state } = view.stock();
  const least = state && isUnavailable(state) ? PLAINLY_SHOWN + 0.25 : 0;
  // A page has one main price, so every other amount gets a penalty that grows with its lag. Amounts of equal
  // prominence stay tied.
  const claims = ranked.map(({ amount, prominence }) => {
    const lag = amount.value === top.amount.value ? 0 : top.prominence - prominence;
    const claim = claimOf(amount, "price", prominence - Math.min(4 * lag, 1 + lag));
    return prominence < least ? { ...claim, hint: true } : claim;
  });
  const amounts = view.amounts();
  // A former price or a members' price is evidence against its value, so that data which repeats it does not win.
  const others = amounts.filter(
    ({ role, run, value, cue }) =>
      role !== "current" &&
      !run.hidden &&
      cue?.from !== "option" &&
      !ranked.some(({ amount }) => amount.value === value),
  );
  const [former] = formerPricesOf(top.amount, amounts);
  return [
    ...claims.filter(({ weight }) => weight > 0),
    ...others
      .map((amount) => claimOf(amount, "price", top.prominence >= PLAINLY_SHOWN ? -3 : 0))
      .filter(({ weight }) => weight < 0),
    ...(former ? [{ ...claimOf(former, "list_price", 3), beside: top.amount.value }] : []),
  ];
}

/**
 * With no current amount, a lone unit price near the heading is the price: the shop sells by weight, or calls one item
 * a unit. If both its words and its class say "unit", it is only a unit price.
 */
function onlyAmount(view: ProductView): ShownAmount[] {
  const isNamed = ({ wrappers }: ShownAmount, name: RegExp): boolean => wrappers.some((one) => name.test(namesOf(one)));
  const [first, ...others] = view
    .amounts()
    .filter(({ role, run }) => role === "unit" && !run.hidden && nearness(view.text(), run) > NEAR)
    .filter((amount) => isNamed(amount, PRICE) && (amount.cue?.from === "name" || !isNamed(amount, UNIT)));
  return first && others.every(({ value }) => value === first.value) && view.stock().button ? [first] : [];
}

function currencyClaims(view: ProductView): Claim[] {
  const text = chosenCurrency(view);
  return text ? [{ property: "currency", text, evidence: "the currency that the page names", weight: 4 }] : [];
}

function claimOf(
  { text, sign, element, tax, isGuess }: ShownAmount,
  property: Claim["property"],
  weight: number,
): Claim {
  return {
    property,
    text,
    weight,
    element,
    hint: isGuess,
    currency: sign,
    evidence: tax === "net" ? `${EVIDENCE}, without tax` : EVIDENCE,
  };
}

/** The weightiest labelled detail for each property. */
function detailClaims(view: ProductView): Claim[] {
  const claims = shownDetails(view).map(({ kind, text, element, label, nearness: near }): Claim => {
    const [far, gain] = DETAIL_WEIGHTS[kind];
    return {
      property: kind === "model" ? "sku" : kind,
      text,
      element,
      evidence: label ? `the label ${label}` : EVIDENCE,
      weight: far + gain * near,
    };
  });
  return [
    ...groupBy(
      claims.sort((a, b) => b.weight - a.weight),
      ({ property }) => property,
    ).values(),
  ].map(([best]) => best);
}

/** Codes with no label: beside the heading, or in a form. One that the address or the markup repeats is the SKU. */
function codeHints(view: ProductView): Claim[] {
  const hint = { property: "sku", hint: true } as const;
  const shown = view
    .text()
    .runs.filter((run) => !run.hidden && BARE_CODE.test(run.text) && nearness(view.text(), run) > NEAR);
  const fields = view.page.all(FIELDS).map(({ attribs }) => attribs.value ?? "");
  return [
    ...shown.map(({ text, element }) => ({ ...hint, text, element, evidence: EVIDENCE, weight: 2.5 })),
    ...fields
      .filter((text) => BARE_CODE.test(text))
      .map((text) => ({ ...hint, text, evidence: "a form", weight: 0.5 })),
  ];
}
