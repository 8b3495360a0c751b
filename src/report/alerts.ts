// Words and small charts for alerts, shared by issues and `status`.
import type { AlertKind, Cause, WinCount } from "../model/drift.ts";
import { plural, quote } from "../model/text.ts";

const BARS = "▁▂▃▄▅▆▇█";
const HOUR = 3_600_000;

/** Each follows the site's name. `%` stands for the field. */
const HEADLINES: Record<AlertKind, string> = {
  value_shift: "% shifted on most records",
  marker_missing: "the page layout changed",
  invalid_pages: "pages are gone or unreadable",
  fallback_rate: "the primary strategy of % is failing",
  rejections: "records are rejected for %",
  cross_check: "strategies disagree on %",
  null_rate: "% has gone missing",
  record_count: "far fewer records than usual",
  denied: "access is denied",
  unreachable: "the site is unreachable",
  values_held: "% changes await confirmation",
  gate_blocked: "runs are blocked",
  stale: "the data is stale",
};

/** Backticks mark code. */
export function headline({ kind, field }: Cause): string {
  return HEADLINES[kind].replace("%", () => (field === undefined ? "having no values" : quote(field, 60)));
}

export function winRate({ primary, total }: WinCount): number | null {
  return total > 0 ? primary / total : null;
}

/** One bar a run; a dot where it saw nothing. */
export function sparkline(rates: (number | null)[]): string {
  return rates.map((rate) => (rate === null ? "·" : BARS[Math.round(rate * (BARS.length - 1))])).join("");
}

export function formatTime(at: string): string {
  return `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
}

export function formatAge(from: string, to: string): string {
  const hours = Math.max(0, Date.parse(to) - Date.parse(from)) / HOUR;
  if (hours < 1) return plural(Math.floor(hours * 60), "minute");
  return hours < 48 ? plural(Math.floor(hours), "hour") : plural(Math.round(hours / 24), "day");
}

/** The URL in normal form, if it is fit to link to. */
export function webUrl(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.href : undefined;
}
