import type { Alert, AlertKind } from "../model/drift.ts";

const CONSEQUENCES: AlertKind[] = ["gate_blocked", "stale"];
const NEVER_BLOCKING: AlertKind[] = ["fallback_rate", "null_rate", "value_shift", "values_held", "price_ratio"];

/**
 * Leaves out `gate_blocked` and `stale` where another alert explains them, so that muting that alert mutes them too.
 */
export function rootCauses<Listed extends Alert>(alerts: Listed[]): Listed[] {
  const roots = alerts.filter(({ kind }) => !CONSEQUENCES.includes(kind));
  const isExplained = roots.some(({ kind }) => !NEVER_BLOCKING.includes(kind));
  return isExplained ? roots : [...roots, ...alerts.filter((alert) => !roots.includes(alert)).slice(0, 1)];
}
