// Markup is tokenized as Latin-1, one character a byte, and only the pieces that are read get decoded.
import { html } from "parse5";

/** The text of a piece of markup, before character references. */
export function decodeMarkup(latin1: string): string {
  return normalize(/[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, "latin1").toString() : latin1);
}

export function normalize(text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\0", "\uFFFD");
}

/** The tree builder reads the attributes of these, and compares those of formatting elements that can nest. */
const INSPECTED_TAGS = /^(html|body|input|svg|math|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)$/;

/** The name of a tag or an attribute. */
export interface Name {
  /** As it is written. */
  markup: string;
  name: string;
  id: html.TAG_ID;
  hasSlash: boolean;
  isInspected: boolean;
}

/** A page uses a few names thousands of times. Each slot holds the latest name with that hash. */
const SLOTS = 4096;
const recent = new Array<Name | undefined>(SLOTS).fill(undefined);

/** The name between two offsets, found without making a string of it. */
export function nameAt(text: string, start: number, end: number): Name {
  let slot = 0;
  for (let index = start; index < end; index++) slot = (slot * 31 + text.charCodeAt(index)) & (SLOTS - 1);
  const known = recent[slot];
  if (known?.markup.length === end - start && isAt(known.markup, text, start)) return known;
  const markup = interned(text.slice(start, end));
  const name = interned(decodeMarkup(markup).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
  recent[slot] = {
    markup,
    name,
    id: html.getTagID(name),
    hasSlash: name.includes("/"),
    isInspected: INSPECTED_TAGS.test(name),
  };
  return recent[slot] as Name;
}

function isAt(part: string, text: string, start: number): boolean {
  for (let index = 0; index < part.length; index++)
    if (part.charCodeAt(index) !== text.charCodeAt(start + index)) return false;
  return true;
}

/**
 * Returns V8's shared copy of a string, the one used for property keys. It compares quickly and, unlike a slice, keeps
 * no page in memory.
 */
function interned(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] as string;
}
