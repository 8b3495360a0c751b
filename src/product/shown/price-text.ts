import { type Element, isTag, isText, type Text } from "domhandler";
import { BLOCKS, elementText, NOT_TEXT } from "../../page/element-text.ts";
import { isForScreenReaders, isMarkedHidden, isMarkedStruck } from "./visibility.ts";

const RAISED = /superscript|vertical-align: ?super/i;
const CENTS_CLASS =
  /(?:(?<![a-z])c|C)ent(?:s|avos|imes)?(?![a-z])|[fF]rac|[dD]ecimal|(?<![a-z])dec(?![a-z])|[pP]ence|[pP]enny/;

/** A run of text between two tags. */
interface Piece {
  text: string;
  /** Markup sets it apart from the whole amount: it is raised, or its class says so. */
  marking?: "raised" | "cents";
}

const BREAK: Piece = { text: "\n" };
const TWO_DIGITS = /^(\s?)(\d\d)(?![.,]?\d|\s?%)/;
/** A whole amount at the end of a text, with the separator or the sign that may follow it. */
const WHOLE = /(?<![\d.,])(\d{1,3}(?:[.,]\d{3})+|\d+)(\s?[.,]|\s?\p{Sc})?(\s*)$/u;
/** What may follow cents that nothing marks. Letters may be the sign, but after `$12` they are a unit, as in `16oz`. */
const AFTER_UNSIGNED = /^\d\d\s?\S{0,4}\s?$/;
const AFTER_SIGNED = /^\d\d\s?(?:\*|\/\S{1,3}|ea\.?|[A-Z]{3})?\s?$/;
const REACH = 40;
const NARROW_SPACE = "\u202f";

/**
 * An element's text for reading an amount. Struck prices inside it are left out, cents in an element of their own
 * get their separator, and digits of different elements never run together.
 */
export function priceText(element: Element): string {
  const pieces: Piece[] = [];
  collect(element, pieces, undefined, hasStruckAncestor(element));
  const parts: string[] = [];
  let tail = "";
  for (const piece of pieces) {
    const joined = join(tail, piece);
    parts.push(joined.slice(0, -REACH));
    tail = joined.slice(-REACH);
  }
  return (parts.join("") + tail).replaceAll(NARROW_SPACE, " ").trim();
}

function hasStruckAncestor(element: Element): boolean {
  const { parent } = element;
  return isMarkedStruck(element) || (parent !== null && isTag(parent) && hasStruckAncestor(parent));
}

function collect(element: Element, pieces: Piece[], marking: Piece["marking"], keepStruck: boolean): void {
  for (const node of element.children) {
    if (isText(node)) {
      const text = groupsThousands(node) ? NARROW_SPACE : node.data.replace(/\s+/g, " ");
      const last = pieces.at(-1);
      // Frameworks split one text with comments, which a reader does not see.
      if (last && node.prev?.type === "comment" && node.prev.prev?.type === "text") last.text += text;
      else pieces.push({ text, marking });
    }
    if (!isTag(node) || NOT_TEXT.has(node.name)) continue;
    const ownMarking = markingOf(node);
    const apart = (BLOCKS.has(node.name) && !ownMarking) || isUnseenAmount(node);
    const skipped = !keepStruck && (isMarkedStruck(node) || repeatsStruck(node));
    if (apart || skipped) pieces.push(BREAK);
    if (!skipped) collect(node, pieces, ownMarking ?? marking, keepStruck);
    if (apart) pieces.push(BREAK);
  }
  // Some themes keep the cents in an attribute, and show them with `::after`.
  const cents = element.attribs["data-cents"] ?? element.attribs["data-decimals"] ?? "";
  if (/^\d\d$/.test(cents)) pieces.push({ text: cents, marking: "cents" });
}

/**
 * Whether a text node is a space that groups thousands: a narrow one, or one that has an element to itself. Any other
 * space between elements separates two numbers.
 */
function groupsThousands({ data, prev, next }: Text): boolean {
  // In "1 499" the first number is too small to be a former price.
  if (data === "\u00a0" && prev && isTag(prev) && /^\D{0,3}\d\d?$/.test(elementText(prev))) return true;
  return /^[\u2009\u202f]$/.test(data) || (!prev && !next && /^[ \u00a0]$/.test(data));
}

/** Whether markup sets an element apart as cents: it is raised, or its class says so. */
export function isSetApart(element: Element): boolean {
  return markingOf(element) !== undefined;
}

function markingOf({ name, attribs }: Element): Piece["marking"] {
  if (name === "sup" || RAISED.test(`${attribs.class} ${attribs.style}`)) return "raised";
  return CENTS_CLASS.test(attribs.class ?? "") ? "cents" : undefined;
}

/** A copy for screen readers, as opposed to a separator that only they are given. */
function isUnseenAmount(element: Element): boolean {
  return (isMarkedHidden(element) || isForScreenReaders(element)) && /\d/.test(elementText(element));
}

/** Screen readers do not announce a strike, so shops add "Original price was: $19.99" after it. */
function repeatsStruck(element: Element): boolean {
  const { prev } = element;
  const before = prev && isText(prev) ? prev.prev : prev;
  if (!before || !isTag(before) || !isMarkedStruck(before) || !isUnseenAmount(element)) return false;
  const digitsOf = (own: Element): string => elementText(own).replace(/\D/g, "");
  return digitsOf(before) === digitsOf(element);
}

function join(before: string, { text, marking }: Piece): string {
  if (!/^\s?\d/.test(text)) return /\s$/.test(before) && text === " " ? before : before + text;
  const withCents = joinCents(before, text, marking);
  if (withCents !== undefined) return withCents;
  if (marking === "raised" && text.trim() === "9") return `${before}⁹`;
  const isFootnote = marking === "raised" && /^\s?\d{1,2}(?:,\s?\d)*\)?\s?$/.test(text) && /\d/.test(before);
  if (isFootnote && !/\d[.,]$/.test(before)) return `${before}\n`;
  return /\d ?$/.test(before) ? `${before.trimEnd()}\n${text.trimStart()}` : before + text;
}

function joinCents(before: string, text: string, marking: Piece["marking"]): string | undefined {
  const digits = TWO_DIGITS.exec(text);
  const whole = digits && WHOLE.exec(before);
  if (!digits || !whole) return undefined;
  const [, amount = "", mark = "", space = ""] = whole;
  const hasSeparator = /[.,]/.test(mark);
  // Two unmarked pieces are one amount only if a separator stands between them, or if they touch and at most a sign
  // follows.
  const rest = /\p{Sc}\s?$/u.test(before.slice(0, whole.index)) ? AFTER_SIGNED : AFTER_UNSIGNED;
  const touching = !mark && !space && rest.test(text);
  if (!marking && (hasSeparator ? space.includes("\n") : !touching)) return undefined;
  const separator = hasSeparator ? mark.trim() : amount.includes(".") ? "," : ".";
  const sign = hasSeparator ? "" : mark;
  return `${before.slice(0, whole.index)}${amount}${separator}${digits[2]}${sign}${text.slice(digits[0].length)}`;
}
