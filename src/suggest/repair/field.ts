// Repairs one field: works out its right values on the broken records, and then searches as `new` does.

import { spread } from "../../crawl/targets.ts";
import { pageValues } from "../../extract/page-values.ts";
import { tableEntries } from "../../model/collections.ts";
import type { Value } from "../../model/record.ts";
import type { RepairEvidence } from "../../model/repair.ts";
import { plural, quote } from "../../model/text.ts";
import { describeStrategy, isPrimary, type Spec } from "../../spec/spec.ts";
import type { CandidateStrategy } from "../candidates/candidate.ts";
import { changedExamples, type Example, scopeOf } from "../example.ts";
import { searchField } from "../search.ts";
import { strategyKey, Trial } from "../trial.ts";
import { REPAIR, STRATEGY } from "../weights.ts";
import { type BrokenRecord, sortRecords } from "./broken.ts";
import { abstain, NOTHING, type RepairFindings } from "./change.ts";
import { Clues } from "./clues.ts";
import { type Answer, rightValues } from "./right-value.ts";
import type { SurveyedPage } from "./survey.ts";

const MAX_RECORDS = 100;
const MAX_SHOWN = 4;

/** Strongest first. */
const BECAUSE: Record<RepairEvidence, string> = {
  expected: "the values that the expected files state",
  fallback: "what a fallback still reads",
  last_good: "the last good values",
  verified: "what the pages themselves show and declare",
  likeness: "its likeness to what used to match",
};

/** `spec` has the repairs that were found before this one. */
export function repairField(spec: Spec, name: string, pages: SurveyedPage[]): RepairFindings {
  const trial = new Trial(spec, name);
  const { broken, old, live, isEvident, isByDesign } = sortRecords(trial, pages);
  const studied = spread(
    broken.filter(({ on }) => on.isStudied),
    MAX_RECORDS,
  );
  if (studied.length === 0) return NOTHING;
  const clues = new Clues(trial, old);
  const answers = rightValues(clues, studied);
  const giveUp = (reason?: string): RepairFindings => {
    const isAbsent = answers.every(({ value }, index) => value === null && !studied[index]?.isFault);
    return isEvident && !isAbsent && !isByDesign ? abstention(clues, studied, answers, reason) : NOTHING;
  };
  const evidence = tableEntries(BECAUSE)
    .map(([kind]) => kind)
    .find((kind) => answers.some((one) => one.evidence === kind && one.value !== null));
  if (!evidence) return giveUp();

  const examples = studied.map(({ example, stated }, index) => {
    const value = answers[index]?.value;
    return { ...example, values: value === undefined ? {} : { [name]: value }, stated: Object.keys(stated) };
  });
  // A fallback that reads only a few odd pages stays one: as a primary, it would hide the next redesign.
  const isOddOneOut = ({ strategy }: CandidateStrategy, position: number, chain: CandidateStrategy[]): boolean =>
    position > 0 &&
    trial.field.strategies.includes(strategy) &&
    examples.filter((one) => trial.readerOf(chain, one) === chain[position]).length <=
      (examples.length + old.length) * REPAIR.rareFallbacks;
  const primaries = search(clues, studied, examples).filter((...one) => !isOddOneOut(...one));
  const [best] = primaries;
  if (!best) return giveUp("no strategy reads the new pages and leaves the old ones as they are");
  const values = examples.map((example) => trial.valueBy(primaries, example));
  if (evidence === "likeness" && (primaries.length > 1 || fitsByChance(values, studied, old, name)))
    return giveUp("the candidates disagree");
  // Where a fallback covers a few odd pages, repair them only if a new element has plainly replaced the old one.
  if (isByDesign && !(best.place && clues.likeness(best.place) >= REPAIR.successor)) return NOTHING;

  const repaired = [
    ...new Set(broken.filter((one) => values[studied.indexOf(one)] !== null).map(({ on }) => on.page.input.source)),
  ];
  const strategies = primaries.map(({ strategy: { absent_means: _settlesOldPages, ...strategy } }) => strategy);
  const spelled = strategies.map((strategy) => quote(describeStrategy(strategy), 300)).join(" and ");
  const summary = `${quote(name)}: ${spelled} reads ${plural(repaired.length, "page")}, going by ${BECAUSE[evidence]}`;
  const repair = { part: name, strategy: strategies[0], evidence, pages: repaired, summary };
  // While the site serves both layouts, the old primary's wins are no drift.
  if (live.some((example) => trial.valueBy(primaries, example) === null))
    strategies.push(...trial.field.strategies.slice(0, 1));
  return { changes: [{ field: name, strategies, repair }], abstentions: [] };
}

function search(clues: Clues, broken: BrokenRecord[], examples: Example[]): CandidateStrategy[] {
  const { trial, old, auto } = clues;
  const { spec, field } = trial;
  // A fallback is promoted where it stands, so no strategy before it may be in its way.
  const isInTheWay = (position: number): boolean =>
    field.strategies
      .slice(0, position)
      .some((earlier) => examples.some((one) => trial.grade(earlier, one) !== "silent"));
  const barred = field.strategies.filter((_one, position) => isPrimary(field, position) || isInTheWay(position));
  const promoted = field.strategies.map((strategy): CandidateStrategy => {
    if (strategy.type === "const") return { strategy, source: "const", cost: 0 };
    return strategy.type === "auto"
      ? { strategy, source: "auto", cost: STRATEGY.auto }
      : { strategy, source: "head", cost: REPAIR.promotion };
  });
  // Invented sales and sell-outs are needed only for a new layout. Otherwise the old pages show real ones.
  const known =
    trial.subject && (old.length === 0 || broken.filter(({ isRedesigned }) => isRedesigned).length > broken.length / 2)
      ? spread(examples, MAX_SHOWN).map((one) => ({
          ...one,
          values: { ...pageValues(scopeOf(spec, one), spec.locale), ...one.values },
        }))
      : [];
  return searchField({
    trial,
    examples: [...examples, ...old],
    changed: changedExamples(spec, known),
    extra: [
      auto ?? [],
      spread(broken, 2)
        .flatMap(({ example }) => clues.lookAlikes(example))
        .filter(({ strategy }) => strategy.map ?? strategy.present_means ?? strategy.pattern),
      promoted,
    ].flat(),
    barred: new Set(barred.map(strategyKey)),
    bias: (place) => REPAIR.likeness * clues.likeness(place),
  }).primaries;
}

/** It reads only a few of the pages, or the same text on all of them, as a part of the template would. */
function fitsByChance(values: Value[], broken: BrokenRecord[], old: Example[], name: string): boolean {
  const read = values.filter((value) => value !== null);
  const isFixed = (some: unknown[]): boolean => some.length > 2 && new Set(some).size === 1;
  return (
    read.length < broken.filter(({ isFault }) => isFault).length / 2 ||
    (isFixed(read) && !isFixed(old.map((one) => one.values[name])))
  );
}

function abstention(clues: Clues, broken: BrokenRecord[], answers: Answer[], reason?: string): RepairFindings {
  const { trial } = clues;
  const doubtful = answers.findIndex(({ doubt }) => doubt);
  const telling = broken[doubtful] ?? broken[0];
  if (!telling) return NOTHING;
  const { example, lastGood } = telling;
  const shown = [...new Set([example, ...broken.map((one) => one.example)])].slice(0, 3);
  const candidates = clues
    .guesses(example, lastGood[trial.name] ?? null)
    .slice(0, MAX_SHOWN)
    .flatMap(({ strategy }) => strategy ?? [])
    .map((strategy) => ({
      strategy,
      values: shown.map((one) => ({ page: one.page.input.source, value: trial.result(strategy, one).value })),
    }));
  const cause = reason ?? answers[doubtful]?.doubt ?? "nothing on the pages is known to be its value";
  return abstain(trial.name, cause, candidates);
}
