import { type Cause, causeKey, percent } from "../model/drift.ts";
import type { RunFacts } from "../model/facts.ts";
import { type Detector, type DriftFinding, patienceFor, type RuleContext } from "./rule.ts";

const MARGIN = 0.1;
const DEVIATIONS = 4;
/** The usual share counts as at least this, or on a site with a clean past a single failure would be significant. */
const LEAST_RATE = 0.02;
const LASTING_RUNS = 4;

const servedPages = (facts: RunFacts): number => facts.pages - facts.unserved;

/** The causes that are judged against their usual share, and what each is a share of. */
export const RATE_TOTALS = {
  marker_missing: servedPages,
  invalid_pages: servedPages,
  rejections: (facts: RunFacts): number => facts.records,
};

/** Well above the usual share, and by more than chance gives in a run of this size. */
export function exceeds(count: number, total: number, usual: number, margin: number): boolean {
  const rate = Math.max(usual, LEAST_RATE);
  return count / total - usual >= margin && count - total * rate >= DEVIATIONS * Math.sqrt(total * rate * (1 - rate));
}

/** A rule that compares a cause's share with the site's baseline. It clears at half the margin at which it opens. */
export function rateRule(kind: keyof typeof RATE_TOTALS, describe: (cause: Cause, share: string) => string): Detector {
  const measure = ({ facts, state }: RuleContext, cause: Cause) => {
    const [seen, total] = [facts.seen(cause), RATE_TOTALS[kind](facts)];
    // On a small site a few failures may be chance, so also look for the same records being missing run after run.
    const from = state.runs.at(-LASTING_RUNS)?.at ?? "";
    const lasting = seen.missingSince.filter((since) => since <= from);
    const lasts = lasting.length > total * MARGIN;
    const hasJustLasted = lasts && lasting.includes(from);
    return { seen, total, usual: state.baseline.rates[causeKey(cause)] ?? 0, from, lasts, hasJustLasted };
  };
  return {
    find(context) {
      // The first run that passes the gate defines what is usual.
      if (context.state.baseline.runs === 0 && context.gate.published) return [];
      return context.facts.causes(kind).flatMap((cause): DriftFinding[] => {
        const { seen, total, usual, from, lasts, hasJustLasted } = measure(context, cause);
        const [{ count, samples }, isOpen] = [seen, context.state.alerts.map(causeKey).includes(causeKey(cause))];
        const described = describe(cause, `${count} of ${total}`);
        if (exceeds(count, total, usual, MARGIN)) {
          const patience = hasJustLasted ? 1 : patienceFor(count, total);
          return [{ ...cause, message: `${described} (usually ${percent(usual)})`, samples, patience }];
        }
        if (!(hasJustLasted || (lasts && isOpen))) return [];
        return [{ ...cause, message: `${described}, run after run`, samples, patience: 1, since: from }];
      });
    },
    isClear(context, cause) {
      const { seen, total, usual, lasts } = measure(context, cause);
      return total > 0 && !lasts && seen.count / total - usual < MARGIN / 2;
    },
    clearRuns: 2,
  };
}
