// What a listing's page says of the pages after it. `crawl/chain.ts` decides from this where the listing ends.
import type { EmptyListing, PageResult, ReadOptions } from "../model/page.ts";
import type { Page } from "../page/page.ts";
import { embeddedData } from "../product/embedded/embedded.ts";
import { holdersIn } from "../product/embedded/linked-data.ts";
import { isMarkup } from "../product/markup.ts";
import { nextPageUrl } from "../product/next-page.ts";
import { viewOf } from "../product/view.ts";
import { isCounted, withQuery } from "../spec/request.ts";
import type { CompiledSpec } from "./compile.ts";
import { isPageZero, restOf, showsMoreProducts } from "./paging-notes.ts";
import { endsOnEmptyList } from "./strategies/json.ts";

export type Onward = Pick<PageResult, "next" | "unfollowed" | "rest">;

export function nextPageOf({ spec, next: find }: CompiledSpec, page: Page, { findUnfollowed }: ReadOptions): Onward {
  const home = `https://${spec.site}/`;
  const paging = spec.source?.next;
  const [found] = find?.(page, home) ?? [];
  const next = found !== undefined && isCounted(paging) ? countedFromZero(page, home, found, paging?.param) : found;
  const leadsOn = next !== undefined && next !== page.input.url && !isCounted(paging);
  const looksOn = findUnfollowed && !leadsOn;
  const unfollowed = looksOn ? linkedPage(page, home) : undefined;
  return {
    ...(next !== undefined && { next }),
    ...(unfollowed !== undefined && { unfollowed }),
    ...(looksOn && paging && !isMarkup(page) && { rest: restOf(page) }),
    ...(looksOn && isCounted(paging) && !unfollowed && isMarkup(page) && showsMoreProducts(page) && { rest: "more" }),
  };
}

function linkedPage(page: Page, home: string): string | undefined {
  return page.input.nextLink ?? nextPageUrl(page, home);
}

/**
 * Most shops count pages from 1, so a URL with no number is followed by page 2. If the page's own link or data shows
 * that the shop counts from 0, it is followed by page 1.
 */
function countedFromZero(page: Page, home: string, next: string, param = ""): string {
  const numberIn = (url = ""): string | null | undefined => URL.parse(url)?.searchParams.get(param);
  if (numberIn(next) !== "2" || numberIn(page.input.source) || numberIn(page.input.url)) return next;
  const isZero = numberIn(linkedPage(page, home)) === "1" || (!isMarkup(page) && isPageZero(page));
  return isZero ? withQuery(next, param, "1") : next;
}

/** What a paged listing with no records and no links to follow says: that its list is empty, or where it goes on. */
export function vacantListing(compiled: CompiledSpec, page: Page, options: ReadOptions): Partial<PageResult> {
  const { source, records } = compiled.spec;
  if (!source?.next || (source.follow && !options.listing)) return {};
  const onward = options.findUnfollowed ? nextPageOf(compiled, page, options) : {};
  const list = source.follow ? { type: "json", ...source.follow } : records?.each;
  const { type, path, ...place } = typeof list === "object" ? list : { type: "css", path: undefined };
  if (type === "json" && path !== undefined && endsOnEmptyList({ ...place, type, path }, page))
    return { outcome: "empty", reason: "its list is empty", marker: undefined, ...onward };
  return options.findUnfollowed ? { ...onward, emptyListing: emptyListingOf(compiled, page) } : {};
}

function emptyListingOf({ spec, markers }: CompiledSpec, page: Page): EmptyListing | undefined {
  if (!isMarkup(page)) return hasEntriesOrError(page) ? undefined : "no markers";
  if (viewOf({ page }, spec.locale).kind() === "listing") return undefined;
  if (spec.source?.follow || markers.require.length === 0) return "no markers";
  return markers.require.every((marker) => page.first(marker)) ? "markers match" : "marker missing";
}

/** Many APIs, and GraphQL as a rule, report a failure with status 200. */
function hasEntriesOrError(page: Page): boolean {
  return embeddedData({ page }).some(({ value }) =>
    [...holdersIn(value)].some(([holder]) =>
      Array.isArray(holder) ? holder.length > 0 : Boolean(holder.error ?? holder.errors),
    ),
  );
}
