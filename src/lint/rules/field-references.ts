import { suggestChoice } from "../../model/spelling.ts";
import { quote } from "../../model/text.ts";
import type { Finding } from "../../spec/finding.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import type { LintRule } from "../rule.ts";

export const fieldReferences: LintRule = function* (spec, whole) {
  const names = Object.keys(spec.fields);
  // A parent that did not load may hold the field.
  if (!whole && (spec.extends !== undefined || names.length === 0)) return;
  const unknown = (key: string, name: string, at: KeyPath): Finding[] =>
    names.includes(name)
      ? []
      : [
          {
            code: "unknown-field",
            message: `${quote(key)} names ${quote(name)}, which is not a field`,
            help: suggestChoice(name, names),
            at,
            part: "key",
          },
        ];

  for (const [index, name] of (spec.identity ?? []).entries()) yield* unknown("identity", name, ["identity", index]);
  for (const [field, { required }] of Object.entries(spec.fields)) {
    if (typeof required !== "object") continue;
    for (const name of Object.keys(required.unless))
      yield* unknown("unless", name, ["fields", field, "required", "unless", name]);
  }
};
