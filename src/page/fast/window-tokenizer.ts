import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** The private members of htmlparser2's tokenizer that we use. It is pinned for that reason. */
interface Internals extends Pick<Tokenizer, "write" | "pause" | "reset"> {
  buffer: string;
  index: number;
  /** It takes what follows for raw text. */
  isSpecial: boolean;
  stateInTagName(code: number): void;
  stateInClosingTagName(code: number): void;
  stateInAttributeName(code: number): void;
}

const Stock = Tokenizer as unknown as new (options: object, callbacks: TokenizerCallbacks) => Internals;

/** A base for listeners to a few kinds of token. */
export class IgnoredTokens implements TokenizerCallbacks {
  onopentagname(_start: number, _end: number): void {}
  onopentagend(_end: number): void {}
  onselfclosingtag(_end: number): void {}
  onclosetag(_start: number, _end: number): void {}
  onattribname(_start: number, _end: number): void {}
  onattribdata(_start: number, _end: number): void {}
  oncomment(_start: number, _end: number, _dashes: number): void {}
  oncdata(_start: number, _end: number): void {}
  ondeclaration(_start: number, _end: number): void {}
  onprocessinginstruction(_start: number, _end: number): void {}
  onattribentity(): void {}
  onattribend(): void {}
  ontext(): void {}
  ontextentity(): void {}
  onend(): void {}
}

/** htmlparser2's tokenizer, for a single `write`. It gives the same tokens, but takes longer strides between them. */
export class WindowTokenizer extends Stock {
  /** Unsigned, so that "none" lies past the end. */
  #nextApostrophe = -1;

  constructor(callbacks: TokenizerCallbacks) {
    super({ decodeEntities: false }, callbacks);
  }

  /** After a tag's name, goes straight to the next `>` if that follows a `"` that cannot have opened a value. */
  skipAttributes(): void {
    const { buffer, index } = this;
    const close = buffer.indexOf(">", index);
    if (this.#nextApostrophe < index) this.#nextApostrophe = buffer.indexOf("'", index) >>> 0;
    if (close === -1 || this.#nextApostrophe < close || buffer.charCodeAt(index) > 0x20) return;
    const before = buffer.charCodeAt(close - 2);
    if (buffer.charCodeAt(close - 1) === 0x22 && before > 0x20 && before !== 0x3d) this.index = close - 1;
  }

  fastForwardTo(code: number): boolean {
    const index = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = index === -1 ? this.buffer.length - 1 : index;
    return index !== -1;
  }

  override stateInTagName(code: number): void {
    super.stateInTagName(this.#skipLetters(code));
  }

  override stateInClosingTagName(code: number): void {
    super.stateInClosingTagName(this.#skipLetters(code));
  }

  override stateInAttributeName(code: number): void {
    super.stateInAttributeName(this.#skipLetters(code));
  }

  /** Every character that can end a name comes before `?`. */
  #skipLetters(first: number): number {
    const { buffer } = this;
    let { index } = this;
    let code = first;
    while ((code >= 0x3f || code === 0x2d) && index + 1 < buffer.length) code = buffer.charCodeAt(++index);
    this.index = index;
    return code;
  }
}
