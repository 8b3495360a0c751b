// On which records a field is broken, as opposed to absent.

import { spread } from "../../crawl/targets.ts";
import { isOneOf } from "../../model/collections.ts";
import { fieldOf, type Spec } from "../../spec/spec.ts";
import type { Example } from "../example.ts";
import type { Trial } from "../trial.ts";
import { OTHER_LAYOUT, REPAIR, SUPPORT } from "../weights.ts";
import { earlierLayoutTest } from "./earlier-layout.ts";
import { similarity } from "./likeness.ts";
import { addressOf, readsWell, type SurveyedPage, type SurveyedRecord } from "./survey.ts";

export interface BrokenRecord extends SurveyedRecord {
  example: Example;
  /** It is invalid or wrong, or only a fallback saves it. Otherwise, the value may just be absent. */
  isFault: boolean;
  isRedesigned: boolean;
}

export interface SortedRecords {
  broken: BrokenRecord[];
  /** The sound records, whose values must stay. Those with the same URL as a broken one come first. */
  old: Example[];
  /** Those that the site still serves in the first strategy's layout. */
  live: Example[];
  /** The value is not merely absent. */
  isEvident: boolean;
  /** A fallback covers for a few odd pages of the usual layout, as it may be meant to. */
  isByDesign: boolean;
}

const MAX_OLD = 100;

export function sortRecords(trial: Trial, pages: SurveyedPage[]): SortedRecords {
  const { spec, name } = trial;
  // A text does change, but seldom into a wholly different one on the day of a redesign.
  const hasStrayed = ({ record: { data }, stated, lastGood }: SurveyedRecord): boolean =>
    spec.fields[name]?.type === "text" &&
    stated[name] === undefined &&
    Boolean(lastGood[name]) &&
    similarity(String(data[name]), String(lastGood[name])) < SUPPORT.leastSimilar;
  const working = pages.filter(({ records }) => records.some((one) => readsWell(spec, name, one) && !hasStrayed(one)));
  const familiar = new Set(working.flatMap(({ traits }) => [...traits.layout]));
  const isOfEarlierLayout = earlierLayoutTest(trial, pages);
  const broken: BrokenRecord[] = [];
  const sound: SurveyedRecord[] = [];
  for (const page of pages) {
    const isRedesigned = looksRedesigned(page, familiar);
    for (const one of page.records) {
      const isFault = hasFault(spec, name, one, isRedesigned) && !isOfEarlierLayout(one);
      const isLost =
        one.record.data[name] === null &&
        one.stated[name] !== null &&
        (isRedesigned || (one.lastGood[name] ?? null) !== null);
      if (!isFault && !isLost && !(isRedesigned && hasStrayed(one))) sound.push(one);
      else if (!page.expected.retired) broken.push({ ...one, example: exampleOf(one), isFault, isRedesigned });
    }
  }
  const addresses = new Set(broken.map(({ on }) => addressOf(on.page.input.url)));
  const isTwin = ({ on }: SurveyedRecord): number => Number(addresses.has(addressOf(on.page.input.url)));
  const studied = spread(
    sound.filter(({ on }) => on.isStudied),
    MAX_OLD,
  ).sort((a, b) => isTwin(b) - isTwin(a));
  const wasAlwaysThere = sound.length > 0 && sound.every(({ record }) => record.data[name] !== null);
  const isCovered = ({ record: { data, provenance }, stated, isRedesigned }: BrokenRecord): boolean =>
    data[name] !== null && (stated[name] ?? data[name]) === data[name] && !provenance[name]?.reason && !isRedesigned;
  return {
    broken,
    old: studied.map((one) => ({
      ...exampleOf(one),
      values: { [name]: one.record.data[name] ?? null },
      stated: Object.keys(one.stated),
      isSettled: true,
    })),
    live: studied.filter(({ on, record }) => on.isLive && record.provenance[name]?.strategy === 0).map(exampleOf),
    isEvident: broken.some(
      (one) => one.isFault || (wasAlwaysThere && one.isRedesigned && one.record.data[name] === null),
    ),
    isByDesign: broken.every(isCovered) && broken.length <= (broken.length + sound.length) * REPAIR.rareFallbacks,
  };
}

function exampleOf({ on, position }: SurveyedRecord): Example {
  return { page: on.page, position, values: {} };
}

function hasFault(spec: Spec, name: string, one: SurveyedRecord, isRedesigned: boolean): boolean {
  const { record, stated } = one;
  const value = record.data[name] ?? null;
  if (readsWell(spec, name, one) || stated[name] === null) return false;
  if (stated[name] !== undefined && stated[name] !== value) return true;
  if (record.provenance[name]?.reason !== undefined) return true;
  // `present_means` is meant to miss in the other state.
  if (value !== null) return isRedesigned || fieldOf(spec, name).strategies[0]?.present_means === undefined;
  const isOverlooked = name === "list_price" && record.provenance.price?.former !== undefined;
  return isOverlooked || record.errors.some(({ field, category }) => field === name || category === "no_values");
}

function looksRedesigned({ lacksMarker, traits: { layout }, records }: SurveyedPage, familiar: Set<string>): boolean {
  const isLost = ({ record, stated }: SurveyedRecord): boolean =>
    record.errors.some(({ category }) => isOneOf(category, "missing_required", "missing_identity", "no_values")) ||
    Object.entries(stated).some(([name, value]) => value !== null && record.data[name] === null);
  const foreign = [...layout].filter((name) => !familiar.has(name)).length;
  return lacksMarker || (familiar.size > 0 && foreign > layout.size * OTHER_LAYOUT.forRepair) || records.every(isLost);
}
