import type { FetchSettings } from "../model/fetch.ts";
import type { Source } from "../spec/source-format.ts";

export interface Timing {
  timeoutMs: number;
  retries: number;
  backoffMs: number;
  maxWaitMs: number;
}

export function timingOf({ timeout_s = 30, retries = 3, backoff_s = 1, max_wait_s = 120 }: FetchSettings): Timing {
  return { timeoutMs: timeout_s * 1000, retries, backoffMs: backoff_s * 1000, maxWaitMs: max_wait_s * 1000 };
}

/** The gap that a spec wants between two requests to one host. */
export function intervalOf({ max_rpm, min_interval_s }: Source = {}): number {
  if (max_rpm === undefined && min_interval_s === undefined) return 1000;
  return Math.max(max_rpm ? 60_000 / max_rpm : 0, (min_interval_s ?? 0) * 1000);
}
