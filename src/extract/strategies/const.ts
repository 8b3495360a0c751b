import { defineStrategy } from "../strategy.ts";

export const constant = defineStrategy({
  summary: "A fixed value, such as the currency of a shop that has only one.",
  needs: ["value"],
  compile:
    ({ value }) =>
    () => ({ text: String(value), machine: true }),
});
