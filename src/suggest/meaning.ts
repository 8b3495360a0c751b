import type { Scope } from "../extract/strategy.ts";
import type { Spot, Wanted } from "./candidate.ts";
import { ancestorsOf, elementOf, namesOf, rootOf, textsBeside } from "./nodes.ts";
import { fieldWords, speaksOf, speaksOfElsewhere, speaksOfFormerPrice, speaksOfOtherAmount, wordsOf } from "./words.ts";

const MAX_LABEL = 30;

/** The words nearest to a spot: its own names and its parent's, its attribute or key, and the label before it. */
export function wordsAt({ node, attribute, path }: Spot): string[] {
  if (!node) return wordsOf(path ?? "").slice(-3);
  const element = elementOf(node);
  const label = attribute ? "" : (textsBeside(node, "prev", 1)[0]?.data.trim() ?? "");
  const isLabel = label.length <= MAX_LABEL && !/\d[.,]\d/.test(label);
  return [
    ...[element, ...ancestorsOf(element).slice(0, 1)].flatMap(namesOf),
    ...wordsOf(attribute?.startsWith("data-") ? attribute.slice("data-".length) : ""),
    ...wordsOf(isLabel ? label : ""),
  ];
}

/** Struck through, or called the old, list or regular price. */
export function isFormerPrice(spot: Spot): boolean {
  const levels = spot.node ? [elementOf(spot.node), ...ancestorsOf(spot.node).slice(0, 3)] : [];
  const isStruck = levels.some(
    ({ name, attribs }) => /^(del|s|strike)$/.test(name) || /line-through/.test(`${attribs.style} ${attribs.class}`),
  );
  const own = levels[0] ? [...namesOf(levels[0]), ...wordsOf(spot.attribute ?? spot.text).slice(0, 3)] : wordsAt(spot);
  return isStruck || speaksOfFormerPrice(own);
}

/** In the navigation, the footer, or a strip of other products. */
export function isElsewhere({ node, path }: Spot, scope: Scope): boolean {
  if (!node) return speaksOfElsewhere(wordsOf(path ?? ""));
  const levels = ancestorsOf(node, rootOf(scope)).filter(({ name }) => name !== "body" && name !== "html");
  // A class such as `with-sidebar` on an element that holds the whole content says nothing of what is in it.
  return levels.slice(0, 6).some((level) => speaksOfElsewhere([level.name, ...namesOf(level)]));
}

/** What a spot's names add to the cost of reading this field from it, or take off. */
export function meaningCost(spot: Spot, field: Wanted, scope: Scope): number {
  const words = wordsAt(spot);
  const wanted = fieldWords(field.name);
  const isHeading = spot.node !== undefined && elementOf(spot.node).name === "h1" && wanted.includes("title");
  const cost = (isHeading || speaksOf(words, wanted) ? 0 : 0.8) + (isElsewhere(spot, scope) ? 1.5 : 0);
  if (field.type !== "money") return cost;
  const isOtherKind = isFormerPrice(spot) !== speaksOfFormerPrice(wanted);
  const isOtherAmount = speaksOfOtherAmount(words) && !speaksOfOtherAmount(wanted);
  return cost + (isOtherKind || isOtherAmount ? 3 : 0);
}
