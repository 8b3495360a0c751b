// The box around the heading that has the price and the buy button. Where it settles a question, the rest of the page
// is not parsed.

import { ancestry } from "./names.ts";
import { soundsNotFound } from "./not-found.ts";
import { contentsOf, isShort } from "./shown/contents.ts";
import { shownStock } from "./shown/stock.ts";
import { ProductView } from "./view.ts";

const MAX_BOX_LENGTH = 8000;
/** The prominence of an amount that stands at the heading, has its sign, and is named as the price. */
const UNMISTAKABLE = 4.5;

/**
 * A view of the smallest box around the heading that has a price and says whether it can be bought. It differs from
 * the whole page's only in the text that it reads. Undefined where the page has no such box.
 */
export function buyBoxOf(whole: ProductView): ProductView | undefined {
  const box = searchedBox(whole);
  return box && isBuyBox(box) ? box : undefined;
}

/** The buy box. Where there is none, the largest box that was tried, if its price is unmistakable. */
export function priceBoxOf(whole: ProductView): ProductView | undefined {
  const box = searchedBox(whole);
  return box && (isBuyBox(box) || (box.prices()[0]?.prominence ?? 0) >= UNMISTAKABLE) ? box : undefined;
}

function searchedBox(whole: ProductView): ProductView | undefined {
  return whole.once("buy box", () => {
    const { page, locale, heading } = whole;
    let view: ProductView | undefined;
    let lastLength = 0;
    for (const box of heading && !soundsNotFound(heading) ? ancestry(heading).slice(1) : []) {
      if (!isShort(page, box, MAX_BOX_LENGTH)) break;
      const { length, digit } = contentsOf(page, box);
      if (!digit || length === lastLength) continue;
      lastLength = length;
      view = new ProductView(page, locale, { buyBox: box });
      if (isBuyBox(view)) break;
    }
    return view;
  });
}

function isBuyBox(view: ProductView): boolean {
  if (view.prices().length === 0) return false;
  const { button, statements, awaited } = shownStock(view);
  // "Back in stock soon" counts only if the page's data does not call it a pre-order. That is tested last, as it parses
  // more.
  return button !== undefined || statements.length > 0 || (awaited !== undefined && view.stock().statements.length > 0);
}
