import { type Survey, survey } from "./survey.ts";

/** The offset of something that does not occur. Unlike infinity, it keeps offsets small integers for V8. */
export const NOWHERE = 2 ** 30 - 1;

const MAY_PRECEDE_WORD = /[\s"'=;\x80-\xff]/;
const MAY_FOLLOW_WORD = /[\s"'>&\x80-\xff]/;
/** The commonest characters of web pages, commonest first. */
const BY_FREQUENCY = ' etaoirsnc"lmdp-u/0g:,.=h1f2bv<>_y3w45k6x789jzq';
/** A character this far down that list is rare enough to be looked for on its own. */
const RARE = BY_FREQUENCY.indexOf("_");
/** V8 looks for the first byte of a needle this short with `memchr`, many times faster than its other searches. */
const NEEDLE_LENGTH = 6;
const MAX_MISSES = 200;

const endsName = (byte: number | undefined): boolean => byte === 0x3e || byte === 0x2f || isSpace(byte);
const isSpace = (byte: number | undefined): boolean =>
  byte === 0x20 || byte === 0x0a || byte === 0x09 || byte === 0x0d || byte === 0x0c;
const toLower = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte);

export interface LiteralOptions {
  /** The text must then have no spaces, because it is searched for in chunks that are cut at spaces. */
  anyCase?: boolean;
  /** The attribute, named in letters, digits and hyphens, of whose value the text is the whole or a word. */
  wordOf?: string;
}

/** Printable ASCII text to look for in a page's bytes. */
export class Literal {
  readonly text: string;
  readonly anyCase: boolean;
  /** Where the text is the whole value of an attribute, or a word of it: matches what comes before such a value. */
  readonly valueStart: RegExp | undefined;
  readonly key: string;
  /** Where the text has a rare character: the bytes from there on, and their offset in the text. */
  readonly needle: { bytes: Buffer; offset: number } | undefined;

  constructor(text: string, { anyCase = false, wordOf }: LiteralOptions = {}) {
    this.text = anyCase ? text.toLowerCase() : text;
    this.anyCase = anyCase;
    // Behind many spaces, the name may lie outside the bytes that are looked at.
    this.valueStart =
      wordOf === undefined ? undefined : new RegExp(`(${wordOf}\\s*|\\s{11})=\\s*$|(^|=)\\s{11,}$`, "i");
    this.key = `${anyCase} ${wordOf} ${text}`;
    const rarities = [...text].map((one) => (anyCase && /[a-z]/i.test(one) ? 0 : BY_FREQUENCY.indexOf(one) >>> 0));
    const rarest = rarities.reduce((most, each) => Math.max(most, each), 0);
    const offset = rarities.indexOf(rarest);
    if (rarest >= RARE)
      this.needle = { bytes: Buffer.from(text.slice(offset, offset + (anyCase ? 1 : NEEDLE_LENGTH))), offset };
  }
}

/** A page's UTF-8 bytes, and the searches that tell how much of it is worth parsing. */
export class Source {
  readonly bytes: Buffer;
  /** The last search for each literal and tag: nothing lies between `from` and `at`. */
  readonly #searches = new Map<string, { from: number; at: number }>();
  #surveyed: Survey | undefined;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  /** The first place at or after `from` where the literal is spelled out. */
  find(literal: Literal, from: number): number {
    return this.#known(literal.key, from) ?? this.#note(literal.key, from, this.#scan(literal, from));
  }

  /** `findTag`, for a search that is repeated from later and later places. */
  nextTag(name: string, from: number): number {
    return this.#known(name, from) ?? this.#note(name, from, this.findTag(name, from));
  }

  /** Whether a character reference at or after `from` could stand for part of the literal. */
  mayDisguise({ text }: Literal, from: number): boolean {
    for (const [character, last] of this.#survey().references)
      if (last >= from && text.toLowerCase().includes(character)) return true;
    return false;
  }

  /** The first `<name` between two offsets that could be a tag. The name is in lower case, and may start with `/`. */
  findTag(name: string, from: number, before = NOWHERE): number {
    const { bytes } = this;
    const { brackets } = this.#survey();
    const initial = name.charCodeAt(0) | 0x20;
    for (let index = firstAtLeast(brackets, from); index < brackets.length; index++) {
      const place = brackets[index] as number;
      if (place >= before) break;
      if (((bytes[place + 1] as number) | 0x20) === initial && this.#isTag(name, place)) return place;
    }
    return NOWHERE;
  }

  #isTag(name: string, place: number): boolean {
    return this.#spells(name, place + 1, true) && (name === "!--" || endsName(this.bytes[place + 1 + name.length]));
  }

  /** The end tag of a script, title or the like. After `<!--` and `<script` in a script, only a tokenizer can tell. */
  findRawTextEnd(name: string, start: number): number {
    const end = this.findTag(`/${name}`, start);
    return name === "script" && this.findTag(name, this.findTag("!--", start, end), end) !== NOWHERE ? NOWHERE : end;
  }

  #known(key: string, from: number): number | undefined {
    const last = this.#searches.get(key);
    return last && from >= last.from && from <= last.at ? last.at : undefined;
  }

  #note(key: string, from: number, at: number): number {
    this.#searches.set(key, { from, at });
    return at;
  }

  #scan(literal: Literal, from: number): number {
    const mayBeWord = literal.valueStart && wordTest(this.bytes, from, literal.valueStart);
    let place = this.#next(literal, from);
    while (place !== NOWHERE && mayBeWord?.(place, place + literal.text.length) === false)
      place = this.#next(literal, place + 1);
    return place;
  }

  /**
   * Jumps from one occurrence of the literal's rare character to the next. After `MAX_MISSES` false leads, it searches
   * for the whole text.
   */
  #next(literal: Literal, from: number): number {
    const { text, anyCase, needle } = literal;
    let start = from;
    for (let misses = 0; needle && misses < MAX_MISSES; misses++) {
      const hit = this.bytes.indexOf(needle.bytes, start + needle.offset);
      if (hit === -1) return NOWHERE;
      if (this.#spells(text, hit - needle.offset, anyCase)) return hit - needle.offset;
      start = hit - needle.offset + 1;
    }
    if (anyCase) return this.#nextInAnyCase(text, start);
    const place = this.bytes.indexOf(text, start, "latin1");
    return place === -1 ? NOWHERE : place;
  }

  #nextInAnyCase(text: string, from: number): number {
    const pattern = new RegExp(text.replace(/\W/g, "\\$&"), "gi");
    for (const { start, latin1 } of this.#survey().chunks) {
      if (start + latin1.length <= from) continue;
      pattern.lastIndex = Math.max(0, from - start);
      if (pattern.test(latin1)) return start + pattern.lastIndex - text.length;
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

  #survey(): Survey {
    this.#surveyed ??= survey(this.bytes);
    return this.#surveyed;
  }
}

/**
 * Makes a test of whether a hit can be a word of an attribute's value. It rules out `.price` in a style sheet,
 * `"price":` in JSON, `old-price` and the word in a sentence. Hits must be tested in rising order from `from`, which
 * lies between two tokens.
 */
function wordTest(bytes: Buffer, from: number, valueStart: RegExp): (start: number, end: number) => boolean {
  const opensValue = (place: number): boolean =>
    valueStart.test(bytes.toString("latin1", Math.max(0, place - 64), place));
  const quotes = [0x22, 0x27].map((code) => ({ code, opens: false }));
  let searched = from;
  return (start, end) => {
    const before = String.fromCharCode(bytes[start - 1] ?? 0);
    if (!MAY_PRECEDE_WORD.test(before) || !MAY_FOLLOW_WORD.test(String.fromCharCode(bytes[end] ?? 0))) return false;
    // Only a reference or an unusual space can come before a word inside a value without quotes.
    if (/[;\v\x80-\xff]/.test(before) || opensValue(start)) return true;
    for (const quote of quotes) {
      const place = bytes.subarray(searched, start).lastIndexOf(quote.code);
      if (place !== -1) quote.opens = opensValue(searched + place);
    }
    searched = start;
    return quotes.some(({ opens }) => opens);
  };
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
