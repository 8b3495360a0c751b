// The strategies that might take a broken primary's place, each run on every record.
import { isText } from "domhandler";
import type { Scope } from "../../extract/strategy.ts";
import { groupBy } from "../../model/collections.ts";
import type { Value } from "../../model/record.ts";
import type { Strategy } from "../../spec/format.ts";
import type { Spec } from "../../spec/spec.ts";
import { valueTypes } from "../../values/types.ts";
import type { Candidate, Spot } from "../candidate.ts";
import type { Fit } from "../fit.ts";
import { elementReadBy } from "../landmarks.ts";
import { isFormerPrice } from "../meaning.ts";
import {
  candidatesAt,
  candidatesFor,
  distinct,
  type Find,
  findValue,
  type Search,
  searchFor,
  shortlist,
  spellsAny,
  spotsBySource,
  strategyKey,
  textsOf,
} from "../search.ts";
import { byCost } from "../selectors.ts";
import { REJECTED, resultOf, type Sample, scopeOf, spread, type Trials, type Tried, untried } from "../trial.ts";
import { fieldWords } from "../words.ts";
import type { Break, Damage } from "./breaks.ts";
import { likeness, type Traits, traitsOf } from "./likeness.ts";
import { hasLowerPriceBeside } from "./lower-price.ts";
import { addressOf, type Case } from "./survey.ts";

/** What a contender reads on one of the records that candidates were drawn from. */
export interface Sighting {
  likeness: number;
  /** Unlike the amount that the field used to read, it is struck through or called a former price. */
  isFormer: boolean;
  /** Unlike that amount, it has a lower one beside it. */
  isUndercut: boolean;
}

export type Contender = Tried & { sightings: Map<Sample, Sighting> };

/** Where the field was read on a page of the old layout. */
interface Model {
  traits: Traits;
  isFormer: boolean;
  isUndercut: boolean;
}

type Drawn = Candidate & { sighting: Sighting };

const OLD_SEEDS = 3;
const NEW_SEEDS = 5;
const LOOK_ALIKES = 4;
const MIN_LIKENESS = 0.3;
const WITNESSES = 20;
const VALUES_A_SEED = 4;
const CONTENDERS_A_VALUE = 10;
const DRAWN_A_VALUE = 24;
/** In units of a strategy's cost. */
const LIKENESS_WORTH = 5;
const STATE = /(:not\((\[disabled\]|:disabled)\)|:enabled)$/;

export async function findContenders(spec: Spec, damage: Damage, trials: Trials): Promise<Contender[]> {
  const { name, broken, sound } = damage;
  const { fresh, old } = chooseSeeds(damage);
  const seeds = [...fresh.map((one) => one.case), ...old];
  trials.keep(seeds.map(({ page }) => page));
  const run = (list: Tried[], cases: Case[]): Promise<void> => trials.run(spec, new Map([[name, list]]), cases);
  const searchOn = (one: Case): Search => searchFor(spec, name, scopeOf(spec, one));

  // A strategy that would have read the old pages too knows the new value even where it has changed.
  const drawnFromOld = old.flatMap((one) => candidatesFor(searchOn(one), one.record.data[name] as string));
  const witnesses = shortlist(distinct(drawnFromOld), WITNESSES).map((one) => contender(one));
  await run(witnesses, seeds);
  const honest = witnesses.filter((one) => isAdmissible(one, damage));

  const models = old.flatMap((one) => modelOf(damage, one, searchOn(one)) ?? []);
  const drawn = new Map(honest.map((one) => [strategyKey(one.strategy), one]));
  for (const seed of fresh) {
    const told = honest.map((one) => resultOf(one, seed.case) as Value);
    const values = new Set([seed.certain?.value ?? seed.probable, ...(seed.certain ? [] : told)]);
    const known = [...values].filter((value) => value !== undefined && value !== null).slice(0, VALUES_A_SEED);
    for (const { sighting, ...candidate } of drawFrom(damage, searchOn(seed.case), known, models)) {
      if (spellsAny(candidate.strategy, textsOf(spec, seed.case.record.data, seed.case.lastGood))) continue;
      const key = strategyKey(candidate.strategy);
      const one = drawn.get(key) ?? contender(candidate);
      one.cost = Math.max(one.cost, candidate.cost);
      one.positional ||= candidate.positional;
      if (!one.sightings.has(seed.case)) one.sightings.set(seed.case, sighting);
      drawn.set(key, one);
    }
  }
  await run(
    [...drawn.values()].filter(({ results }) => results.size === 0),
    seeds,
  );

  const admissible = [...drawn.values()].filter((one) => isAdmissible(one, damage));
  const alike = groupBy(admissible, (one) => JSON.stringify(fresh.map((seed) => resultOf(one, seed.case))));
  const finalists = [...alike.values()].flatMap((same) => {
    const reads = fresh.filter((seed) => resultOf(same[0], seed.case) !== null).length;
    const ranked = same.sort((a, b) => preference(a, damage) - preference(b, damage));
    return reads > fresh.length / 2 ? shortlist(ranked, CONTENDERS_A_VALUE) : ranked.slice(0, Math.min(2, reads * 2));
  });
  const rest = [...broken.map((one) => one.case), ...sound].filter((one) => !seeds.includes(one));
  await run(finalists, rest);
  return finalists.filter((one) => isAdmissible(one, damage));
}

/** Among contenders that read the same values, lowest first. */
export function preference(one: Contender, damage: Damage): number {
  const sightings = [...one.sightings.values()];
  const alike = sightings.reduce((sum, sighting) => sum + sighting.likeness / sightings.length, 0);
  return one.cost - LIKENESS_WORTH * alike - (readsOldPages(one, damage) ? 0.5 : 0);
}

export function readsOldPages(one: Contender, { name, sound }: Damage): boolean {
  const valued = sound.filter((old) => old.record.data[name] !== null && one.results.has(old));
  return valued.filter((old) => resultOf(one, old) !== null).length > valued.length / 2;
}

/** It changes no value that is read today, contradicts none that is certain, and rejects no record. */
function isAdmissible(one: Contender, { name, sound, broken }: Damage): boolean {
  const gives = (sample: Case, value: Value | undefined): boolean => {
    const result = resultOf(one, sample);
    return result === null || (result !== REJECTED && (value === undefined || result === value));
  };
  return (
    sound.every((old) => gives(old, old.record.data[name] ?? null)) &&
    broken.every((fresh) => gives(fresh.case, fresh.certain?.value))
  );
}

function contender(candidate: Candidate): Contender {
  return { ...untried(candidate), sightings: new Map() };
}

/** The broken records of which most is known, and the same records in the old layout where there are any. */
function chooseSeeds({ name, broken, sound }: Damage): { fresh: Break[]; old: Case[] } {
  const informed = broken.filter(({ certain, probable }) => (certain ?? probable) !== undefined);
  const faults = broken.filter(({ isFault }) => isFault);
  const fresh = [...new Set([informed, faults, broken].flatMap((some) => spread(some, NEW_SEEDS)))].slice(0, NEW_SEEDS);
  const addresses = new Set(fresh.map((one) => addressOf(one.case.page.input.url)));
  const valued = sound.filter(({ record }) => record.data[name] !== null);
  const twins = valued.filter(({ page }) => addresses.has(addressOf(page.input.url)));
  return { fresh, old: [...new Set([...spread(twins, OLD_SEEDS), ...spread(valued, OLD_SEEDS)])].slice(0, OLD_SEEDS) };
}

function modelOf({ name, field }: Damage, { record }: Case, search: Search): Model | undefined {
  const { strategy: position = 0, raw: text = "" } = record.provenance[name] ?? {};
  const strategy = field.strategies[position] as Strategy;
  const value = record.data[name] as string;
  const node = elementReadBy(strategy, search.scope);
  const isLike = ({ spot }: Find): boolean =>
    strategy.type === "xpath" ? spot.node !== undefined && (isText(spot.node) || spot.attribute !== undefined) : true;
  const family = node?.name === "meta" ? "head" : "text";
  const spot: Spot | undefined = node
    ? { node, attribute: strategy.attribute, text, family }
    : findValue(search, value)
        .sort((a, b) => Number(b.spot.family === strategy.type) - Number(a.spot.family === strategy.type))
        .find(isLike)?.spot;
  return spot && { traits: traitsOf(spot), ...priceSigns(spot, value, search) };
}

function priceSigns(spot: Spot, value: Value, { field, scope, context }: Search): Omit<Model, "traits"> {
  const isMoney = field.type === "money";
  return {
    isFormer: isMoney && isFormerPrice(spot),
    isUndercut: isMoney && hasLowerPriceBeside(spot, Number(value), scope, context.locale),
  };
}

function drawFrom(damage: Damage, own: Search, values: NonNullable<Value>[], models: Model[]): Drawn[] {
  const [primary] = damage.field.strategies as [Strategy];
  const scope: Scope = primary.scope === "page" ? { page: own.scope.page } : own.scope;
  const search = { ...own, scope };
  const wanted = fieldWords(damage.name);
  const alike = (spot: Spot): number => {
    const traits = traitsOf(spot);
    return Math.max(0, ...models.map((model) => likeness(model.traits, traits, wanted)));
  };
  const holding = values.flatMap((value) => findValue(search, value).map((find) => ({ find, value })));
  const lookAlikes = findLookAlikes(primary, search, models, alike);
  const drawn = [...holding, ...lookAlikes].flatMap(({ find, value }) => {
    const signs = priceSigns(find.spot, value, search);
    const sighting = {
      likeness: alike(find.spot),
      isFormer:
        signs.isFormer && !models.some((model) => model.isFormer) && !/list|old|was|regular|rrp/.test(damage.name),
      isUndercut: signs.isUndercut && models.length > 0 && !models.some((model) => model.isUndercut),
    };
    return candidatesAt(find, search)
      .filter(({ strategy }) => !spellsAny(strategy, /text|money/.test(search.field.type) ? values : []))
      .sort(byCost)
      .slice(0, 12)
      .map((candidate) => ({ ...inPlaceOf(primary, candidate), sighting, value }));
  });
  const rank = ({ cost, sighting }: Drawn): number => cost - LIKENESS_WORTH * sighting.likeness;
  const byValue = groupBy(
    drawn.sort((a, b) => rank(a) - rank(b)),
    ({ value }) => value,
  );
  return [...byValue.values()].flatMap((same) => shortlist(same, DRAWN_A_VALUE));
}

/** The spots most like the old one, read as they stand and as the old strategy read it. */
function findLookAlikes(
  primary: Strategy,
  search: Search,
  models: Model[],
  alike: (spot: Spot) => number,
): { find: Find; value: Value }[] {
  const { pattern, map, scale, present_means } = primary;
  const inherited = Object.entries({
    pattern: primary.type === "regex-json" ? undefined : pattern,
    map,
    scale,
    present_means,
  });
  const modifiers = Object.fromEntries(inherited.filter(([, value]) => value !== undefined));
  const isPlain = Object.keys(modifiers).length === 0;
  const fits: Fit[] = [{ modifiers, cost: 0 }];
  const attributes = new Set(models.map(({ traits }) => traits.kind.split(" ")[1]));
  const finds = spotsBySource(search).flatMap(({ spots, generators }) =>
    spots.flatMap((spot) => {
      if (!attributes.has(spot.node ? (spot.attribute ?? "") : undefined)) return [];
      const reading = valueTypes[search.field.type].read(spot.text, { ...search.context, machine: spot.machine });
      if (isPlain && reading.status !== "read") return [];
      const value = reading.status === "read" ? reading.value : null;
      return { find: { spot, fits, generators }, value, likeness: alike(spot) };
    }),
  );
  return finds
    .filter((one) => one.likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, LOOK_ALIKES);
}

/** Keeps what the old strategy said of its reach, and of a button's state. */
function inPlaceOf(primary: Strategy, candidate: Candidate): Candidate {
  const { absent_means: _settlesOldPages, ...strategy } = candidate.strategy;
  const state = strategy.present_means === undefined ? undefined : STATE.exec(primary.selector ?? "")?.[0];
  if (state && strategy.type === "css" && !strategy.selector?.includes("[disabled]")) strategy.selector += state;
  return { ...candidate, strategy: { ...strategy, ...(primary.scope === "page" && { scope: "page" }) } };
}
