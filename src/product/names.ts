// What the author of a page calls its elements.
import { type AnyNode, type Element, isTag } from "domhandler";

const NAMING_ATTRIBUTE = /^(class|id|itemprop|data-(test|qa|cy|automation|component|ui|hook|price-type).*)$/;
const TOOL_PREFIX = /^(css|sc|jsx|jss|svelte|emotion|astro|ng-tns|_ng\w+)-/;
/** File, name and a hash of five characters, which need not look random: `Card_title__ROEN5`. */
const CSS_MODULE = /^[a-zA-Z-]+_[a-zA-Z][\w-]*__(?![A-Z]?[a-z]+$)[\w-]{5}$/;
/** `has-discount` and `hover:underline` tell a state of the element, not what it is. */
const STATE = /[:[]|(?<![a-z])(has|with|without|no|and|show)[-_].*/;
const MAX_LENGTH = 400;
const MAX_REMEMBERED = 20_000;

const remembered = new Map<string, string>();

/** An element's names as lower-case words, with ` | ` between two names: `product price old | large`. */
export function namesOf({ attribs }: Element): string {
  let source = "";
  for (const name in attribs) if (NAMING_ATTRIBUTE.test(name)) source += ` ${attribs[name]}`;
  source = source.slice(0, MAX_LENGTH);
  let names = remembered.get(source);
  if (names === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    names = source.split(/\s+/).map(spelledOut).filter(Boolean).join(" | ");
    // The copy keeps the key from holding on to the page that it was cut from.
    remembered.set(structuredClone(source), structuredClone(names));
  }
  return names;
}

function spelledOut(name: string): string {
  if (TOOL_PREFIX.test(name) && name.split(/[-_]+/).length < 3) return "";
  const parts = name
    .split(/([-_.]+)/)
    .map((part) => (isRandom(part) ? (/^[a-z]{4,}(?=\d+$)/i.exec(part)?.[0] ?? "") : part));
  const lower = parts
    .join("")
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase();
  const state = STATE.exec(lower);
  const kept = state ? lower.slice(0, state[1] ? state.index : 0) : lower;
  return kept.replace(/[^a-z]+/g, " ").trim();
}

/** `productPrice__now` is product, price and now. */
export function splitName(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** A class or id that a build tool made, or that holds a record's number: the next release or page has another. */
export function isGenerated(name: string): boolean {
  const parts = name.split(/[-_:.]+/).filter(Boolean);
  return (
    TOOL_PREFIX.test(name) ||
    CSS_MODULE.test(name) ||
    parts.some(isRandom) ||
    !splitName(name).some((word) => word.length > 2)
  );
}

function isRandom(part: string): boolean {
  const humps = part.match(/[a-z][A-Z]/g)?.length ?? 0;
  const isJumbled = humps >= 2 ? part.length / (humps + 1) < 3 : /^[a-z]{1,2}[A-Z]{2,}[a-z]{1,2}$/.test(part);
  return (
    isJumbled ||
    /\d[A-Z]$|^[A-Z]?[a-z]{1,2}[A-Z]{2,}\d/.test(part) ||
    /\d{3}|\d[a-z]+\d|^[a-z]{0,3}\d+[a-z]{2,}$|[a-z]\d+[a-z]{1,3}$/i.test(part) ||
    /[b-df-hj-np-tv-xz]{6}|^[b-df-hj-np-tv-xz]{5}$/.test(part)
  );
}

/** An element, then its nearest ancestors. */
export function ancestry(element: Element, count = Number.POSITIVE_INFINITY): Element[] {
  const chain = [element];
  for (let { parent } = element; parent && isTag(parent) && chain.length < count; parent = parent.parent)
    chain.push(parent);
  return chain;
}

/** Whether one node is the other, or inside it, either way round. */
export function overlaps(one: AnyNode, other: AnyNode): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

/** Whether a node is the container, or inside it. */
export function isWithin(node: AnyNode, container: AnyNode): boolean {
  let level: AnyNode | null = node;
  while (level && level !== container) level = level.parent;
  return level !== null;
}
