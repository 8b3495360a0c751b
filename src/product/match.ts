import type { Element } from "domhandler";
import type { FieldType } from "../model/record.ts";
import { elementText } from "../page/element-text.ts";
import type { Item } from "./declared/item.ts";
import { priceText } from "./shown/price-text.ts";

/** A text that was found on a page, before it is read as a value. */
export interface Match {
  text: string;
  /** From JSON or a data attribute: `locale` does not touch a plain dot-decimal. */
  machine?: boolean;
  /** The element that it was read from. */
  element?: Element;
  /** It is one of that element's text nodes or attributes, and not its whole text. */
  isPart?: boolean;
  /** For an amount: the currency that its source gives it. */
  currency?: string;
  evidence?: string;
  repaired?: boolean;
  /** Why the text is of no use as a value. */
  unusable?: string;
  /** For a value in script data: the objects that lead to it, the innermost first. */
  trail?(): DataStep[];
}

export interface DataStep {
  item: Item;
  key: string;
}

/** Attributes that are written for programs. Others, such as `title` and `aria-label`, are displayed text. */
export function isMachineAttribute(name: string): boolean {
  return name.startsWith("data-") || name === "content" || name === "value" || name === "datetime";
}

/** An element's attribute, else its text. An element without the attribute is no match. */
export function elementMatch(element: Element, attribute: string | undefined, type: FieldType): Match | undefined {
  if (attribute === undefined) return { text: type === "money" ? priceText(element) : elementText(element), element };
  const name = attribute.toLowerCase();
  const text = [attribute, name].map((key) => element.attribs[key]).find((value) => typeof value === "string");
  return text === undefined ? undefined : { text, machine: isMachineAttribute(name), element };
}

const MAX_LATER_MATCHES = 30;

/** What the elements after the first give. */
export function laterMatches(elements: Element[], attribute: string | undefined, type: FieldType): Match[] {
  return elements.slice(1, 1 + MAX_LATER_MATCHES).flatMap((element) => elementMatch(element, attribute, type) ?? []);
}
