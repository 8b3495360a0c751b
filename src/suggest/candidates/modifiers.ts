import type { Value } from "../../model/record.ts";
import { splitName } from "../../product/names.ts";
import type { StrategyModifiers } from "../../spec/format.ts";
import { STOCK_FLAGS } from "../../values/availability.ts";
import { normalizeText } from "../../values/text.ts";
import { valueTypes } from "../../values/types.ts";
import type { Trial } from "../trial.ts";
import { MODIFIER, PATTERN } from "../weights.ts";
import type { Place } from "./candidate.ts";
import { fieldWords, speaksOf } from "./names.ts";
import { patternsFor } from "./patterns.ts";

/** What a strategy needs, besides finding a place, to give a value. */
export interface Modifiers {
  modifiers: StrategyModifiers;
  cost: number;
}

const MAX_SURROUNDING = 160;
const STOCK_KEY = /^(?!.*(store|pickup)).*((?<!un)available|in.?stock|purchasable|buyable)$/i;
const AMOUNTS = /\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*\d|\d/g;

/** The ways in which a place may give this value. `gives` tells whether a text reads as it. */
export function modifiersFor(
  place: Place,
  value: NonNullable<Value>,
  field: Trial,
  gives: (text: string, scale?: number) => boolean,
): Modifiers[] {
  const type = valueTypes[field.type];
  const text = normalizeText(place.text);
  const surrounding = text.length - String(value).length;
  const isWhole = field.type === "text" || field.type === "url";
  if (place.attribute !== "class" && gives(text))
    return [{ modifiers: {}, cost: isWhole ? 0 : Math.max(0, surrounding) * MODIFIER.perSurroundingCharacter }];
  if (field.type === "money" && place.machine && /^\d+$/.test(text) && gives(text, 0.01))
    return [{ modifiers: { scale: 0.01 }, cost: MODIFIER.scaleOrMap }];
  const isStockFlag = field.type === "availability" && STOCK_KEY.test(place.path ?? place.attribute ?? "");
  if (isStockFlag && STOCK_FLAGS[text] === value)
    return [{ modifiers: { map: STOCK_FLAGS }, cost: MODIFIER.scaleOrMap }];
  if (surrounding > MAX_SURROUNDING) return [];

  // A pattern sees the text before it is normalised.
  const shown = place.text.replace(/\s+/g, " ").trim();
  const ranges = type.numeric
    ? [...shown.matchAll(AMOUNTS)].filter(([amount]) => gives(amount))
    : field.type === "text"
      ? occurrences(shown, String(value))
      : [];
  const inLink = place.attribute === "href" || place.attribute === "src";
  return ranges.slice(0, 2).flatMap(({ 0: found, index }) =>
    patternsFor(shown, index, index + found.length, type.numeric === true).map(({ pattern, cost }) => ({
      modifiers: { pattern },
      cost:
        PATTERN.any +
        (field.type === "money" ? PATTERN.ofAmount : 0) +
        cost +
        surrounding * MODIFIER.perSurroundingCharacter +
        (inLink ? PATTERN.inLink : 0),
    })),
  );
}

/** A quick refusal, since a page has tens of thousands of places. */
export function mayHold(value: NonNullable<Value>, { name, type }: Trial): (place: Place) => boolean {
  const word = plainestWord(String(value));
  const significant = String(Number(value)).replace(/\D/g, "").replace(/^0+/, "");
  const digits = new RegExp([...significant].join("\\D*"));
  const keys = [...fieldWords(name), "avail", "status", "able"];
  const hint = new RegExp(keys.join("|"), "i");
  return ({ text, attribute, machine, source, path = "" }) => {
    if (type === "url")
      return source !== "text" && /^$|href|src|content|url|link/.test(attribute ?? "") && !/\s/.test(text.trim());
    if (type === "text") return text.length >= String(value).length / 2 && text.includes(word);
    if (attribute === "class" || attribute === "src" || text.length > MAX_SURROUNDING * 4) return false;
    if (valueTypes[type].numeric) return digits.test(text);
    if (type === "date") return /\d/.test(text);
    if (text.trim().length >= 80 || (attribute === "href" && !machine && source !== "head")) return false;
    // Scripts hold every phrase that the site may ever show.
    return source !== "script" || (hint.test(path) && speaksOf(splitName(path).slice(-3), keys));
  };
}

/** A few characters that any text with this value must contain. Only ASCII is spelled the same before normalising. */
function plainestWord(value: string): string {
  return /^[ -~]*$/.test(value) ? (/[a-z\d]{1,4}/i.exec(value)?.[0] ?? "") : "";
}

function occurrences(text: string, value: string): { 0: string; index: number }[] {
  const isGlued = (pair: string): boolean => /^(\d\d|[a-z]{2})$/i.test(pair);
  const found = [];
  for (let index = text.indexOf(value); index >= 0; index = text.indexOf(value, index + value.length)) {
    const end = index + value.length;
    if (!isGlued(text.slice(Math.max(0, index - 1), index + 1)) && !isGlued(text.slice(end - 1, end + 1)))
      found.push({ 0: value, index });
  }
  return found;
}
