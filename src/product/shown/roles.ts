// What an amount is, by its own markup and words. price-tags.ts then looks at its neighbours.

import { type Element, isTag } from "domhandler";
import { isOneOf } from "../../model/collections.ts";
import type { AmountRole } from "../../model/record.ts";
import { quote } from "../../model/text.ts";
import { elementText } from "../../page/element-text.ts";
import { completed } from "../../page/page.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, namesOf, splitName } from "../names.ts";
import type { ProductView } from "../view.ts";
import * as named from "../vocabulary/names.ts";
import type { CaptionedAmount } from "./captions.ts";
import { contentsOf, elementsIn } from "./contents.ts";
import {
  hasUnknownWords,
  type Meaning,
  type Said,
  saidAfter,
  saidBefore,
  saidOfTax,
  saysForAnyone,
  saysListPrice,
} from "./wording.ts";

/** Why an amount has a role other than `current`. */
export interface Cue {
  from: "strike" | "words" | "name" | "option" | "neighbour" | "currency";
  /** Completes "the amount …": "is struck through". */
  says: string;
  /** A maker's list price, which on some pages is the only price. */
  isListPrice?: boolean;
}

export interface ShownAmount extends CaptionedAmount {
  role: AmountRole;
  cue?: Cue;
  /** What its words or names say of tax. Its role is `net` only where the page shows the gross amount too. */
  tax?: "net" | "gross";
  /** A current amount that is called the sale price, or the regular one. */
  called?: "current" | "usual";
  /** The low end of a range, or a "from" price. */
  isLowest?: boolean;
  /** A current amount with words of its own that sitespec does not know, such as "on your first order". */
  isQualified?: boolean;
}

/** Each completes "the amount is …". */
export const ROLE_WORDS: Record<AmountRole, string> = {
  current: "the current price",
  former: "a former price",
  net: "the price without tax",
  member: "a price for members",
  used: "the price of a used item",
  unit: "a unit price",
  tier: "a price for a larger quantity",
  instalment: "an instalment",
  fee: "a fee or a threshold",
  saving: "a saving",
  reference: "an amount for comparison",
};

/** In this order, where one element has several of these names. */
const NAMES: [Meaning, RegExp][] = [
  ["reference", named.REFERENCE],
  ["saving", named.SAVING],
  ["instalment", named.INSTALMENT],
  ["unit", named.UNIT],
  ["fee", named.FEE],
  ["former", named.FORMER],
  ["member", named.MEMBER],
  ["used", named.USED],
  ["current", named.CURRENT],
  ["usual", named.USUAL],
];
const SELECTED = /(?:^|\s|is-?|--|_)(?:active|selected|checked)(?:\s|$)/i;
const MAX_OPTIONS = 50;

export function withRole(view: ProductView, amount: CaptionedAmount): ShownAmount {
  const { before, after, wrappers } = amount;
  const names = wrappers.map(namesOf);
  const byWords = [saidAfter(after), saidBefore(before), signed(amount)].filter((said) => said !== undefined);
  const byNames = names.flatMap((own) => meaningOfNames(own) ?? []);
  const taxName = names
    .map((own) => (named.NET.test(own) ? "net" : named.GROSS.test(own) ? "gross" : undefined))
    .find(Boolean);
  const tax = (saidOfTax(before, after)?.meaning ?? taxName) as ShownAmount["tax"];
  const as = (role: AmountRole, from: Cue["from"], says: string): ShownAmount => ({
    ...amount,
    tax,
    role,
    cue: { from, says },
  });

  const worded = byWords.find(isRole);
  const name = byNames.find(isRole);
  const isStruck = view.isStruck(amount.run.element);
  // A unit price or a saving stays one when it is struck, but a struck price is no longer on offer to anyone.
  const outlastsStrike = ({ meaning }: Said): boolean => isOneOf(meaning, "unit", "reference", "fee", "instalment");
  if (isStruck && ![worded, name].some((said) => said && outlastsStrike(said)))
    return as("former", "strike", "is struck through");
  if (worded) {
    const found = as(worded.meaning, "words", `is ${ROLE_WORDS[worded.meaning]} (${quote(worded.words.trim(), 50)})`);
    return worded.meaning === "former" && saysListPrice(worded.words)
      ? {
          ...found,
          cue: { from: "words", says: `is the list price (${quote(worded.words.trim(), 50)})`, isListPrice: true },
        }
      : found;
  }
  // The nearest name prevails: a `sale-price` inside `price-compare` is the sale price.
  const isOverruled =
    (name?.meaning === "former" && byNames[0]?.meaning === "current") ||
    (name?.meaning === "member" && saysForAnyone(before));
  if (name && !isOverruled)
    return as(name.meaning, "name", `is named as ${ROLE_WORDS[name.meaning]} (${quote(name.words)})`);
  if (!view.card && !saysForAnyone(before) && isUnselectedOption(view, amount))
    return as("reference", "option", "belongs to an option that is not selected");

  const isInserted = wrappers.some((element) => element.name === "ins");
  const called = isInserted
    ? "current"
    : ([...byWords, ...byNames].find((said) => !isRole(said))?.meaning as ShownAmount["called"]);
  const isQualified = hasUnknownWords(ownHeading(view, amount), ...(called ? [] : [before, after]));
  return { ...amount, tax, role: "current", called, isQualified };
}

/** The heading of a small box around the amount, such as "Buy it with the mug", unless it repeats the product's name. */
function ownHeading({ card, heading }: ProductView, { wrappers }: CaptionedAmount): string {
  const own = wrappers.flatMap(({ children }) => children.filter(isTag)).find(({ name }) => /^h[2-6]$/.test(name));
  const [text, name] = [own, heading].map((element) => (element ? foldText(elementText(element)) : ""));
  return card || !name || !text || text.includes(name) ? "" : text.replace(/\d/g, "");
}

/** The role that a field's name, or a key in a page's data, gives an amount. `regular_price` is a former one. */
export function roleNamed(name: string): AmountRole {
  const meaning = meaningOfNames(splitName(name).join(" "))?.meaning ?? "current";
  return meaning === "usual" ? "former" : meaning === "gross" ? "current" : meaning;
}

function meaningOfNames(names: string): Said | undefined {
  for (const [meaning, pattern] of NAMES) {
    const [words] = pattern.exec(names) ?? [];
    if (words) return { meaning, words };
  }
  return undefined;
}

function isRole(said: Said): said is Said & { meaning: AmountRole } {
  return !isOneOf(said.meaning, "current", "usual", "gross");
}

function signed({ before, isNegative }: CaptionedAmount): Said | undefined {
  if (isNegative) return { meaning: "saving", words: "-" };
  return before.endsWith("+") && !/\d\+$/.test(before) ? { meaning: "fee", words: "+" } : undefined;
}

/** A size, a multipack or an extra whose control is not checked, or whose neighbour is marked as the selected one. */
function isUnselectedOption({ page }: ProductView, { element, wrappers }: CaptionedAmount): boolean {
  const isControl = ({ name, attribs }: Element): boolean =>
    name === "input" && /^(radio|checkbox)$/.test(attribs.type ?? "");
  for (const level of ancestry(element, 5)) {
    const state =
      level.attribs["aria-checked"] ??
      level.attribs["aria-pressed"] ??
      (level.attribs.role === "option" ? level.attribs["aria-selected"] : undefined);
    if (state !== undefined) return state === "false";
    if (SELECTED.test(level.attribs.class ?? "")) return false;
    if (level.name !== "label" && !wrappers.includes(level)) continue;
    const siblings = level.parent ? completed(level.parent).children.filter(isTag) : [];
    const isSelectedTwin = (one: Element): boolean =>
      one.name === level.name && SELECTED.test(one.attribs.class ?? "") && contentsOf(page, one).digit;
    if (/^(li|button|a|label)$/.test(level.name) || named.OPTIONS.test(namesOf(level)))
      if (siblings.slice(0, MAX_OPTIONS).some(isSelectedTwin)) return true;
    if (level.name !== "label") continue;
    const control =
      elementsIn(level).find(isControl) ??
      siblings.find((one) => isControl(one) && one.attribs.id !== undefined && one.attribs.id === level.attribs.for);
    return control !== undefined && control.attribs.checked === undefined;
  }
  return false;
}
