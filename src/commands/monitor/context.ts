import type { MonitorStep } from "../../model/run.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Span } from "../../runner/telemetry.ts";
import type { Fetchers } from "../fetchers.ts";

/** What the sites of one run share. */
export interface RunContext {
  runId: string;
  repository: Repository;
  fetchers: Fetchers;
  stored?: boolean;
  span: Span;
  /** Aborts the requests in flight when the run must stop. */
  signal: AbortSignal;
  mustStop(): boolean;
  /** The milliseconds that so many units of waiting out an outage take; undefined past the deadline. Absent without retries. */
  waitFor?(units: number): number | undefined;
  /** In ISO 8601. */
  now(): string;
  emit(step: MonitorStep): void;
  /** Call where the state is consistent. It does nothing most of the time. */
  saveProgress(): Promise<void>;
}
