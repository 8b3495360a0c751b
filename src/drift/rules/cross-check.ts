import { quote } from "../../model/text.ts";
import { type DriftRule, patienceFor } from "../rule.ts";

/** One of two strategies reads a wrong value, so no share of disagreement is usual. */
export const crossCheck: DriftRule = {
  headline: "strategies disagree on %",
  steps: ["explain"],
  find: ({ tally }) =>
    tally.causes("cross_check").map((cause) => {
      const { count, samples } = tally.seen(cause);
      const message = `the strategies of ${quote(cause.field)} disagree on ${count} of ${tally.records} records`;
      return { ...cause, message, samples, patience: patienceFor(count, tally.records) };
    }),
  isClear: ({ tally }, cause) => tally.records > 0 && tally.seen(cause).count === 0,
  clearRuns: 2,
};
