import type { Diagnostic } from "./diagnostic.ts";
import type { Alert } from "./drift.ts";
import type { FetchFailureCategory, Validators } from "./fetch.ts";
import type { Block, GatePolicy } from "./gate.ts";
import type { Delivery } from "./notify.ts";
import type { EmptyListing, MorePages } from "./page.ts";
import type { ExtractedRecord, RejectionCategory, Value } from "./record.ts";

/** `paused`: the run reached its deadline. The product pages that it read are published, and the next run resumes. */
export type Decision = "published" | "blocked" | "paused";

export type PageFailureCategory =
  | FetchFailureCategory
  | "selector_drift"
  | "cut_short"
  | "redirected"
  | "pagination_loop"
  | "max_pages"
  | "listing_gap"
  | "invalid_sitemap";

export type FailureCategory = PageFailureCategory | RejectionCategory | "identity_conflict";

/** A page that failed, or a record that was rejected. */
export interface Failure {
  category: FailureCategory;
  url: string;
  message: string;
  /** The selector or wall sign that decided it. */
  marker?: string;
  /** The HTTP status. */
  status?: number;
  /** The record's identity. */
  id?: string;
  field?: string;
}

/** A page to fetch. */
export interface Target {
  url: string;
  /**
   * `links`: a listing under `source.follow`. `followed`: a product page there. `mapped`: a page that a sitemap lists,
   * which is most likely a product's.
   */
  kind: "sitemap" | "listing" | "links" | "product" | "followed" | "mapped";
  /** A listing's next page. */
  continued?: true;
  /** A row of the watch list or of `urls_file` names it. */
  isRow?: true;
  columns?: Record<string, string>;
}

/** The result of fetching and reading one page. The checkpoint stores these, and a run is judged from them alone. */
export interface Visit extends Target {
  outcome: "ok" | "empty" | PageFailureCategory;
  retries: number;
  /** The page that answered, after redirects. `hasMoved`: all of them were permanent. */
  page?: { url: string; fingerprint: string; hasMoved?: true };
  /** Why the page failed, or why its `next` link was refused. */
  failure?: Failure;
  records: ExtractedRecord[];
  /** The pages that a listing or a sitemap links to. */
  follow?: string[];
  /** Those that an index names. */
  sitemaps?: string[];
  next?: string;
  /** A next page that the listing links to, and that the spec does not follow. */
  unfollowed?: string;
  rest?: MorePages;
  emptyListing?: EmptyListing;
  /** It was asked for as a listing's second page, and has the first page's products. */
  repeatsFirstPage?: true;
  /** It counts as `empty`, but no `page.empty` marker says so. A run that read nothing but such pages is blocked. */
  isBare?: true;
  setsCookies?: true;
  validators?: Validators;
  /** The shop answered 304: these records of this publication still hold. */
  unchanged?: { ids: string[]; since: string };
  /** When the run that read it began. */
  at?: string;
  /** An earlier run, which reached its deadline, has already published this page's records. */
  isPublished?: true;
}

/** candidates = accepted + rejected; accepted = staged + duplicates + conflicts; staged = new + changed + unchanged + held. */
export interface Counts {
  /** Pages asked for. */
  pages: number;
  /** Pages whose outcome was `ok` or `empty`. */
  validPages: number;
  /** Those of them that the shop said were not modified. Absent where there are none. */
  notModified?: number;
  retries: number;
  candidates: number;
  accepted: number;
  rejected: number;
  duplicates: number;
  /** Records that share an identity and differ. None of them is staged. */
  conflicts: number;
  staged: number;
  new: number;
  changed: number;
  unchanged: number;
  held: number;
  /** Published records that the run did not find, apart from those that are gone. */
  notSeen: number;
  gone: number;
}

/** Why a value is not published without `confirm`. */
export interface Hold {
  /** `disputed`: the page speaks against it. `move`: it moved too far. `shift`: most of the site's values moved with it. */
  cause: "disputed" | "move" | "shift";
  /** Backticks mark code. */
  reason: string;
}

export interface HeldValue extends Hold {
  id: string;
  url: string;
  field: string;
  before: Value;
  after: Value;
}

/** What is remembered of one site's run. */
export interface RunSummary {
  runId: string;
  /** When the run began, in ISO 8601. */
  at: string;
  decision: Decision;
  /** The spec's version; null where the spec does not load. */
  version: string | null;
  /** The version of the spec that it extends. */
  parentVersion?: string;
  toolVersion: string;
  policy: GatePolicy;
  counts: Counts;
  /** Why the decision is `blocked`. */
  blocks: Block[];
  /** It read fixtures, and not the live site. */
  stored?: true;
  /** The run was blocked, and `confirm` published it at this time. */
  confirmedAt?: string;
}

export interface SiteReport extends Omit<RunSummary, "runId" | "at"> {
  name: string;
  /**
   * How many pages are validated and checkpointed; `resumed` counts those taken over from an interrupted run, and `left`
   * the product pages that a paused run leaves to the next.
   */
  checkpoint: { page: number; resumed?: number; left?: number; discarded?: "spec_changed" | "stale" | "damaged" };
  /** Failed pages first, then rejected records; at most 100. */
  failures: Failure[];
  /** Listings that have a next page which the spec does not follow, so that their later records are not read; at most 3. */
  unfollowed?: string[];
  /** Second pages that repeat the first, on a site where `next.param` led to no new page at all; at most 3. */
  repeatedPages?: string[];
  /** At most 100. */
  held: HeldValue[];
  alerts: Alert[];
  /** When the data that is now published was read; null where there is none. */
  seenAt: string | null;
  /** Why the site could not run: a broken spec, a missing secret, state that cannot be read or written. */
  diagnostics: Diagnostic[];
}

/**
 * The result of `sitespec monitor`.
 * @schema monitor-report
 */
export interface MonitorReport {
  runId: string;
  startedAt: string;
  /** Nothing was stored: the decisions are those that a real run would have made. */
  dryRun: boolean;
  /** By name. */
  sites: SiteReport[];
  /** The specs that were left out because they are `disabled`, where there are any. */
  disabled?: { name: string; reason: string }[];
  /** What the hooks were sent, where any had news. */
  deliveries?: Delivery[];
  /** What went wrong with a hook, or in saving to the state branch, though the data got there. */
  warnings?: Diagnostic[];
}

/** What `--log` writes, one a line, and what `onEvent` is given. It holds no page body and no secret. */
export type MonitorEvent = { time: string; runId: string } & MonitorStep;

export type MonitorStep =
  | { event: "run_started"; sites: number }
  | { event: "site_started"; site: string; version: string; resumed: number }
  | {
      event: "page";
      site: string;
      pageId: string;
      url: string;
      outcome: Visit["outcome"];
      /** Requests sent for it. */
      attempts: number;
      retries: number;
      records: number;
      milliseconds: number;
    }
  | ({ event: "failure"; site: string; pageId: string } & Failure)
  | ({ event: "site_finished"; site: string } & Pick<SiteReport, "decision" | "counts" | "blocks" | "seenAt">)
  | ({ event: "save_problem" } & Pick<Diagnostic, "code" | "message" | "help">)
  | { event: "run_finished"; published: number; blocked: number; paused: number };

/** For a conditional request: what to send, and the records that stand if the page has not changed. */
export interface Conditional {
  validators: Validators;
  unchanged: Visit["unchanged"];
}
