import { type ListName, type Lists, partNames, type Terms } from "../model/status-page.ts";
import { foldText } from "../values/text.ts";
import { index, loadPart } from "./data.ts";

export const PAGE_SIZE = 50;
/** How many parts are asked for at once. */
const BATCH = 8;

export interface SearchQuery<Name extends ListName> {
  list: Name;
  /** A row must hold each of its words. */
  text: string;
  tags: string[];
  /** Only the rows from the first of these places up to the second. */
  range?: [from: number, to: number];
  /** From 1. */
  page: number;
}

export interface SearchResult<Row> {
  rows: Row[];
  /** How many rows come before them. */
  skipped: number;
  total: number;
  /** The search stopped once it had a page, so `total` is only what it had met by then. */
  isPartial: boolean;
}

/** A part of a list, and the places in it that count. */
interface Stretch {
  part: number;
  places: number[];
}

export function lengthOf(list: ListName): number {
  return index.lists[list].reduce((sum, size) => sum + size, 0);
}

export function matcher(text: string): (searched: string) => boolean {
  const words = foldText(text).split(" ");
  return (searched) => words.every((word) => searched.includes(word));
}

export function pageIn<Row>(all: Row[], page: number): SearchResult<Row> {
  // An old link may name a page that is no longer there.
  const skipped = Math.max(0, Math.min(page, Math.ceil(all.length / PAGE_SIZE)) - 1) * PAGE_SIZE;
  return { rows: all.slice(skipped, skipped + PAGE_SIZE), skipped, total: all.length, isPartial: false };
}

/** One page of a list. It loads no more parts than that page needs. */
export async function search<Name extends ListName>(
  query: SearchQuery<Name>,
  signal: AbortSignal,
): Promise<SearchResult<Lists[Name]>> {
  const { list, text, tags, page, range: [from, to] = [0, lengthOf(list)] } = query;
  const isFiltered = text.trim() !== "" || tags.length > 0;
  const hasWords = matcher(text);
  const filter = async ({ part, places }: Stretch): Promise<Stretch> => {
    const terms = await loadPart<Terms[]>(partNames.terms(list, part));
    const fits = (row: Terms): boolean => tags.every((tag) => row.includes(tag, 1)) && hasWords(row[0]);
    return { part, places: places.filter((place) => fits(terms[place] as Terms)) };
  };

  const waiting = partsBetween(index.lists[list], from, to);
  const hits: [part: number, place: number][] = [];
  while (waiting.length > 0 && hits.length <= page * PAGE_SIZE) {
    signal.throwIfAborted();
    const batch = waiting.splice(0, BATCH).map((stretch) => stretch());
    for (const { part, places } of isFiltered ? await Promise.all(batch.map(filter)) : batch)
      for (const place of places) hits.push([part, place]);
  }
  const shown = pageIn(hits, page);
  const rowAt = async ([part, place]: [number, number]): Promise<Lists[Name]> =>
    (await loadPart<Lists[Name][]>(partNames.rows(list, part)))[place] as Lists[Name];
  return {
    rows: await Promise.all(shown.rows.map(rowAt)),
    skipped: shown.skipped,
    total: isFiltered ? hits.length : to - from,
    isPartial: isFiltered && waiting.length > 0,
  };
}

/** Each stretch is made when its turn comes, since a list may have millions of rows. */
function partsBetween(sizes: number[], from: number, to: number): (() => Stretch)[] {
  let end = 0;
  return sizes.flatMap((size, part) => {
    const [first, last] = [Math.max(0, from - end), Math.min(size, to - end)];
    end += size;
    return first < last ? () => ({ part, places: Array.from({ length: last - first }, (_, n) => first + n) }) : [];
  });
}
