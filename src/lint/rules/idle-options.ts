import { quote } from "../../model/text.ts";
import type { Finding } from "../../spec/finding.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { valueTypes } from "../../values/types.ts";
import type { LintRule } from "../rule.ts";

/** An option that the field's type would ignore is a check that its author only believes to have. */
export const idleOptions: LintRule = function* (spec, whole) {
  for (const [name, field] of whole ? Object.entries(spec.fields) : []) {
    const idle = (path: KeyPath, types: string): Finding => ({
      code: "option-without-effect",
      message: `${quote(path.at(-1))} has no effect on ${quote(name)}, whose type is ${quote(field.type)}`,
      help: `give the field the type ${types}, or remove the option`,
      at: ["fields", name, ...path],
      part: "key",
    });
    if (field.type !== "url") {
      for (const option of ["keep_fragment", "drop_params"] as const)
        if (field[option] !== undefined) yield idle([option], "`url`");
    }
    if (valueTypes[field.type].numeric) continue;
    const numeric = "`money`, `number` or `integer`";
    for (const option of ["min", "max", "max_delta_vs_snapshot"] as const) {
      if (field.validation?.[option] !== undefined) yield idle(["validation", option], numeric);
    }
    for (const [position, { scale }] of field.strategies.entries())
      if (scale !== undefined) yield idle(["strategies", position, "scale"], numeric);
  }
};
