import type { Scope } from "../../extract/strategy.ts";
import { elementText } from "../../page/element-text.ts";
import type { Spot } from "../candidate.ts";
import { isFormerPrice, wordsAt } from "../meaning.ts";
import { ancestorsOf, elementOf, rootOf } from "../nodes.ts";
import { shownPrices } from "../product-cards.ts";
import { speaksOfOtherAmount, wordsOf } from "../words.ts";

const MAX_BOX_TEXT = 200;
const MAX_DISCOUNT = 0.8;

/** Whether a lower amount stands right beside this one, as a sale price does beside a list price that only a style sheet strikes. */
export function hasLowerPriceBeside({ node }: Spot, amount: number, scope: Scope, locale?: string): boolean {
  if (!node) return false;
  const lengthOf = (element: Parameters<typeof elementText>[0]): number =>
    elementText(element).replace(/\s+/g, "").length;
  const levels = [...ancestorsOf(elementOf(node), rootOf(scope)), ...(scope.element ? [scope.element] : [])].slice(
    0,
    8,
  );
  const own = lengthOf(elementOf(node));
  const [near, far] = levels.filter((level) => lengthOf(level) > own);
  const box = far && lengthOf(far) <= MAX_BOX_TEXT ? far : near;
  if (!box) return false;
  return shownPrices({ page: scope.page, element: box }, locale).some(
    ({ spot, amount: other }) =>
      Number(other) < amount &&
      Number(other) >= amount * (1 - MAX_DISCOUNT) &&
      !isFormerPrice(spot) &&
      !speaksOfOtherAmount([...wordsAt(spot), ...wordsOf(spot.text)]),
  );
}
