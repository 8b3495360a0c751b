import { type DriftRule, patienceFor } from "../rule.ts";

const OPEN_BELOW = 0.7;
const CLEAR_FROM = 0.85;
const FEWEST_LOST = 5;

/** A listing that yields far fewer records, though all of its pages read. */
export const recordCount: DriftRule = {
  headline: "far fewer records than usual",
  steps: ["rerun", "accept"],
  find({ spec, tally, state }) {
    const usual = Math.round(state.baseline.records ?? 0);
    const lost = usual - tally.records;
    const isListing = spec.records ?? spec.source?.follow ?? spec.source?.next;
    const allRead = tally.unserved + tally.seen({ kind: "invalid_pages" }).count <= tally.pages / 20;
    if (!isListing || !allRead || lost < FEWEST_LOST || tally.records >= usual * OPEN_BELOW) return [];
    const message = `the site gave ${tally.records} of its usual ${usual} records`;
    return [{ message, samples: [], patience: patienceFor(lost, usual) }];
  },
  isClear: ({ tally, state }) => tally.records >= (state.baseline.records ?? 0) * CLEAR_FROM,
  clearRuns: 2,
};
