import { quote } from "../../model/text.ts";
import { rateRule } from "../rate-rule.ts";

export const markerMissing = rateRule(
  "marker_missing",
  ({ subject }, share) => `${quote(subject)} matches nothing on ${share} pages`,
);
