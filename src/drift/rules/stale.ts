import { isStale } from "../age.ts";
import type { DriftRule } from "../rule.ts";

/** One more than a refusal needs, so that the cause is named before its consequence. */
export const UNPUBLISHED_RUNS = 4;

/** Catches a site whose runs fail in ever different ways, none of which persists. */
export const stale: DriftRule = {
  headline: "the data is stale",
  advice:
    "Check that the scheduled workflow is enabled, and that its runs finish this site. One that takes several runs must be done within `retention.checkpoint_hours`: raise that or `time-limit`, or split the sites with `shard`.",
  steps: ["rerun"],
  find({ spec, state, at }) {
    const unpublished = state.runs.length - 1 - state.runs.findLastIndex(({ published }) => published);
    if (unpublished < UNPUBLISHED_RUNS || !isStale(state, spec.drift, at)) return [];
    const message = state.publishedAt ? "the published data is out of date" : "no run has been published yet";
    return [{ message, samples: [], patience: 1 }];
  },
  isClear: ({ gate }) => gate.published,
  clearRuns: 1,
};
