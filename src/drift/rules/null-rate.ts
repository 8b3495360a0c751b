import { isOneOf } from "../../model/collections.ts";
import { percent } from "../../model/drift.ts";
import type { FieldFacts } from "../../model/facts.ts";
import { quote } from "../../model/text.ts";
import { type Field, fieldOf } from "../../spec/spec.ts";
import { exceeds } from "../rate-rule.ts";
import { type DriftFinding, type DriftRule, patienceFor } from "../rule.ts";

const NEARLY_ALWAYS = 0.8;
const MARGIN = 0.25;
const FEW_RECORDS = 5;
const MANY_RECORDS = 20;

/** Optional fields that used to have a value. A required one that has none is a rejection. */
export const nullRate: DriftRule = {
  headline: "% has gone missing",
  steps: ["repair", "accept"],
  find: ({ spec, facts, state }) =>
    [...facts.fields].flatMap(([field, seen]): DriftFinding[] => {
      const [rules, filled] = [fieldOf(spec, field), state.fields[field]?.filled];
      const { nulls, fillable } = seen;
      if (filled === undefined || nulls.count === 0) return [];
      const message = `${quote(field)} has no value on ${nulls.count} of ${fillable} records (usually ${percent(1 - filled)})`;
      if (isOtherAmount(field, rules)) {
        // Alert at once. Only the first run without the value can compare prices, and so tell a broken selector from
        // the end of a sale.
        const { count, samples } = filled > 0 && seen.overlooked.count > 0 ? seen.overlooked : seen.vanished;
        return nulls.count === fillable && count > 0 ? [{ field, message, samples, patience: 1 }] : [];
      }
      if (!hasEmptied(rules, seen, filled)) return [];
      return [{ field, message, samples: nulls.samples, patience: patienceFor(nulls.count, fillable) }];
    }),
  isClear({ spec, facts, state }, { field = "" }) {
    const [rules, seen, filled] = [spec.fields[field], facts.fields.get(field), state.fields[field]?.filled];
    if (!rules || !seen || filled === undefined || rules.required === true) return true;
    const share = 1 - seen.nulls.count / seen.fillable;
    return isOtherAmount(field, rules) || comesAndGoes(seen, filled) ? share > 0 : filled - share < MARGIN / 2;
  },
  clearRuns: 2,
};

function hasEmptied({ type }: Field, seen: FieldFacts, filled: number): boolean {
  const { nulls, fillable } = seen;
  const isEverywhere = nulls.count === fillable;
  if (comesAndGoes(seen, filled))
    return isEverywhere && filled * fillable >= (filled >= NEARLY_ALWAYS ? FEW_RECORDS : MANY_RECORDS);
  // With so few records, a badge that was removed looks just like a broken selector. Only price, currency and stock
  // should never vanish.
  if (nulls.count < FEW_RECORDS) return isEverywhere && isOneOf(type, "money", "currency", "availability");
  return exceeds(nulls.count, fillable, 1 - filled, MARGIN);
}

/** A list price lasts only as long as a sale. */
function isOtherAmount(field: string, { type }: Field): boolean {
  return type === "money" && field !== "price";
}

/** A cart button lasts only as long as the stock. */
function comesAndGoes({ signals }: FieldFacts, filled: number): boolean {
  return filled < NEARLY_ALWAYS || signals !== undefined;
}
