import type { DriftRule } from "../rule.ts";

export const valueShift: DriftRule = {
  find: ({ shifts }) => shifts.map((shift) => ({ ...shift, patience: 1 })),
  isClear: ({ gate }) => gate.published,
  clearRuns: 1,
};
