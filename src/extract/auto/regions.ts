import type { Element } from "domhandler";

/** `foreign` is the site's furniture, or other products. `hidden` may be the product's own, but is not shown at first. */
export type Region = "foreign" | "hidden";

const FURNITURE_TAGS = new Set(["nav", "footer", "select"]);
const FURNITURE = words(
  `(site|page|main|global).footer nav navbar navigation menu megamenu breadcrumbs? minicart mini.(cart|basket|bag) (header|top|side).(cart|basket)
  (cart|basket).(drawer|dropdown|preview|popup|summary|total|subtotal) blockcart (site|page|main|global).header masthead
  announcement topbar top.bar usps? newsletter cookies? filters? facets? reviews comments questions`,
);
const OTHER_PRODUCTS = words(
  `related recommend\\w* recos? similar up.?sells? cross.?sell\\w* xsell also accessor(y|ies) recently viewed sponsored
  suggest\\w* bestsellers? bought.together comparison alternatives? carousel add.?ons? warranty protection insurance
  product.(card|tile|miniature|thumb|teaser|grid)`,
);
const HIDDEN_CLASS = /(^|\s)(([a-z]{1,3}[-_]{1,2})?(hidden|hide)|d-none|modal|popup|tooltip)(\s|$)/;
const SHOWN_WHEN_WIDE = /\b(sm|md|lg|xl)[-:](block|flex|inline|grid|table)/;
const PRINT_ONLY = words("(on|only|visible).print print.only");
const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const NAMING_ATTRIBUTES = ["class", "id", "itemprop", "data-testid", "data-test", "data-qa", "data-price-type"];

/** Any of these whole words, each a regular expression. */
export function words(list: string): RegExp {
  return new RegExp(`\\b(?:${list.trim().split(/\s+/).join("|")})\\b`);
}

/** What the author calls an element, as lower-case words. A state such as `has-discount` names no part. */
export function namesOf({ attribs }: Element): string {
  let names = "";
  for (const attribute of NAMING_ATTRIBUTES) if (attribs[attribute]) names += ` ${attribs[attribute]}`;
  return names
    .slice(0, 400)
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .replace(/\b(before|after|hover|focus):\S*/g, "")
    .replace(/(?<![a-z])(has|with|without|no|and|show)[-_]\S*/g, "")
    .replace(/[^a-z]+/g, " ");
}

/** `frameNames` are those of the elements around the heading. Where they say `product-card`, that is no other product. */
export function regionOf(element: Element, frameNames: string): Region | undefined {
  const { name, attribs } = element;
  if (FURNITURE_TAGS.has(name) || /^(banner|navigation|contentinfo)$/.test(attribs.role ?? "")) return "foreign";
  const names = namesOf(element);
  const isCalled = (pattern: RegExp): boolean => {
    const word = pattern.exec(names)?.[0];
    return word !== undefined && !frameNames.includes(word);
  };
  if (isCalled(OTHER_PRODUCTS) || isCalled(FURNITURE) || names.startsWith(" footer")) return "foreign";
  const classes = attribs.class ?? "";
  const isHidden =
    attribs.hidden !== undefined ||
    name === "dialog" ||
    HIDDEN_STYLE.test(attribs.style ?? "") ||
    PRINT_ONLY.test(names) ||
    (HIDDEN_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes));
  return isHidden ? "hidden" : undefined;
}

/** An element and its nearest ancestors. */
export function ancestry(element: Element, count: number): Element[] {
  const chain = [element];
  for (let { parent } = element; parent && "attribs" in parent && chain.length < count; parent = parent.parent) {
    chain.push(parent);
  }
  return chain;
}

export function isLink({ name, attribs }: Element): boolean {
  return name === "a" && /^(?!#|javascript:)./.test(attribs.href ?? "");
}
