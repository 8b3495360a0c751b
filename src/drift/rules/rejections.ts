import { quote } from "../../model/text.ts";
import { rateRule } from "../rate-rule.ts";

export const rejections = rateRule(
  "rejections",
  ({ field, subject }, share) =>
    `${share} records are rejected as ${quote(subject)}${field === undefined ? "" : ` in ${quote(field)}`}`,
);
