import type { LintRule } from "../rule.ts";

export const ranges: LintRule = function* (spec) {
  for (const [name, { validation: { min, max } = {} }] of Object.entries(spec.fields)) {
    if (min === undefined || max === undefined || min <= max) continue;
    yield {
      code: "min-above-max",
      message: `\`min\` (${min}) is above \`max\` (${max}), so no value can pass`,
      help: "swap them",
      at: ["fields", name, "validation", "min"],
    };
  }
};
