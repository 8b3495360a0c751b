import { quote } from "../../model/text.ts";
import type { LintRule } from "../rule.ts";

const FIELD_NAME = /^\p{L}[\p{L}\p{N}_ .-]{0,63}$/u;

export const fields: LintRule = function* (spec, whole) {
  if (whole && Object.keys(spec.fields).length === 0)
    yield { code: "no-fields", message: "the spec has no fields", help: "add one, such as `price`", at: ["fields"] };
  for (const [name, { strategies }] of Object.entries(spec.fields)) {
    const at = ["fields", name];
    if (!FIELD_NAME.test(name) || name in Object.prototype) {
      yield {
        code: "invalid-field-name",
        message: `${quote(name)} cannot name a field`,
        help: "start with a letter, and use letters, digits and `_`",
        at,
        part: "key",
      };
    }
    if (whole && strategies.length === 0) {
      yield {
        code: "missing-key",
        message: `${quote(name)} needs \`strategies\``,
        help: "add `strategies:` with at least one entry",
        at,
      };
    }
  }
};
