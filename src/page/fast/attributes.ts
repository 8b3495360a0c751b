// Most attributes of a page are never read, so they are tokenized and decoded on first use.
import { decodeHTMLAttribute } from "entities/decode";
import type { Token } from "parse5";
import { LIMITS } from "../../model/limits.ts";
import { decodeMarkup, nameAt } from "./latin1.ts";
import { refuse } from "./refuse.ts";
import { IgnoredTokens, WindowTokenizer } from "./window-tokenizer.ts";

/** Beyond this many attributes, a table beats a search of the list. */
export const FEW_ATTRIBUTES = 32;

export function checkAttributeCount(count: number): void {
  if (count > LIMITS.tagAttributes) refuse("attributes on one tag", LIMITS.tagAttributes);
}

const namePatterns = new Map<string, RegExp>();

/** Stands in for all the attributes of a tag, where the tree builder does not look at them. */
export class UnreadTag implements Token.Attribute {
  readonly name = "";
  /** The whole start tag. */
  readonly value: string;

  constructor(markup: string) {
    this.value = markup;
  }

  /**
   * False where the tag surely lacks the attribute. Searching its text is enough, since character references are not
   * decoded in names.
   */
  mayHave(name: string): boolean {
    let pattern = namePatterns.get(name);
    if (!pattern) {
      pattern = new RegExp(/^[\w-]*/.exec(name)?.[0] ?? "", "i");
      namePatterns.set(name, pattern);
    }
    return pattern.test(this.value);
  }
}

class LazyAttribute implements Token.Attribute {
  name: string;
  markup = "";
  #value: string | undefined;

  constructor(name: string) {
    this.name = name;
  }

  get value(): string {
    this.#value ??= /[&\r\0\x80-\xff]/.test(this.markup) ? decodeHTMLAttribute(decodeMarkup(this.markup)) : this.markup;
    return this.#value;
  }
}

class AttributeReader extends IgnoredTokens {
  readonly #tokenizer = new WindowTokenizer(this);
  #tag = "";
  #attributes: LazyAttribute[] = [];

  read(tag: string): Token.Attribute[] {
    this.#tag = tag;
    this.#attributes = [];
    this.#tokenizer.reset();
    this.#tokenizer.write(tag);
    return this.#attributes;
  }

  override onattribname(start: number, end: number): void {
    checkAttributeCount(this.#attributes.push(new LazyAttribute(nameAt(this.#tag, start, end).name)));
  }

  override onattribdata(start: number, end: number): void {
    (this.#attributes.at(-1) as LazyAttribute).markup = this.#tag.slice(start, end);
  }
}

const reader = new AttributeReader();

/** Of two attributes with one name, the first counts. */
export function readAttributes(tag: string): Token.Attribute[] {
  const attributes = reader.read(tag);
  if (attributes.length < 2) return attributes;
  const seen = new Set<string>();
  return attributes.filter(({ name }) => !seen.has(name) && seen.add(name));
}
