import { type AnyNode, type Element, isTag, isText } from "domhandler";

export const NOT_TEXT = new Set(["script", "style", "template", "noscript", "title"]);
export const BLOCKS = new Set(
  `address article aside blockquote br caption dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5
  h6 header hr legend li main nav ol option p pre section summary table td th tr ul`.split(/\s+/),
);

/** An element's text as a reader sees it: no scripts, styles or titles of icons, and a space at each block boundary. */
export function elementText(element: Element): string {
  return element.children.map(nodeText).join("");
}

function nodeText(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || NOT_TEXT.has(node.name)) return "";
  return BLOCKS.has(node.name) ? ` ${elementText(node)} ` : elementText(node);
}
