import { mapValues, tableEntries } from "../model/collections.ts";
import { type Cause, causeKey, type DriftState } from "../model/drift.ts";
import { RATE_TOTALS } from "./rate-rule.ts";
import type { RuleContext } from "./rule.ts";
import { NEXT_PAGE } from "./rules/record-count.ts";

const MEMORY_RUNS = 20;

/**
 * Updates the moving averages from a published run. Causes in `troubled` are skipped, so that a fault never becomes the
 * usual.
 */
export function learn({ state, facts }: RuleContext, troubled: Set<string>): Pick<DriftState, "baseline" | "fields"> {
  const runs = Math.min(state.baseline.runs + 1, MEMORY_RUNS);
  const blend = (usual: number | undefined, seen: number): number =>
    Number((usual === undefined ? seen : usual + (seen - usual) / runs).toFixed(3));
  const isTroubled = (cause: Cause): boolean => troubled.has(causeKey(cause));

  const shares = new Map(Object.keys(state.baseline.rates).map((key) => [key, 0]));
  for (const [kind, totalOf] of tableEntries(RATE_TOTALS))
    for (const cause of facts.causes(kind)) shares.set(causeKey(cause), facts.seen(cause).count / totalOf(facts));
  const markersTroubled = facts.causes("marker_missing").some(isTroubled);
  const rates = [...shares].map(([key, share]): [string, number] => {
    const usual = state.baseline.rates[key] ?? 0;
    return [key, troubled.has(key) || (key === "invalid_pages" && markersTroubled) ? usual : blend(usual, share)];
  });

  const { records, unfollowed } = state.baseline;
  return {
    baseline: {
      ...state.baseline,
      runs,
      records: facts.isPartial || isTroubled({ kind: "record_count" }) ? records : blend(records, facts.records),
      unfollowed:
        facts.isPartial || (unfollowed !== undefined && isTroubled({ kind: "record_count", subject: NEXT_PAGE }))
          ? unfollowed
          : facts.unfollowed.count,
      // Rounding stops a moving average just short of zero.
      rates: Object.fromEntries(rates.filter(([key, rate]) => rate > (shares.get(key) ? 0 : 0.01))),
    },
    fields: mapValues(state.fields, (drift, field) => {
      const seen = facts.fields.get(field);
      if (!seen?.fillable || isTroubled({ kind: "null_rate", field })) return drift;
      return { ...drift, filled: blend(drift.filled, 1 - seen.nulls.count / seen.fillable) };
    }),
  };
}
