import { groupBy } from "../model/collections.ts";
import type { Alert } from "../model/drift.ts";
import type { HeldValue, MonitorReport, SiteReport } from "../model/run.ts";
import { plural, shellWord } from "../model/text.ts";
import { renderDiagnostics } from "./diagnostics.ts";
import { deliveryLines } from "./notify-terminal.ts";
import { type Paint, safe, table } from "./terminal.ts";

const COLORS = { blocked: "red", paused: "yellow", published: "green" } as const;
const LISTED = 5;
const DISCARDED = {
  spec_changed: "the spec's rules or sitespec changed",
  stale: "it was older than `retention.checkpoint_hours`",
  damaged: "it was damaged",
};

export function renderMonitor(
  { sites, runId, dryRun, disabled = [], deliveries = [] }: MonitorReport,
  paint: Paint,
): string {
  const leftOut = disabled.map(({ name, reason }) => `${safe(name)} is disabled: ${safe(reason)}`).join("\n");
  if (sites.length === 0)
    return leftOut || "No site to run: a spec needs pages under `source` or in the watch list, or `--stored`.";
  const decisions = Object.keys(COLORS);
  const worstFirst = sites.toSorted((a, b) => decisions.indexOf(a.decision) - decisions.indexOf(b.decision));
  const header = ["site", "decision", "pages", "records", "new", "changed", "held", "not seen", "gone", "rejected"];
  const rows = worstFirst.map(({ name, decision, counts: n }) => [
    safe(name),
    paint(COLORS[decision], decision),
    `${n.validPages}/${n.pages}`,
    ...[n.staged, n.new, n.changed, n.held, n.notSeen, n.gone, n.rejected].map(String),
  ]);
  const totals = [...groupBy(worstFirst, ({ decision }) => decision)].map(([word, some]) => `${some.length} ${word}`);
  const footer = `${totals.join(", ")} · run ${safe(runId)}${dryRun ? " · dry run: nothing was stored" : ""}`;
  return [
    ...worstFirst.flatMap((site) => {
      const lines = details(site, paint);
      return lines.length > 0 ? [paint("bold", safe(site.name)), ...lines].join("\n  ") : [];
    }),
    table([header.map((title) => paint("dim", title)), ...rows]),
    ...(leftOut ? [leftOut] : []),
    ...(deliveries.length > 0 ? [deliveryLines(deliveries).join("\n")] : []),
    footer,
  ].join("\n\n");
}

/** A line for each. The values of a shift share one reason, which is given once. */
export function describeHeld(values: HeldValue[]): string[] {
  const given = new Set<string>();
  return values.map(({ id, field, before, after, cause, reason }) => {
    const why = cause === "shift" && given.has(reason) ? "" : `${cause === "disputed" ? ", disputed" : ""}: ${reason}`;
    given.add(reason);
    return safe(`${id}: ${field} ${before ?? "none"} → ${after}${why}`);
  });
}

function details(site: SiteReport, paint: Paint): string[] {
  const { name, decision, blocks, failures, held, alerts, checkpoint, diagnostics, seenAt } = site;
  if (diagnostics.length > 0) return renderDiagnostics(diagnostics, paint).split("\n");
  const lines = blocks.flatMap(({ rule, message, help }) => [
    `${paint("red", `blocked[${rule}]`)}: ${safe(message)}`,
    `  help: ${safe(help)}`,
  ]);
  if (decision === "blocked")
    lines.push(seenAt ? `the data of ${seenAt} stays published, as stale` : "nothing is published yet");
  if (decision === "paused") {
    const left = checkpoint.left ? `, with ${checkpoint.left} left` : "";
    const published =
      site.counts.new + site.counts.changed + site.counts.unchanged > 0 ? "what was read is published, and " : "";
    lines.push(`paused after ${plural(checkpoint.page, "page")}${left}; ${published}the next run resumes there`);
  }
  for (const url of site.unfollowed ?? [])
    lines.push(`${paint("yellow", "not followed")}: ${safe(url)} has a next page; to read it, set \`source.next\``);
  for (const url of site.repeatedPages ?? [])
    lines.push(
      `${paint("yellow", "not paged")}: ${safe(url)} repeats the first page; if there are more, check \`source.next.param\``,
    );
  if (checkpoint.resumed) lines.push(`resumed after ${plural(checkpoint.resumed, "page")}`);
  if (checkpoint.discarded) lines.push(`an interrupted run was not resumed: ${DISCARDED[checkpoint.discarded]}`);
  for (const [category, [first, ...others]] of groupBy(failures, (failure) => failure.category)) {
    if (category === "disputed" && held.some(({ cause }) => cause === category)) continue;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    lines.push(`${paint("yellow", category)}: ${safe(first.url)}: ${safe(first.message)}${more}`);
  }
  lines.push(...describeHeld(held.slice(0, LISTED)).map((line) => `${paint("yellow", "held")}: ${line}`));
  if (held.length > LISTED) lines.push(`${paint("yellow", "held")}: and more`);
  if (held.length > 0 && decision === "published")
    lines.push(
      safe(`  help: \`sitespec confirm ${shellWord(name)} <id…>\` releases a value; \`--all --dry-run\` lists all`),
    );
  // The lines above already say what these two would.
  const news = alerts.filter(({ kind }) => kind !== "gate_blocked" && kind !== "values_held");
  const readAt = decision === "published" ? seenAt : alerts.find(({ kind }) => kind === "gate_blocked")?.seenAt;
  const fading = (alert: Alert): string => (readAt && alert.seenAt < readAt ? " (in an earlier run)" : "");
  for (const alert of news) {
    lines.push(`${paint("yellow", `alert[${alert.kind}]`)}: ${safe(alert.message)}${fading(alert)}`);
    // A disputed optional value is not held, so nothing above has given its reason.
    const [sample] = alert.kind === "disputed" && !held.some(({ field }) => field === alert.field) ? alert.samples : [];
    if (sample?.note) lines.push(safe(`  ${sample.id ?? sample.url}: ${sample.note}`));
  }
  return lines;
}
