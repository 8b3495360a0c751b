import type { LintRule } from "../rule.ts";

export const plugin: LintRule = function* (spec, whole) {
  if (!whole || (spec.engine === "plugin") === (spec.plugin !== undefined)) return;
  yield spec.plugin === undefined
    ? {
        code: "missing-key",
        message: "`engine: plugin` needs `plugin`",
        help: "add `plugin: plugins/<name>.mjs`",
        at: ["engine"],
      }
    : {
        code: "missing-key",
        message: "`plugin` runs only with `engine: plugin`",
        help: "add `engine: plugin`",
        at: ["plugin"],
      };
};
