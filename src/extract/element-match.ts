import type { Element } from "domhandler";
import { elementText } from "../page/element-text.ts";
import { priceText } from "../page/price-text.ts";
import type { FieldContext, Match } from "./strategy.ts";

/** Attributes that are written for programs. Others, such as `title` and `aria-label`, are displayed text. */
export function isMachineAttribute(name: string): boolean {
  return name.startsWith("data-") || name === "content" || name === "value" || name === "datetime";
}

/** An element's attribute, else its text. An element without the attribute is no match. */
export function elementMatch(element: Element, attribute: string | undefined, field: FieldContext): Match | undefined {
  if (attribute === undefined) return { text: field.type === "money" ? priceText(element) : elementText(element) };
  const name = attribute.toLowerCase();
  const text = [attribute, name].map((key) => element.attribs[key]).find((value) => typeof value === "string");
  return text === undefined ? undefined : { text, machine: isMachineAttribute(name) };
}
