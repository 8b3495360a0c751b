import { type AnyNode, type Element, isTag, isText, type ParentNode, type Text } from "domhandler";
import { namesOf, splitName } from "../product/names.ts";
import type { Scope } from "../product/scope.ts";
import { NOT_SHOWN } from "../product/shown/contents.ts";

export function rootOf(scope: Scope): ParentNode {
  return scope.element ?? scope.page.document;
}

/** Nearest first, up to but without `root`. */
export function ancestorsOf(node: AnyNode, root?: AnyNode): Element[] {
  const ancestors: Element[] = [];
  if (node === root) return ancestors;
  for (let parent = node.parent; parent && parent !== root && isTag(parent); parent = parent.parent)
    ancestors.push(parent);
  return ancestors;
}

export function elementOf(node: Element | Text): Element {
  if (isTag(node)) return node;
  if (node.parent && isTag(node.parent)) return node.parent;
  throw new Error("in a parsed page, every text is in an element");
}

export function isShown(node: AnyNode): node is Element | Text {
  return isTag(node) ? node.name === "head" || !NOT_SHOWN.has(node.name) : isText(node) && /\S/.test(node.data);
}

/** The elements and non-blank texts under `root`, in document order. */
export function shownNodes(root: ParentNode, nodes: (Element | Text)[] = []): (Element | Text)[] {
  for (const child of root.children) {
    if (!isShown(child)) continue;
    nodes.push(child);
    if (isTag(child)) shownNodes(child, nodes);
  }
  return nodes;
}

/** The nearest non-blank texts before or after a node, within `root`. */
export function textsBeside(node: AnyNode, side: "prev" | "next", count: number, root?: ParentNode): Text[] {
  const texts: Text[] = [];
  const collect = (from: AnyNode | null | undefined): void => {
    for (let other = from; other && texts.length < count; other = other[side]) {
      if (!isShown(other)) continue;
      if (isText(other)) texts.push(other);
      else collect(other.children.at(side === "prev" ? -1 : 0));
    }
  };
  if (node !== root) for (const level of [node, ...ancestorsOf(node, root)]) collect(level[side]);
  return texts;
}

/** The words that people wrote in an element's names. */
export function nameWords(element: Element): string[] {
  const { name = "", property = "", rel = "" } = element.attribs;
  return splitName(`${namesOf(element)} ${name} ${property} ${rel}`);
}

/** The node's position, from 1, among the siblings that an XPath step or `:nth-of-type` would count. */
export function positionOf(node: Element | Text, siblings: readonly AnyNode[] = node.parent?.children ?? []): number {
  return siblings.filter((other) => isSameKind(other, node)).indexOf(node) + 1;
}

export function isSameKind(other: AnyNode, node: Element | Text): boolean {
  // `normalize-space()` keeps no-break spaces, so XPath counts a text that holds only those.
  return isTag(node) ? isTag(other) && other.name === node.name : isText(other) && /[^ \t\r\n]/.test(other.data);
}
