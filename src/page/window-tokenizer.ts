import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** The private members of htmlparser2's tokenizer that we use. It is pinned for that reason. */
interface Internals extends Pick<Tokenizer, "write" | "pause"> {
  buffer: string;
  index: number;
  /** It takes what follows for raw text. */
  isSpecial: boolean;
  stateInTagName(code: number): void;
  stateInClosingTagName(code: number): void;
  stateInAttributeName(code: number): void;
}

const Stock = Tokenizer as unknown as new (options: object, callbacks: TokenizerCallbacks) => Internals;

/** htmlparser2's tokenizer, for a single `write`. It gives the same tokens, but takes longer strides between them. */
export class WindowTokenizer extends Stock {
  constructor(callbacks: TokenizerCallbacks) {
    super({ decodeEntities: false }, callbacks);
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
