// What one visit's outcome means to the gate and to the drift rules.
import { isListing } from "../crawl/targets.ts";
import type { Cause } from "../model/drift.ts";
import type { CaseKind } from "../model/facts.ts";
import type { ExtractedRecord } from "../model/record.ts";
import type { Counts, Failure, FailureCategory, Visit } from "../model/run.ts";

const ACCESS_FAILURES: Partial<Record<FailureCategory, "denied" | "unreachable">> = {
  denied: "denied",
  rate_limited: "denied",
  robots_disallowed: "denied",
  timeout: "unreachable",
  connection: "unreachable",
  cut_short: "unreachable",
  server_error: "unreachable",
  address_refused: "unreachable",
  proxy_error: "unreachable",
  render_error: "unreachable",
};
/** These say nothing of the site; the gate's own message names them. */
const OUR_OWN_FAILURES: FailureCategory[] = ["not_configured", "not_stored"];
const REFUSALS = [401, 403, 429];

export function noCounts(): Counts {
  const pages = { pages: 0, validPages: 0, retries: 0 };
  const records = { candidates: 0, accepted: 0, rejected: 0, duplicates: 0, conflicts: 0, staged: 0 };
  return { ...pages, ...records, new: 0, changed: 0, unchanged: 0, held: 0, notSeen: 0, gone: 0 };
}

export function isValidPage({ outcome }: Visit): boolean {
  return outcome === "ok" || outcome === "empty";
}

export function rejectionsOf({ id, errors }: ExtractedRecord, url: string): Failure[] {
  return errors.map((error) => ({ ...error, url, ...(id !== null && { id }) }));
}

/** For a visit that has a failure. */
export function caseKindsOf(visit: Visit): CaseKind[] {
  const category = visit.failure?.category;
  if (category === "pagination_loop" || category === "max_pages") return [category];
  // A listing that ends in a missing page was cut short; one that is missing from its first page was withdrawn.
  if (isListing(visit)) return [category === "gone" && !visit.continued ? "gone_listing" : "failed_listing"];
  if (category === "gone") return ["gone_page"];
  return category === "selector_drift" ? ["failed_page", "drifted_page"] : ["failed_page"];
}

/** Undefined for a page that read, or that tells nothing of the site. */
export function causeOfFailure(visit: Visit, wasRefusedBefore: boolean): Cause | undefined {
  if (!visit.failure || isValidPage(visit) || OUR_OWN_FAILURES.includes(visit.failure.category)) return undefined;
  const { category, status = 0, marker } = visit.failure;
  if (category !== "host_backed_off") return { kind: ACCESS_FAILURES[category] ?? "invalid_pages" };
  // Pages that were not asked for share the cause that made the fetcher leave their host alone.
  return { kind: wasRefusedBefore || REFUSALS.includes(status) || marker !== undefined ? "denied" : "unreachable" };
}
