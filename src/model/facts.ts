// What one run saw of one site. One pass over its visits gathers it, and the gate and the drift rules both read it.
import type { Cause, Sample, WinCount } from "./drift.ts";
import type { Value } from "./record.ts";
import type { Failure, HeldValue } from "./run.ts";

/** How often a run saw something, with the first few examples. */
export interface Occurrences {
  readonly count: number;
  readonly samples: Sample[];
}

export interface CauseOccurrences extends Occurrences {
  /** For each occurrence that kept a published record from being read: since when that record has been missing. */
  readonly missingSince: string[];
}

/** Which strategies won one field, and how often it had no value. */
export interface FieldFacts {
  readonly count: WinCount;
  /** How often each strategy won as a fallback, by its position. */
  readonly fallbackWins: number[];
  /** A fallback won, or nothing did where a value is required. */
  readonly misses: Occurrences;
  /** Records that could have had an optional value, and those of them that have none. */
  readonly fillable: number;
  readonly nulls: Occurrences;
  /** For an amount besides the price: records that had it in the last run, and lost it though no sale ended. */
  readonly vanished: Occurrences;
  /** For a list price: records without one, on pages that show a former price. */
  readonly overlooked: Occurrences;
  /** Where every primary strategy only has `present_means`, as for a cart button: the values that they can give. */
  readonly signals: Value[] | undefined;
}

/** What the gate counts. A page or record may be of several kinds. */
export type CaseKind =
  | "failed_listing"
  | "pagination_loop"
  | "max_pages"
  | "failed_page"
  | "gone_page"
  | "gone_listing"
  | "bare_page"
  | "drifted_page"
  | "rejected_page"
  | "disputed_page"
  | "rejected_record"
  | "conflict";

/** How many there were of something, and the first. */
export interface Cases {
  count: number;
  first?: Failure;
}

export interface RunFacts {
  /**
   * All pages but those that failed on our side; those of them that the site refused or did not deliver; and those
   * marked empty.
   */
  readonly pages: number;
  readonly unserved: number;
  readonly emptyPages: number;
  /**
   * Product pages, listings' first pages, and all pages that should hold records. Pages that were already gone in the
   * last run are left out.
   */
  readonly expected: { products: number; listings: number; withRecords: number };
  /** The run covers only some of the site's pages. */
  readonly isPartial: boolean;
  /** For a site that takes several runs: how many valid product pages the earlier of those runs have published. */
  readonly earlierPages: number;
  readonly records: number;
  readonly rejected: number;
  readonly fields: ReadonlyMap<string, FieldFacts>;
  /** Listings that link to a next page which the run did not read. */
  readonly unfollowed: Occurrences;
  /** The URLs of the visits with `repeatsFirstPage`. */
  readonly repeatedPages: string[];
  cases(kind: CaseKind): Cases;
  seen(cause: Cause): CauseOccurrences;
  causes(kind: Cause["kind"]): Cause[];
}

/** Prices that are published as shown, though they moved together with no sale to explain it. */
export interface Repricing {
  field: string;
  message: string;
  samples: Sample[];
}

/** A finished run, once the gate has decided. */
export interface JudgedRun {
  /** When it ran, in ISO 8601. */
  at: string;
  facts: RunFacts;
  /** `reasons` are the gate's messages, in which backticks mark code. */
  gate: { published: boolean; reasons: string[] };
  /** Every value that awaits `confirm` after this run. */
  held: HeldValue[];
  repricings: Repricing[];
  /** For a site that takes several runs: when the page that has waited longest was read. */
  oldestReadAt?: string;
}
