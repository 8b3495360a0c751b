import type { FieldDrift } from "../../model/drift.ts";
import type { FieldFacts } from "../../model/facts.ts";
import { quote } from "../../model/text.ts";
import { describeStrategy, type Field, fieldOf, isPrimary } from "../../spec/spec.ts";
import type { DriftFinding, DriftRule, RuleContext } from "../rule.ts";
import { parseSeries } from "../series.ts";
import { breach, hasRecovered } from "../window.ts";

export const fallbackRate: DriftRule = {
  headline: "the primary strategy of % is failing",
  steps: ["repair"],
  find: (context) =>
    [...context.facts.fields].flatMap(([field, seen]): DriftFinding[] => {
      const drift = context.state.fields[field];
      // A run without a miss has no example to show, and is no reason to call anyone.
      const wins = drift && seen.misses.count > 0 && breach(context.spec, drift);
      if (!wins) return [];
      const message = `the primary strategy of ${quote(field)} won ${wins.primary} of its last ${wins.total} reads; ${successor(fieldOf(context.spec, field), seen)}`;
      return [{ field, message, samples: seen.misses.samples, since: onset(context, drift), patience: 1 }];
    }),
  isClear({ spec, state }, { field = "", seenAt }) {
    const drift = state.fields[field];
    return drift !== undefined && hasRecovered(spec, drift, state.runs.filter(({ at }) => at > seenAt).length);
  },
};

function successor(rules: Field, { fallbackWins: fallbacks, misses }: FieldFacts): string {
  const unread = misses.count - fallbacks.reduce((sum, count) => sum + count, 0);
  const most = Math.max(...fallbacks);
  const position = fallbacks.indexOf(most);
  const strategy = rules.strategies[position];
  if (!strategy || most < unread) return "no fallback reads it either";
  return isPrimary(rules, position)
    ? "its first match is disputed, and a later one has taken over"
    : `fallback #${position + 1}, ${quote(describeStrategy(strategy))}, has taken over`;
}

/** The first of the latest runs that were all under the minimum. */
function onset({ spec, state }: RuleContext, { history }: FieldDrift): string | undefined {
  const minRate = spec.drift.min_primary_rate;
  const runs = parseSeries(history);
  const lastGood = runs.findLastIndex(({ primary, total }) => total > 0 && primary / total >= minRate);
  const first = runs.findIndex(({ total }, index) => index > lastGood && total > 0);
  return first < 0 ? undefined : state.runs.at(first - runs.length)?.at;
}
