// The order in which sites run.

import { hostOf } from "../../crawl/shard.ts";
import { groupBy } from "../../model/collections.ts";
import type { SiteState } from "../../model/store.ts";
import { compareText } from "../../model/text.ts";
import type { Repository } from "../../repo/repository.ts";
import { sourcePlanOf } from "../../repo/source-plan.ts";
import type { SiteReader } from "../../state/site-reader.ts";

/** With `source.concurrency`, this bounds the pages in flight, and so the run's memory. */
const HOSTS_AT_ONCE = 64;

interface Queued {
  site: SiteReader;
  lastRunAt: string;
  lastPages?: number;
}

/**
 * Hosts run side by side. Each has two lanes, which share its pace. One takes the site that has waited longest, or a
 * deadline would cut off the same sites every time. The other takes the smallest, so that none waits behind a large one.
 */
export async function runInLanes(
  repository: Repository,
  sites: SiteReader[],
  now: string,
  run: (site: SiteReader) => Promise<void>,
): Promise<void> {
  const queued = sites.map((site) => queue(site, now)).sort((a, b) => compareText(a.lastRunAt, b.lastRunAt));
  const hosts = groupBy(queued, ({ site }) => hostOf(repository.load(site.name))).values();
  const runHost = (ofHost: Queued[]): Promise<void> => {
    const waiting = new Set(ofHost);
    const sizes = new Map(ofHost.map((one) => [one, ofHost.length > 2 ? sizeOf(repository, one) : 0]));
    const smallestFirst = ofHost.toSorted((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
    return allFinished(
      [ofHost, smallestFirst].map(async (order) => {
        for (const one of order) if (waiting.delete(one)) await run(one.site);
      }),
    );
  };
  await allFinished(
    Array.from({ length: HOSTS_AT_ONCE }, async () => {
      for (const ofHost of hosts) await runHost(ofHost);
    }),
  );
}

export function stateOf(site: SiteReader): SiteState | undefined {
  try {
    return site.state();
  } catch {
    // The site's own run reports it.
    return undefined;
  }
}

/** A run under a clock that was far ahead must not send the site to the back for good. */
function queue(site: SiteReader, now: string): Queued {
  const last = stateOf(site)?.runs.findLast(({ at }) => at <= now);
  return { site, lastRunAt: last?.at ?? "", lastPages: last?.decision === "published" ? last.counts.pages : undefined };
}

/** In pages. Until a run has shown how far its listings and sitemaps lead, a site counts as large. */
function sizeOf(repository: Repository, { site, lastPages }: Queued): number {
  const { spec } = repository.load(site.name);
  if (!spec) return 0;
  const leadsOn = spec.source?.follow ?? spec.source?.next ?? spec.source?.sitemap;
  return Math.max(sourcePlanOf(repository, spec).starts.length, leadsOn ? (lastPages ?? Number.MAX_SAFE_INTEGER) : 0);
}

/** Locks are released only once nothing runs any more, so the first error waits for the other lanes. */
async function allFinished(lanes: Promise<void>[]): Promise<void> {
  for (const ended of await Promise.allSettled(lanes)) if (ended.status === "rejected") throw ended.reason;
}
