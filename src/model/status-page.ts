// What `status --html` writes, and what the viewer reads in the browser. The two always ship together.
import type { ExportStatus } from "./exported.ts";
import type { Value } from "./record.ts";
import type { Health, SiteStatus } from "./status.ts";

/** Stands in index.html. All else is in parts, which are loaded when they are looked at. */
export interface PageIndex {
  at: string;
  toolVersion: string;
  /** A part's path is this, its name and `.js`. */
  partsAt: string;
  /** Worst first. */
  sites: SiteRow[];
  /** What is wrong with the watch list. */
  warnings: string[];
  /** The names of the team's columns that join products, and that hold its prices. */
  columns: { product: string[]; price: string[] };
  /** For each list, how many rows each of its parts has. */
  lists: Record<ListName, number[]>;
  /** How many products have each mark. */
  marks: Record<Mark, number>;
  /** How many parts the products' details are spread over. */
  buckets: number;
  /** Newest first, as in the list of changes. */
  runs: PageRun[];
  changesSince: string;
  chartsSince: string;
  /** The sites of which these cannot be read. */
  unreadable: Record<"prices" | "changes", string[]>;
}

export interface SiteRow extends Pick<SiteStatus, "name" | "site" | "seenAt" | "records"> {
  health: Health;
  /** The one thing to know of it. Backticks mark code. */
  note: string;
  bars: RunBar[];
}

/** The share of a run's values that primary strategies read; null where it read none. */
export type RunBar = number | null | "blocked";

export interface SiteDetails extends Omit<SiteStatus, "alerts" | "blocks" | "diagnostics" | "runs" | "winRates"> {
  /** What is wrong with it besides `trouble`. Backticks mark code. */
  problems: string[];
  bars: Record<string, RunBar[]>;
}

export interface Lists {
  /** By name. */
  products: ProductRow;
  /** Those that have a gap, the furthest undercut first. */
  gaps: ProductRow;
  changes: ChangeRow;
}
export type ListName = keyof Lists;

/** What a row is found by: its folded text, then its sites' tags, and its marks or kind. */
export type Terms = [text: string, ...tags: string[]];

export const MARKS = ["compared", "undercut", "held", "stale", "missing", "never_seen", "no_spec"] as const;
export type Mark = (typeof MARKS)[number];

export interface Amount {
  price: string;
  currency: string | null;
}

/** How far a retailer's price is above the team's own. */
export interface Gap {
  amount: string;
  share: number;
}

export interface OfferRow {
  /** Empty for a row of the watch list that no spec takes. */
  site: string;
  /** The site's name, else its URL's host. */
  retailer: string;
  status: ExportStatus;
  /** The last good price. It is current only while the status is `seen`. */
  price: string | null;
  currency: string | null;
  stock?: string;
  isCheapest?: true;
}

export interface OfferDetails extends OfferRow {
  id: string;
  url: string;
  name?: string;
  listPrice?: string;
  seenAt: string | null;
  /** Why it is not `seen`. Backticks mark code. */
  reason?: string;
  /** What the site shows in place of a held price. */
  heldPrice?: string;
  gap?: Gap;
  /** As `packPoints` gives it; null where it could not be read. */
  history: string | null;
}

/** From this second of Unix time on: a price, or why there was none. */
export type PricePoint = [time: number, price: string] | [time: number, price: null, why: string];

/**
 * A chart's line as one text, oldest first: `<seconds since the point before> <price, or ? and why>;…`. A fleet has
 * tens of millions of points, and as JSON lists they would be most of the cost of writing its page.
 */
export function packPoints(points: PricePoint[]): string {
  return points
    .map(([time, price, why], place) => {
      const seconds = time - (points[place - 1]?.[0] ?? 0);
      return `${seconds} ${price ?? `?${why.replaceAll(";", ",")}`}`;
    })
    .join(";");
}

export function unpackPoints(packed: string | null): PricePoint[] {
  let time = 0;
  return Array.from(packed?.matchAll(/(-?\d+) (\?)?([^;]*)/g) ?? [], ([, seconds, isUnknown, text = ""]) => {
    time += Number(seconds);
    return isUnknown ? [time, null, text] : [time, text];
  });
}

export interface ProductRow {
  /** Names it in links, on every later page too. */
  key: string;
  name: string;
  /** What people know it by: the team's code, a GTIN or an SKU. */
  code?: string;
  own: Amount[];
  /** That of the offer which can be bought furthest below the team's price. */
  gap?: Gap;
  /** By currency; in each, what can be bought comes first, cheapest first. */
  offers: OfferRow[];
}

export interface ProductDetails extends ProductRow {
  offers: OfferDetails[];
  /** The team's columns on which all of its rows agree. */
  columns: Record<string, string>;
}

/** In the order in which a run lists them. */
export const CHANGE_KINDS = ["price", "held", "stock", "range", "other", "retracted"] as const;
export type ChangeRowKind = (typeof CHANGE_KINDS)[number];

export interface ChangeRow {
  /** The key of its run. */
  run: string;
  kind: ChangeRowKind;
  site: string;
  /** Absent once the record has been removed. */
  product?: string;
  name: string;
  /** A field's name, or what happened to the record as a whole. */
  what: string;
  before?: Value;
  after?: Value;
  /** For amounts: the currency before, and after. */
  currencies?: [string | null, string | null];
  /** The move, as a share of the old amount. */
  share?: number;
  notes?: ChangeNote[];
}

export type ChangeNote = "retracted" | "confirmed" | "restored" | "new spec version";

export interface PageRun {
  /** Its id. A `confirm` or `restore` has its command and its time. */
  key: string;
  cause: "run" | "confirm" | "restore";
  at: string;
  counts: Record<ChangeRowKind, number>;
}

export const partNames = {
  terms: (list: ListName, part: number): string => `${list}-terms-${part}`,
  rows: (list: ListName, part: number): string => `${list}-${part}`,
  bucket: (bucket: number): string => `product-${bucket}`,
  site: (place: number): string => `site-${place}`,
};

/** The tag of a row that concerns a site, or that has a mark there. */
export function siteTag(name: string, mark = "site"): string {
  return `${mark}:${name}`;
}

/** FNV-1a, since a browser has no hash function for pages that come over plain HTTP. */
export function bucketOf(key: string, buckets: number): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return (hash >>> 0) % buckets;
}
