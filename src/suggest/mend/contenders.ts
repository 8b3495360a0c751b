import { groupBy } from "../../model/collections.ts";
import type { Value } from "../../model/record.ts";
import type { Spec } from "../../spec/spec.ts";
import type { Candidate } from "../candidate.ts";
import {
  candidatesFor,
  distinct,
  type Search,
  searchFor,
  shortlist,
  spellsAny,
  strategyKey,
  textsOf,
} from "../search.ts";
import { REJECTED, resultOf, type Sample, scopeOf, spread, type Trials, type Tried, untried } from "../trial.ts";
import type { Break, Damage } from "./breaks.ts";
import { drawFrom, LIKENESS_WORTH, modelOf, type Sighting } from "./successors.ts";
import { addressOf, type Case } from "./survey.ts";

export interface Contender extends Tried {
  sightings: Map<Sample, Sighting>;
  /** It has been run on every studied record. The others only lend their support. */
  isVerified?: boolean;
}

const OLD_SEEDS = 2;
const NEW_SEEDS = 3;
const ATTEMPTS = 4;
const WITNESSES = 12;
const VALUES_A_SEED = 4;
const CONTENDERS_A_VALUE = 10;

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
  await run([...drawn.values()], seeds);

  const admissible = [...drawn.values()].filter((one) => isAdmissible(one, damage));
  const byPreference = (a: Contender, b: Contender): number => preference(a, damage) - preference(b, damage);
  const finalists = groupByValues(admissible, fresh).flatMap((same) => {
    const reads = fresh.filter((seed) => resultOf(same[0], seed.case) !== null).length;
    const ranked = same.sort(byPreference);
    return reads > fresh.length / 2 ? shortlist(ranked, CONTENDERS_A_VALUE) : ranked.slice(0, Math.min(2, reads * 2));
  });
  await run(
    finalists,
    broken.map((one) => one.case),
  );

  // Old pages are many, and only a strategy that may be proposed needs more than the seeds.
  const others = sound.filter(({ sheet }) => sheet.isStudied || sheet.isLive);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const groups = groupByValues(
      finalists.filter((one) => isAdmissible(one, damage)),
      broken,
    );
    const open = groups.filter((same) => !same.some(({ isVerified }) => isVerified));
    const next = open.flatMap((same) => same.sort(byPreference).slice(0, 1 + attempt * 2));
    await run(next, others);
    for (const one of next) one.isVerified = true;
  }
  return finalists.filter((one) => isAdmissible(one, damage));
}

/** Contenders that read the same on each of these records. */
export function groupByValues(contenders: Contender[], broken: Break[]): [Contender, ...Contender[]][] {
  return [...groupBy(contenders, (one) => JSON.stringify(broken.map((fresh) => resultOf(one, fresh.case)))).values()];
}

/** Among contenders that read the same values, lowest first. */
export function preference(one: Contender, damage: Damage): number {
  const sightings = [...one.sightings.values()];
  const alike = sightings.reduce((sum, sighting) => sum + sighting.likeness / sightings.length, 0);
  const isPresent = damage.field.strategies.some((old) => strategyKey(old) === strategyKey(one.strategy));
  return one.cost + (isPresent ? 5 : 0) - LIKENESS_WORTH * alike - (readsOldPages(one, damage) ? 0.5 : 0);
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
  return {
    fresh,
    old: [
      ...new Set([
        ...spread(twins, OLD_SEEDS),
        ...spread(
          valued.filter(({ sheet }) => sheet.isStudied),
          OLD_SEEDS,
        ),
        ...valued,
      ]),
    ].slice(0, OLD_SEEDS),
  };
}
