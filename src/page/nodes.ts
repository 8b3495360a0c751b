// domhandler nodes that put off decoding: most attributes and scripts of a page are never read.
import { Element, Text } from "domhandler";
import { decodeHTMLAttribute } from "entities/decode";
import type { Token } from "parse5";

/** Markup is tokenized as Latin-1, one character a byte. Unless this matches, a piece of it is its own text. */
export const NEEDS_DECODING = /[&\r\0\x80-\xff]/;

/** The text of a piece of markup, before character references. */
export function decodeMarkup(latin1: string): string {
  return normalize(/[\x80-\xff]/.test(latin1) ? Buffer.from(latin1, "latin1").toString() : latin1);
}

function normalize(text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\0", "\uFFFD");
}

export class LazyAttribute implements Token.Attribute {
  name: string;
  markup = "";
  #value: string | undefined;

  constructor(name: string) {
    this.name = name;
  }

  get value(): string {
    this.#value ??= NEEDS_DECODING.test(this.markup) ? decodeHTMLAttribute(decodeMarkup(this.markup)) : this.markup;
    return this.#value;
  }
}

/** Beyond this many attributes, a table beats a search of the list. */
export const FEW_ATTRIBUTES = 32;

export class PageElement extends Element {
  declare list: Token.Attribute[];
  declare table: Record<string, string> | undefined;

  constructor(name: string, namespace: string, list: Token.Attribute[]) {
    super(name, undefined as never, []);
    this.namespace = namespace;
    this.list = list;
  }

  // @ts-expect-error: domhandler declares a plain property.
  override get attribs(): Record<string, string> {
    if (this.table) return this.table;
    const table: Record<string, string> = Object.create(null);
    for (const { name, value } of this.list) table[name] = value;
    this.table = table;
    return table;
  }

  override set attribs(table: Record<string, string>) {
    this.table = table;
  }
}

/** `element.attribs[name]`, without decoding the other attributes. */
export function attributeOf(element: Element, name: string): string | undefined {
  const { list, table } = element as Partial<PageElement>;
  if (!list || table || list.length > FEW_ATTRIBUTES) return element.attribs[name];
  for (let index = list.length - 1; index >= 0; index--) {
    const attribute = list[index] as Token.Attribute;
    if (attribute.name === name) return attribute.value;
  }
  return undefined;
}

/** The content of a script, a style sheet or the like. */
export class RawText extends Text {
  declare readonly bytes: Buffer;
  declare readonly start: number;
  declare readonly end: number;
  declare decoded: string | undefined;

  constructor(bytes: Buffer, start: number, end: number) {
    super(undefined as never);
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  // @ts-expect-error: domhandler declares a plain property.
  override get data(): string {
    this.decoded ??= normalize(this.bytes.toString("utf8", this.start, this.end));
    return this.decoded;
  }

  override set data(data: string) {
    this.decoded = data;
  }
}
