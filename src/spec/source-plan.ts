// What a spec's sources come to: the pages to start from, and what each row of the team's sheets stands for.
import type { PageOptions } from "../model/fetch.ts";
import type { Target } from "../model/run.ts";
import { isOwnListing, type Spec } from "./spec.ts";

/** A row of the watch list or of a `urls_file`. */
export interface ListedRow {
  url: string;
  /** The URL as its cell has it. */
  sheetUrl: string;
  /** The row's other columns, by header. */
  columns: Record<string, string>;
  line: number;
}

export interface PlannedRow extends ListedRow {
  /**
   * `product`: one product, which its page may hold among other variants. `page`: all records of its page, unless a
   * column picks one. `listing`: all records that its listing leads to. `entry`: one product, which is not fetched but
   * looked up among the records of the spec's own listings.
   */
  standsFor: "product" | "page" | "listing" | "entry";
}

export interface SourcePlan {
  /** In order. A URL may be named twice, and the first mention counts. */
  starts: Target[];
  rows: PlannedRow[];
  /** What the pages that a sitemap lists are. */
  sitemapLeadsTo: Target["kind"];
}

export interface ListedRows {
  /** The rows of `source.urls_file`. */
  listed?: ListedRow[];
  /** The spec's rows of the watch list. */
  watched?: ListedRow[];
}

export function planSource(spec: Spec, { listed = [], watched = [] }: ListedRows = {}): SourcePlan {
  const { urls = [], sitemap, follow, next } = spec.source ?? {};
  const kind = follow ? "links" : spec.pageRole;
  const leadsOn = follow !== undefined || next !== undefined;
  const rows: PlannedRow[] = [
    ...watched.map((row) => ({ ...row, standsFor: meaningOfWatched(spec, leadsOn) })),
    ...listed.map((row): PlannedRow => ({ ...row, standsFor: leadsOn ? "listing" : "page" })),
  ];
  const startOf = ({ url, columns, standsFor }: PlannedRow): Target => {
    if (standsFor === "product") return { url, columns, kind: follow ? "followed" : spec.pageRole, isRow: true };
    return { url, kind, isRow: true, ...(Object.keys(columns).length > 0 && { columns }) };
  };
  return {
    starts: [
      ...rows.filter(({ standsFor }) => standsFor !== "entry").map(startOf),
      ...urls.map((url): Target => ({ url, kind })),
      ...(sitemap ? [{ url: sitemapUrl(spec), kind: "sitemap" as const }] : []),
    ],
    rows,
    sitemapLeadsTo: kind === "product" ? "mapped" : kind,
  };
}

/** What a URL on the command line is to the spec. `listing` says so outright. */
export function typedTarget(spec: Spec, url: string, listing = isOwnListing(spec, url)): Target {
  return { url, kind: spec.source?.follow ? (listing ? "links" : "followed") : spec.pageRole };
}

/** `source.request` is for the pages that the spec lists, and not for those that they link to. */
export function fetchedAs({ kind }: Target): PageOptions["as"] {
  if (kind === "sitemap") return "sitemap";
  return kind === "followed" || kind === "mapped" ? undefined : "listed";
}

/**
 * A spec with no pages of its own starts from its watch-list rows, as from a `urls_file`. For any other spec, each row
 * is one product.
 */
function meaningOfWatched(spec: Spec, leadsOn: boolean): PlannedRow["standsFor"] {
  if (namesPages(spec)) return spec.pageRole === "listing" ? "entry" : "product";
  return leadsOn ? "listing" : spec.page?.role === "listing" ? "page" : "product";
}

export function fetchesWatchedRows(spec: Spec): boolean {
  return meaningOfWatched(spec, false) !== "entry";
}

/** In the spec itself. It may also have rows in the watch list. */
export function namesPages({ source }: Pick<Spec, "source">): boolean {
  return Boolean(source?.urls?.length) || source?.urls_file !== undefined || source?.sitemap !== undefined;
}

/** The URLs that the spec's own text spells out. Their origins count as the site's. */
export function ownUrls({ source }: Pick<Spec, "source">): string[] {
  return [...(source?.urls ?? []), ...(source?.sitemap?.url === undefined ? [] : [source.sitemap.url])];
}

/** A home page, or no URL at all, stands for the site's robots.txt, which names its sitemaps. */
function sitemapUrl({ source, site, listedOrigins = [] }: Spec): string {
  const given = source?.sitemap?.url ?? listedOrigins[0] ?? `https://${site}/`;
  const url = URL.parse(given);
  return url?.pathname === "/" && !url.search ? `${url.origin}/robots.txt` : given;
}

/** Whether a word on the command line is meant as a URL, and not as a file. */
export function startsLikeUrl(word: string): boolean {
  return /^https?:\/\//i.test(word);
}
