import { defineGenerator } from "../candidate.ts";

/** The page's own URL, or with a `pattern`, an id in it. */
export const url = defineGenerator({
  spots: ({ page, element, data }) =>
    page.input.url === undefined || element || data !== undefined
      ? []
      : [{ text: page.input.url, family: "url", machine: true }],
  routes: () => [{ strategy: { type: "url" }, cost: 2 }],
});
