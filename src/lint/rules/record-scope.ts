import { eachStrategy } from "../../extract/compile.ts";
import { strategyTypes } from "../../extract/strategies.ts";
import { canRead } from "../../extract/strategy.ts";
import { quote } from "../../model/text.ts";
import { type LintRule, strategiesOf } from "../rule.ts";

/** A selector cannot look inside a record that is JSON. */
export const recordScope: LintRule = function* (spec) {
  const each = spec.records && eachStrategy(spec.records.each).type;
  const [kind] = (each && strategyTypes[each].reads) || [];
  if (!kind) return;
  for (const { strategy, at } of strategiesOf(spec)) {
    const type = strategyTypes[strategy.type];
    // A variant's parent is the product's page.
    const readsPage = strategy.scope === "page" || (strategy.scope === "parent" && kind === "variant");
    if (readsPage || canRead(type, kind)) continue;
    yield {
      code: "strategy-out-of-scope",
      message: `${quote(strategy.type)} cannot look inside the records that ${quote(each)} finds`,
      help: `use ${quote(each)}, or add \`scope: page\` for a value that all records share`,
      at: [...at, "type"],
    };
  }
};
