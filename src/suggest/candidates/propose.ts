// From a value to the strategies that might read it. They are guesses until the extractor has run them.

import { isTag } from "domhandler";
import { eachStrategy } from "../../extract/compile.ts";
import { isOneOf } from "../../model/collections.ts";
import type { Value } from "../../model/record.ts";
import { PROPERTIES, type Property } from "../../product/evidence/product.ts";
import { namesOf } from "../../product/names.ts";
import { wordsOf } from "../../product/page-identity.ts";
import type { Scope } from "../../product/scope.ts";
import { PRICE } from "../../product/vocabulary/names.ts";
import type { Strategy } from "../../spec/format.ts";
import type { Reading } from "../../values/reading.ts";
import { valueTypes } from "../../values/types.ts";
import { type Example, scopeOf } from "../example.ts";
import { ancestorsOf, rootOf } from "../nodes.ts";
import type { Trial } from "../trial.ts";
import { PATH, PLACE, SELECTOR, STRATEGY } from "../weights.ts";
import { byCost, type CandidateStrategy, type CostedStrategy, type Place, type PlaceFinder } from "./candidate.ts";
import { jsonPlaces, scriptTextPlaces } from "./json.ts";
import { markupPlaces } from "./markup.ts";
import { placeCost, wordingCost } from "./meaning.ts";
import { type Modifiers, mayHold, modifiersFor } from "./modifiers.ts";
import { fieldWords } from "./names.ts";
import { presencePlaces } from "./presence.ts";
import { jsonLdPlaces, microdataPlaces } from "./schema-org.ts";

/** A place that holds a value, and the ways from its text to the value. */
export interface ValuePlace {
  place: Place;
  ways: Modifiers[];
  cost: number;
}

const urlPlaces: PlaceFinder = ({ page: { input }, element, data }) => {
  const rules = (): CostedStrategy[] => [{ strategy: { type: "url" }, cost: STRATEGY.url }];
  return input.url && !element && data === undefined ? [{ text: input.url, source: "url", machine: true, rules }] : [];
};

export const FINDERS: PlaceFinder[] = [
  markupPlaces,
  presencePlaces,
  jsonLdPlaces,
  microdataPlaces,
  jsonPlaces,
  scriptTextPlaces,
  urlPlaces,
];

const MAX_MATCHING_PLACES = 300;
const MAX_PLACES_A_FINDER = 8;
const MAX_RULES_A_PATTERN = 4;
const PRICE_TAG_LEVELS = 3;

/** What a record does not hold itself, such as its product's name, is sought on its page. */
export function propose(trial: Trial, example: Example, bias?: (place: Place) => number): CandidateStrategy[] {
  const value = example.values[trial.name] ?? null;
  if (value === null) return [];
  const scope = scopeOf(trial.spec, example);
  const texts = Object.entries(example.values).filter(([name]) =>
    isOneOf(trial.spec.fields[name]?.type, "text", "money"),
  );
  const within = (one: Scope): CandidateStrategy[] =>
    placesHolding(trial, one, value, bias)
      .flatMap((holder) => [holder, ...priceTagsAround(trial, holder, one)])
      .flatMap((holder) => candidatesAt(holder, trial))
      .filter(({ strategy }) => !texts.some(([, text]) => spells(strategy, text)));
  const own = within(scope);
  if (own.length > 0 || (!scope.element && scope.data === undefined)) return [...own, ...unstruck(own, trial)];
  return within({ page: scope.page }).map((candidate) => ({
    ...candidate,
    strategy: { ...candidate.strategy, scope: "page" },
    // If the page has many matches, the first probably belongs to another record.
    cost: candidate.cost + (candidate.isPositional ? PATH.laterItem : 0),
  }));
}

/** The likeliest places that hold a value. */
export function placesHolding(
  trial: Trial,
  scope: Scope,
  value: NonNullable<Value>,
  bias?: (place: Place) => number,
): ValuePlace[] {
  const read = textReader(trial, scope);
  const isWanted = (reading: Reading): boolean => reading.status === "read" && reading.value === value;
  return FINDERS.flatMap((find) => {
    const holders: ValuePlace[] = [];
    for (const place of find(scope, trial).filter(mayHold(value, trial))) {
      const ways = modifiersFor(place, value, trial, (text, scale) => isWanted(read(text, place.machine, scale)));
      if (ways.length > 0)
        holders.push({ place, ways, cost: placeCost(place, value, trial, scope) + (bias?.(place) ?? 0) });
      if (holders.length >= MAX_MATCHING_PLACES) break;
    }
    const total = ({ cost, ways }: ValuePlace): number => cost + (ways[0]?.cost ?? 0);
    return holders.sort((a, b) => total(a) - total(b)).slice(0, MAX_PLACES_A_FINDER);
  });
}

/** The built-in reader, where it knows the field. It reads pages and their elements, and no data. */
export function autoCandidates({ spec, name, field }: Trial): CandidateStrategy[] {
  const property = field.role ? name : propertyFor(name);
  if (!property || (spec.records && eachStrategy(spec.records.each).type !== "css")) return [];
  return [{ strategy: { type: "auto", ...(property !== name && { property }) }, cost: STRATEGY.auto, source: "auto" }];
}

export function propertyFor(name: string): Property | undefined {
  const words = /^[a-z]+$/.test(name) ? fieldWords(name) : [name];
  return PROPERTIES.find((property) => property === name) ?? PROPERTIES.find((property) => words.includes(property));
}

/** Reads a text as the field would. */
export function textReader(
  { spec, field }: Trial,
  { page }: Scope,
): (text: string, machine?: boolean, scale?: number) => Reading {
  const [currency] = Object.values(spec.fields).find(({ type }) => type === "currency")?.validation?.enum ?? [];
  const base = field.type === "url" ? page.baseUrl(`https://${spec.site}/`) : undefined;
  const context = {
    locale: spec.locale,
    currency: currency?.toString(),
    allowed: field.validation?.enum?.map(String),
    ...(base && { url: { base, keepFragment: field.keep_fragment, dropParams: field.drop_params } }),
  };
  return (text, machine, scale) => valueTypes[field.type].read(text, { ...context, machine, scale });
}

/** On a sale, the box around a price holds two amounts. The extractor may still tell which is meant. */
function priceTagsAround(trial: Trial, { place, cost }: ValuePlace, scope: Scope): ValuePlace[] {
  const { node, source } = place;
  if (trial.subject !== "current" || source !== "text" || !node || !isTag(node)) return [];
  const tags = ancestorsOf(node, rootOf(scope))
    .slice(0, PRICE_TAG_LEVELS)
    .filter((level) => PRICE.test(namesOf(level)));
  const remarkCost = ({ text }: Place): number => (text.trimEnd().endsWith(place.text.trim()) ? 0 : PLACE.remark);
  return markupPlaces(scope, trial)
    .filter((one) => one.source === "text" && isTag(one.node) && tags.includes(one.node))
    .map((one) => ({ place: one, ways: [{ modifiers: {}, cost: 0 }], cost: cost + PATH.search + remarkCost(one) }));
}

/** The same selectors with `:not(del *)`. On a sale, many shops put a copy of the price's markup inside `<del>`. */
function unstruck(candidates: CandidateStrategy[], { subject }: Trial): CandidateStrategy[] {
  return candidates.flatMap(({ strategy, cost, ...rest }) => {
    if (subject !== "current" || rest.source !== "text" || strategy.type !== "css" || strategy.pattern) return [];
    const selector = `${strategy.selector}:not(del *)`;
    return { ...rest, strategy: { ...strategy, selector }, cost: cost + SELECTOR.condition };
  });
}

function candidatesAt({ place, ways, cost: own }: ValuePlace, field: Trial): CandidateStrategy[] {
  return place
    .rules()
    .sort(byCost)
    .slice(0, ways[0]?.modifiers.pattern ? MAX_RULES_A_PATTERN : undefined)
    .flatMap(({ strategy, cost, isPositional }) =>
      // A strategy has room for one pattern.
      ways
        .filter(({ modifiers }) => strategy.pattern === undefined || modifiers.pattern === undefined)
        .map((way) => ({
          strategy: { ...strategy, ...way.modifiers },
          cost:
            cost +
            way.cost +
            own +
            wordingCost({ strategy: { ...strategy, ...way.modifiers }, cost, isPositional }, field),
          isPositional,
          source: place.source,
          place,
        })),
    );
}

/** A selector that spells an example's value reads only that example's page. */
function spells({ selector = "", path = "", pattern = "" }: Strategy, value: Value): boolean {
  const words = typeof value === "string" ? wordsOf(value) : "";
  return words.length > 2 && ` ${wordsOf(`${selector} ${path} ${pattern}`)} `.includes(` ${words} `);
}
