import { select } from "cheerio-select";
import { compile, type Options } from "css-select";
import { isTraversal, parse, SelectorType, type Selector as Token } from "css-what";
import { type AnyNode, Element, isTag, type ParentNode } from "domhandler";
import * as DomUtils from "domutils";
import { quote } from "../model/text.ts";
import { type Clue, selectorClue } from "./fast/clues.ts";
import { attributeOf } from "./fast/nodes.ts";
import { completed } from "./fast/tree.ts";

/** A CSS selector in cheerio's dialect, compiled once. */
export interface Selector {
  readonly source: string;
  /** Among the descendants of `root`, in document order. `:scope` is `root` itself. */
  first(root: ParentNode): Element | undefined;
  all(root: ParentNode): Element[];
  matches(element: Element): boolean;
  /** For `Page`: where in a source the next match could be. */
  readonly clue: Clue;
  /** For `Page`: whether an element is a match under its document, unless that depends on the other matches. */
  readonly test?: Test;
}

type Test = (element: Element) => boolean;
type Adapter = NonNullable<Options<AnyNode, Element>["adapter"]>;

// These two may match a selector that needs no siblings. That only parses more of the page.
const LEADS_TO_SIBLINGS = /(^|,|:scope)\s*[+~]/;
const MAY_READ_LATER_SIBLINGS = /:(nth-)?(last|only)|:has\(.*[+~]|\\/is;

/** jQuery's filters on the list of matches. cheerio-select adds them to css-select. */
const POSITIONS = new Set(["first", "last", "even", "odd"]);
const NUMBERED_POSITIONS = new Set(["eq", "nth", "gt", "lt"]);

/** Throws where the selector is not valid. */
export function compileSelector(source: string): Selector {
  const alternatives = parse(source);
  if (alternatives.length === 0) throw new Error("the selector is empty");
  if (alternatives.some((tokens) => isTraversal(tokens.at(-1) as Token)))
    throw new Error("the selector ends with a combinator");
  const clue = selectorClue(alternatives);
  if (!alternatives.flat().some(isPosition)) return plainSelector(source, alternatives, clue);
  compile(withoutPositions(alternatives));
  return positionalSelector(source, clue);
}

function isPosition(token: Token): boolean {
  if (token.type !== SelectorType.Pseudo) return false;
  if (token.name === "not" && Array.isArray(token.data)) return token.data.flat().some(isPosition);
  if (NUMBERED_POSITIONS.has(token.name) && !/^\s*[-+]?\d+\s*$/.test(String(token.data)))
    throw new Error(`${quote(`:${token.name}()`)} needs a whole number`);
  return POSITIONS.has(token.name) || NUMBERED_POSITIONS.has(token.name);
}

function withoutPositions(alternatives: Token[][]): Token[][] {
  return alternatives.map((tokens) =>
    tokens.map((token) => {
      if (token.type !== SelectorType.Pseudo || !isPosition(token)) return token;
      return Array.isArray(token.data)
        ? { ...token, data: withoutPositions(token.data) }
        : { type: SelectorType.Universal, namespace: null };
    }),
  );
}

function positionalSelector(source: string, clue: Clue): Selector {
  const all = (root: ParentNode): Element[] =>
    select(source, root, {
      adapter: adapterFor(source),
      ...(isTag(root) && { context: [withSiblings(root, source)] }),
    });
  // `:first` and its like pick from a list of matches, so they cannot be tested on a single element.
  return { source, clue, all, first: (root) => all(root)[0], matches: () => false };
}

function plainSelector(source: string, alternatives: Token[][], clue: Clue): Selector {
  const isRelative = source.includes(":scope") || alternatives.some(([token]) => isTraversal(token as Token));
  const leadsToSiblings = LEADS_TO_SIBLINGS.test(source);
  // css-select's cache would outlive the scope and the page that it was filled for.
  const options = { adapter: adapterFor(source), cacheResults: false };
  const test = compile<AnyNode, Element>(source, options);
  // css-select reads the scope from this array at each test, so that one compilation serves every record.
  const scope = [PLACEHOLDER];
  let scoped: Test | undefined;
  const within = <Result>(root: Element, use: (test: Test) => Result): Result => {
    scoped ??= compile<AnyNode, Element>(source, options, scope);
    scope[0] = root;
    const result = use(scoped);
    scope[0] = PLACEHOLDER;
    return result;
  };
  const find = (root: ParentNode, limit: number): Element[] => {
    if (!isTag(root)) return collect(root.children[0], test, limit, []);
    return within(root, (inScope) => {
      const found = collect(root.children[0], inScope, limit, []);
      return leadsToSiblings ? collect(withSiblings(root, source).next, inScope, limit, found) : found;
    });
  };
  return {
    source,
    clue,
    test,
    first: (root) => find(root, 1)[0],
    all: (root) => find(root, Number.POSITIVE_INFINITY),
    matches: (element) => (isRelative ? within(element, (inScope) => inScope(element)) : test(element)),
  };
}

function withSiblings(element: Element, source: string): Element {
  if (element.parent && LEADS_TO_SIBLINGS.test(source)) completed(element.parent);
  return element;
}

/** Where a selector looks at what may not be parsed yet, these have it parsed first. */
const ADAPTER: Adapter = {
  ...DomUtils,
  getAttributeValue: attributeOf,
  hasAttrib: (element, name) => attributeOf(element, name) !== undefined,
  getChildren: (node) => DomUtils.getChildren(completed(node)),
  getText: (node) => DomUtils.getText(completed(node)),
};
const LATER_SIBLINGS_ADAPTER: Adapter = {
  ...ADAPTER,
  getSiblings: (node) => (node.parent ? completed(node.parent).children : [node]),
};

function adapterFor(source: string): Adapter {
  return MAY_READ_LATER_SIBLINGS.test(source) ? LATER_SIBLINGS_ADAPTER : ADAPTER;
}

/** css-select confines a selector to its scope only where that has a parent element. */
const PLACEHOLDER = Object.assign(new Element("scope", {}), { parent: new Element("parent", {}) }) as Element;

/** Adds the matches among `start`, its later siblings and their descendants. */
function collect(start: AnyNode | null | undefined, test: Test, limit: number, found: Element[]): Element[] {
  for (let node = start; node && found.length < limit; node = node.next) {
    if (!isTag(node)) continue;
    if (test(node)) found.push(node);
    collect(node.children[0], test, limit, found);
  }
  return found;
}
