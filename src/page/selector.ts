import { is, select } from "cheerio-select";
import { compile } from "css-select";
import type { Element, ParentNode } from "domhandler";

/** A CSS selector in cheerio's dialect, compiled once. */
export interface Selector {
  readonly source: string;
  /** Among the descendants of `root`, in document order. `:scope` is `root` itself. */
  first(root: ParentNode): Element | undefined;
  all(root: ParentNode): Element[];
  matches(element: Element): boolean;
}

/** Throws where the selector is not valid. */
export function compileSelector(source: string): Selector {
  compile(source);
  return {
    source,
    first: (root) => select(source, root, {}, 1)[0],
    all: (root) => select(source, root),
    matches: (element) => is(element, source),
  };
}
