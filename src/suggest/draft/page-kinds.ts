import { detectWall } from "../../extract/walls.ts";
import type { UnusedPage } from "../../model/draft.ts";
import { OverLimitError } from "../../model/limits.ts";
import { isListing as isLinkListing } from "../../spec/expected-format.ts";
import { isListing } from "../product-cards.ts";
import type { Trials } from "../trial.ts";
import type { ExamplePage } from "./example.ts";
import { statedRecords } from "./records.ts";

export async function sortPages(
  pages: ExamplePage[],
  trials: Trials,
): Promise<{ usable: ExamplePage[]; unused: UnusedPage[] }> {
  const usable: ExamplePage[] = [];
  const unused: UnusedPage[] = [];
  for (const one of pages.filter(({ expected }) => (expected.outcome ?? "ok") === "ok")) {
    const reason = await trials.visit(one.page, () => {
      try {
        const wall = one.page.document && detectWall(one.page);
        return wall && `the page is a wall: ${wall}`;
      } catch (error) {
        if (error instanceof OverLimitError) return error.message;
        throw error;
      }
    });
    if (reason) unused.push({ page: one.page.input.source, reason });
    else usable.push(one);
  }
  return { usable, unused };
}

/** Listings alone are read for their records. Beside product pages, they are read for their links. */
export async function splitListings(
  all: ExamplePage[],
  { listing, locale }: { listing?: boolean; locale?: string },
  guess: boolean,
  trials: Trials,
): Promise<{ pages: ExamplePage[]; listings: ExamplePage[]; isList: boolean }> {
  const listings: ExamplePage[] = [];
  const ownPrices = new Set<string>();
  for (const one of all) {
    const looksLike =
      guess && listing === undefined && (await trials.visit(one.page, () => isListing(one.page, ownPrices, locale)));
    if (isLinkListing(one.expected) || looksLike) listings.push(one);
  }
  const pages = all.filter((one) => !listings.includes(one));
  if (pages.length === 0) return { pages: all, listings: [], isList: all.length > 0 };
  return { pages, listings, isList: listing ?? pages.some((one) => statedRecords(one).length > 1) };
}
