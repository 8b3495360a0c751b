// Which pages make a sample of a site.

import type { Target, Visit } from "../model/run.ts";
import type { SourcePlan } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import { isListing, spread } from "./targets.ts";

const PAGES_PER_LISTING = 8;
export const SITEMAPS_SAMPLED = 25;

export interface SamplePlan {
  /** With only the start listings that the sample takes. */
  plan: SourcePlan;
  /** Whether to read one more listing or sitemap. Each call uses up one of the budget. */
  wants(target: Target): boolean;
}

/** `budget` is how many pages to fetch, sitemaps aside. */
export function planSample(
  spec: Spec,
  plan: SourcePlan,
  budget: number,
  known: ReadonlySet<string | undefined>,
): SamplePlan {
  const left = {
    sitemap: SITEMAPS_SAMPLED,
    listing: spec.source?.follow ? Math.ceil(budget / PAGES_PER_LISTING) : budget,
  };
  const isPageOfProducts = (start: Target): boolean => isListing(start) && start.kind !== "sitemap";
  const listings = pickTargets(plan.starts.filter(isPageOfProducts), left.listing, known);
  return {
    plan: { ...plan, starts: [...listings, ...plan.starts.filter((start) => !isPageOfProducts(start))] },
    wants: ({ kind }) => left[kind === "sitemap" ? kind : "listing"]-- > 0,
  };
}

/** So many from all over the list. Those with a `known` URL are taken only where there are too few others. */
export function pickTargets(from: Target[], count: number, known: ReadonlySet<string | undefined>): Target[] {
  const fresh = spread(
    from.filter(({ url }) => !known.has(url)),
    count,
  );
  return [
    ...fresh,
    ...spread(
      from.filter(({ url }) => known.has(url)),
      count - fresh.length,
    ),
  ];
}

/** Leaves out sitemaps that were read, the empty page after a listing's last, and a sitemap's pages that show no product. */
export function belongsInSample({ kind, outcome, isBare, continued }: Visit): boolean {
  return kind === "sitemap" ? outcome !== "ok" : !(isBare && (continued || kind === "mapped"));
}
