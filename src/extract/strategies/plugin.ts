import { defineStrategy } from "../strategy.ts";

export const plugin = defineStrategy({
  summary: "What the plugin's `extract` hook gave for this field. The default under `engine: plugin`.",
  needs: [],
  compile:
    (_strategy, field) =>
    ({ candidate }) => {
      const value = candidate?.[field.name];
      return value === undefined || value === null
        ? undefined
        : { text: String(value), machine: typeof value !== "string" };
    },
});
