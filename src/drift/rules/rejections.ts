import { plural, quote } from "../../model/text.ts";
import { rateRule } from "../rate-rule.ts";
import type { DriftFinding, DriftRule, RuleContext } from "../rule.ts";

const CONFLICT = "identity_conflict";

const byRate = rateRule(
  "rejections",
  ({ field, subject }, share) =>
    `${share} records are rejected as ${quote(subject)}${field === undefined ? "" : ` in ${quote(field)}`}`,
);

export const rejections: DriftRule = {
  headline: "records are rejected for %",
  steps: ["repair"],
  ...byRate,
  find: (context) => [...byRate.find(context).filter(({ subject }) => subject !== CONFLICT), ...conflicts(context)],
  isClear: (context, alert) =>
    byRate.isClear(context, alert) && (alert.subject !== CONFLICT || conflicts(context).length === 0),
};

/** One of the two contents is wrong, so no share of conflicts is usual. */
function conflicts({ facts }: RuleContext): DriftFinding[] {
  const { count, samples } = facts.seen({ kind: "rejections", subject: CONFLICT });
  const message = `${plural(count, "record")} had another's identity, and neither is published; add the field that tells them apart to \`identity\``;
  return count > 0 ? [{ subject: CONFLICT, message, samples, patience: 1 }] : [];
}
