import { isTag } from "domhandler";
import { defineGenerator } from "../candidate.ts";
import { markupSpots } from "../markup-spots.ts";
import { selectorsFor } from "../selectors.ts";

const ATTRIBUTE_COST = new Map(Object.entries({ title: 0.8, alt: 1.2, "aria-label": 1.2, class: 1, href: 0, src: 0 }));

/** An element's text or attribute, meta tags included. */
export const css = defineGenerator({
  spots: markupSpots,
  routes({ node, attribute, family }, scope) {
    if (!isTag(node)) return [];
    // What a page tells search engines and social networks is often shortened or decorated, so what it shows comes first.
    const extra = family === "head" ? 1.2 : attribute ? (ATTRIBUTE_COST.get(attribute) ?? 0.3) : 0;
    return selectorsFor(node, scope, attribute).map(({ selector, cost, positional }) => ({
      strategy: { type: "css", selector, ...(attribute && { attribute }) },
      cost: cost + extra,
      positional,
    }));
  },
});
