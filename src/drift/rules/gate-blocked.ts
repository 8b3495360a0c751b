import { truncate } from "../../model/text.ts";
import { type DriftRule, patienceFor } from "../rule.ts";
import { isBlockedByAccess } from "./access.ts";

/** A blocked run, unless a shift or the site's refusal blocked it: those are causes of their own. */
export const gateBlocked: DriftRule = {
  headline: "runs are blocked",
  steps: ["rerun"],
  find(context) {
    const { gate, tally, shifts, state } = context;
    if (gate.published || isBlockedByAccess(context) || shifts.length > 0) return [];
    const failed = tally.rejected + tally.seen({ kind: "invalid_pages" }).count;
    const usual = Math.round(state.baseline.records ?? Math.max(tally.records, tally.pages));
    const lost = Math.max(failed, usual - (tally.records - tally.rejected));
    // With every page and record in order, the reason is one that does not pass by itself, such as a loop.
    const patience = failed === 0 ? 1 : patienceFor(lost, usual);
    return [{ message: truncate(`the gate blocked the run: ${gate.reasons.join("; ")}`, 600), samples: [], patience }];
  },
  isClear: ({ gate }) => gate.published,
  clearRuns: 2,
};
