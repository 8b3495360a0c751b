// Searches that parse no more of a page than their answer needs.
import { type AnyNode, type Element, isTag, isText } from "domhandler";
import type { Selector } from "../selector.ts";
import { anywhere, type Clue, tagClue, textClue } from "./clues.ts";
import { type PageElement, RawText } from "./nodes.ts";
import { Literal, NOWHERE } from "./source.ts";
import type { Tree } from "./tree.ts";

export interface Script {
  attributes: Record<string, string>;
  text: string;
}

/** A kind of element: where in the source one may lie, and how to know it. */
export interface Query {
  clue: Clue;
  test(element: Element): boolean;
}

export function select(tree: Tree, selector: Selector, limit: number): Element[] {
  const { clue, test } = selector;
  if (test) return search(tree, { clue, test }, limit);
  if (clue(tree.source, 0) === NOWHERE) return [];
  tree.growPast(NOWHERE);
  return selector.all(tree.document).slice(0, limit);
}

/** Tests, in document order, the elements of those sections in which the clue says that a match may lie. */
export function search(tree: Tree, { clue, test }: Query, limit: number): Element[] {
  const found: Element[] = [];
  for (let place = clue(tree.source, 0); place !== NOWHERE; ) {
    const { after, last, end } = tree.sectionAt(place);
    for (let node = after; node !== last && found.length < limit; ) {
      node = elementAfter(node) as Element;
      if (test(node)) found.push(node);
    }
    place = found.length < limit && end !== NOWHERE ? clue(tree.source, end) : NOWHERE;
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

/** With `containing`, only the elements whose tag or text has that string, in any case. */
export function findRawText(tree: Tree, tag: "script" | "style", containing: string): Script[] {
  const needle = containing.toLowerCase();
  const literal = /^[!-~]+$/.test(needle) ? new Literal(needle, { anyCase: true }) : undefined;
  const [byTag, byText = anywhere] = [tagClue(tag), textClue(needle, { anyCase: true })];
  // An element's text is in the same section as its tag, so the later of the two places leads to it.
  const clue: Clue = (source, from) => Math.max(byText(source, from), byTag(source, from));
  const test = (element: Element): boolean => element.name === tag && holds(tree, element, needle, literal);
  return search(tree, { clue, test }, NOWHERE).map(({ attribs, children }) => ({
    attributes: attribs,
    text: children.map((node) => (isText(node) ? node.data : "")).join(""),
  }));
}

function holds(tree: Tree, script: Element, needle: string, literal: Literal | undefined): boolean {
  const has = (text: string): boolean => text.toLowerCase().includes(needle);
  const inText = (node: AnyNode): boolean =>
    literal && node instanceof RawText
      ? tree.source.find(literal, node.start) < node.end
      : isText(node) && has(node.data);
  tree.close(script);
  const { list, children } = script as PageElement;
  return needle === "" || list.some(({ name, value }) => has(name) || has(value)) || children.some(inText);
}
