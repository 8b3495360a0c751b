import { Element } from "domhandler";
import { decodeHTMLStrict } from "entities/decode";
import type { FieldType } from "../../model/record.ts";
import { scalarText } from "../embedded/json-value.ts";
import { elementMatch, type Match } from "../match.ts";

/** A schema.org item in JSON-LD's shape. In one made from microdata, each plain value is the element that holds it. */
export type Item = Record<string, unknown>;

/** Where HTML keeps a microdata value, other than in `content` and in text. */
const VALUE_ATTRIBUTES = new Map(
  Object.entries({
    href: "a area link",
    src: "audio embed iframe img source track video",
    data: "object",
    value: "data input meter",
    datetime: "time",
  }).flatMap(([attribute, tags]) => tags.split(" ").map((tag) => [tag, attribute] as const)),
);

export function isItem(value: unknown): value is Item {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Element);
}

/** `https://schema.org/ListPrice`, `schema:ListPrice` and `listPrice` are all `listprice`. */
export function termOf(name: string): string {
  const start = Math.max(name.lastIndexOf("/"), name.lastIndexOf(":"), name.lastIndexOf("#")) + 1;
  return name.slice(start).trim().toLowerCase();
}

/** A property's values as written: none, one or many. Links are not followed. */
export function ownValues(item: Item, property: string): unknown[] {
  const term = termOf(property);
  const key = Object.hasOwn(item, property)
    ? property
    : Object.keys(item).find((other) => other.length >= term.length && termOf(other) === term);
  const value = key === undefined ? undefined : item[key];
  const members = isItem(value) ? (value["@list"] ?? value["@set"] ?? value) : value;
  return [members].flat(3).filter((member) => member !== null && member !== undefined);
}

export function typesOf(item: Item): string[] {
  return [item["@type"] ?? item.type].flat().flatMap((type) => (typeof type === "string" ? termOf(type) : []));
}

/** A value as a field reads it. An item reads as its name, and an image as its address. */
export function matchOf(value: unknown, type: FieldType = "text"): Match | undefined {
  if (value instanceof Element) return elementValue(value, type);
  if (isItem(value)) return matchOf(standIn(value, type), type);
  const text = scalarText(value);
  // Templates escape JSON-LD as if it were HTML, though a browser decodes nothing inside a script.
  return text === undefined ? undefined : { text: text.includes("&") ? decodeHTMLStrict(text) : text, machine: true };
}

/** The first of these values that has any text. */
export function firstMatch(values: unknown[], type?: FieldType): Match | undefined {
  for (const value of values) {
    const match = matchOf(value, type);
    if (match?.text.trim()) return match;
  }
  return undefined;
}

export function textOf(values: unknown[]): string | undefined {
  return firstMatch(values)?.text.replace(/\s+/g, " ").trim();
}

function standIn(item: Item, type: FieldType): unknown {
  const isAddress = type === "url" || typesOf(item).includes("imageobject");
  const keys = isAddress ? ["@value", "contentUrl", "url", "@id"] : ["@value", "name", "value"];
  const term = /^(https?:\/\/schema\.org\/|schema:)/.test(scalarText(item["@id"]) ?? "") ? item["@id"] : undefined;
  return keys.flatMap((key) => ownValues(item, key)).find((value) => !isItem(value)) ?? term;
}

function elementValue(element: Element, type: FieldType): Match | undefined {
  // `<a itemprop="brand" href="/acme">Acme</a>` is an address by the standard, and a name to whoever wrote it.
  const isLabel = element.name === "a" && type !== "url" && /^(name|brand)$/.test(element.attribs.itemprop ?? "");
  const attribute = ["content", isLabel ? undefined : VALUE_ATTRIBUTES.get(element.name)].find(
    (name) => name !== undefined && element.attribs[name]?.trim(),
  );
  return elementMatch(element, attribute, type);
}
