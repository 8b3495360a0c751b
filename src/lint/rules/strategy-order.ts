import { canonicalJson } from "../../model/canonical.ts";
import type { Strategy } from "../../spec/format.ts";
import { isPlaceholder } from "../../spec/salvage.ts";
import type { LintRule } from "../rule.ts";

export const strategyOrder: LintRule = function* (spec) {
  for (const [name, { strategies, cross_check }] of Object.entries(spec.fields)) {
    const seen = new Set<string>();
    const last = cross_check ? -1 : strategies.findIndex(alwaysWins);
    for (const [position, { primary: _primary, ...strategy }] of strategies.entries()) {
      if (isPlaceholder(strategy)) continue;
      const at = ["fields", name, "strategies", position];
      const meaning = canonicalJson(strategy);
      if (seen.has(meaning))
        yield { code: "duplicate-strategy", message: "this strategy repeats an earlier one", help: "remove it", at };
      else if (last >= 0 && position > last) {
        yield {
          code: "unreachable-strategy",
          message: "this strategy is never tried: an earlier one always gives a value",
          help: "move the strategy that always gives a value to the end",
          at,
        };
      }
      seen.add(meaning);
    }
  }
};

function alwaysWins({ type, present_means, absent_means }: Strategy): boolean {
  return type === "const" || (present_means !== undefined && absent_means !== undefined);
}
