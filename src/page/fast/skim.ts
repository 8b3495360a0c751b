// JSON-LD is often the last thing in a page. This finds scripts and styles without parsing up to them, where that is certain.
import { type TokenHandler, Tokenizer, TokenizerMode } from "parse5";
import { groupBy } from "../../model/collections.ts";
import type { Clue } from "./clues.ts";
import { firstAtLeast, NOWHERE, type Source } from "./source.ts";

export type RawTextTag = "script" | "style";

const RAW_TEXT = ["script", "style", "noscript", "title", "textarea", "iframe", "xmp", "noembed", "noframes"];
/** In these, raw text may be markup, and a script may be hidden or, in a table, moved. */
const CONTAINERS = ["svg", "select", "template", "table"];
const UNPREDICTABLE = ["math", "foreignobject", "frameset", "plaintext"];
const NOTABLE = ["!--", "desc", ...RAW_TEXT, ...UNPREDICTABLE, ...CONTAINERS.flatMap((name) => [name, `/${name}`])];

/** By the first two bytes after `<`, in lower case. */
const keyOf = (first = 0, second = 0): number => ((first | 0x20) << 8) | second | 0x20;
const NOTABLE_BY_KEY = groupBy(NOTABLE, (name) => keyOf(name.charCodeAt(0), name.charCodeAt(1)));

/**
 * The markup of each such element after `start` in which `mention` finds something, or undefined where only the parser can
 * tell. `start` lies between two tokens, outside all of `CONTAINERS`.
 */
export function skimRawText(source: Source, tag: RawTextTag, start: number, mention: Clue): Buffer[] | undefined {
  const { bytes, brackets } = source;
  const found: Buffer[] = [];
  const open: string[] = [];
  let wanted = mention(source, start);
  let outside = start;
  for (let index = firstAtLeast(brackets, start); index < brackets.length && wanted !== NOWHERE; index++) {
    const place = brackets[index] as number;
    if (place < outside) continue;
    if (bytes[place + 1] === 0x21 && bytes[place + 2] === 0x5b && open.includes("svg")) return undefined; // CDATA
    const name = NOTABLE_BY_KEY.get(keyOf(bytes[place + 1], bytes[place + 2]))?.find((one) => source.isTag(one, place));
    if (name === undefined) continue;
    if (UNPREDICTABLE.includes(name) || !endsBetweenTokens(bytes.subarray(outside, place))) return undefined;
    outside = name === "!--" ? commentEnd(bytes, place) : elementEnd(source, name, place, open);
    if (outside === NOWHERE) return undefined;
    if (wanted < place) wanted = mention(source, place);
    if (name !== tag || wanted >= outside) continue;
    if (open.length > 0) return undefined;
    found.push(bytes.subarray(place, outside));
  }
  return found;
}

/** The end of a container's tag, which is noted in `open`, or of a raw text element. */
function elementEnd(source: Source, name: string, place: number, open: string[]): number {
  const content = tagEnd(source.bytes, place);
  if (name.startsWith("/")) return open.length === 0 || open.pop() === name.slice(1) ? content : NOWHERE;
  if (CONTAINERS.includes(name)) {
    open.push(name);
    return content;
  }
  const end = source.findRawTextEnd(name, content);
  if (end === NOWHERE) return NOWHERE;
  // Without a `<` in it, it makes no difference whether the content is raw text.
  const isRaw = name !== "desc" && open.every((container) => container === "table");
  return isRaw || source.bytes.indexOf(0x3c, content) === end ? tagEnd(source.bytes, end) : NOWHERE;
}

function commentEnd(bytes: Buffer, place: number): number {
  const end = bytes.indexOf("-->", place + 2);
  return end === -1 || bytes.subarray(place, end).includes("--!>") ? NOWHERE : end + 3;
}

function tagEnd(bytes: Buffer, place: number): number {
  const end = bytes.indexOf(0x3e, place) + 1;
  return end > 0 && endsBetweenTokens(bytes.subarray(place, end)) ? end : NOWHERE;
}

const ignore = (): void => {};
const DEAF: TokenHandler = {
  onComment: ignore,
  onDoctype: ignore,
  onStartTag: ignore,
  onEndTag: ignore,
  onEof: ignore,
  onCharacter: ignore,
  onNullCharacter: ignore,
  onWhitespaceCharacter: ignore,
};

/** For markup without comments or raw text. Mostly it is plain to see: a `>` outside quotes follows the last `<`. */
function endsBetweenTokens(markup: Buffer): boolean {
  const close = markup.lastIndexOf(0x3e);
  if (close >= markup.lastIndexOf(0x3c) && !mayEndInQuotes(markup.subarray(0, close + 1))) return true;
  const tokenizer = new Tokenizer({}, DEAF);
  tokenizer.write(`${markup.toString("latin1")} `, false);
  return tokenizer.state === TokenizerMode.DATA;
}

/** Markup can end inside an attribute's value only if the last quote of one kind follows `=`. */
function mayEndInQuotes(markup: Buffer): boolean {
  return [0x22, 0x27].some((quote) => {
    let before = markup.lastIndexOf(quote) - 1;
    while (before >= 0 && (markup[before] as number) <= 0x20) before--;
    return markup[before] === 0x3d;
  });
}
