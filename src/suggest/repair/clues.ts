// Guesses a field's value on the pages where it is broken, from the pages where it still works.
import { groupBy, remember } from "../../model/collections.ts";
import type { Value } from "../../model/record.ts";
import type { Strategy } from "../../spec/format.ts";
import { foldText } from "../../values/text.ts";
import { byCost, type CandidateStrategy, type CostedStrategy, type Place } from "../candidates/candidate.ts";
import { placeAt } from "../candidates/markup.ts";
import { isElsewhere, isNamedFor } from "../candidates/meaning.ts";
import { fieldWords } from "../candidates/names.ts";
import { autoCandidates, FINDERS, placesHolding, propose, textReader, type ValuePlace } from "../candidates/propose.ts";
import { type Example, scopeOf } from "../example.ts";
import { shortlist } from "../search.ts";
import { isMistake, type Trial } from "../trial.ts";
import { PLACE, REPAIR, SUPPORT } from "../weights.ts";
import { type Appearance, appearanceOf, likeness, similarity } from "./likeness.ts";

/** A value that a broken record might have, and a strategy that reads it. */
export interface Guess {
  value: NonNullable<Value>;
  support: number;
  strategy?: Strategy;
  /** A strategy that read the old element reads it. */
  isWitnessed: boolean;
}

const OLD_SEEDS = 2;
const WITNESSES = 16;
const LOOK_ALIKES = 4;
const INHERITED = ["pattern", "map", "scale", "present_means", "scope"] as const;

export class Clues {
  /** Other strategies that read the old pages rightly. One that survives the redesign gives the new value. */
  readonly witnesses: CandidateStrategy[];
  readonly trial: Trial;
  /** Records that the field still reads, the most telling first. */
  readonly old: Example[];
  readonly auto: CandidateStrategy | undefined;
  /** The places that the field is read from on the old pages. */
  readonly #oldPlaces: { place: Place; looks: Appearance }[];
  readonly #known = new Map<Place | Example, unknown>();

  constructor(trial: Trial, old: Example[]) {
    this.trial = trial;
    this.old = old;
    [this.auto] = autoCandidates(trial);
    const seeds = old.filter(({ values }) => values[trial.name] !== null).slice(0, OLD_SEEDS);
    this.#oldPlaces = seeds
      .flatMap((seed) => this.#placeRead(seed) ?? [])
      .map((place) => ({ place, looks: appearanceOf(place) }));
    const drawn = shortlist(
      seeds.flatMap((seed) => propose(trial, seed)),
      WITNESSES,
    );
    this.witnesses = [drawn, this.auto ?? []]
      .flat()
      .filter(
        ({ strategy }) =>
          seeds.some((one) => trial.grade(strategy, one) === "right") &&
          !old.some((one) => isMistake(trial.grade(strategy, one))),
      );
  }

  /** From 0 to 1. */
  likeness(place: Place): number {
    return remember(this.#known, place, () => {
      const looks = appearanceOf(place);
      return Math.max(0, ...this.#oldPlaces.map((old) => likeness(old.looks, looks, fieldWords(this.trial.name))));
    });
  }

  /** Strategies for the places most like the old one, which read them as the old strategy did. */
  lookAlikes(example: Example): CandidateStrategy[] {
    return remember(this.#known, example, () => {
      const { trial } = this;
      const [old] = trial.field.strategies;
      if (!old) return [];
      const kept = INHERITED.filter(
        (key) => old[key] !== undefined && !(key === "pattern" && old.type === "regex-json"),
      );
      const inherited = Object.fromEntries(kept.map((key) => [key, old[key]]));
      const scope = old.scope === "page" ? { page: example.page } : scopeOf(trial.spec, example);
      const read = textReader(trial, scope);
      const isTranslated = (old.pattern ?? old.map ?? old.present_means) !== undefined;
      const isReadable = ({ text, machine }: Place): boolean => isTranslated || read(text, machine).status === "read";
      const asksEnabled = old.present_means !== undefined && /disabled|:enabled/.test(old.selector ?? "");
      const candidateAt = (place: Place, { strategy, cost, isPositional }: CostedStrategy): CandidateStrategy => {
        const lacksState = asksEnabled && strategy.type === "css" && !strategy.present_means;
        return {
          strategy: {
            ...strategy,
            ...(lacksState && { selector: `${strategy.selector}:not([disabled])` }),
            ...inherited,
          },
          cost: cost + PLACE.unnamed + REPAIR.likeness * this.likeness(place),
          isPositional,
          source: place.source,
          place,
        };
      };
      const bestRules = (place: Place): CostedStrategy[] => place.rules().sort(byCost).slice(0, 2);
      return FINDERS.flatMap((find) => find(scope, trial))
        .filter((place) => this.#isOldKind(place) && isReadable(place))
        .sort((a, b) => this.likeness(b) - this.likeness(a))
        .slice(0, LOOK_ALIKES)
        .flatMap((place) => bestRules(place).map((rule) => candidateAt(place, rule)));
    });
  }

  /** The values that a broken record might have, the best supported first. */
  guesses(example: Example, lastGood: Value): Guess[] {
    const { trial } = this;
    const scope = scopeOf(trial.spec, example);
    const valueBy = ({ strategy }: CandidateStrategy): Value =>
      isMistake(trial.grade(strategy, example)) ? null : trial.result(strategy, example).value;
    const readers = groupBy([...this.lookAlikes(example), ...this.witnesses], valueBy);
    const values = [...new Set([lastGood, ...readers.keys()])].filter((value) => value !== null);
    const isStillThere =
      lastGood !== null && placesHolding(trial, scope, lastGood).some(({ ways }) => !ways[0]?.modifiers.pattern);
    const guesses = values.flatMap((value) => {
      const holders = placesHolding(trial, scope, value, (place) => -this.likeness(place));
      const isWhole = ({ ways }: ValuePlace): boolean =>
        !ways[0]?.modifiers.pattern || !!trial.field.strategies[0]?.pattern;
      const alike = this.lookAlikes(example).flatMap((one) => (valueBy(one) === value && one.place) || []);
      const places = [...holders.filter(isWhole).map(({ place }) => place), ...alike];
      const witnesses = this.witnesses.filter((one) => !one.isPositional && valueBy(one) === value);
      if (holders.length + places.length + witnesses.length === 0) return [];
      const byPlace = places.map(
        (place) =>
          SUPPORT.likeness * this.likeness(place) +
          SUPPORT.namedForField * Number(isNamedFor(place, trial.name, scope)) +
          SUPPORT.sameKindOfPlace * Number(this.#isOldKind(place)) +
          SUPPORT.elsewhere * Number(isElsewhere(place, scope)),
      );
      const isOwn = witnesses.some(({ place }) =>
        this.#oldPlaces.some(
          (old) => place?.node && old.place.node === place.node && old.place.attribute === place.attribute,
        ),
      );
      const byWitnesses =
        Math.min(SUPPORT.mostFromWitnesses, SUPPORT.witness * new Set(witnesses.map(({ source }) => source)).size) +
        SUPPORT.ownWitness * Number(isOwn);
      const near = trial.field.type === "text" && lastGood !== null ? similarity(plain(value), plain(lastGood)) : 0;
      const byNearness = near >= SUPPORT.leastSimilar ? (SUPPORT.nearLastGood * near) / (isStillThere ? 2 : 1) : 0;
      const byPast = value === lastGood ? SUPPORT.lastGood : byNearness;
      const strategy = readers.get(value)?.[0].strategy ?? holders[0]?.place.rules()[0]?.strategy;
      return { value, strategy, isWitnessed: isOwn, support: byPast + byWitnesses + Math.max(0, ...byPlace) };
    });
    return guesses.sort((a, b) => b.support - a.support);
  }

  #isOldKind({ source, attribute }: Place): boolean {
    return this.#oldPlaces.some(({ place }) => place.source === source && place.attribute === attribute);
  }

  #placeRead(example: Example): Place | undefined {
    const { trial } = this;
    const scope = scopeOf(trial.spec, example);
    const strategy = trial.field.strategies.find((one) => trial.grade(one, example) === "right");
    const match = strategy && trial.match(strategy, example);
    if (match?.element) return placeAt(scope, match.element, match.text, strategy?.attribute);
    const value = example.values[trial.name] ?? null;
    const places = (value === null ? [] : placesHolding(trial, scope, value)).map(({ place }) => place);
    return places.find(({ source }) => source === strategy?.type.replace(/^(regex-)?json$/, "script")) ?? places[0];
  }
}

function plain(value: Value): string {
  return foldText(String(value)).replace(/[^\p{L}\d]+/gu, " ");
}
