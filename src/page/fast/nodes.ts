// domhandler nodes that put off decoding: most attributes and scripts of a page are never read.
import { Element, Text } from "domhandler";
import type { Token } from "parse5";
import { FEW_ATTRIBUTES, readAttributes, UnreadTag } from "./attributes.ts";
import { normalize } from "./latin1.ts";

export class PageElement extends Element {
  declare given: Token.Attribute[];
  declare table: Record<string, string> | undefined;

  constructor(name: string, namespace: string, attributes: Token.Attribute[]) {
    super(name, undefined as never, []);
    this.namespace = namespace;
    this.given = attributes;
  }

  get list(): Token.Attribute[] {
    const [first] = this.given;
    if (first instanceof UnreadTag) this.given = readAttributes(first.value);
    return this.given;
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
  if (!(element instanceof PageElement) || element.table) return element.attribs[name];
  const [first] = element.given;
  if (first instanceof UnreadTag && !first.mayHave(name)) return undefined;
  const { list } = element;
  if (list.length > FEW_ATTRIBUTES) return element.attribs[name];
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
