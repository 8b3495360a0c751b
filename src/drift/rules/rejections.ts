import { quote } from "../../model/text.ts";
import { rateRule } from "../rate-rule.ts";
import type { DriftRule } from "../rule.ts";

export const rejections: DriftRule = {
  headline: "records are rejected for %",
  steps: ["mend"],
  ...rateRule(
    "rejections",
    ({ field, subject }, share) =>
      `${share} records are rejected as ${quote(subject)}${field === undefined ? "" : ` in ${quote(field)}`}`,
  ),
};
