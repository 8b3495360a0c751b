import { isStale } from "../age.ts";
import type { DriftRule, RuleContext } from "../rule.ts";

/**
 * One more run than `denied` and `unreachable` wait for, so that those alerts open before the `stale` that they cause.
 */
export const UNPUBLISHED_RUNS = 4;

/** Catches a site whose runs fail in ever different ways, none of which persists. */
export const stale: DriftRule = {
  headline: "the data is stale",
  advice:
    "Check that the scheduled workflow is enabled, and that its runs finish this site. Listings that take several runs must be done within `retention.checkpoint_hours`, and product pages within `drift.max_age_hours`: raise that or `time-limit`, or split the sites with `shard`.",
  steps: ["rerun"],
  find(context) {
    const { spec, state, at } = context;
    if (fallsBehind(context))
      return [
        { message: "the runs are too short to read every page before its records are stale", samples: [], patience: 1 },
      ];
    const unpublished = state.runs.length - 1 - state.runs.findLastIndex(({ published }) => published);
    if (unpublished < UNPUBLISHED_RUNS || !isStale(state, spec.drift, at)) return [];
    const message = state.publishedAt ? "the published data is out of date" : "no run has been published yet";
    return [{ message, samples: [], patience: 1 }];
  },
  isClear: (context) => context.gate.published && !fallsBehind(context),
  clearRuns: 1,
};

function fallsBehind({ spec, state, at, oldestReadAt }: RuleContext): boolean {
  return oldestReadAt !== undefined && isStale({ ...state, publishedAt: oldestReadAt }, spec.drift, at);
}
