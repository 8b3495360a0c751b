import { strategyTypes } from "../src/extract/strategies.ts";
import { valueTypes } from "../src/values/types.ts";

/** Adds what the strategy and type tables know: each entry's summary, and the options that each strategy takes. */
export function refineSpecSchema(schema) {
  const { Strategy, FieldRules } = schema.definitions;
  const choices = (table) => ({
    type: "string",
    enum: Object.keys(table),
    enumDescriptions: Object.values(table).map(({ summary }) => summary),
  });
  Strategy.properties.type = { description: Strategy.properties.type.description, ...choices(strategyTypes) };
  FieldRules.properties.type = { description: FieldRules.properties.type.description, ...choices(valueTypes) };
  delete schema.definitions.FieldType;
  delete schema.definitions.StrategyType;

  const optionsOf = ({ needs, takes = [] }) => [...needs, ...takes];
  const options = [...new Set(Object.values(strategyTypes).flatMap(optionsOf))].filter(
    (option) => option !== "pattern",
  );
  Strategy.allOf = Object.entries(strategyTypes).map(([name, type]) => ({
    if: { required: ["type"], properties: { type: { const: name } } },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: {
      required: type.needs,
      properties: Object.fromEntries(
        options.filter((option) => !optionsOf(type).includes(option)).map((option) => [option, false]),
      ),
    },
  }));
  Object.assign(schema, { if: { type: "object", required: ["extends"] }, else: { required: ["fields"] } });
}
