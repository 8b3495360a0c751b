// A repair leaves the old layout's fixtures to a fallback. Mending those would unseat the rule for today's pages.
import { spread } from "../../crawl/targets.ts";
import type { Strategy } from "../../spec/format.ts";
import { isPrimary } from "../../spec/spec.ts";
import type { Trial } from "../trial.ts";
import { readsWell, type SurveyedPage, type SurveyedRecord } from "./survey.ts";

const ENTRY = /: repair (.+) for a new layout/;
const MAX_TRIED = 5;

/** For the changelog, which is how a later repair knows of this one. */
export function repairEntry(parts: string[]): string {
  return `repair ${[...new Set(parts)].join(", ")} for a new layout`;
}

/** Tells whether a record is from a layout that the field has left behind. Fixtures have no date to go by. */
export function earlierLayoutTest(trial: Trial, pages: SurveyedPage[]): (one: SurveyedRecord) => boolean {
  const { name, field } = trial;
  const hasNewPages = pages.some(({ isLive, expected }) => isLive || !(expected.records || expected.retired));
  const unseated = formerPrimaries(trial, pages);
  return ({ record: { data, provenance }, stated, on }) => {
    const won = provenance[name];
    const strategy = won && field.strategies[won.strategy];
    if (!strategy || won.reason !== undefined || on.isLive) return false;
    if (stated[name] === undefined) return unseated.includes(strategy);
    // A rule that a person put first leaves no such trace. Newer pages, or a fallback of its own type, are signs of it.
    const isEarlier = unseated.includes(strategy) || hasNewPages || strategy.type === field.strategies[0]?.type;
    return isEarlier && stated[name] === data[name];
  };
}

/** Each repair of a field made one fallback. Unlike one that was meant as such, it fails on the primary's pages. */
function formerPrimaries(trial: Trial, pages: SurveyedPage[]): Strategy[] {
  const { spec, name, field } = trial;
  const repairs = (spec.changelog ?? []).filter((entry) => ENTRY.exec(entry)?.[1]?.split(", ").includes(name));
  const sound = pages.flatMap(({ records, isStudied }) =>
    records.filter((one) => isStudied && readsWell(spec, name, one)),
  );
  const examples = spread(sound, MAX_TRIED).map(({ on, position, record }) => ({
    page: on.page,
    position,
    values: { [name]: record.data[name] ?? null },
  }));
  return field.strategies
    .filter((_strategy, position) => !isPrimary(field, position))
    .slice(0, repairs.length)
    .filter((strategy) => examples.some((example) => trial.grade(strategy, example) !== "right"));
}
