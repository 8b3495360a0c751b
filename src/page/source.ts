import { decodeHTMLAttribute } from "entities/decode";
import { remember } from "../model/collections.ts";

/** The offset of something that does not occur. */
export const NOWHERE = Number.POSITIVE_INFINITY;

/** Small strings reuse the young heap. One string for a whole page costs more than searching it does. */
const CHUNK_BYTES = 32768;
const REFERENCE = /&#?\w+;?/y;
/** The commonest characters of web pages, commonest first. */
const BY_FREQUENCY = ' etaoirsnc"lmdp-u/0g:,.=h1f2bv<>_y3w45k6x789jzq';
/** V8 looks for the first byte of a needle this short with `memchr`, many times faster than its other searches. */
const NEEDLE_LENGTH = 6;

const endsName = (byte: number | undefined): boolean => byte === 0x3e || byte === 0x2f || isSpace(byte);
const isSpace = (byte: number | undefined): boolean =>
  byte === 0x20 || byte === 0x0a || byte === 0x09 || byte === 0x0d || byte === 0x0c;
const toLower = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);

/** Printable ASCII text to look for in a page's bytes. */
export class Literal {
  readonly text: string;
  /** `token`: in this case, and as a whole attribute value or a word of one. */
  readonly kind: "any-case" | "exact" | "token";
  /** Where the needles lie in the text: at its rarest character. */
  readonly anchor: number;
  readonly needles: (Buffer | number)[];

  constructor(text: string, kind: Literal["kind"]) {
    this.text = kind === "any-case" ? text.toLowerCase() : text;
    this.kind = kind;
    const rarity = [...this.text].map((character) => BY_FREQUENCY.indexOf(character) >>> 0);
    this.anchor = rarity.indexOf(rarity.reduce((most, each) => Math.max(most, each)));
    const rarest = this.text.charAt(this.anchor);
    this.needles =
      kind === "any-case"
        ? [...new Set(Buffer.from(rarest + rarest.toUpperCase()))]
        : [Buffer.from(text.slice(this.anchor, this.anchor + NEEDLE_LENGTH))];
  }
}

/** A page's UTF-8 bytes, and the searches that tell how much of it is worth parsing. */
export class Source {
  readonly bytes: Buffer;
  /** The last search for each needle: nothing lies between `from` and `at`. */
  readonly #searches = new Map<string, { from: number; at: number }>();
  #brackets: number[] | undefined;
  #references: Map<string, number> | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** The first place at or after `from` where the literal is spelled out. */
  find(literal: Literal, from: number): number {
    const places = literal.needles.map((needle, index) => {
      const key = `${index} ${literal.kind} ${literal.text}`;
      const search = remember(this.#searches, key, () => ({ from: NOWHERE, at: 0 }));
      if (from < search.from || from > search.at)
        Object.assign(search, { from, at: this.#scan(literal, needle, from) });
      return search.at;
    });
    return Math.min(...places);
  }

  /** Like `find`, for an attribute's value. Where a reference may stand for part of the literal, that is anywhere. */
  findInValue(literal: Literal, from: number): number {
    this.#references ??= this.#findReferences();
    for (const [character, last] of this.#references)
      if (last >= from && literal.text.toLowerCase().includes(character)) return from;
    return this.find(literal, from);
  }

  /** The offset of every `<`. */
  get brackets(): number[] {
    this.#brackets ??= this.#findBrackets();
    return this.#brackets;
  }

  /** The first `<name` between two offsets that could be a tag. The name is in lower case, and may start with `/`. */
  findTag(name: string, from: number, before = NOWHERE): number {
    const { brackets } = this;
    for (let index = firstAtLeast(brackets, from); index < brackets.length; index++) {
      const place = brackets[index] as number;
      if (place >= before) break;
      if (this.isTag(name, place)) return place;
    }
    return NOWHERE;
  }

  isTag(name: string, place: number): boolean {
    return this.#spells(name, place + 1, true) && (name === "!--" || endsName(this.bytes[place + 1 + name.length]));
  }

  /** The end tag of a script, title or the like. After `<!--` and `<script` in a script, only a tokenizer can tell. */
  findRawTextEnd(name: string, start: number): number {
    const end = this.findTag(`/${name}`, start);
    return name === "script" && this.findTag(name, this.findTag("!--", start, end), end) !== NOWHERE ? NOWHERE : end;
  }

  #scan({ text, kind, anchor }: Literal, needle: Buffer | number, from: number): number {
    const { bytes } = this;
    for (let hit = bytes.indexOf(needle, from + anchor); hit !== -1; hit = bytes.indexOf(needle, hit + 1)) {
      const place = hit - anchor;
      if (this.#spells(text, place, kind === "any-case") && (kind !== "token" || this.#mayBeToken(place, text.length)))
        return place;
    }
    return NOWHERE;
  }

  #spells(text: string, place: number, anyCase: boolean): boolean {
    for (let index = 0; index < text.length; index++) {
      const byte = this.bytes[place + index] ?? 0;
      if ((anyCase ? toLower(byte) : byte) !== text.charCodeAt(index)) return false;
    }
    return true;
  }

  /** Rules out `.price` in a style sheet, `"price":` in JSON, `old-price` and `priceBox`. */
  #mayBeToken(place: number, length: number): boolean {
    const before = this.bytes.toString("latin1", Math.max(0, place - 2), place);
    const after = this.bytes.toString("latin1", place + length, place + length + 1);
    return !/[-_.#/]$|[^=\s]["']$/.test(before) && /[\s"'>&\x80-\xff]/.test(after);
  }

  #findBrackets(): number[] {
    const places: number[] = [];
    this.#each("<", (_chunk, _index, place) => places.push(place));
    return places;
  }

  /** Each character, in lower case, that a reference stands for, with the last place where one does. */
  #findReferences(): Map<string, number> {
    const references = new Map<string, number>();
    this.#each("&", (chunk, index, place) => {
      REFERENCE.lastIndex = index;
      if (REFERENCE.test(chunk)) references.set(chunk.slice(index, REFERENCE.lastIndex), place);
    });
    const characters = new Map<string, number>();
    for (const [reference, place] of references) {
      const decoded = decodeHTMLAttribute(reference);
      if (decoded === reference) continue;
      for (const character of decoded.toLowerCase())
        characters.set(character, Math.max(place, characters.get(character) ?? 0));
    }
    return characters;
  }

  #each(character: string, visit: (chunk: string, index: number, place: number) => void): void {
    for (let start = 0; start < this.bytes.length; ) {
      // A space is part of no reference, so none is cut in two.
      const space = this.bytes.indexOf(0x20, start + CHUNK_BYTES);
      const chunk = this.bytes.toString("latin1", start, space === -1 ? undefined : space);
      for (let index = chunk.indexOf(character); index !== -1; index = chunk.indexOf(character, index + 1))
        visit(chunk, index, start + index);
      start += chunk.length;
    }
  }
}

export function firstAtLeast(sorted: number[], least: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
