import type { Value } from "./record.ts";
import { truncate } from "./text.ts";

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

/** The name of a drift rule. Later releases may add more. */
export type AlertKind =
  | "value_shift"
  | "disputed"
  | "marker_missing"
  | "invalid_pages"
  | "fallback_rate"
  | "rejections"
  | "cross_check"
  | "null_rate"
  | "record_count"
  | "denied"
  | "unreachable"
  | "values_held"
  | "price_ratio"
  | "gate_blocked"
  | "stale";

/** What an alert is about. A site has at most one alert for each. */
export interface Cause {
  kind: AlertKind;
  field?: string;
  /** The marker that is missing, the category of rejection, or `next_page` for a listing that is not read to its end. */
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

export const MAX_SAMPLES = 5;

/** Samples are stored, and page text has no bounds of its own. */
export function bounded({ url, id, lastGood, now, note }: Sample): Sample {
  const short = (value: Value): Value => (typeof value === "string" ? truncate(value, 120) : value);
  return {
    url: truncate(url, 1000),
    ...(id !== undefined && id !== url && { id: truncate(id, 1000) }),
    ...(lastGood !== undefined && { lastGood: short(lastGood) }),
    ...(now !== undefined && { now: short(now) }),
    ...(note !== undefined && { note: truncate(note, 300) }),
  };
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
  /** The strategies were edited while the field's alert was open, so that it closes sooner. */
  mended?: true;
  /** The share of records that have a value, on healthy runs. */
  filled?: number;
}

/** What healthy runs look like: moving averages. */
export interface Baseline {
  /** How many runs it has learnt from, counted up to the length of its memory. */
  runs: number;
  records?: number;
  /** How many listings have a next page that the spec does not follow. */
  unfollowed?: number;
  /** A fingerprint of the URLs that those two were counted on. */
  sources?: string;
  /** The usual share of pages or records that show a cause, by its key. Zero is left out. */
  rates: Record<string, number>;
}

/** The recent runs of one cause. They keep its alert from opening and closing on every other run. */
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
  /** The spec's `drift.max_age_hours` at the latest run, for state that is read away from its spec. */
  maxAgeHours?: number;
  /** The open alerts, root causes first. */
  alerts: Alert[];
  fields: Record<string, FieldDrift>;
  baseline: Baseline;
  streaks: Record<string, Streak>;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A kind of command that helps with a cause. */
export type NextStep = "repair" | "explain" | "rerun" | "release" | "overrule" | "accept";

/** What to tell first of a site in trouble. Backticks mark code. */
export interface Diagnosis {
  /** In a few words. */
  cause: string;
  /** What shows it. */
  message: string;
  help?: string;
  /** The alert behind it, or the cause that is none yet. */
  root?: Alert | Cause;
  /** Where in the spec to look. */
  place: (string | number)[];
  steps: NextStep[];
  /** The trouble seems over, and its alert only waits for more clean runs. */
  isRecovering?: true;
}
