// What a JSON reply says of its own paging, beside its list.
import { isObject } from "../model/canonical.ts";
import type { MorePages } from "../model/page.ts";
import type { Page } from "../page/page.ts";
import { embeddedData } from "../product/embedded/embedded.ts";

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

export function isPageZero(page: Page): boolean {
  return notesIn(page).some(([name, value]) => PAGE_NUMBER.test(name) && value === 0);
}

/** The members that are in no list, and so are about the reply and not about one product. */
function notesIn(page: Page): Note[] {
  const membersOf = (value: unknown, depth: number): Note[] =>
    isObject(value) && depth < DEEPEST
      ? Object.entries(value).flatMap((note): Note[] => [note, ...membersOf(note[1], depth + 1)])
      : [];
  return embeddedData({ page }).flatMap(({ value }) => membersOf(value, 0));
}
