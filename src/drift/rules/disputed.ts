import { plural, quote } from "../../model/text.ts";
import type { DriftRule } from "../rule.ts";

/** The page itself says that a value is wrong, so no share of disputes is usual, and one run is proof enough. */
export const disputed: DriftRule = {
  headline: "the pages dispute %",
  advice:
    "None of these values is published. A record whose price or currency is disputed keeps its last good values; any other is published without the value.",
  steps: ["explain", "repair", "overrule"],
  find: ({ facts }) =>
    facts.causes("disputed").map((cause) => {
      const { count, samples } = facts.seen(cause);
      const message = `${quote(cause.field)} is disputed on ${count} of ${plural(facts.records, "record")}`;
      return { ...cause, message, samples, patience: 1 };
    }),
  isClear: ({ facts, held }, alert) =>
    facts.records > 0 &&
    facts.seen(alert).count === 0 &&
    !held.some(({ cause, field }) => cause === "disputed" && field === alert.field),
  clearRuns: 1,
};
