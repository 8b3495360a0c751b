import type { Detector, DriftRule, RuleContext } from "../rule.ts";

const OPEN_FROM = 0.2;
const CLEAR_BELOW = 0.1;
/** Most outages and refusals pass by themselves. */
const PERSISTENT_RUNS = 3;

export const denied: DriftRule = {
  headline: "access is denied",
  advice:
    "The spec's selectors are not at fault. Slow down with `source.max_rpm`, check the site's robots.txt and terms, or ask it for access.",
  steps: ["rerun"],
  ...accessRule("denied", "the site refused"),
};

export const unreachable: DriftRule = {
  headline: "the site is unreachable",
  advice: "The spec's selectors are not at fault. Check that the site is up, and that its address is the same.",
  steps: ["rerun"],
  ...accessRule("unreachable", "the site did not deliver"),
};

/** The run was blocked, and more for pages that never came than for pages that did not read. */
export function isBlockedByAccess({ gate, tally }: RuleContext): boolean {
  const unread = tally.seen({ kind: "invalid_pages" }).count + (tally.rejected / (tally.records || 1)) * tally.pages;
  return !gate.published && tally.unserved > 0 && (tally.unserved >= unread || unread < tally.pages * OPEN_FROM);
}

function accessRule(kind: "denied" | "unreachable", verb: string): Detector {
  const blocks = (context: RuleContext): boolean =>
    isBlockedByAccess(context) && context.tally.seen({ kind }).count * 2 >= context.tally.unserved;
  return {
    find(context) {
      const { pages } = context.tally;
      const { count, samples } = context.tally.seen({ kind });
      if (count === 0 || (count < pages * OPEN_FROM && !blocks(context))) return [];
      return [{ message: `${verb} ${count} of ${pages} pages`, samples, patience: PERSISTENT_RUNS }];
    },
    isClear(context) {
      const { tally } = context;
      return tally.unserved < tally.pages && tally.seen({ kind }).count < tally.pages * CLEAR_BELOW && !blocks(context);
    },
    clearRuns: 2,
  };
}
