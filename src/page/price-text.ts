import type { Element } from "domhandler";
import { elementText } from "./element-text.ts";

/** An element's text for reading an amount. */
export function priceText(element: Element): string {
  return elementText(element);
}
