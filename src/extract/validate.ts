import type { Rejection, Value } from "../model/record.ts";
import { quote } from "../model/text.ts";
import type { Validation } from "../spec/format.ts";
import { normalizeText } from "../values/text.ts";
import { compilePattern } from "./pattern.ts";

type Present = NonNullable<Value>;
export type Validated = { value: Present } | Omit<Rejection, "field">;

/** `readLiteral` puts an `enum` member in the field's normal form, so that `5` allows "5.00". */
export function compileValidation(
  rules: Validation,
  readLiteral: (text: string) => Value,
): (value: Present) => Validated {
  const pattern = rules.pattern === undefined ? undefined : compilePattern(rules.pattern);
  const fold = (value: Value): string => normalizeText(String(value)).toLowerCase();
  const members = rules.enum?.map((member) => readLiteral(String(member)) ?? String(member));
  const byFolded = members && new Map(members.map((member) => [fold(member), member]));

  return (read) => {
    const value = byFolded ? byFolded.get(fold(read)) : read;
    if (value === undefined)
      return { category: "not_in_enum", message: `${quote(read)} is not one of ${quote(members?.join(", "))}` };
    if (rules.min !== undefined && Number(value) < rules.min)
      return { category: "out_of_range", message: `${quote(value)} is below \`min\` (${rules.min})` };
    if (rules.max !== undefined && Number(value) > rules.max)
      return { category: "out_of_range", message: `${quote(value)} is above \`max\` (${rules.max})` };
    if (pattern && !pattern.test(String(value)))
      return { category: "pattern_mismatch", message: `${quote(value)} does not match ${quote(rules.pattern)}` };
    return { value };
  };
}
