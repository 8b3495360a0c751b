import { percent } from "../../model/drift.ts";
import { quote } from "../../model/text.ts";
import type { FieldTally } from "../field-tally.ts";
import { exceeds } from "../rate-rule.ts";
import { type DriftRule, type Finding, patienceFor } from "../rule.ts";

const NEARLY_ALWAYS = 0.8;
const MARGIN = 0.25;
const FEW_RECORDS = 5;
const MANY_RECORDS = 20;

/** Optional fields that used to have a value. A required one that has none is a rejection. */
export const nullRate: DriftRule = {
  headline: "% has gone missing",
  steps: ["mend", "accept"],
  find: ({ tally, state }) =>
    [...tally.fields].flatMap(([field, seen]): Finding[] => {
      const filled = state.fields[field]?.filled;
      const { nulls, fillable } = seen;
      if (filled === undefined || nulls.count === 0 || !hasEmptied(field, seen, filled)) return [];
      const message = `${quote(field)} has no value on ${nulls.count} of ${fillable} records (usually ${percent(1 - filled)})`;
      return [{ field, message, samples: nulls.samples, patience: patienceFor(nulls.count, fillable) }];
    }),
  isClear({ tally, state }, { field = "" }) {
    const seen = tally.fields.get(field);
    const filled = state.fields[field]?.filled;
    if (!seen || filled === undefined || seen.rules.required === true) return true;
    const share = 1 - seen.nulls.count / seen.fillable;
    return comesAndGoes(field, seen, filled) ? share > 0 : filled - share < MARGIN / 2;
  },
  clearRuns: 2,
};

function hasEmptied(field: string, seen: FieldTally, filled: number): boolean {
  const { nulls, fillable, rules } = seen;
  const vanished = nulls.count === fillable;
  if (comesAndGoes(field, seen, filled))
    return vanished && filled * fillable >= (filled >= NEARLY_ALWAYS ? FEW_RECORDS : MANY_RECORDS);
  // On a page or two, a badge that ends looks just like a selector that broke. Price and stock do not end.
  if (nulls.count < FEW_RECORDS) return vanished && ["money", "currency", "availability"].includes(rules.type);
  return exceeds(nulls.count, fillable, 1 - filled, MARGIN);
}

/** A list price lasts as long as a sale, and a cart button as long as the stock. */
function comesAndGoes(field: string, { rules, signals }: FieldTally, filled: number): boolean {
  return filled < NEARLY_ALWAYS || signals !== undefined || (rules.type === "money" && field !== "price");
}
