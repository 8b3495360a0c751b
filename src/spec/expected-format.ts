import type { Outcome, ReadOptions } from "../model/page.ts";
import type { LiteralValue } from "./format.ts";

/**
 * <page>.expected.yml: where an archived page came from, and what it must give.
 * @schema expected
 */
export interface Expected {
  /**
   * The page's URL.
   * @pattern ^https?://
   */
  url?: string;
  /** The Content-Type header that it was served with. */
  content_type?: string;
  /** The outcome that it must have. */
  outcome?: Outcome;
  /** All of the page's valid records. Only the listed fields are asserted; null asserts that there is no value. */
  records?: ExpectedRecord[];
  /** The URL that `source.next` must find; null on the last page. */
  next?: string | null;
  /** Under `source.follow`: the page is a listing, which gives links and no records. */
  listing?: boolean;
  /** The URLs that `source.follow` must find. This too marks the page as a listing. */
  follow?: string[];
  /** A layout that the site no longer serves: kept, but not replayed. */
  retired?: boolean;
}

export type ExpectedRecord = Record<string, LiteralValue | null>;

export function isListing({ listing, follow }: Expected): boolean {
  return listing ?? follow !== undefined;
}

/** How a fixture is read: as what its expected file says it is, with the values that the file states as settled. */
export function readOptionsOf(expected: Expected): ReadOptions {
  return { listing: isListing(expected), stated: expected.records };
}
