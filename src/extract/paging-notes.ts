// What a listing says of its own paging, beside its list.

import type { Element } from "domhandler";
import { isObject } from "../model/canonical.ts";
import type { MorePages } from "../model/page.ts";
import { elementText } from "../page/element-text.ts";
import type { Page } from "../page/page.ts";
import { compileSelector } from "../page/selector.ts";
import { embeddedData } from "../product/embedded/embedded.ts";
import { isInPager } from "../product/next-page.ts";
import { viewOf } from "../product/view.ts";
import { normalizeText } from "../values/text.ts";

/** As deep as GraphQL's `data.category.products.pageInfo.hasNextPage`. */
const DEEPEST = 5;
const HAS_MORE = /^(has|is)_?(more|next)/i;
const PAGE_COUNT = /^((total|nb|num)_?pages|page_?count|last_?page)$/i;
const TOTAL = /^(total|nb_?hits|num_?found)/i;
const PAGE_NUMBER = /^(current_?)?page(_?(number|index|no))?$/i;

type Note = [name: string, value: unknown];

export function restOf(page: Page): MorePages {
  const notes = notesIn(page);
  const said = (name: RegExp): unknown[] => notes.filter(([key]) => name.test(key)).map(([, value]) => value);
  if (said(HAS_MORE).includes(true) || said(PAGE_COUNT).some((count) => Number(count) > 1)) return "more";
  const longest = Math.max(0, ...notes.map(([, value]) => (Array.isArray(value) ? value.length : 0)));
  const totals = said(TOTAL).filter((total) => typeof total === "number");
  const isAll = totals.includes(longest) && totals.every((total) => total <= longest);
  if (isAll || said(HAS_MORE).includes(false) || said(PAGE_COUNT).includes(1)) return "none";
  return totals.some((total) => total > longest) ? "larger total" : "unknown";
}

/** "Showing 1–24 of 96 results", but neither "4 of 5 stars" nor "8 of 20 items left". */
const SHOWN_OF_TOTAL =
  /(\d+) ?(?:of|von|sur|de|di|van|av|af|z) (\d[\d.,]*) (?:produ[ck]t|produit|prodott|produt|result|résultat|risultat|ergebnis|item|arti[ck]|artículo)\p{L}*(?!\p{L}| (?:left|sold|remaining|in stock))/giu;
/** A slide show says "1 of 12 items". */
const FEWEST_SHOWN = 6;
/** The whole label, or with a count. A bare "Show more" also unfolds a filter, and "Load more reviews" is no sign. */
const LOAD_MORE =
  /^(?:load more|(?:load|show|view|see) more (?:products|results|items)|mehr laden|(?:mehr|weitere) (?:produkte|artikel)(?: laden| anzeigen)?|charger plus|(?:charger |voir |afficher )?plus de produits|cargar más(?: productos)?|carica altri(?: prodotti)?|meer laden)\P{L}*$/iu;
const BUTTONS = compileSelector("button:not([disabled]), a, [role=button]");
const BODY = compileSelector("body");

/** Whether an HTML listing shows that it has more products, by a count or by a button that loads them. */
export function showsMoreProducts(page: Page): boolean {
  const textOf = (element: Element): string => normalizeText(elementText(element));
  const view = viewOf({ page });
  // The same words in a menu or among reviews are not about the listing.
  const loadsMore = (button: Element): boolean =>
    LOAD_MORE.test(textOf(button)) &&
    !view.isHidden(button) &&
    (view.region(button) !== "furniture" || isInPager(button));
  const counts = page.all(BODY).flatMap((body) => [...textOf(body).matchAll(SHOWN_OF_TOTAL)]);
  return (
    counts.some(
      ([, shown, total = ""]) => Number(shown) >= FEWEST_SHOWN && Number(shown) < Number(total.replace(/\D/g, "")),
    ) || page.all(BUTTONS).some(loadsMore)
  );
}

export function isPageZero(page: Page): boolean {
  return notesIn(page).some(([name, value]) => PAGE_NUMBER.test(name) && value === 0);
}

/** The keys and values of a JSON reply that are outside any list. They describe the reply, and not one product. */
function notesIn(page: Page): Note[] {
  const membersOf = (value: unknown, depth: number): Note[] =>
    isObject(value) && depth < DEEPEST
      ? Object.entries(value).flatMap((note): Note[] => [note, ...membersOf(note[1], depth + 1)])
      : [];
  return embeddedData({ page }).flatMap(({ value }) => membersOf(value, 0));
}
