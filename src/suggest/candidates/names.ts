// What to call an element, and whether a name speaks of a field.

import type { Element } from "domhandler";
import { isGenerated, splitName } from "../../product/names.ts";
import { LAYOUT_OR_STATE, SYNONYMS } from "../../product/vocabulary/rule-names.ts";
import { NAME } from "../weights.ts";
import { byCost } from "./candidate.ts";

/** One way to name an element by itself. */
export interface ElementName {
  css: string;
  /** The same as an XPath step, such as `h1[@id='name']`. */
  xpath: string;
  cost: number;
}

const TELLING_TAG = /^(a|h[2-4]|title|main|article|time|ins|del|s)$/;
const DECLARING = /^(itemprop|property|name|rel|data-(test|qa|cy|automation)[\w-]*)$/;
const IDENTIFIER = /^-?[\p{L}_][\p{L}\d_-]*$/u;
const KEYWORD = /^[\p{L}][\p{L}\d_:./ -]{1,48}$/u;
/** A young shop's ids are too short to look generated: `old-price-12`. */
const RECORD_NUMBER = /[a-z][-_]\d+$/i;
const MAX_CLASSES = 8;

/** Cheapest first. `attribute` is the one to be read, whose value is therefore no name. */
export function namesFor(element: Element, attribute?: string): ElementName[] {
  const tag = IDENTIFIER.test(element.name) ? element.name : "*";
  const attributes = Object.entries(element.attribs).filter(([name]) => IDENTIFIER.test(name));
  const names = [
    {
      css: tag,
      xpath: tag,
      cost: tag === "h1" ? NAME.mainHeading : TELLING_TAG.test(tag) ? NAME.tellingTag : NAME.tag,
    },
    ...byClass(tag, (element.attribs.class ?? "").trim().split(/\s+/, MAX_CLASSES)),
    ...attributes.flatMap(([name, value]) =>
      name === attribute ? byPresence(tag, name) : byAttribute(tag, name, value),
    ),
    ...byTarget(tag, element.attribs.href),
  ];
  return names.sort(byCost);
}

function byClass(tag: string, classes: string[]): ElementName[] {
  const contains = (name: string): string => `contains(@class, '${name}')`;
  const usable = classes.filter((name) => IDENTIFIER.test(name));
  const named = usable.filter((name) => !isGenerated(name) && !LAYOUT_OR_STATE.test(name) && !RECORD_NUMBER.test(name));
  const singles = usable.flatMap((name): ElementName[] => {
    const cost = named.includes(name) ? NAME.class : LAYOUT_OR_STATE.test(name) ? NAME.layoutClass : NAME.generated;
    const stem = cost === NAME.generated ? stemOf(name) : undefined;
    if (stem) return [{ css: `[class*="${stem}"]`, xpath: `${tag}[${contains(stem)}]`, cost: NAME.stem }];
    const xpath = `${tag}[${contains(name)}]`;
    const withTag = { css: `${tag}.${name}`, xpath, cost: cost + NAME.withTag };
    return [{ css: `.${name}`, xpath, cost }, withTag];
  });
  if (named.length < 2) return singles;
  const pair = named.slice(0, 2);
  return [
    ...singles,
    { css: `.${pair.join(".")}`, xpath: `${tag}[${pair.map(contains).join(" and ")}]`, cost: NAME.twoClasses },
  ];
}

function byAttribute(tag: string, name: string, value: string): ElementName[] {
  const test = (operator: "=" | "^=", text: string, cost: number): ElementName => ({
    css: `${tag === "meta" || name === "name" || name === "rel" ? tag : ""}[${name}${operator}"${text}"]`,
    xpath: operator === "=" ? `${tag}[@${name}='${text}']` : `${tag}[starts-with(@${name}, '${text}')]`,
    cost,
  });
  const byId = (cost: number): ElementName => ({
    ...test("=", value, cost),
    ...(IDENTIFIER.test(value) && { css: `#${value}` }),
  });
  if (name !== "id" && !DECLARING.test(name) && !name.startsWith("data-")) return [];
  if (!KEYWORD.test(value)) return value === "" ? byPresence(tag, name) : [];
  if (isGenerated(value) || (name === "id" && RECORD_NUMBER.test(value))) {
    const stem = stemOf(value);
    const exact = name === "id" ? [byId(NAME.generated)] : [];
    return stem ? [test("^=", stem, NAME.stem), ...exact] : exact;
  }
  if (name === "id") return [byId(NAME.id)];
  if (DECLARING.test(name)) return [test("=", value, NAME.declared)];
  return value.includes(" ") || /^(true|false)$/.test(value) ? [] : [test("=", value, NAME.dataAttribute)];
}

function byPresence(tag: string, name: string): ElementName[] {
  if (!name.startsWith("data-") || isGenerated(name.slice("data-".length))) return [];
  return [{ css: `[${name}]`, xpath: `${tag}[@${name}]`, cost: NAME.class }];
}

/** Where a link leads often says what its text is: `/brand/acme`, `?author=…`. */
function byTarget(tag: string, href: string | undefined): ElementName[] {
  const path = href?.replace(/^(https?:)?\/\/[^/]+/, "") ?? "";
  const parts = [/\/[a-z_-]{3,20}\//i.exec(path)?.[0], ...(path.match(/(?<=[?&])[a-z_]{4,20}=/gi) ?? []).slice(0, 3)];
  return parts
    .filter((part) => part !== undefined && !/^(route|main_page|lang\w*|\w*(sid|sess\w*|zenid))=/i.test(part))
    .map((part) => ({
      css: `${tag}[href*="${part}"]`,
      xpath: `${tag}[contains(@href, '${part}')]`,
      cost: NAME.linkTarget,
    }));
}

/** The part of a generated name that a person wrote: `Price_value` of `Price_value__a1B2c`. */
export function stemOf(name: string): string | undefined {
  const [, stem] = /^(.{4,}__)[\w-]{5}$/.exec(name) ?? /^(.{4,}?[-_]+)[^-_]+$/.exec(name) ?? [];
  return stem !== undefined && !isGenerated(stem) ? stem : undefined;
}

export function fieldWords(name: string): string[] {
  const own = splitName(name);
  return [...new Set([...own, ...SYNONYMS.filter((group) => group.some((word) => own.includes(word))).flat()])];
}

/** Run-together names count: `saleprice` speaks of `price`. */
export function speaksOf(words: readonly string[], wanted: readonly string[]): boolean {
  return words.some((word) => wanted.some((one) => (one.length > 3 ? word.includes(one) : word === one)));
}
