import { isText } from "domhandler";
import { defineGenerator } from "../candidate.ts";
import { handlesOf } from "../handles.ts";
import { markupSpots } from "../markup-spots.ts";
import { ancestorsOf, rootOf } from "../nodes.ts";
import { anywhereIn, stepsDown } from "../xpath-steps.ts";

const MAX_DISTANCE = 4;

/** A text that shares its element with other content, which CSS cannot select. */
export const ownText = defineGenerator({
  spots: markupSpots,
  routes({ node }, scope) {
    if (!isText(node)) return [];
    const anchors = ancestorsOf(node, rootOf(scope))
      .slice(0, MAX_DISTANCE)
      .flatMap((element) =>
        handlesOf(element)
          .slice(0, 3)
          .map(({ xpath, cost }) => ({
            element,
            start: anywhereIn(scope) + xpath,
            cost: /^(div|span|td|tr|li|p)$/.test(xpath) ? cost * 2 : cost,
          })),
      );
    if (scope.element) anchors.push({ element: scope.element, start: ".", cost: 2 });
    return anchors.map(({ element, start, cost }) => {
      const steps = stepsDown(element, node);
      const counted = steps.filter((step) => /\[([2-9]|\d\d+)\]$/.test(step)).length;
      return {
        strategy: { type: "xpath", selector: start + steps.join("") },
        cost: cost + 0.4 + steps.length * 0.4 + counted * 1.2,
        positional: true,
      };
    });
  },
});
