import type { Candidate } from "./plugin.ts";
import type { ExtractedRecord, StrategyType, Value } from "./record.ts";
import type { FailureCategory } from "./run.ts";

/** A page as it was fetched or archived. */
export interface PageInput {
  /** What to call the page in results: a file name or a URL. */
  source: string;
  bytes: Uint8Array;
  /** Where the page came from, after redirects. */
  url?: string;
  contentType?: string;
  /** The next page, where the reply's headers name one. */
  nextLink?: string;
}

export type Outcome =
  "ok" | "empty" | "denied" | "gone" | "selector_drift" | "cut_short" | "over_limit" | "plugin_error";

/** For a listing's page that shows no products: whether its `page.require` markers say that it is still a listing. */
export type EmptyListing = "markers match" | "marker missing" | "no markers";

/** What one strategy did for one field. */
export interface Attempt {
  strategy: number;
  type: StrategyType;
  /** The strategy in a few words. */
  description: string;
  result: "won" | "no_match" | "unreadable" | "rejected" | "disputed" | "agrees" | "disagrees" | "not_needed";
  raw?: string;
  value?: Value;
  reason?: string;
  /** For `auto`: what it saw, a line each. */
  seen?: string[];
}

export interface PageResult {
  source: string;
  spec: string;
  version: string;
  url?: string;
  outcome: Outcome;
  /** Why the outcome is not `ok`. */
  reason?: string;
  /** The selector or built-in wall sign that decided the outcome. */
  marker?: string;
  records: ExtractedRecord[];
  /** The detail pages that a listing links to, under `source.follow`. */
  follow?: string[];
  /** The next page of a listing, under `source.next`. */
  next?: string;
  /** With `findUnfollowed`: a next page that the page links to, where `source.next` finds no other. */
  unfollowed?: string;
  /** With `findUnfollowed`, for a listing that names no next page. Of an HTML page it can only be `more`. */
  rest?: MorePages;
  /** With `findUnfollowed`, for a listing that gave nothing. Absent where it may have entries that the spec cannot read. */
  emptyListing?: EmptyListing;
  /** With `findNoProduct`: it gave no price, and is a category, an article or the like. */
  isNoProduct?: true;
  /** With `explain`: for each record, each field's attempts. */
  explanation?: Record<string, Attempt[]>[];
}

/**
 * What a listing says about later pages. `larger total` is weaker than `more`, since a total may count something else.
 */
export type MorePages = "more" | "larger total" | "none" | "unknown";

export interface ReadOptions {
  /** Under `source.follow`: read the page for its links, not for records. */
  listing?: boolean;
  /** Look for a next page that the spec does not follow. */
  findUnfollowed?: boolean;
  /** Tell a page that is no product's from a product's that did not read. */
  findNoProduct?: boolean;
  /** Run every strategy, and say how each did. */
  explain?: boolean;
  /** The records that the page's expected file states. Their values are settled, and are not verified. */
  stated?: Record<string, Value>[];
  /**
   * Keep a disputed price or currency where no other strategy gives one. For output that a person is about to review.
   */
  overrule?: boolean;
  /** What a plugin found: one record each, in place of `records.each`. */
  candidates?: Candidate[];
}

/** What `extract` says of a URL that gave no page. */
export interface UnfetchedPage extends Omit<PageResult, "outcome"> {
  /** The category of the failure, as the monitor names it. */
  outcome: FailureCategory;
}
