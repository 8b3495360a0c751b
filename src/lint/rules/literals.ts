import { readLiteral } from "../../extract/compile.ts";
import { quote } from "../../model/text.ts";
import type { Finding } from "../../spec/finding.ts";
import type { LiteralValue } from "../../spec/format.ts";
import type { Field } from "../../spec/spec.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { valueTypes } from "../../values/types.ts";
import { type LintRule, strategiesOf } from "../rule.ts";

/** Values written in the spec read as their field's type. */
export const literals: LintRule = function* (spec) {
  const check = (field: Field | undefined, literal: LiteralValue | undefined, at: KeyPath): Finding[] => {
    if (!field || literal === undefined || readLiteral(spec, field, String(literal)) !== null) return [];
    return [
      {
        code: "invalid-literal",
        message: `${quote(literal)} does not read as ${quote(field.type)}`,
        help: `that type holds: ${valueTypes[field.type].summary}`,
        at,
      },
    ];
  };
  for (const { field, strategy, at } of strategiesOf(spec)) {
    if (strategy.map === undefined && strategy.pattern === undefined)
      yield* check(field, strategy.value, [...at, "value"]);
    for (const key of ["present_means", "absent_means"] as const) yield* check(field, strategy[key], [...at, key]);
    for (const [key, value] of Object.entries(strategy.map ?? {})) yield* check(field, value, [...at, "map", key]);
  }
  for (const [name, field] of Object.entries(spec.fields)) {
    for (const [index, member] of (field.validation?.enum ?? []).entries())
      yield* check(field, member, ["fields", name, "validation", "enum", index]);
    for (const [other, values] of Object.entries(typeof field.required === "object" ? field.required.unless : {})) {
      for (const [index, value] of values.entries())
        yield* check(spec.fields[other], value, ["fields", name, "required", "unless", other, index]);
    }
  }
};
