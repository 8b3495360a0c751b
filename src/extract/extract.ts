import { OverLimitError } from "../model/limits.ts";
import type { PageInput, PageResult, ReadOptions } from "../model/page.ts";
import { quote } from "../model/text.ts";
import type { Page } from "../page/page.ts";
import type { Selector } from "../page/selector.ts";
import { cutShort } from "../product/cut-short.ts";
import { readProduct } from "../product/evidence/product.ts";
import { isMarkup } from "../product/markup.ts";
import { emptyListingNotice, notFoundSign } from "../product/not-found.ts";
import type { Scope } from "../product/scope.ts";
import { viewOf } from "../product/view.ts";
import { detectWall } from "../product/walls.ts";
import type { Spec } from "../spec/spec.ts";
import { normalizeUrl, resolveUrl } from "../values/url.ts";
import type { CompiledSpec } from "./compile.ts";
import { nextPageOf, vacantListing } from "./listing-end.ts";
import { readRecord } from "./record.ts";
import { statedRows } from "./stated.ts";

type Findings = Partial<PageResult> & Pick<PageResult, "outcome">;

const SEARCH = /\/(catalog)?(search|suche|recherche|buscar|busca|zoeken|szukaj)(\/result)?\/?(\.\w+)?\?/i;

/** The one extractor. Several specs may read one `Page`, and share its parse. */
export function extractPage(compiled: CompiledSpec, page: Page, options: ReadOptions = {}): PageResult {
  try {
    const findings = judge(compiled, page, options);
    if (options.findNoProduct && isNoProduct(compiled, page, findings)) findings.isNoProduct = true;
    return pageResult(compiled.spec, page.input, findings);
  } catch (error) {
    if (!(error instanceof OverLimitError)) throw error;
    return pageResult(compiled.spec, page.input, { outcome: "over_limit", reason: error.message });
  }
}

export function pageResult(
  spec: Spec,
  { source, url }: Pick<PageInput, "source" | "url">,
  findings: Findings,
): PageResult {
  return {
    source,
    spec: spec.name,
    version: spec.version,
    ...(url && { url }),
    ...findings,
    records: findings.records ?? [],
  };
}

/**
 * Decides what the page is, in this order: a wall, gone, cut short, a listing to follow, empty or drifted, or records.
 */
function judge(compiled: CompiledSpec, page: Page, options: ReadOptions): Findings {
  const { spec, markers } = compiled;
  const matching = (selectors: Selector[]): string | undefined =>
    selectors.find((selector) => page.first(selector))?.source;
  const marked = (outcome: "denied" | "gone" | "empty"): Findings | undefined => {
    const marker = matching(markers[outcome]);
    return marker === undefined
      ? undefined
      : { outcome, marker, reason: `the \`${outcome}\` marker ${quote(marker)} matches` };
  };
  const withoutRecords = (reason: string, marker?: string): Findings =>
    marked("empty") ??
    (compiled.each || options.listing ? builtInEmpty(spec, page) : undefined) ?? {
      outcome: "selector_drift",
      reason,
      ...(marker && { marker }),
      ...vacantListing(compiled, page, options),
    };

  const refused = marked("denied") ?? builtInWall(page) ?? marked("gone");
  if (refused) return refused;

  const notFound = notFoundSign(page);
  if (notFound !== undefined && !marked("empty"))
    return { outcome: "gone", marker: "not-found page", reason: `the page says ${quote(notFound)}` };

  // A fixture with stated values is exempt: people trim those by hand, and have vouched for the values.
  if (compiled.verified.length > 0 && !options.stated?.length && cutShort(page) === "surely")
    return { outcome: "cut_short", reason: "the page stops in the middle of its markup" };

  const home = `https://${spec.site}/`;
  // `page.require` describes the pages that hold records, so a listing is judged by its links alone.
  if (options.listing && compiled.follow) {
    const follow = compiled.follow(page, home);
    if (follow.length > 0) return { outcome: "ok", follow, ...nextPageOf(compiled, page, options) };
    return { ...withoutRecords("`source.follow` finds no links", spec.source?.follow?.selector), follow };
  }

  if (!compiled.each && !options.candidates && leadsToListing(compiled, page))
    return { outcome: "gone", reason: `the product's URL now leads to a listing, ${quote(page.input.url)}` };

  const missing = markers.require.find((selector) => !page.first(selector))?.source;
  if (missing !== undefined) return withoutRecords(`the required marker ${quote(missing)} does not match`, missing);

  const empty = compiled.each || options.candidates ? undefined : marked("empty");
  if (empty) return empty;
  const scopes = scopesOf(compiled, page, options);
  if (options.candidates?.length === 0) return withoutRecords("the plugin finds no records");
  if (scopes.length === 0) {
    const each = spec.records?.each;
    return withoutRecords(
      "`records.each` matches nothing",
      typeof each === "string" ? each : (each?.selector ?? each?.path),
    );
  }
  return readRecords(compiled, page, scopes, options);
}

function scopesOf({ each }: CompiledSpec, page: Page, { candidates }: ReadOptions): Scope[] {
  if (candidates) return candidates.map((candidate) => ({ page, candidate, isOneOfSeveral: candidates.length > 1 }));
  return each?.(page) ?? [{ page }];
}

function readRecords(compiled: CompiledSpec, page: Page, scopes: Scope[], options: ReadOptions): Findings {
  const { spec } = compiled;
  const rowFor = statedRows(spec, page, options.stated ?? [], scopes.length);
  const read = scopes.map((scope, position) => readRecord(compiled, scope, options, (data) => rowFor(data, position)));
  // Working out the page's kind is slow, so it is done only for a page that gave no price.
  const isPriceless = readsPrice(compiled) && !compiled.each && read.every(({ record }) => record.data.price == null);
  if (isPriceless && !options.stated?.length && isMarkup(page) && viewOf({ page }, spec.locale).kind() === "not-found")
    return { outcome: "gone", marker: "not-found page", reason: "the page says that it does not exist" };
  return {
    outcome: "ok",
    records: read.map(({ record }) => record),
    ...(compiled.follow ? {} : nextPageOf(compiled, page, options)),
    ...(options.explain && { explanation: read.map(({ attempts }) => attempts) }),
  };
}

/** Shops send the visitors of a retired product to its category, or to a search for its name. */
function leadsToListing(compiled: CompiledSpec, page: Page): boolean {
  const [asked, answered] = [page.input.source, page.input.url ?? ""].map((address) => resolveUrl(address));
  if (!asked || !answered || normalizeUrl(asked) === normalizeUrl(answered) || !readsPrice(compiled)) return false;
  if (SEARCH.test(answered.href) && !SEARCH.test(asked.href)) return true;
  const view = viewOf({ page }, compiled.spec.locale);
  return isMarkup(page) && view.kind() === "listing" && !readProduct(view).price;
}

function readsPrice({ verified }: CompiledSpec): boolean {
  return verified.some(({ name }) => name === "price");
}

function builtInEmpty({ locale }: Spec, page: Page): Findings | undefined {
  const notice = isMarkup(page) ? emptyListingNotice(viewOf({ page }, locale)) : undefined;
  return notice === undefined
    ? undefined
    : { outcome: "empty", marker: "empty-listing notice", reason: `the page says ${quote(notice)}` };
}

function isNoProduct({ spec }: CompiledSpec, page: Page, { outcome, records = [] }: Findings): boolean {
  if ((outcome !== "ok" && outcome !== "selector_drift") || !isMarkup(page)) return false;
  if (records.some(({ valid, data }) => valid && data.price !== null)) return false;
  return viewOf({ page }, spec.locale).kind() !== "product";
}

function builtInWall(page: Page): Findings | undefined {
  const marker = detectWall(page);
  return marker === undefined ? undefined : { outcome: "denied", marker, reason: `the page is a wall: ${marker}` };
}
