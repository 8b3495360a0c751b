import { canonicalJson, sha256 } from "../model/canonical.ts";
import type { FieldDrift, WinCount } from "../model/drift.ts";
import type { Field, Spec } from "../spec/spec.ts";
import { formatSeries, latestCovering, parseSeries, sumOf } from "./series.ts";

export const HISTORY_RUNS = 30;
const BURST = { observations: 5, maxPrimaryRate: 0.2 };
const CLOSE = { observations: 60, runs: 2, quietRuns: 10 };
/** Keeps 57 of 60 at 95% in floating point. */
const ROUNDING = 1e-9;

export function fingerprint(value: unknown): string {
  return sha256(canonicalJson(value)).slice(0, 12);
}

/** Adds a run to a field's window, which a change to its strategies clears first. */
export function advanceField(
  spec: Spec,
  field: Field,
  previous: FieldDrift | undefined,
  run: WinCount,
  alerting: boolean,
): FieldDrift {
  const rules = fingerprint(field.strategies);
  const kept = previous?.rules === rules ? parseSeries(previous.window) : [];
  const runs = run.total > 0 ? [...kept, run] : kept;
  const needed = Math.max(spec.drift.window, CLOSE.observations);
  return {
    rules,
    window: formatSeries(latestCovering(runs, needed, CLOSE.runs) ?? runs),
    history: extendHistory(previous?.history ?? "", run),
    ...(alerting && (previous?.mended || previous?.rules !== rules) && { mended: true }),
    ...(previous?.filled !== undefined && { filled: previous.filled }),
  };
}

export function extendHistory(history: string, run: WinCount = { primary: 0, total: 0 }): string {
  return formatSeries([...parseSeries(history), run].slice(-HISTORY_RUNS));
}

/** The observations that open an alert: a short burst of misses, or a full window under the minimum. */
export function breach(spec: Spec, field: FieldDrift): WinCount | undefined {
  const { window: size, min_primary_rate: minRate } = spec.drift;
  const runs = parseSeries(field.window);
  const burst = latestCovering(runs, BURST.observations);
  if (burst && rateOf(burst) <= BURST.maxPrimaryRate && rateOf(burst) < minRate) return sumOf(burst);
  const full = latestCovering(runs, size);
  return full && rateOf(full) < minRate ? sumOf(full) : undefined;
}

/** `quietRuns` is how many runs ago the alert was last seen. */
export function hasRecovered(spec: Spec, field: FieldDrift, quietRuns: number): boolean {
  const { window: size, min_primary_rate: minRate } = spec.drift;
  if (minRate === 0) return true;
  const runs = parseSeries(field.window);
  // A site that usually wins 90% would never reach the closing rate of 95%, so a long quiet spell closes its alert too.
  const full = latestCovering(runs, size);
  if (full && quietRuns >= CLOSE.quietRuns && !breach(spec, field)) return true;
  const lastRuns = runs.slice(-CLOSE.runs);
  if (field.mended && lastRuns.length === CLOSE.runs && lastRuns.every((run) => rateOf([run]) >= minRate)) return true;
  // Two thirds of the way from the minimum to perfect: 95% for the default of 85%.
  const closeRate = (minRate + 2) / 3;
  const latest = latestCovering(runs, CLOSE.observations, CLOSE.runs);
  return latest !== undefined && rateOf(latest) >= closeRate - ROUNDING;
}

function rateOf(runs: WinCount[]): number {
  const { primary, total } = sumOf(runs);
  return primary / total;
}
