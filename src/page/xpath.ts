import type { Element, ParentNode } from "domhandler";

/** The first element that an expression selects, or the text of any other result (attribute, text node, string, number). */
export type XPathHit = { element: Element } | { text: string; attribute?: string };

/** An XPath 1.0 expression, compiled once. Under an element, it sees nothing outside that element. */
export interface XPath {
  first(root: ParentNode): XPathHit | undefined;
  elements(root: ParentNode): Element[];
}

/** Throws where the expression is not valid, unknown function names included. */
export function compileXPath(_source: string): XPath {
  throw new Error("XPath is not supported yet");
}
