import { groupBy } from "../../model/collections.ts";
import { plural, quote } from "../../model/text.ts";
import type { DriftRule } from "../rule.ts";
import { bounded, MAX_SAMPLES } from "../sightings.ts";

export const valuesHeld: DriftRule = {
  headline: "% changes await confirmation",
  advice: "These records keep their last good values until the new ones are confirmed.",
  steps: ["explain", "release"],
  find: ({ held, shifts }) =>
    [...groupBy(held, ({ field }) => field)]
      .filter(([field]) => !shifts.some((shift) => shift.field === field))
      .map(([field, values]) => ({
        field,
        message: `${quote(field)} moved too far to publish unconfirmed on ${plural(values.length, "record")}`,
        samples: values
          .slice(0, MAX_SAMPLES)
          .map(({ id, url, before, after }) => bounded({ url, id, lastGood: before, now: after })),
        patience: 1,
      })),
  isClear: ({ gate, held }, { field }) => gate.published && !held.some((value) => value.field === field),
  clearRuns: 1,
};
