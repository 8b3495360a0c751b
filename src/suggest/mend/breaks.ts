// On which records a field is broken, as opposed to absent, and what its value there should be.
import type { Value } from "../../model/record.ts";
import { type Field, isPrimary, type Spec } from "../../spec/spec.ts";
import { REJECTED, resultOf, type Trials, untried } from "../trial.ts";
import { strays } from "./strays.ts";
import { type Case, isReadByPrimary, type Sheet } from "./survey.ts";

export interface Break {
  case: Case;
  /** What the field must read here. */
  certain?: { value: NonNullable<Value>; evidence: "expected" | "fallback" };
  /** What it read last time. It may really have changed since. */
  probable?: NonNullable<Value>;
  /** The record is invalid or wrong, or only a fallback saves it. Otherwise, the value may just be absent. */
  isFault: boolean;
  /** The primary still finds something, so a look-alike is no reason to overrule it. */
  needsValue: boolean;
  /** A fallback reads it, on a page of the usual layout. The spec may be meant to work this way. */
  isCovered: boolean;
  /** The primary reads a valid amount, which may not be the price. */
  hasStrayed?: boolean;
}

export interface Damage {
  name: string;
  field: Field;
  broken: Break[];
  /** A repair changes no value of these. */
  sound: Case[];
}

/** Below this share of familiar class names, a page has another layout. */
const FAMILIAR = 0.5;

export async function assessDamage(spec: Spec, name: string, sheets: Sheet[], trials: Trials): Promise<Damage> {
  const field = spec.fields[name] as Field;
  const cases = sheets.flatMap((sheet) => sheet.cases);
  const read = cases.filter((one) => isReadByPrimary(spec, name, one) && !contradicts(name, one));
  const strayed = new Map((await strays(spec, name, read, trials)).map((one) => [one.case, one]));
  const working = read.filter((one) => !strayed.has(one));
  const familiar = new Set([...new Set(working.map(({ sheet }) => sheet))].flatMap(({ classes }) => [...classes]));
  const redesigned = new Set(sheets.filter((sheet) => looksRedesigned(spec, sheet, familiar)));
  const trusted = await trustedFallbacks(spec, name, cases, working, trials);

  const damage: Damage = { name, field, broken: [], sound: [] };
  const isWorking = new Set(working);
  for (const one of cases) {
    const found =
      strayed.get(one) ?? (isWorking.has(one) ? undefined : breakOf(damage, one, trusted, redesigned.has(one.sheet)));
    if (!found) damage.sound.push(one);
    else if (!one.sheet.expected.retired) damage.broken.push(found);
  }
  return damage;
}

/** The positions of the fallbacks that win somewhere, and that agree with the primary wherever it works. */
async function trustedFallbacks(
  spec: Spec,
  name: string,
  cases: Case[],
  working: Case[],
  trials: Trials,
): Promise<number[]> {
  const field = spec.fields[name] as Field;
  const winners = field.strategies
    .map((strategy, position) => ({ ...untried({ strategy, cost: 0, family: "text" }), position }))
    .filter(
      ({ position }) =>
        !isPrimary(field, position) && cases.some(({ record }) => record.provenance[name]?.strategy === position),
    );
  const compared = working.filter(({ sheet }) => sheet.isStudied || field.type === "money");
  await trials.run(spec, new Map([[name, winners]]), compared);
  return winners
    .filter((winner) =>
      compared.every((one) => [null, REJECTED, one.record.data[name]].includes(resultOf(winner, one))),
    )
    .map(({ position }) => position);
}

function contradicts(name: string, { stated, record }: Case): boolean {
  return stated[name] !== undefined && stated[name] !== record.data[name];
}

function breakOf({ name, field }: Damage, one: Case, trusted: number[], isRedesigned: boolean): Break | undefined {
  const { record, stated, lastGood, stillFound } = one;
  const value = record.data[name] ?? null;
  if (stated[name] === null) return undefined;
  // `present_means` is meant to miss in the other state.
  const speaksByPresence = field.strategies[0]?.present_means !== undefined;
  if (speaksByPresence && !isRedesigned && value !== null && !contradicts(name, one)) return undefined;

  const isRejected = record.errors.some((error) => error.field === name || error.category === "no_values");
  const isTrusted = value !== null && trusted.includes(record.provenance[name]?.strategy ?? 0);
  const survivor = isTrusted ? { value, evidence: "fallback" as const } : undefined;
  const certain = stated[name] === undefined ? survivor : { value: stated[name], evidence: "expected" as const };
  const probable = lastGood[name] ?? value ?? undefined;
  const isFault = certain !== undefined || value !== null || isRejected;
  if (!isFault && probable === undefined && !isRedesigned) return undefined;
  return {
    case: one,
    certain,
    probable,
    isFault,
    isCovered: value !== null && !contradicts(name, one) && !isRedesigned,
    needsValue: stillFound.includes(name) || value !== null || (!isFault && !isRedesigned),
  };
}

function looksRedesigned(spec: Spec, { lacksMarker, classes, cases }: Sheet, familiar: Set<string>): boolean {
  const isLost = ({ record }: Case): boolean =>
    record.errors.some(({ category }) => /^(missing|no_values)/.test(category));
  const hasLost = (one: Case): boolean =>
    Object.keys(spec.fields).some((name) => one.record.data[name] === null && contradicts(name, one));
  const known = [...classes].filter((name) => familiar.has(name)).length;
  const isForeign = familiar.size > 0 && known < classes.size * FAMILIAR;
  return lacksMarker || isForeign || cases.every((one) => isLost(one) || hasLost(one));
}
