import { type Cause, causeKey, percent } from "../model/drift.ts";
import { type Detector, type Finding, patienceFor, type RuleContext } from "./rule.ts";
import type { RunTally } from "./tally.ts";

const MARGIN = 0.1;
const DEVIATIONS = 4;
/** No site is trusted to be perfect, whatever its past. */
const LEAST_RATE = 0.02;

const servedPages = (tally: RunTally): number => tally.pages - tally.unserved;

/** The causes that are judged against their usual share, and what each is a share of. */
export const RATE_TOTALS = {
  marker_missing: servedPages,
  invalid_pages: servedPages,
  rejections: (tally: RunTally): number => tally.records,
};

/** Well above the usual share, and by more than chance gives in a run of this size. */
export function exceeds(count: number, total: number, usual: number, margin: number): boolean {
  const rate = Math.max(usual, LEAST_RATE);
  return count / total - usual >= margin && count - total * rate >= DEVIATIONS * Math.sqrt(total * rate * (1 - rate));
}

/** A rule that compares a cause's share with the site's baseline. It clears at half the margin at which it opens. */
export function rateRule(kind: keyof typeof RATE_TOTALS, describe: (cause: Cause, share: string) => string): Detector {
  const measure = ({ tally, state }: RuleContext, cause: Cause) => ({
    seen: tally.seen(cause),
    total: RATE_TOTALS[kind](tally),
    usual: state.baseline.rates[causeKey(cause)] ?? 0,
  });
  return {
    find(context) {
      // The first run that passes the gate defines what is usual.
      if (context.state.baseline.runs === 0 && context.gate.published) return [];
      return context.tally.causes(kind).flatMap((cause): Finding[] => {
        const { seen, total, usual } = measure(context, cause);
        if (!exceeds(seen.count, total, usual, MARGIN)) return [];
        const message = `${describe(cause, `${seen.count} of ${total}`)} (usually ${percent(usual)})`;
        return [{ ...cause, message, samples: seen.samples, patience: patienceFor(seen.count, total) }];
      });
    },
    isClear(context, cause) {
      const { seen, total, usual } = measure(context, cause);
      return total > 0 && seen.count / total - usual < MARGIN / 2;
    },
    clearRuns: 2,
  };
}
