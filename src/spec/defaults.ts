// What a spec or sitespec.yml means where it says nothing. `resolveSpec` fills these in, so other code reads plain values.
import type { DriftSettings } from "../model/drift.ts";
import type { Defaults } from "./config-format.ts";
import type { PageRole, SpecFile } from "./format.ts";
import type { Pace, SourceRules } from "./source-format.ts";

export const DRIFT_DEFAULTS = { window: 200, min_primary_rate: 0.85 } satisfies DriftSettings;
export const DEFAULT_MAX_PAGES = 50;
export const CONFIG_DEFAULTS = { minimumFixtures: 30, checkpointHours: 36, changeDays: 30, chartDays: 400 };

/**
 * These are never filled in, because a limit that a spec spells out replaces the built-in rule and is obeyed to the
 * letter. The built-in rules weigh the page's evidence too; these are the numbers at which they start to.
 */
export const BUILT_IN_LIMITS = {
  /** An amount that rises or falls by more than this share needs an explanation. */
  rise: 0.8,
  fall: 0.65,
  /** A run is blocked when more than this share of its pages drifted or were disputed. */
  untrustedPages: 0.5,
  /** Records are held when more than this share of them changed their identity. */
  newIdentities: 0.5,
  /** The least age at which data is stale. Sites that run seldom get longer. */
  maxAgeHours: 72,
};

const DEFAULT_INTERVAL_MS = 1000;

/** The gap that a spec wants between two requests to one host. */
export function intervalOf({ max_rpm, min_interval_s }: Pace = {}): number {
  if (max_rpm === undefined && min_interval_s === undefined) return DEFAULT_INTERVAL_MS;
  return Math.max(max_rpm ? 60_000 / max_rpm : 0, (min_interval_s ?? 0) * 1000);
}

/** A page in the browser makes requests of its own, which would wait behind another page's. */
export function concurrencyOf({ concurrency, render }: SourceRules = {}): number {
  return concurrency ?? (render ? 1 : 2);
}

type RoleKeys = Pick<SpecFile, "page" | "records" | "source" | "gate">;

/** The role that `source` leaves no choice about: followed pages are products, and pages with a next one are listings. */
export function roleFromSource({ source }: RoleKeys): PageRole | undefined {
  return source?.follow ? "product" : source?.next ? "listing" : undefined;
}

export function pageRoleOf(spec: RoleKeys): PageRole {
  // 0.1.0 had no `page.role`. Its specs marked pages of variants by setting this rate to something other than its
  // default, 0.1.
  const hasOwnFailureRate = (spec.gate?.max_failed_page_rate ?? 0.1) !== 0.1;
  const isListing = spec.records && !hasOwnFailureRate && !listsVariants(spec) && !spec.source?.sitemap;
  return roleFromSource(spec) ?? spec.page?.role ?? (isListing ? "listing" : "product");
}

export function listsVariants({ records }: Pick<SpecFile, "records">): boolean {
  return typeof records?.each === "object" && records.each.type === "auto";
}

/** Fills in the `defaults` of sitespec.yml. A spec that sets `max_rpm` or `min_interval_s` takes neither from them. */
export function withDefaults<File extends SpecFile>(spec: File, { gate, drift, source }: Defaults = {}): File {
  const { max_rpm, min_interval_s, headers: common, ...others } = source ?? {};
  const own = spec.source ?? {};
  const isPaced = own.max_rpm !== undefined || own.min_interval_s !== undefined;
  const ownHeaders = Object.keys(own.headers ?? {}).map((name) => name.toLowerCase());
  const headers = Object.entries(common ?? {}).filter(([name]) => !ownHeaders.includes(name.toLowerCase()));
  const filled: SourceRules = {
    ...others,
    ...(!isPaced && { max_rpm, min_interval_s }),
    ...own,
    ...(common && { headers: { ...Object.fromEntries(headers), ...own.headers } }),
  };
  return {
    ...spec,
    gate: { ...gate, ...spec.gate },
    drift: { ...drift, ...spec.drift },
    ...(source && { source: filled }),
  };
}
