import { defineStrategy } from "../strategy.ts";
import { compileItemEach, compileItemField } from "../structured/item-strategy.ts";
import { microdata as syntax } from "../structured/microdata.ts";

export const microdata = defineStrategy({
  summary: "A property of the page's main product in microdata, by a dotted `path` such as `offers.price`.",
  needs: [],
  takes: ["path", "@type"],
  reads: ["element"],
  compile: (strategy, field) => compileItemField(syntax, strategy, field),
  compileEach: (strategy) => compileItemEach(syntax, strategy),
});
