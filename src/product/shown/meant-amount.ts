// Which amount is meant, where a strategy's text holds several numbers.

import { Element, Text } from "domhandler";
import type { AmountRole } from "../../model/record.ts";
import { findAmounts } from "../../values/quantity.ts";
import { declaredPrices } from "../selling-price.ts";
import { type ProductView, viewOf } from "../view.ts";
import type { ShownAmount } from "./roles.ts";

/** "6 colours", "(12)" and "6色", but neither "2 for $5" nor a bare "599" before "499 kr". */
const COUNTED = /^\)|^ ?(?!hasta|until|through)\p{L}{5}|^\p{Lo}/u;

/**
 * Picks the amount with this role from a text such as "Was $40, now $28". Every other number must be a count, or be
 * marked as something else by its words, class or strike. An unmarked pair or a range is settled only by the page's
 * data. Without `element`, only the words count.
 */
export function meantAmount(
  view: ProductView,
  text: string,
  element: Element | undefined,
  role: AmountRole,
): string | undefined {
  const tag = viewOf({ page: view.page, element: element ?? asPriceTag(text) }, view.locale);
  const amounts = tag.amounts().filter(({ run }) => !run.hidden);
  const [meant, ...same] = amounts.filter((amount) => amount.role === role);
  const only =
    meant ?? (role === "current" && amounts.length === 1 && amounts[0]?.role === "used" ? amounts[0] : undefined);
  if (!only || only.isGuess || same.some(({ value }) => value !== only.value)) return undefined;
  const isUnmarked = ({ cue, called }: ShownAmount): boolean =>
    cue?.from === "neighbour" && called === (only.called ?? called) && called !== "usual";
  const isDeclared = (): boolean =>
    declaredPrices(view).some(({ value }) => amounts.some((one) => one.role === "current" && one.value === value));
  // A sale on top of a special offer calls two amounts the sale price.
  const isReducedTwice = only.called === "current" && amounts.filter((one) => one.role === "former").length > 1;
  if (amounts.some(isUnmarked) && !isReducedTwice && !isDeclared()) return undefined;
  const known = tag.numbersShown();
  const isExplained = findAmounts(text, { locale: view.locale }).every(
    ({ value, sign, numeral, place }) =>
      known.has(Number(value)) || (!sign && /^\d+$/.test(numeral) && COUNTED.test(place.text.slice(place.end))),
  );
  return isExplained ? only.text : undefined;
}

function asPriceTag(text: string): Element {
  const content = new Text(text);
  const tag = new Element("p", { class: "price" }, [content]);
  content.parent = tag;
  return tag;
}
