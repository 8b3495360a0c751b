import { select } from "cheerio-select";
import { compile } from "css-select";
import { isTraversal, parse, SelectorType, type Selector as Token } from "css-what";
import { type AnyNode, Element, isDocument, isTag, type ParentNode } from "domhandler";
import { quote } from "../model/text.ts";

/** A CSS selector in cheerio's dialect, compiled once. */
export interface Selector {
  readonly source: string;
  /** Among the descendants of `root`, in document order. `:scope` is `root` itself. */
  first(root: ParentNode): Element | undefined;
  all(root: ParentNode): Element[];
  matches(element: Element): boolean;
}

type Test = (element: Element) => boolean;

/** jQuery's filters on the list of matches. cheerio-select adds them to css-select. */
const POSITIONS = new Set(["first", "last", "even", "odd"]);
const NUMBERED_POSITIONS = new Set(["eq", "nth", "gt", "lt"]);

/** Throws where the selector is not valid. */
export function compileSelector(source: string): Selector {
  const alternatives = parse(source);
  if (alternatives.length === 0) throw new Error("the selector is empty");
  if (alternatives.some((tokens) => isTraversal(tokens.at(-1) as Token)))
    throw new Error("the selector ends with a combinator");
  if (!alternatives.flat().some(isPosition)) return plainSelector(source, alternatives);
  compile(withoutPositions(alternatives));
  return positionalSelector(source);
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

function positionalSelector(source: string): Selector {
  const all = (root: ParentNode): Element[] => select(source, root, isDocument(root) ? {} : { context: [root] });
  // A position is one among the matches under a root, so an element on its own has none.
  return { source, all, first: (root) => all(root)[0], matches: () => false };
}

function plainSelector(source: string, alternatives: Token[][]): Selector {
  const isRelative = source.includes(":scope") || alternatives.some(([token]) => isTraversal(token as Token));
  // css-select's cache would outlive the scope and the page that it was filled for.
  const anywhere: Test = compile(source, { cacheResults: false });
  // css-select reads the scope from this array at each test, so that one compilation serves every record.
  const scope = [PLACEHOLDER];
  let scoped: Test | undefined;
  const within = <Result>(root: Element, use: (test: Test, siblings: boolean) => Result): Result => {
    scoped ??= compile<AnyNode, Element>(source, { cacheResults: false }, scope);
    scope[0] = root;
    const result = use(scoped, /(^|,|:scope)\s*[+~]/.test(source));
    scope[0] = PLACEHOLDER;
    return result;
  };
  const find = (root: ParentNode, limit: number): Element[] =>
    isTag(root)
      ? within(root, (test, siblings) => {
          const found = collect(root.children[0], test, limit, []);
          return siblings ? collect(root.next, test, limit, found) : found;
        })
      : collect(root.children[0], anywhere, limit, []);
  return {
    source,
    first: (root) => find(root, 1)[0],
    all: (root) => find(root, Number.POSITIVE_INFINITY),
    matches: (element) => (isRelative ? within(element, (test) => test(element)) : anywhere(element)),
  };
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
