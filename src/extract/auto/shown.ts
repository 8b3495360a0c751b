import type { Element } from "domhandler";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { valueTypes } from "../../values/types.ts";
import type { Claim, Property, Source } from "./claim.ts";
import { type Layout, layoutOf, nearness, type Run } from "./layout.ts";
import { ancestry, namesOf, words } from "./regions.ts";

import { shownPrices } from "./shown-price.ts";
import { BRAND_LABEL, BUY_BUTTON, GTIN_LABEL, SKU_LABEL } from "./vocabulary.ts";

const LABELS: [Property, label: RegExp, value: RegExp][] = [
  ["sku", SKU_LABEL, /^[:#\s]*((?=\S*\d)[a-z\d][\w./-]{2,39})(?!\S)/i],
  ["gtin", GTIN_LABEL, /^[:#\s]*(\d[\d-]{7,17})(?!\S)/],
  ["brand", BRAND_LABEL, /^[:\s]*(.{2,40})$/],
];
const SKU_NAME = words("sku (product|item|article).(code|number|ref\\w*)");
const BARE_CODE = /^(?=.*\d)(?!\d+[./-]\d\d[./-]\d+$)[A-Z\d][A-Z\d./_-]{4,19}$/;
const CHOICE_NAME = words("swatch(es)? variants? options? sizes size.(select\\w*|list|item|picker)");
const NOT_THE_PRODUCT = /\b(imag|bild|immag|photo|video|pick.?up|collect\b|selection|combination)/i;
const FIELDS = compileSelector('input[type="hidden"][value]');
const MAX_STOCK_LENGTH = 50;
const STOCK_NAME = /button|stock|availab|sold|inventory|dispo|lager/;
const IMAGES = compileSelector("img[alt]");
const MAX_LABEL_LENGTH = 80;
const MAX_BUTTONS = 20;
const EVIDENCE = "the visible page";

/** What a shopper sees of the product: its heading, price tag, labelled details and buy button. */
export const fromVisiblePage: Source = (page, locale) => {
  const layout = layoutOf(page);
  const runs = layout.runs.filter(({ hidden, text }) => !hidden && text.length <= MAX_LABEL_LENGTH);
  const buttons = runs.filter(({ text }) => BUY_BUTTON.test(text)).slice(0, MAX_BUTTONS);
  return [
    ...headingClaims(page, layout.heading),
    ...shownPrices(layout, buttons, locale),
    ...firstOfEach(runs.flatMap((run, index) => detailClaims(layout, run, runs.slice(index + 1, index + 3)))),
    ...codeHints(page, layout, runs),
    ...stockClaims(layout, runs, buttons),
  ];
};

function headingClaims(page: Page, element: Element | undefined): Claim[] {
  if (!element) return [];
  const text = elementText(element).replace(/\s+/g, " ").trim();
  const claims: Claim[] = [{ property: "title", text, element, evidence: "the heading", weight: 2.5 }];
  const picture = page.all(IMAGES).find(({ attribs }) => attribs.alt?.trim() === text);
  const source = picture?.attribs["data-src"] ?? picture?.attribs.src;
  if (source) claims.push({ property: "image", text: source, evidence: "the picture named as the heading", weight: 2 });
  return claims;
}

/** `SKU: 40412`, in one piece of text or in neighbouring ones, or a code in an element that is called a SKU. */
function detailClaims(layout: Layout, run: Run, following: Run[]): Claim[] {
  return LABELS.flatMap(([property, label, value]): Claim[] => {
    const [said] = label.exec(run.text) ?? [];
    if (
      said === undefined &&
      !(property === "sku" && /^\S*\d\S*$/.test(run.text) && SKU_NAME.test(namesOf(run.element)))
    )
      return [];
    const rest = run.text.slice(said?.length);
    const holder = rest ? { ...run, text: rest } : following.find(({ text }) => /[^:#\s]/.test(text));
    const text = holder && value.exec(holder.text)?.[1];
    if (!text) return [];
    const evidence = said ? `the label ${said.trim()}` : EVIDENCE;
    return [{ property, text, evidence, element: holder.element, weight: 2 + 0.75 * nearness(layout, run) }];
  });
}

/** The weightiest claim for each property. */
function firstOfEach(claims: Claim[]): Claim[] {
  return [
    ...new Map(
      claims
        .toSorted((a, b) => b.weight - a.weight)
        .reverse()
        .map((claim) => [claim.property, claim]),
    ).values(),
  ];
}

/** Codes with no label: beside the heading, or in a form. One that the address or the markup repeats is the SKU. */
function codeHints(page: Page, layout: Layout, runs: Run[]): Claim[] {
  const hint = { property: "sku", hint: true } as const;
  const shown = runs.filter((run) => BARE_CODE.test(run.text) && nearness(layout, run) > 0.7);
  const fields = page.all(FIELDS).map(({ attribs }) => attribs.value ?? "");
  return [
    ...shown.map(({ text, element }) => ({ ...hint, text, element, evidence: EVIDENCE, weight: 2.5 })),
    ...fields
      .filter((text) => BARE_CODE.test(text))
      .map((text) => ({ ...hint, text, evidence: "a form", weight: 0.5 })),
  ];
}

function stockClaims(layout: Layout, runs: Run[], buttons: Run[]): Claim[] {
  const isBuyable = buttons.some((run) => nearness(layout, run) > 0.1 && !ancestry(run.element, 4).some(isDisabled));
  const stated = runs.flatMap((run): Claim[] => {
    const { text, element } = run;
    const near = nearness(layout, run);
    if (near < 0.2 || text.length > MAX_STOCK_LENGTH || BUY_BUTTON.test(text)) return [];
    const reading = valueTypes.availability.read(text, {});
    const names =
      reading.status === "read"
        ? ancestry(element, 3)
            .map((own) => `${own.name} ${namesOf(own)}`)
            .join()
        : "";
    // A size or a colour can be sold out while the product is not.
    if (reading.status !== "read" || CHOICE_NAME.test(names) || NOT_THE_PRODUCT.test(`${names} ${text}`)) return [];
    if (near < 0.7 && !STOCK_NAME.test(names)) return [];
    // Themes carry a "Sold out" badge on every page, and show it with a style sheet.
    const isContradicted = isBuyable && reading.value === "out_of_stock";
    const weight = isContradicted ? 1 : 1.5 + near + (STOCK_NAME.test(names) ? 0.5 : 0) + (isBuyable ? 0.5 : 0);
    return [{ property: "availability", text, element, evidence: EVIDENCE, weight }];
  });
  const button: Claim = { property: "availability", text: "in_stock", evidence: "the buy button", weight: 2 };
  return [...firstOfEach(stated), ...(isBuyable ? [button] : [])];
}

function isDisabled({ attribs }: Element): boolean {
  return attribs.disabled !== undefined || attribs["aria-disabled"] === "true" || /disabled/.test(attribs.class ?? "");
}
