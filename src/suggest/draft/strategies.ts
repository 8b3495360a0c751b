import { groupBy } from "../../model/collections.ts";
import type { Spec } from "../../spec/spec.ts";
import type { Candidate } from "../candidate.ts";
import { candidatesFor, distinct, searchFor, shortlist, spellsAny, strategyKey, textsOf } from "../search.ts";
import { scopeOf, spread, type Trials, type Tried, untried } from "../trial.ts";
import { type Choice, chooseStrategies, readBy, tally } from "./choose.ts";
import type { Example } from "./example.ts";

const ROUNDS = 3;
const SEED_PAGES = 3;
const SEEDS_A_FIELD = 3;
const TRIED_ON_SEEDS = 40;
const SPARE = 6;

/** Draws candidates from a few examples and tries the best on all; then again from the examples that are still unread. */
export async function findStrategies(spec: Spec, examples: Example[], trials: Trials): Promise<Map<string, Choice>> {
  const names = Object.keys(spec.fields);
  const pool = new Map<string, Tried[]>(names.map((name) => [name, []]));
  const choose = (name: string): Choice => chooseStrategies(name, pool.get(name) ?? [], examples);
  const seeded = new Set<Example>();

  for (let round = 0; round < ROUNDS; round++) {
    const chosen = new Map(names.map((name) => [name, choose(name).primaries]));
    const unread = (example: Example): string[] =>
      names.filter((name) => {
        const value = example.values[name] ?? null;
        return value !== null && readBy(chosen.get(name) ?? [], example) !== value;
      });
    const open = examples.filter((example) => !seeded.has(example));
    const seeds = chooseSeeds(names.map((name) => open.filter((example) => unread(example).includes(name))));
    if (seeds.length === 0) break;
    for (const seed of seeds) seeded.add(seed);
    trials.keep(seeds.map(({ page }) => page));

    const fresh = new Map(
      names.map((name) => {
        const known = new Set(pool.get(name)?.map(({ strategy }) => strategyKey(strategy)));
        const drawn = seeds.flatMap((seed) => (unread(seed).includes(name) ? drawFrom(spec, name, seed) : []));
        const unknown = distinct(drawn).filter(({ strategy }) => !known.has(strategyKey(strategy)));
        return [name, shortlist(unknown, TRIED_ON_SEEDS).map(untried)];
      }),
    );
    const near = examples.filter(({ page }) => seeds.some((seed) => seed.page === page));
    await trials.run(spec, fresh, near);
    const best = new Map([...fresh].map(([name, list]) => [name, promising(name, list, near)]));
    await trials.run(spec, best, examples);
    for (const [name, list] of best) pool.get(name)?.push(...list);
  }
  return new Map(names.map((name) => [name, choose(name)]));
}

/** A few examples of each field, the rarest field's first, on as few pages as may be held at once. */
function chooseSeeds(unreadByField: Example[][]): Example[] {
  const picks = unreadByField.sort((a, b) => a.length - b.length).map((unread) => spread(unread, SEEDS_A_FIELD));
  const inTurn = Array.from({ length: SEEDS_A_FIELD }, (_, turn) => picks.flatMap((own) => own[turn] ?? [])).flat();
  return [...groupBy(new Set(inTurn), ({ page }) => page).values()].slice(0, SEED_PAGES).flat();
}

function drawFrom(spec: Spec, name: string, seed: Example): Candidate[] {
  const value = seed.values[name] as string;
  const search = searchFor(spec, name, scopeOf(spec, seed));
  const found = candidatesFor(search, value).filter(({ strategy }) => !spellsAny(strategy, textsOf(spec, seed.values)));
  const isFixed = search.field.type === "currency" && search.context.allowed?.length === 1;
  return isFixed ? [...found, { strategy: { type: "const", value }, family: "auto", cost: 5.5 }] : found;
}

function promising(name: string, candidates: Tried[], examples: Example[]): Tried[] {
  const total = Math.max(1, examples.filter(({ values }) => (values[name] ?? null) !== null).length);
  const scored = candidates
    .map((candidate) => ({ candidate, ...tally(name, candidate, examples) }))
    .filter(({ right, wrong }) => right > wrong)
    .map(({ candidate, right, wrong }) => ({ candidate, worth: ((right - wrong) / total) * 10 - candidate.cost }));
  const ranked = scored.sort((a, b) => b.worth - a.worth).map(({ candidate }) => candidate);
  const { primaries, fallbacks } = chooseStrategies(name, candidates, examples);
  // Any other kind of strategy is too slow to run on every page in the mere hope that it serves.
  const spare = ranked.filter(({ strategy }) => strategy.type === "css").slice(0, SPARE);
  return [...new Set([...primaries, ...fallbacks, ...ranked.slice(0, SPARE / 2), ...spare])];
}
