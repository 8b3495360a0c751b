import { subjectOf } from "../../extract/verify/verify.ts";
import { quote } from "../../model/text.ts";
import type { Finding } from "../../spec/finding.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { valueTypes } from "../../values/types.ts";
import type { LintRule } from "../rule.ts";

const FIELDS_ONLY = ["pattern", "map", "scale", "present_means", "absent_means"] as const;

/** Options that would be ignored. They are errors, since the spec's author believes that they apply. */
export const idleOptions: LintRule = function* (spec, whole) {
  const each = spec.records?.each;
  for (const option of FIELDS_ONLY) {
    if (typeof each !== "object" || each[option] === undefined) continue;
    const help = "narrow its selector or path instead, or move the option to a field's strategy";
    const message = `${quote(option)} has no effect on \`records.each\``;
    yield { code: "option-without-effect", message, help, at: ["records", "each", option], part: "key" };
  }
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
    if (field.role !== undefined && field.type !== "money") yield idle(["role"], "`money`");
    if (field.verify === true && !subjectOf(name, field)) {
      const message = `${quote(name)} is not a field that can be verified`;
      const help = "`price`, `list_price`, `currency`, `availability` and money fields with a `role` are";
      yield { code: "option-without-effect", message, help, at: ["fields", name, "verify"], part: "key" };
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
