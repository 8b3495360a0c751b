// A browser shows a `<template shadowrootmode>` without running a script, so its content belongs in the tree.
import { type ChildNode, type Document, type Element, isTag, isText, type ParentNode } from "domhandler";
import { html } from "parse5";
import { attributeOf } from "./nodes.ts";

export type Template = Element & { content: Document };

/** Custom elements, and the few others that the standard lets have a shadow root. */
const HOST = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

export function isShadowRoot(node: ChildNode): node is Template {
  if (!isTag(node) || node.name !== "template" || !("content" in node)) return false;
  return /^(open|closed)$/i.test(attributeOf(node, "shadowrootmode") ?? attributeOf(node, "shadowroot") ?? "");
}

export function mayHostShadowRoot(node: ParentNode): boolean {
  return isTag(node) && node.namespace === html.NS.HTML && HOST.test(node.name);
}

/** Puts the content of the host's first shadow root in its template's place. The host's own children stay where they are. */
export function openShadowRoot(host: ParentNode): void {
  const template = host.children.find(isShadowRoot);
  if (!template) return;
  emptyFilledSlots(template.content, new Set(host.children.filter((child) => child !== template).map(slotOf)));
  host.children = host.children.flatMap((child) => (child === template ? template.content.children : child));
  for (const [index, child] of host.children.entries()) {
    child.parent = host;
    child.prev = host.children[index - 1] ?? null;
    child.next = host.children[index + 1] ?? null;
  }
}

/** The name of the slot that a host's child fills. Unlike a browser, this takes white space to fill none. */
function slotOf(child: ChildNode): string | undefined {
  if (isTag(child)) return attributeOf(child, "slot") ?? "";
  return isText(child) && child.data.trim() !== "" ? "" : undefined;
}

/** A slot's own content, such as `$0.00`, is a placeholder that shows only while nothing fills the slot. */
function emptyFilledSlots(parent: ParentNode, filled: Set<string | undefined>): void {
  for (const child of parent.children) {
    if (!isTag(child)) continue;
    if (child.name === "slot" && filled.has(attributeOf(child, "name") ?? "")) child.children = [];
    else emptyFilledSlots(child, filled);
  }
}
