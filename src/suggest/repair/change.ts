import { setAt } from "../../model/collections.ts";
import type { Abstention, Repair } from "../../model/repair.ts";
import type { Strategy } from "../../spec/format.ts";
import { fieldOf, type Spec } from "../../spec/spec.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { strategyKey } from "../trial.ts";

/** Where a spec has a selector outside its fields. */
export type SelectorPath = [section: "page" | "records" | "source", key: string, ...rest: KeyPath];

/** A repair, and what it changes in the spec. */
export type RepairChange = { repair: Repair } & (
  | { field: string; strategies: Strategy[] }
  | { at: SelectorPath; selector: string }
);

export interface RepairFindings {
  changes: RepairChange[];
  abstentions: Abstention[];
}

export const NOTHING: RepairFindings = { changes: [], abstentions: [] };

export function abstain(part: string, reason: string, candidates: Abstention["candidates"] = []): RepairFindings {
  return { changes: [], abstentions: [{ part, reason, candidates }] };
}

export function applyChanges(spec: Spec, changes: RepairChange[]): Spec {
  if (changes.length === 0) return spec;
  const repaired = structuredClone(spec);
  for (const change of changes) {
    if ("field" in change) {
      const field = fieldOf(repaired, change.field);
      field.strategies = withPrimaries(field.strategies, change.strategies);
    } else {
      setAt(repaired, change.at, change.selector);
    }
  }
  return repaired;
}

/** New strategies go first. One that is already there as a fallback is marked `primary` where it stands. */
export function withPrimaries(old: Strategy[], primaries: Strategy[]): Strategy[] {
  const oldKeys = new Set(old.map(strategyKey));
  const newKeys = new Set(primaries.map(strategyKey));
  const added = primaries.filter((strategy) => !oldKeys.has(strategyKey(strategy)));
  return [
    ...added.map((strategy, position) => (position === 0 ? strategy : { ...strategy, primary: true })),
    ...old.map((strategy) => (newKeys.has(strategyKey(strategy)) ? { ...strategy, primary: true } : strategy)),
  ];
}
