import type { Value } from "../../model/record.ts";
import { isSameValue } from "../fit.ts";
import { REJECTED, type Result, resultOf, type Tried } from "../trial.ts";
import type { Example } from "./example.ts";

export interface Choice {
  /** In order. There are several where the examples have several layouts or states. */
  primaries: Tried[];
  fallbacks: Tried[];
}

const MAX_PRIMARIES = 3;
const MAX_FALLBACKS = 2;
const MAX_FALLBACK_COST = 6;
/** What reading every example is worth, in units of a strategy's cost. */
const COVERAGE = 10;

export function chooseStrategies(name: string, tried: Tried[], examples: Example[]): Choice {
  const candidates = tried.filter((candidate) => !isEverPresentSign(name, candidate, examples));
  const doubts = doubtsOf(name, candidates, examples);
  const labelled = examples.filter(({ values }) => values[name] !== undefined);
  const [exact = [], lenient = []] = [true, false].map((strict) => cover(name, candidates, labelled, doubts, strict));
  // One mistaken example must not leave a field without rules, or with rules that read only a few pages.
  const right = (list: Tried[]): number => labelled.filter((one) => readBy(list, one) === one.values[name]).length;
  const primaries = right(lenient) > right(exact) ? lenient : exact;
  return { primaries, fallbacks: fallbacksFor(name, primaries, candidates, examples) };
}

/** Shops ship a "sold out" notice on every page, and hide it. One that is also there where nothing is known proves nothing. */
function isEverPresentSign(name: string, candidate: Tried, examples: Example[]): boolean {
  return (
    candidate.strategy.present_means === "out_of_stock" &&
    examples.some(({ values }) => values[name] !== "out_of_stock") &&
    examples.every((example) => resultOf(candidate, example) === "out_of_stock")
  );
}

export function readBy(strategies: Tried[], example: Example): Result {
  return strategies.map((one) => resultOf(one, example)).find((result) => result !== null) ?? null;
}

export function tally(name: string, candidate: Tried, examples: Example[]): { right: number; wrong: number } {
  const read = examples.filter((one) => one.values[name] !== undefined && resultOf(candidate, one) !== null);
  const right = read.filter((one) => resultOf(candidate, one) === one.values[name]).length;
  return { right, wrong: read.length - right };
}

/** Greedily: the strategy that best reads the examples which those before it leave unread. */
function cover(
  name: string,
  candidates: Tried[],
  labelled: Example[],
  doubts: Map<Tried, number>,
  strict: boolean,
): Tried[] {
  const chosen: Tried[] = [];
  let unread = labelled;
  while (chosen.length < MAX_PRIMARIES) {
    const wanted = unread.filter(({ values }) => values[name] !== null).length;
    const ranked = candidates.flatMap((candidate) => {
      const { right, wrong } = tally(name, candidate, unread);
      if (right === 0 || wrong > (strict ? 0 : right / 2)) return [];
      // A position or a label that fits one odd page says nothing of the next.
      const isCircumstantial = candidate.positional || candidate.strategy.type === "xpath";
      if (chosen.length > 0 && isCircumstantial && right === 1 && labelled.length > 5) return [];
      return {
        candidate,
        worth: ((right - wrong) / wanted) * COVERAGE - candidate.cost - (doubts.get(candidate) ?? 0),
      };
    });
    const [best] = ranked.sort((a, b) => b.worth - a.worth);
    if (!best) break;
    chosen.push(best.candidate);
    unread = unread.filter((example) => resultOf(best.candidate, example) === null);
  }
  return chosen;
}

/** On pages without a known value, the strategies that fit the known ones check each other. */
function doubtsOf(name: string, candidates: Tried[], examples: Example[]): Map<Tried, number> {
  const unlabelled = examples.filter(({ values }) => values[name] === undefined);
  const voters = candidates.filter((candidate) => tally(name, candidate, examples).wrong === 0);
  const majority = unlabelled.map((example) => {
    const votes = new Map<Result, number>();
    for (const voter of voters) {
      const result = resultOf(voter, example);
      if (result !== null && result !== REJECTED) votes.set(result, (votes.get(result) ?? 0) + 2 ** -voter.cost);
    }
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
  });
  const doubt = (candidate: Tried): number =>
    unlabelled.reduce((sum, example, index) => {
      const result = resultOf(candidate, example);
      return sum + (result === majority[index] ? 0 : result === null ? 2 : 6) / unlabelled.length;
    }, 0);
  return new Map(candidates.map((candidate) => [candidate, doubt(candidate)]));
}

/** Each of another kind than those before it, and never at odds with them. One that counts positions would read something else where the value is absent. */
function fallbacksFor(name: string, primaries: Tried[], candidates: Tried[], examples: Example[]): Tried[] {
  const read = examples.filter((example) => readBy(primaries, example) !== null);
  const agrees = (candidate: Tried): boolean => {
    const both = read.filter((example) => resultOf(candidate, example) !== null);
    return (
      both.length > read.length / 2 &&
      tally(name, candidate, examples).wrong === 0 &&
      both.every((one) => isSameValue(resultOf(candidate, one) as Value, readBy(primaries, one) as Value))
    );
  };
  const kindOf = ({ family, strategy }: Tried): string => `${family} ${strategy.type}`;
  const kinds = new Set(primaries.map(kindOf));
  const usable = candidates
    .filter((one) => !one.positional && one.strategy.type !== "const" && agrees(one))
    .sort((a, b) => a.cost - b.cost);
  const fallbacks = usable
    .filter((one) => one.cost <= MAX_FALLBACK_COST && !kinds.has(kindOf(one)) && kinds.add(kindOf(one)))
    .slice(0, MAX_FALLBACKS);
  // Examples seldom show every state of stock, and the built-in reader knows the others.
  const auto = name === "availability" ? usable.filter((one) => one.family === "auto" && !kinds.has(kindOf(one))) : [];
  return [...fallbacks, ...auto];
}
