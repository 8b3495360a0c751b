import type { Alert, DriftSettings, DriftState } from "../model/drift.ts";
import { BUILT_IN_LIMITS } from "../spec/defaults.ts";

const HOUR = 3_600_000;
const MISSED_RUNS = 3;
/** A longer gap between runs is an outage or a wrong clock, and no schedule. */
const LONGEST_SCHEDULE_HOURS = 32 * 24;

/** Whether the published data, or the wait for the first, is older than the site's limit. */
export function isStale(state: DriftState, settings: DriftSettings | undefined, now: string): boolean {
  return hoursApart(now, state.publishedAt ?? state.startedAt) > maxAgeHours(state, settings, now);
}

/** A time in the future comes from a wrong clock, and is no sign of freshness. */
function hoursApart(one: string, other: string): number {
  return Math.abs(Date.parse(one) - Date.parse(other)) / HOUR;
}

/** Whether runs no longer reach the site. */
export function isOverdue(state: DriftState, settings: DriftSettings | undefined, now: string): boolean {
  const knowsSchedule = state.runs.length >= MISSED_RUNS || settings?.max_age_hours !== undefined;
  return knowsSchedule && hoursApart(now, state.runs.at(-1)?.at ?? now) > maxAgeHours(state, settings, now);
}

/**
 * The open alerts, plus `stale` for a site that runs no longer reach. The rules cannot raise that one, as they need a
 * run.
 */
export function alertsAt(state: DriftState, settings: DriftSettings | undefined, now: string): Alert[] {
  const lastRun = state.runs.at(-1)?.at ?? now;
  if (!isOverdue(state, settings, now) || state.alerts.some(({ kind }) => kind === "stale")) return state.alerts;
  return [
    ...state.alerts,
    { kind: "stale", since: lastRun, seenAt: lastRun, message: "runs no longer reach this site", samples: [] },
  ];
}

/** Schedules vary and slip, so the default follows the gaps that this site's runs have really had. */
export function maxAgeHours(
  { runs, maxAgeHours: stored }: DriftState,
  settings: DriftSettings | undefined,
  now: string,
): number {
  const stated = settings ? settings.max_age_hours : stored;
  if (stated !== undefined) return stated;
  const times = runs.map(({ at }) => Date.parse(at)).filter((time) => time <= Date.parse(now));
  const gaps = times
    .slice(1)
    .map((time, index) => (time - (times[index] ?? time)) / HOUR)
    .filter((gap) => gap >= 0 && gap <= LONGEST_SCHEDULE_HOURS);
  const usualGap = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? 0;
  return Math.max(BUILT_IN_LIMITS.maxAgeHours, MISSED_RUNS * usualGap);
}
