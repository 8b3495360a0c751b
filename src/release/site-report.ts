// A site's decision, and the parts of its report.

import type { Diagnostic } from "../model/diagnostic.ts";
import type { Block } from "../model/gate.ts";
import type { Decision, Failure, RunSummary, SiteReport } from "../model/run.ts";
import type { Quarantined } from "../model/store.ts";
import { quote } from "../model/text.ts";
import { TOOL_VERSION } from "../model/version.ts";
import type { Spec } from "../spec/spec.ts";
import { policyOf } from "./gate.ts";
import type { RunVerdict } from "./verdict.ts";
import { noCounts } from "./visits.ts";

const REPORTED = 100;
const REPORTED_LISTINGS = 3;
const FEWEST_PAGES_TO_BLOCK = 20;

/** The report of a site of which nothing has been read. `spec` is absent where it does not load. */
export function emptyReport(name: string, spec: Spec | undefined): SiteReport {
  return {
    name,
    decision: "paused",
    version: spec?.version ?? null,
    parentVersion: spec?.parentVersion,
    toolVersion: TOOL_VERSION,
    policy: policyOf(spec?.gate),
    checkpoint: { page: 0 },
    counts: noCounts(),
    blocks: [],
    failures: [],
    held: [],
    alerts: [],
    seenAt: null,
    diagnostics: [],
  };
}

/**
 * The decision on a crawl that has been judged. Undefined where the crawl was cut short, and the gate refuses the few
 * pages that it read: those are too few to block a site by, so they wait to be judged with the next run's.
 */
export function decisionOn(
  { publish }: Pick<RunVerdict, "publish">,
  isWhole: boolean,
  productPages: number,
): Decision | undefined {
  if (publish) return isWhole ? "published" : "paused";
  return isWhole || productPages >= FEWEST_PAGES_TO_BLOCK ? "blocked" : undefined;
}

export function reportedVerdict({ counts, blocks, held, quarantine, judged }: RunVerdict): Partial<SiteReport> {
  const unfollowed = judged.facts.unfollowed.samples.slice(0, REPORTED_LISTINGS).map(({ url }) => url);
  const repeatedPages = judged.facts.repeatedPages.slice(0, REPORTED_LISTINGS);
  return {
    counts,
    blocks,
    failures: reportedFailures(quarantine),
    held: held.slice(0, REPORTED),
    ...(unfollowed.length > 0 && { unfollowed }),
    ...(repeatedPages.length > 0 && { repeatedPages }),
  };
}

export function reportedFailures(quarantine: Quarantined[]): Failure[] {
  return quarantine.slice(0, REPORTED).map(({ data: _data, provenance: _provenance, ...failure }) => failure);
}

/** The block of a site whose spec or state could not be used. */
export function couldNotRunBlock({ file, line, message, help = "run `sitespec lint`" }: Diagnostic): Block {
  const place = file && line ? `${quote(`${file}:${line}`, 300)}: ` : "";
  return { rule: "could_not_run", message: place + message, help, confirmable: false };
}

/** What the state keeps of a run. `stored`: it read fixtures, and not the live site. */
export function runSummaryOf(
  report: SiteReport,
  { runId, stored }: { runId: string; stored?: boolean },
  at: string,
): RunSummary {
  const { decision, version, parentVersion, toolVersion, policy, counts, blocks } = report;
  return {
    runId,
    at,
    decision,
    version,
    parentVersion,
    toolVersion,
    policy,
    counts,
    blocks,
    ...(stored && { stored }),
  };
}
