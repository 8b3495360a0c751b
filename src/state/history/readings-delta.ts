// A site that takes several runs notes when each page was last read. In full, that would cost every step all its URLs.
import type { PagesRead, Stamp } from "../../model/store.ts";

/** A page, or a stretch of the pages that the readings before had, as its start and its length. */
type Pages = string | [start: number, length: number];

export type ReadingsDelta = { stamp: Stamp; pages: Pages[] }[];

export function readingsDelta(before: PagesRead[] = [], after: PagesRead[]): ReadingsDelta {
  const places = new Map(before.flatMap(({ pages }) => pages).map((page, place) => [page, place]));
  return after.map(({ stamp, pages }) => {
    const parts: Pages[] = [];
    for (const page of pages) {
      const [place, last] = [places.get(page), parts.at(-1)];
      if (Array.isArray(last) && last[0] + last[1] === place) last[1]++;
      else parts.push(place === undefined ? page : [place, 1]);
    }
    return { stamp, pages: parts };
  });
}

export function readingsFrom(before: PagesRead[] = [], delta: ReadingsDelta): PagesRead[] {
  const known = before.flatMap(({ pages }) => pages);
  return delta.map(({ stamp, pages }) => ({
    stamp,
    pages: pages.flatMap((part) => (Array.isArray(part) ? known.slice(part[0], part[0] + part[1]) : part)),
  }));
}
