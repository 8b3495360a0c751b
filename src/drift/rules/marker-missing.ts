import { quote } from "../../model/text.ts";
import { rateRule } from "../rate-rule.ts";
import type { DriftRule } from "../rule.ts";

export const markerMissing: DriftRule = {
  headline: "the page layout changed",
  steps: ["repair"],
  ...rateRule("marker_missing", ({ subject }, share) => `${quote(subject)} matches nothing on ${share} pages`),
};
