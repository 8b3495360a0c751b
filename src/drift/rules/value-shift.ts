import type { DriftRule } from "../rule.ts";

export const valueShift: DriftRule = {
  headline: "% shifted on most records",
  steps: ["explain", "release"],
  find: ({ shifts }) => shifts.map((shift) => ({ ...shift, patience: 1 })),
  isClear: ({ gate }) => gate.published,
  clearRuns: 1,
};
