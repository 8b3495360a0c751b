import type { Value } from "../../model/record.ts";
import type { Abstention, RepairEvidence } from "../../model/repair.ts";
import { plural, quote } from "../../model/text.ts";
import { describeStrategy, type Spec } from "../../spec/spec.ts";

import { resultOf, type Trials } from "../trial.ts";
import { assessDamage, type Break, type Damage } from "./breaks.ts";
import type { Change, Mending } from "./change.ts";
import type { Claim } from "./claim.ts";
import { type Contender, findContenders } from "./contenders.ts";
import type { Case, Sheet } from "./survey.ts";
import { disputes, isSuccessor, judge } from "./verdict.ts";

const MAX_LAYOUTS = 3;
const MAX_SHOWN = 4;
/** The share of fallback wins that the monitor, too, lets pass by default. */
const RARE = 0.15;

const BECAUSE: Record<RepairEvidence, string> = {
  expected: "the values that the expected files state",
  fallback: "what a fallback still reads",
  last_good: "the last good values",
  likeness: "its likeness to what used to match",
};

export async function mendFields(
  spec: Spec,
  sheets: Sheet[],
  trials: Trials,
): Promise<Mending & { readsDoubtfulPrice: boolean }> {
  const mending: Mending = { changes: [], abstentions: [] };
  // Required fields first, so that an optional one cannot claim their element.
  const names = Object.keys(spec.fields).sort(
    (a, b) => Number(!spec.fields[a]?.required) - Number(!spec.fields[b]?.required),
  );
  const damages: Damage[] = [];
  for (const name of names) damages.push(await assessDamage(spec, name, sheets, trials));
  const values = new Map(
    damages.map(({ name, sound }) => [name, new Map(sound.map((one) => [one, one.record.data[name] ?? null]))]),
  );

  for (const whole of damages) {
    const winners: Claim[] = [];
    let damage = whole;
    while (damage.broken.length > 0 && winners.length < MAX_LAYOUTS) {
      const contenders = await findContenders(spec, damage, trials);
      const current = damage;
      const verdict = judge(
        damage,
        contenders.filter((one) => !readsAnotherField(one, current, values)),
      );
      if (isByDesign(damage, "winner" in verdict ? verdict.winner : undefined)) break;
      if ("reason" in verdict) {
        const isDoubt = verdict.claims.some(({ evidence }) => evidence);
        if (isDoubt || (winners.length === 0 && isEvidentlyBroken(damage)))
          mending.abstentions.push(abstention(damage, verdict));
        break;
      }
      const { winner } = verdict;
      winners.push(winner);
      for (const one of winner.mends) values.get(damage.name)?.set(one.case, resultOf(winner.best, one.case) as Value);
      // A further layout must show itself by a known value.
      const left = damage.broken.filter((one) => !winner.mends.includes(one));
      const isKnown = (one: Break): boolean =>
        one.isFault && !one.isCovered && (one.certain ?? one.probable) !== undefined;
      damage = {
        ...damage,
        broken: left.filter(isKnown).map((one) => ({ ...one, needsValue: true })),
        sound: [...damage.sound, ...left.filter((one) => !isKnown(one)).map((one) => one.case)],
      };
    }
    if (winners.length > 0) mending.changes.push(changeFor(whole, winners));
  }
  const inDoubt = damages.filter(({ name }) => mending.abstentions.some(({ part }) => part === name));
  return { ...mending, readsDoubtfulPrice: inDoubt.some(({ broken }) => broken.some(({ hasStrayed }) => hasStrayed)) };
}

/** A few odd pages are what fallbacks are for, unless something stands in the primary's place on them. */
function isByDesign(damage: Damage, winner: Claim | undefined): boolean {
  const faults = damage.broken.filter(({ isFault }) => isFault);
  const isRare = faults.length <= (damage.broken.length + damage.sound.length) * RARE;
  const isCovered = faults.length > 0 && faults.every((one) => one.isCovered);
  return isCovered && isRare && !(winner && isSuccessor(winner, damage));
}

/** An optional value that every old record has, and that a redesigned page lacks, is not just absent. */
function isEvidentlyBroken({ name, broken, sound }: Damage): boolean {
  const wasAlwaysThere = sound.length > 0 && sound.every(({ record }) => record.data[name] !== null);
  return broken.some((one) => one.isFault || (wasAlwaysThere && !one.needsValue));
}

/** When a sale ends, the last good list price is the price; when one starts, the last good price is the list price. */
function readsAnotherField(
  one: Contender,
  { name, broken, sound }: Damage,
  values: Map<string, Map<Case, Value>>,
): boolean {
  const read = broken.filter((fresh) => resultOf(one, fresh.case) !== null);
  if (read.some(({ certain }) => certain)) return false;
  return [...values].some(
    ([other, byCase]) =>
      other !== name &&
      read.every((fresh) => byCase.get(fresh.case) === resultOf(one, fresh.case)) &&
      sound.some(({ record }) => record.data[other] !== record.data[name]),
  );
}

function changeFor({ name, field, sound }: Damage, winners: Claim[]): Change {
  const [{ best, evidence = "likeness" }] = winners as [Claim];
  const strategies = winners.map((winner) => winner.best.strategy);
  const pages = [...new Set(winners.flatMap(({ mends }) => mends.map((one) => one.case.page.input.source)))];
  const spelled = strategies.map((strategy) => quote(describeStrategy(strategy), 300)).join(" and ");
  const summary = `${quote(name)}: ${spelled} reads ${plural(pages.length, "page")}, going by ${BECAUSE[evidence]}`;
  // While the site serves both layouts, the old primary's wins are no drift.
  const isStillLive = sound.some(
    (one) => one.sheet.isLive && one.record.provenance[name]?.strategy === 0 && resultOf(best, one) === null,
  );
  const primaries = [...strategies, ...(isStillLive ? field.strategies.slice(0, 1) : [])];
  return {
    field: name,
    strategies: primaries,
    repair: { part: name, strategy: best.strategy, evidence, pages, summary },
  };
}

function abstention({ name, broken }: Damage, { reason, claims }: { reason: string; claims: Claim[] }): Abstention {
  const shown = claims.slice(0, MAX_SHOWN);
  const disputed = shown.flatMap((claim) => disputes(claim, shown[0] as Claim));
  const telling = [...new Set([...disputed, ...broken])].slice(0, 3);
  const candidates = shown.map(({ best }) => ({
    strategy: best.strategy,
    values: telling.map((one) => ({ page: one.case.page.input.source, value: resultOf(best, one.case) as Value })),
  }));
  return { part: name, reason, candidates };
}
