import type { Value } from "./record.ts";

/** When a site counts as drifting. */
export interface DriftSettings {
  /**
   * How many observations of a field make a full window.
   * @default 200
   * @asType integer
   * @minimum 5
   */
  window?: number;
  /**
   * Alert when primary strategies win less than this share of a full window.
   * @default 0.85
   * @minimum 0
   * @maximum 1
   */
  min_primary_rate?: number;
  /**
   * Published data is stale after this many hours. Default: 72, or three times the usual gap between runs if that is longer.
   * @exclusiveMinimum 0
   */
  max_age_hours?: number;
}

/** The `issues` section of sitespec.yml. */
export interface IssueSettings {
  /**
   * Labels for new drift issues.
   * @default ["sitespec-drift"]
   */
  labels?: Label[];
  /**
   * How many issues one run may open or reopen. The other sites wait for the next run.
   * @default 10
   * @asType integer
   * @minimum 0
   */
  max_new_per_run?: number;
  /**
   * When this many sites fail in the same way at once, they share one issue. Default: 5, or a twentieth of all sites if that is more.
   * @asType integer
   * @minimum 2
   */
  incident_sites?: number;
}

/**
 * @minLength 1
 * @maxLength 50
 */
type Label = string;

/** The name of a drift rule, such as `fallback_rate`. Later releases may add more. */
export type AlertKind = string;

/** What an alert is about. A site has at most one alert for each. */
export interface Cause {
  kind: AlertKind;
  field?: string;
  /** The marker that is missing, or the category of rejection. */
  subject?: string;
}

/** Names a cause in state, in issues and to `confirm`: `null_rate:brand`. */
export function causeKey({ kind, field, subject }: Cause): string {
  return [kind, field, subject].filter((part) => part !== undefined).join(":");
}

/** A page or record that shows a cause. */
export interface Sample {
  url: string;
  id?: string;
  lastGood?: Value;
  now?: Value;
  /** Backticks mark code. */
  note?: string;
}

export interface Alert extends Cause {
  /** When the first run that showed the trouble ran. */
  since: string;
  /** When the latest run that showed it ran. While later runs do not, the alert is on its way to closing. */
  seenAt: string;
  /** What that run saw. Backticks mark code. */
  message: string;
  samples: Sample[];
}

/** Most records' values of one field moved at once: by a common factor, or to one value. */
export interface ValueShift {
  field: string;
  message: string;
  samples: Sample[];
}

/** How many of a run's observations of a field a primary strategy won. */
export interface WinCount {
  primary: number;
  total: number;
}

export interface FieldDrift {
  /** A fingerprint of the field's strategies. */
  rules: string;
  /** Primary wins for each run of the window, oldest first: `"10/10 9/10"`. */
  window: string;
  /** The same for the latest of `DriftState.runs`. Nothing clears it. */
  history: string;
  /** The strategies changed while the field's alert was open. */
  mended?: true;
  /** The share of records that have a value, on healthy runs. */
  filled?: number;
}

/** What healthy runs look like: moving averages. */
export interface Baseline {
  /** How many runs it has learnt from, counted up to the length of its memory. */
  runs: number;
  records?: number;
  /** A fingerprint of the URLs that `records` was counted on. */
  sources?: string;
  /** The usual share of pages or records that show a cause, by its key. Zero is left out. */
  rates: Record<string, number>;
}

/** The recent past of one cause, which keeps its alert from flapping. */
export interface Streak {
  /** Runs in a row that showed it, and when the first of them ran. */
  bad?: { runs: number; since: string };
  /** Runs in a row that showed it gone. */
  clean?: number;
  /** How often its alert has closed lately. */
  closings?: number;
}

/** What the drift rules remember of one site. Its size does not depend on the site's. */
export interface DriftState {
  /** When the first run that it knows of ran. */
  startedAt: string;
  /** The latest runs, oldest first. */
  runs: { at: string; published: boolean }[];
  /** When the last published run ran. */
  publishedAt?: string;
  /** The open alerts, root causes first. */
  alerts: Alert[];
  fields: Record<string, FieldDrift>;
  baseline: Baseline;
  streaks: Record<string, Streak>;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
