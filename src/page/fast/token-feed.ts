import { decodeHTML } from "entities/decode";
import { InsertionMode, Token, TokenizerMode } from "parse5";
import { readAttributes, UnreadTag } from "./attributes.ts";
import { decodeMarkup, type Name, nameAt } from "./latin1.ts";
import { RawText } from "./nodes.ts";
import { NOWHERE, type Source } from "./source.ts";
import { appendChild, type TreeBuilder } from "./tree-builder.ts";
import { IgnoredTokens, WindowTokenizer } from "./window-tokenizer.ts";

/** A longer tag is read at once, so that its attributes are counted. */
const LONGEST_UNREAD_TAG = 1000;
const WINDOW_BYTES = 4096;
const { CHARACTER, WHITESPACE_CHARACTER, COMMENT, START_TAG, END_TAG } = Token.TokenType;
const NO_ATTRIBUTES: Token.Attribute[] = [];
const PLAIN_TEXT = /^[^<&\r\0\x80-\xff]*$/;

/**
 * Feeds a page to parse5's tree builder through htmlparser2's tokenizer, which is several times faster than parse5's.
 * It departs from the standard on malformed markup, so all but ordinary tags, text and comments go through parse5's.
 */
export class TokenFeed extends IgnoredTokens {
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
  #hasAttributes = false;

  constructor(source: Source, builder: TreeBuilder) {
    super();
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
      // Where one odd token follows another, going back and forth would cost more than it saves.
      if (this.#oddEnd > 0) this.#handOver(start + (this.#fed === 0 && start > 0 ? size : this.#oddEnd));
      else if (this.#builder.tokenizer.state !== TokenizerMode.DATA) this.#feedRawText();
      else if (this.#fed === 0 && start + size >= bytes.length) this.#feedEnd();
    }
  }

  #feedEnd(): void {
    if (!/[<\0]/.test(this.#window)) {
      this.#feedCharacters(decodeHTML(decodeMarkup(this.#window)));
      this.offset += this.#window.length;
    }
    this.#handOver(NOWHERE);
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

  override onopentagname(start: number, end: number): void {
    this.#tagStart = start - 1;
    this.#tagName = nameAt(this.#window, start, end);
    this.#hasAttributes = this.#window[end] !== ">";
    if (this.#hasAttributes) this.#tokenizer.skipAttributes();
  }

  override onopentagend(end: number): void {
    this.#feedStartTag(end, false);
  }

  override onselfclosingtag(end: number): void {
    this.#feedStartTag(end, this.#window[end - 1] === "/");
  }

  #feedStartTag(end: number, selfClosing: boolean): void {
    if (!this.#accept(this.#tagStart, end, true)) return;
    const attributes = this.#hasAttributes ? this.#attributesIn(this.#window.slice(this.#tagStart, end + 1)) : [];
    this.#builder.onStartTag(tagToken(START_TAG, this.#tagName, attributes, selfClosing));
    // Only the tree builder knows whether raw text follows. A fresh tokenizer starts after it.
    if (this.#tokenizer.isSpecial || this.#builder.tokenizer.state !== TokenizerMode.DATA) this.#tokenizer.pause();
  }

  #attributesIn(tag: string): Token.Attribute[] {
    const isNeeded = this.#tagName.isInspected || this.#builder.isInForeignContent || tag.length > LONGEST_UNREAD_TAG;
    return isNeeded ? readAttributes(tag) : [new UnreadTag(tag)];
  }

  override onclosetag(start: number, end: number): void {
    const name = nameAt(this.#window, start, end);
    const isOrdinary = this.#window[start - 1] === "/" && this.#window[end] === ">" && !name.hasSlash;
    if (this.#accept(start - 2, end, isOrdinary)) this.#builder.onEndTag(tagToken(END_TAG, name, NO_ATTRIBUTES, false));
  }

  override oncomment(start: number, end: number, dashes: number): void {
    const markup = this.#window.slice(start, end - dashes);
    const isOrdinary = dashes === 2 && start <= end - dashes && !markup.includes("--!>");
    if (this.#accept(start - "<!--".length, end, isOrdinary))
      this.#builder.onComment({ type: COMMENT, data: decodeMarkup(markup), location: null });
  }

  override oncdata(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }

  override ondeclaration(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }

  override onprocessinginstruction(_start: number, end: number): void {
    this.#leaveToParse5(end);
  }
}

function tagToken(
  type: Token.TagToken["type"],
  { name, id }: Name,
  attrs: Token.Attribute[],
  selfClosing: boolean,
): Token.TagToken {
  return { type, tagName: name, tagID: id, selfClosing, ackSelfClosing: false, attrs, location: null };
}
