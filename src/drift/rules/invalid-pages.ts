import { rateRule } from "../rate-rule.ts";
import type { DriftRule } from "../rule.ts";
import { markerMissing } from "./marker-missing.ts";

const byRate = rateRule(
  "invalid_pages",
  (_cause, share) => `${share} pages are gone, lead elsewhere or cannot be read`,
);

/** The valid-page ratio, where no missing marker explains its fall. */
export const invalidPages: DriftRule = {
  headline: "pages are gone or unreadable",
  steps: ["rerun", "accept"],
  ...byRate,
  find: (context) => (markerMissing.find(context).length > 0 ? [] : byRate.find(context)),
};
