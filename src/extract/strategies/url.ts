import { defineStrategy } from "../strategy.ts";

export const url = defineStrategy({
  summary: "The page's own URL. Narrow it with `pattern` to read an id from it.",
  needs: [],
  compile:
    () =>
    ({ page }) =>
      page.input.url === undefined ? undefined : { text: page.input.url, machine: true },
});
