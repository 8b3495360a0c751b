// The order in which sites run.

import { groupBy } from "../model/collections.ts";
import type { RunSummary } from "../model/run.ts";
import { compareText } from "../model/text.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import type { Spec } from "../spec/spec.ts";
import { hostOf } from "./shard.ts";

/** With `source.concurrency`, this bounds the pages in flight, and so the run's memory. */
const HOSTS_AT_ONCE = 64;

export interface LaneSite {
  loaded: LoadedSpec;
  /** Its earlier runs, oldest first. */
  runs: RunSummary[];
  /** How many pages its plan starts from. It is asked only where a host has more sites than lanes. */
  startPages(spec: Spec): number;
  run(): Promise<void>;
}

interface Queued {
  site: LaneSite;
  lastRunAt: string;
  lastPages?: number;
}

/**
 * Hosts run side by side. Each has two lanes, which share its pace. One takes the site that has waited longest, or a
 * deadline would cut off the same sites every time. The other takes the smallest, so that none waits behind a large one.
 */
export async function runInLanes(sites: LaneSite[], now: string): Promise<void> {
  const queued = sites.map((site) => queue(site, now)).sort((a, b) => compareText(a.lastRunAt, b.lastRunAt));
  const hosts = groupBy(queued, ({ site }) => hostOf(site.loaded)).values();
  const runHost = (ofHost: Queued[]): Promise<void> => {
    const waiting = new Set(ofHost);
    const sizes = new Map(ofHost.map((one) => [one, ofHost.length > 2 ? sizeOf(one) : 0]));
    const smallestFirst = ofHost.toSorted((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
    return allFinished(
      [ofHost, smallestFirst].map(async (order) => {
        for (const one of order) if (waiting.delete(one)) await one.site.run();
      }),
    );
  };
  await allFinished(
    Array.from({ length: HOSTS_AT_ONCE }, async () => {
      for (const ofHost of hosts) await runHost(ofHost);
    }),
  );
}

/** Runs that are dated in the future are ignored, or one run under a wrong clock would put the site last for good. */
function queue(site: LaneSite, now: string): Queued {
  const last = site.runs.findLast(({ at }) => at <= now);
  return { site, lastRunAt: last?.at ?? "", lastPages: last?.decision === "published" ? last.counts.pages : undefined };
}

/** In pages. Until a run has shown how far its listings and sitemaps lead, a site counts as large. */
function sizeOf({ site, lastPages }: Queued): number {
  const { spec } = site.loaded;
  if (!spec) return 0;
  const leadsOn = spec.source?.follow ?? spec.source?.next ?? spec.source?.sitemap;
  return Math.max(site.startPages(spec), leadsOn ? (lastPages ?? Number.MAX_SAFE_INTEGER) : 0);
}

/** Locks are released only once nothing runs any more, so the first error waits for the other lanes. */
async function allFinished(lanes: Promise<void>[]): Promise<void> {
  for (const ended of await Promise.allSettled(lanes)) if (ended.status === "rejected") throw ended.reason;
}
