import { type Element, isTag } from "domhandler";
import { ancestry, splitName } from "../../product/names.ts";
import type { Scope } from "../../product/scope.ts";
import { viewOf } from "../../product/view.ts";
import * as named from "../../product/vocabulary/names.ts";
import { nameWords, rootOf, shownNodes } from "../nodes.ts";
import type { Trial } from "../trial.ts";
import { MODIFIER } from "../weights.ts";
import type { CostedStrategy, Place } from "./candidate.ts";
import { speaksOf } from "./names.ts";
import { matchesOf, selectorsFor } from "./selectors.ts";

/** Elements whose presence is the value: a badge, a sold-out notice, a buy button that can be pressed. */
export function presencePlaces(scope: Scope, { name, type, locale }: Trial): Place[] {
  if ((type !== "availability" && type !== "boolean") || scope.data !== undefined) return [];
  const view = viewOf(scope, locale);
  const wanted = splitName(name).filter((word) => word.length > 2 && word !== "has");
  const isSign = (words: string[]): boolean =>
    type === "boolean" ? speaksOf(words, wanted) : named.SOLD_OUT.test(words.join(" "));
  const signs = shownNodes(rootOf(scope))
    .filter(isTag)
    .filter((element) => isSign(nameWords(element)));
  if (type === "boolean")
    return signs.map((node) => placeOf(scope, node, { present_means: true, absent_means: false }));
  const { button, statements } = view.stock();
  const control = button && ancestry(button, 3).find((level) => /^(button|input|a)$/.test(level.name));
  // Shops ship a notice on every page and hide it, so only one that says something here is a sign.
  const notices = signs.filter((node) => statements.some(({ element }) => ancestry(element).includes(node)));
  return [
    ...notices.map((node) => placeOf(scope, node, { present_means: "out_of_stock" })),
    ...(control ? [placeOf(scope, control, { present_means: "in_stock" }, ":not([disabled])")] : []),
  ];
}

function placeOf(
  scope: Scope,
  node: Element,
  means: { present_means: string | boolean; absent_means?: boolean },
  state = "",
): Place {
  const rules = (): CostedStrategy[] =>
    selectorsFor(node, scope)
      // A selector that also matches the buttons of other products would never miss.
      .filter(({ selector, isPositional }) => !isPositional && matchesOf(selector, scope).length === 1)
      .map(({ selector, cost }) => ({
        strategy: { type: "css", selector: selector + state, ...means },
        cost: cost + MODIFIER.presence,
      }));
  return { text: String(means.present_means), source: "attribute", machine: true, node, rules };
}
