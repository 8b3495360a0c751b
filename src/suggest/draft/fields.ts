// Each field's strategies, and the rules around them.
import { mapValues } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DraftedField } from "../../model/draft.ts";
import type { Value } from "../../model/record.ts";
import { quote } from "../../model/text.ts";
import type { FieldRules } from "../../spec/format.ts";
import { impliedType, type Spec } from "../../spec/spec.ts";
import type { CandidateStrategy } from "../candidates/candidate.ts";
import { autoCandidates } from "../candidates/propose.ts";
import { changedExamples, type Example } from "../example.ts";
import { type ChosenStrategies, searchField } from "../search.ts";
import { isMistake, priceFirst, Trial } from "../trial.ts";
import { STRATEGY } from "../weights.ts";

export interface FoundField extends ChosenStrategies {
  trial: Trial;
  /** What it reads on each example. */
  values: Value[];
}

export function findFields(bare: Spec, examples: Example[]): Record<string, FoundField> {
  const spec = structuredClone(bare);
  const constants = (name: string): CandidateStrategy[] => {
    const { type, validation } = spec.fields[name] ?? {};
    const codes = type === "currency" ? (validation?.enum ?? []) : [];
    return codes.map((value) => ({ strategy: { type: "const", value }, source: "const", cost: STRATEGY.constant }));
  };
  for (const [name, field] of Object.entries(spec.fields))
    field.strategies = constants(name).map(({ strategy }) => strategy);
  const changed = changedExamples(spec, examples);
  const found = mapValues(spec.fields, (): FoundField | undefined => undefined);
  for (const name of priceFirst(spec)) {
    const trial = new Trial(spec, name);
    const search = { trial, examples, changed, extra: [...constants(name), ...autoCandidates(trial)] };
    let choice = searchField(search);
    // If verification disputes the values that the user stated, no strategy passes on the other pages. Search on the
    // stated ones alone; `disputeOf` warns.
    const stated = examples.filter((one) => one.stated?.includes(name));
    if (choice.primaries.length === 0 && trial.subject && stated.length > 0)
      choice = searchField({ ...search, examples: stated, changed: [] });
    // No example shows a sale, but one will come.
    if (choice.primaries.length === 0 && name === "list_price" && found.price)
      choice.primaries = autoCandidates(trial).filter(({ strategy }) =>
        examples.every((one) => trial.grade(strategy, one) === "silent"),
      );
    const all = [...choice.primaries, ...choice.fallbacks];
    trial.field.strategies = all.map(({ strategy }) => strategy);
    if (all.length > 0) found[name] = { ...choice, trial, values: examples.map((one) => trial.valueBy(all, one)) };
  }
  return Object.fromEntries(Object.entries(found).flatMap(([name, field]) => (field ? [[name, field]] : [])));
}

export function rulesOf(
  { trial: { name, field }, primaries, fallbacks, values }: FoundField,
  stock: FoundField | undefined,
): FieldRules {
  const { type, role, drop_params } = field;
  const validation = primaries[0]?.source === "const" ? undefined : field.validation;
  const isRequired =
    name === "price" && values.every((value, index) => value !== null || stock?.values[index] === "out_of_stock");
  const required = stock?.trial.type === "availability" ? { unless: { availability: ["out_of_stock"] } } : true;
  return {
    ...(type !== impliedType(name, { validation, role }) && { type }),
    ...(role && { role }),
    ...(isRequired && { required }),
    strategies: [
      ...primaries.map(({ strategy }, position) => (position === 0 ? strategy : { ...strategy, primary: true })),
      ...fallbacks.map(({ strategy }) => strategy),
    ],
    ...(validation && { validation }),
    ...(drop_params && { drop_params }),
  };
}

export function describeField({ trial, primaries, fallbacks }: FoundField, examples: Example[]): DraftedField {
  const { name, field } = trial;
  const strategies = [...primaries, ...fallbacks].map(({ strategy }, position) => ({
    strategy,
    primary: position < primaries.length,
    reads: examples.filter((one) => trial.result(strategy, one).value !== null).length,
    right: examples.filter((one) => trial.grade(strategy, one) === "right").length,
    wrong: examples.filter((one) => isMistake(trial.grade(strategy, one))).length,
  }));
  const known = examples.filter(({ values }) => (values[name] ?? null) !== null).length;
  return { name, type: field.type, records: examples.length, known, strategies };
}

/** An expected file settles a value for its own page, but the monitor verifies every page. */
export function disputeOf({ trial, primaries }: FoundField, examples: Example[]): Diagnostic[] {
  const disputes = examples.flatMap((example) => {
    const reader = example.stated?.includes(trial.name) ? trial.readerOf(primaries, example) : undefined;
    const reason = reader && trial.result(reader.strategy, example).dispute?.reason;
    return reason
      ? `${quote(example.page.input.source, 300)} speaks against the ${quote(trial.name)} that you gave: ${reason}`
      : [];
  });
  const help =
    "check the value, since the monitor will not publish it; if it is the one that you want, add `verify: false` to the field";
  return disputes.slice(0, 1).map((message) => ({ code: "example-disputed", severity: "warning", message, help }));
}
