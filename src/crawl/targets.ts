import type { Target } from "../model/run.ts";
import { pageKey } from "./redirect.ts";

/** A page that tells which products there are. If one fails, no product can be called missing. */
export function isListing({ kind }: Pick<Target, "kind">): boolean {
  return kind === "listing" || kind === "links" || kind === "sitemap";
}

/** One URL may be read both for its links and for its record. */
export function targetKey(target: Pick<Target, "kind" | "url">): string {
  return `${isListing(target) ? target.kind : "product"} ${pageKey(target.url)}`;
}

/** At most `count` items, from the first to the last. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const kept = new Set(
    Array.from({ length: Math.max(count, 0) }, (_, step) => Math.round((step * (items.length - 1)) / (count - 1 || 1))),
  );
  return items.filter((_item, index) => kept.has(index));
}
