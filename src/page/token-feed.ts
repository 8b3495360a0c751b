import { decodeHTML } from "entities/decode";
import type { TokenizerCallbacks } from "htmlparser2";
import { InsertionMode, Token, TokenizerMode } from "parse5";
import { type Name, nameAt } from "./names.ts";
import { decodeMarkup, FEW_ATTRIBUTES, LazyAttribute, RawText } from "./nodes.ts";
import { NOWHERE, type Source } from "./source.ts";
import { appendChild, checkAttributeCount, type TreeBuilder } from "./tree-builder.ts";
import { WindowTokenizer } from "./window-tokenizer.ts";

const WINDOW_BYTES = 4096;
const { CHARACTER, WHITESPACE_CHARACTER, COMMENT, START_TAG, END_TAG } = Token.TokenType;
const NO_ATTRIBUTES: Token.Attribute[] = [];
const PLAIN_TEXT = /^[^<&\r\0\x80-\xff]*$/;

/**
 * Feeds a page to parse5's tree builder through htmlparser2's tokenizer, which is several times faster than parse5's.
 * It departs from the standard on malformed markup, so all but ordinary tags, text and comments go through parse5's.
 */
export class TokenFeed implements TokenizerCallbacks {
  /** The tree builder has had everything before this offset, which lies between two tokens. */
  offset = 0;
  readonly #source: Source;
  readonly #builder: TreeBuilder;
  #tokenizer = new WindowTokenizer(this);
  #window = "";
  /** How much of the window the tree builder has had. */
  #fed = 0;
  /** Where in the window a token ends that is left to parse5. */
  #oddEnd = 0;
  #tagStart = 0;
  #tagName = nameAt("", 0, 0);
  /** Reused from tag to tag: only the first `#attributeCount` are the present one's. */
  readonly #attributes: LazyAttribute[] = [];
  #attributeCount = 0;

  constructor(source: Source, builder: TreeBuilder) {
    this.#source = source;
    this.#builder = builder;
  }

  /** Feeds at least one token. */
  feed(): void {
    const { bytes } = this.#source;
    const start = this.offset;
    for (let size = WINDOW_BYTES; this.offset === start && !this.#builder.stopped; size *= 4) {
      this.#window = bytes.toString("latin1", start, start + size);
      this.#fed = 0;
      this.#oddEnd = 0;
      this.#tokenizer = new WindowTokenizer(this);
      this.#tokenizer.write(this.#window);
      this.offset += this.#fed;
      if (this.#oddEnd > 0) this.#handOver(start + this.#oddEnd);
      else if (this.#builder.tokenizer.state !== TokenizerMode.DATA) this.#feedRawText();
      else if (this.#fed === 0 && start + size >= bytes.length) this.#handOver(NOWHERE);
    }
  }

  /** Lets parse5's tokenizer read at least up to `least`, and then until it is between two tokens. */
  #handOver(least: number): void {
    const { bytes } = this.#source;
    const { tokenizer } = this.#builder;
    const start = this.offset;
    do {
      const from = Math.min(Math.max(least - 1, this.offset + ((this.offset - start) >> 1)), bytes.length);
      const end = bytes.indexOf(0x3e, from) + 1 || bytes.length;
      tokenizer.write(bytes.toString("utf8", this.offset, end), end === bytes.length);
      this.offset = end;
    } while (!this.#builder.stopped && tokenizer.state !== TokenizerMode.DATA);
    tokenizer.flushCharacters();
  }

  /** The content of a script, title, noscript or the like runs up to its end tag. */
  #feedRawText(): void {
    const source = this.#source;
    const { tokenizer, openElements } = this.#builder;
    const { name } = this.#tagName;
    const start = this.offset;
    const end = tokenizer.state === TokenizerMode.PLAINTEXT ? NOWHERE : source.findRawTextEnd(name, start);
    if (end === NOWHERE) {
      tokenizer.lastStartTagName = name;
      this.#handOver(start);
      return;
    }
    if (tokenizer.state === TokenizerMode.RCDATA)
      this.#feedCharacters(decodeHTML(decodeMarkup(source.bytes.toString("latin1", start, end))));
    else if (end > start && openElements.current)
      appendChild(openElements.current, new RawText(source.bytes, start, end));
    tokenizer.state = TokenizerMode.DATA;
    this.offset = end;
  }

  /** Feeds the text before a token, and says whether the token is to follow. If not, parse5 gets both. */
  #accept(start: number, end: number, isOrdinary: boolean): boolean {
    const text = this.#window.slice(this.#fed, start);
    const isPlain = text === "" || PLAIN_TEXT.test(text);
    if (!isOrdinary || (!isPlain && /<\/|\0/.test(text))) return this.#leaveToParse5(end);
    this.#feedCharacters(isPlain ? text : decodeHTML(decodeMarkup(text)));
    this.#fed = end + 1;
    return true;
  }

  #leaveToParse5(end: number): false {
    this.#oddEnd = end + 1;
    this.#tokenizer.pause();
    return false;
  }

  /** The tree builder wants white space apart from other text, except in the places where most text is. */
  #feedCharacters(text: string): void {
    const builder = this.#builder;
    for (let rest = text; rest !== ""; ) {
      const mode = builder.insertionMode;
      const isBody = (mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL) && !builder.framesetOk;
      if ((isBody || mode === InsertionMode.TEXT) && !builder.skipNextNewLine) {
        builder.onCharacter({ type: CHARACTER, chars: rest, location: null });
        return;
      }
      const [chars = "", space] = /^(?:([\t\n\f\r ]+)|[^\t\n\f\r ]+)/.exec(rest) ?? [];
      if (space) builder.onWhitespaceCharacter({ type: WHITESPACE_CHARACTER, chars, location: null });
      else builder.onCharacter({ type: CHARACTER, chars, location: null });
      rest = rest.slice(chars.length);
    }
  }

  onopentagname(start: number, end: number): void {
    this.#tagStart = start - 1;
    this.#tagName = nameAt(this.#window, start, end);
    this.#attributeCount = 0;
  }

  onattribname(start: number, end: number): void {
    this.#attributes[this.#attributeCount] = new LazyAttribute(nameAt(this.#window, start, end).name);
    checkAttributeCount(++this.#attributeCount);
  }

  onattribdata(start: number, end: number): void {
    (this.#attributes[this.#attributeCount - 1] as LazyAttribute).markup = this.#window.slice(start, end);
  }

  onopentagend(end: number): void {
    this.#feedStartTag(end, false);
  }

  onselfclosingtag(end: number): void {
    this.#feedStartTag(end, this.#window[end - 1] === "/");
  }

  #feedStartTag(end: number, selfClosing: boolean): void {
    const attributes = this.#attributes.slice(0, this.#attributeCount);
    if (!this.#accept(this.#tagStart, end, !mayRepeatName(attributes))) return;
    this.#builder.onStartTag(tagToken(START_TAG, this.#tagName, attributes, selfClosing));
    // Only the tree builder knows whether raw text follows. A fresh tokenizer starts after it.
    if (this.#tokenizer.isSpecial || this.#builder.tokenizer.state !== TokenizerMode.DATA) this.#tokenizer.pause();
  }

  onclosetag(start: number, end: number): void {
    const name = nameAt(this.#window, start, end);
    const isOrdinary = this.#window[start - 1] === "/" && this.#window[end] === ">" && !name.hasSlash;
    if (this.#accept(start - 2, end, isOrdinary)) this.#builder.onEndTag(tagToken(END_TAG, name, NO_ATTRIBUTES, false));
  }

  oncomment(start: number, end: number, dashes: number): void {
    const markup = this.#window.slice(start, end - dashes);
    const isOrdinary = dashes === 2 && start <= end - dashes && !markup.includes("--!>");
    if (this.#accept(start - "<!--".length, end, isOrdinary))
      this.#builder.onComment({ type: COMMENT, data: decodeMarkup(markup), location: null });
  }

  oncdata(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }

  ondeclaration(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }

  onprocessinginstruction(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }

  // Text is what lies between two tokens, and references are decoded later.
  ontext(): void {}
  ontextentity(): void {}
  onattribentity(): void {}
  onattribend(): void {}
  onend(): void {}
}

function tagToken(
  type: Token.TagToken["type"],
  { name, id }: Name,
  attrs: Token.Attribute[],
  selfClosing: boolean,
): Token.TagToken {
  return { type, tagName: name, tagID: id, selfClosing, ackSelfClosing: false, attrs, location: null };
}

function mayRepeatName(attributes: Token.Attribute[]): boolean {
  if (attributes.length > FEW_ATTRIBUTES) return true;
  for (let later = 1; later < attributes.length; later++)
    for (let earlier = 0; earlier < later; earlier++)
      if (attributes[earlier]?.name === attributes[later]?.name) return true;
  return false;
}
