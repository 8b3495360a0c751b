import type { DriftRule } from "../rule.ts";

export const valueShift: DriftRule = {
  find: ({ shifts }) =>
    shifts
      .filter(({ confirmed }) => !confirmed)
      .map(({ field, message, samples }) => ({ field, message, samples, patience: 1 })),
  isClear: ({ gate }) => gate.published,
  clearRuns: 1,
};
