// Searches that parse no more of a page than their answer needs.
import { type AnyNode, type Element, isTag, isText } from "domhandler";
import type { Clue } from "./clues.ts";
import { type PageElement, RawText } from "./nodes.ts";
import type { Selector } from "./selector.ts";
import { Literal, NOWHERE, type Source } from "./source.ts";
import type { Tree } from "./tree.ts";

export interface Script {
  attributes: Record<string, string>;
  text: string;
}

export function select(tree: Tree, selector: Selector, limit: number): Element[] {
  const { clue, test } = selector;
  if (test) return search(tree, clue, test, limit);
  if (clue(tree.source, 0) === NOWHERE) return [];
  tree.growPast(NOWHERE);
  return selector.all(tree.document).slice(0, limit);
}

/** Tests each element once, in document order, and parses on only while the clue says that a match may follow. */
function search(tree: Tree, clue: Clue, test: (element: Element) => boolean, limit: number): Element[] {
  const found: Element[] = [];
  let last: AnyNode = tree.document;
  while (found.length < limit) {
    const element = elementAfter(last);
    if (element) {
      last = element;
      if (test(element)) found.push(element);
      continue;
    }
    const place = tree.isWhole ? NOWHERE : clue(tree.source, tree.offset);
    if (place === NOWHERE) break;
    tree.growPast(place);
  }
  for (const element of found) tree.close(element);
  return found;
}

function elementAfter(start: AnyNode): Element | undefined {
  let next: AnyNode | null | undefined = "children" in start ? start.children[0] : undefined;
  for (let node: AnyNode | null = start; node; node = node.parent) {
    for (; next; next = next.next) if (isTag(next)) return next;
    next = node.next;
  }
  return undefined;
}

export function findScripts(tree: Tree, containing: string): Script[] {
  const needle = containing.toLowerCase();
  const literal = /^[!-~]+$/.test(needle) ? new Literal(needle, "any-case") : undefined;
  const has = (text: string): boolean => text.toLowerCase().includes(needle);
  const inText = (node: AnyNode): boolean =>
    literal && node instanceof RawText
      ? tree.source.find(literal, node.start) < node.end
      : isText(node) && has(node.data);
  const test = (element: Element): boolean => {
    if (element.name !== "script") return false;
    tree.close(element);
    const { list, children } = element as PageElement;
    return needle === "" || list.some(({ name, value }) => has(name) || has(value)) || children.some(inText);
  };
  const clue = (source: Source, from: number): number => {
    const script = source.findTag("script", from);
    return literal && script !== NOWHERE ? source.findInValue(literal, script) : script;
  };
  return search(tree, clue, test, NOWHERE).map(({ attribs, children }) => ({
    attributes: attribs,
    text: children.map((node) => (isText(node) ? node.data : "")).join(""),
  }));
}
