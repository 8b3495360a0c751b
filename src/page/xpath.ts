import type { Element, ParentNode } from "domhandler";
import { anchorOf, BLANK, unwrap } from "./fast/xpath-anchor.ts";
import { type Expression, engine, evaluate } from "./fast/xpath-engine.ts";
import { NODE_TYPE, type XPathNode, xpathView } from "./fast/xpath-nodes.ts";
import { prepare } from "./fast/xpath-steps.ts";
import type { Page } from "./page.ts";

/** The first element that an expression selects, or the text of any other result (attribute, text node, string, number). */
export type XPathHit = { element: Element } | { text: string; holder?: Element; attribute?: string; isNumber?: true };

/** An XPath 1.0 expression, compiled once. Under an element, it sees nothing outside that element. */
export interface XPath {
  first(root: ParentNode): XPathHit | undefined;
  /** `first(page.document)`, parsing less of the page where the expression allows. */
  firstIn(page: Page): XPathHit | undefined;
  elements(root: ParentNode): Element[];
}

/** Throws where the expression is not valid, unknown function names included. */
export function compileXPath(source: string): XPath {
  const { expression } = engine().parse(source).expression;
  prepare(expression);
  const anchor = anchorOf(expression);
  const numeric = givesNumber(expression) && { isNumber: true as const };
  const first = (root: ParentNode): XPathHit | undefined => {
    const value = evaluate(expression, xpathView(root));
    if (value instanceof engine().XNodeSet) return nodeHit(value.first());
    const text = value.stringValue();
    const isNothing = numeric ? text === "NaN" : !value.booleanValue();
    return isNothing ? undefined : { text, ...numeric };
  };
  return {
    first,
    firstIn(page) {
      if (!anchor) return first(page.document);
      const start = page.find(anchor);
      if (!start) return first(BLANK);
      return first(anchor.holdsAnswer ? start : page.document);
    },
    elements(root) {
      const value = evaluate(expression, xpathView(root));
      const nodes = value instanceof engine().XNodeSet ? value.toArray() : [];
      return nodes.filter(({ nodeType }) => nodeType === NODE_TYPE.element).map(({ node }) => node as Element);
    },
  };
}

/** XPath writes a number with a decimal point whatever the page's language, and so does `string()` of one. */
function givesNumber(wrapped: Expression): boolean {
  const { functionName, arguments: [argument] = [] } = unwrap(wrapped);
  if (argument && /^(string|normalize-space)$/.test(functionName ?? "")) return givesNumber(argument);
  return evaluate(wrapped, xpathView(BLANK)) instanceof engine().XNumber;
}

function nodeHit(found: XPathNode | null): XPathHit | undefined {
  if (found?.nodeType === NODE_TYPE.element) return { element: found.node as Element };
  const text = found?.nodeValue;
  if (text === undefined) return undefined;
  const holder = found?.parentNode?.nodeType === NODE_TYPE.element ? (found.parentNode.node as Element) : undefined;
  return found?.nodeType === NODE_TYPE.attribute ? { text, holder, attribute: found.nodeName } : { text, holder };
}
