// The results of history and confirm.

import type { ConfirmReport, HistoryReport } from "../model/exported.ts";
import type { UnknownPeriod } from "../model/history.ts";
import { strategyLabel } from "../model/record.ts";
import type { Change } from "../model/store.ts";
import { plural, quote } from "../model/text.ts";
import { describeHeld } from "./monitor-terminal.ts";
import { DRY_RUN, type Paint, safe, table } from "./terminal.ts";

export function renderHistory({ spec, id, entries, unknown }: HistoryReport, paint: Paint): string {
  const blocks = entries.map((entry) => {
    const { at, kind, reason, version, parentVersion, runId, page, held } = entry;
    const parent = parentVersion === undefined ? "" : `, parent ${parentVersion}`;
    const what = paint("bold", reason && reason !== kind ? `${kind} (${reason})` : kind);
    return [
      `${at}  ${what}${entry.retracted ? " (retracted)" : ""}  ${paint("dim", safe(`${entry.specChanged ? "new " : ""}spec ${version}${parent} · run ${runId}`))}`,
      table(valueRows(entry, paint), "  "),
      ...(held?.reason ? [held.reason] : objections(entry)).map((sentence) => safe(`  ${sentence}`)),
      page && paint("dim", safe(`  ${page.url} · sha256 ${page.fingerprint}`)),
    ]
      .filter(Boolean)
      .join("\n");
  });
  // A period follows the entry of the reading that it starts from.
  for (const period of unknown.toReversed())
    blocks.splice(entries.findLastIndex(({ at }) => at <= period.from) + 1, 0, unknownBlock(period, paint));
  return [paint("bold", safe(`${spec} · ${id}`)), ...blocks].join("\n\n");
}

function unknownBlock({ from, to, runs, reasons }: UnknownPeriod, paint: Paint): string {
  const failed = runs > 0 ? paint("dim", `  ${plural(runs, "run")}`) : "";
  const heading = `${from}  ${paint("bold", "unknown")} ${to ? `until ${to}` : "since then"}${failed}`;
  return [heading, ...reasons.slice(0, 3).map((reason) => safe(`  ${reason}`))].join("\n");
}

/** The values that the entry brings, each with the strategy and the text that gave it. */
function valueRows(entry: Change, paint: Paint): string[][] {
  const { data, provenance } = entry.held ?? entry;
  const before = entry.held ? entry.data : entry.before;
  const isWhole = entry.held || (!before && (entry.kind === "new" || entry.kind === "restored"));
  const moved = Object.keys(isWhole ? { ...before, ...data } : (before ?? {})).filter(
    (field) => (before?.[field] ?? null) !== (data[field] ?? null),
  );
  const doubted =
    entry.status === "seen" || entry.held ? Object.keys(provenance).filter((field) => provenance[field]?.reason) : [];
  return [...new Set([...moved, ...doubted])].map((field) => {
    const source = provenance[field];
    const value = `${before && moved.includes(field) ? `${before[field] ?? "none"} → ` : ""}${data[field] ?? "none"}`;
    const evidence = source && [`${strategyLabel(source)} read ${quote(source.raw, 200)}`, source.verified];
    return [safe(field), safe(value), paint("dim", safe(evidence?.filter(Boolean).join(", ") ?? ""))];
  });
}

/** What the page says against the values that were read. */
function objections({ status, provenance }: Change): string[] {
  const sources = status === "seen" ? Object.entries(provenance) : [];
  return sources.flatMap(([field, { reason }]) => (reason ? `${field}: ${reason}` : []));
}

export function renderConfirm(result: ConfirmReport | ConfirmReport[]): string {
  if (!Array.isArray(result)) return confirmation(result);
  return result.map((report) => `${safe(report.spec)}\n${confirmation(report).replace(/^/gm, "  ")}`).join("\n\n");
}

function confirmation(report: ConfirmReport): string {
  const { spec, dryRun, publishedRun, released, accepted, stillHeld, stillBlocked } = report;
  const lines = [
    ...(publishedRun ? [safe(`Published run ${publishedRun.runId} of ${spec}, which was blocked because:`)] : []),
    ...(publishedRun?.blocks.map(({ message }) => `  ${safe(message)}`) ?? []),
    ...(released.length > 0 ? [`${dryRun ? "Would release" : "Released"} ${plural(released.length, "value")}:`] : []),
    ...describeHeld(released).map((line) => `  ${line}`),
    ...accepted.map((id) => `Accepted ${safe(id)} as the site's new normal.`),
    ...(stillHeld > 0 ? [`Still held: ${plural(stillHeld, "value")}.`] : []),
    ...stillBlocked.flatMap(({ message, help }) => [`Still blocked: ${safe(message)}`, `  help: ${safe(help)}`]),
  ];
  if (lines.length === 0) return `Nothing of ${safe(spec)} is waiting to be confirmed.`;
  return [...lines, ...(dryRun ? [DRY_RUN] : [])].join("\n");
}
