// The results of restore and compact.
import type { CompactReport, Mended, RestoredRecord, RestoreReport } from "../model/exported.ts";
import { plural, quote, shellWord, truncate } from "../model/text.ts";
import { DRY_RUN, safe, table } from "./terminal.ts";

const SHOWN = 20;

export function renderRestore(report: RestoreReport, stateFlag = ""): string {
  const { spec, dryRun, to, mended } = report;
  const lines = [...mended.map(mending), ...(to ? restoration(report, `run ${to.runId} (${to.at})`, stateFlag) : [])];
  if (lines.length === 0) return `The state of ${safe(spec)} is whole.`;
  return [...lines, ...(dryRun ? [DRY_RUN] : [])].join("\n");
}

function mending({ file, outcome, from, to }: Mended): string {
  if (outcome === "set_back")
    return `Until the next run, the records are those of ${to}. Later ones were only in the log.`;
  const period = from ? ` from ${from} to ${to}` : " that it held";
  const result = {
    rebuilt: "It is rebuilt from the history.",
    bridged: `The changes${period} are replaced by their net effect.`,
    lost: `The history now begins at ${to}.`,
  };
  return safe(`${file} was damaged. ${result[outcome]}`);
}

function restoration(
  { spec, dryRun, from, changed, retracted }: RestoreReport,
  target: string,
  stateFlag: string,
): string[] {
  const rest = dryRun ? "`--format json`" : quote(`sitespec export ${shellWord(spec)} --changes${stateFlag}`);
  return [
    safe(
      `${dryRun ? "Would restore" : "Restored"} the records of ${spec} from ${target} in place of ${from ? `those of run ${from.runId}` : "the damaged ones"}.`,
    ),
    `${plural(changed.length, "record")} ${dryRun ? "would change" : "changed"}${changed.length > 0 ? ":" : "."}`,
    table(changed.slice(0, SHOWN).flatMap(rowsOf), "  "),
    changed.length > SHOWN ? safe(`  and ${changed.length - SHOWN} more, which ${rest} lists`) : "",
    `The history ${dryRun ? "would mark" : "now marks"} ${plural(retracted.changes, "change")} as retracted${retracted.runs.length > 0 ? `, and ${plural(retracted.runs.length, "run")}` : ""}.`,
    "The next run publishes again, so mend the cause first.",
  ].filter(Boolean);
}

function rowsOf({ id, before, after, status, statusBefore }: RestoredRecord): string[][] {
  const move = (from: unknown, to: unknown): string =>
    [from, to].map((value) => truncate(String(value ?? "none"), 60)).join(" → ");
  const rows = Object.keys(before).map((field) => [field, move(before[field], after[field])]);
  if (status !== statusBefore) rows.push(["status", move(statusBefore, status ?? "removed")]);
  return rows.map((row, index) => [index === 0 ? truncate(id, 80) : "", ...row].map(safe));
}

export function renderCompact({ branch, dryRun, sites, before, after }: CompactReport): string {
  const whole = `The state of ${plural(sites, "site")} on ${safe(branch)} is whole.`;
  if (dryRun) return `${whole}\n${DRY_RUN}`;
  if (before === after) return `${whole} The branch already has only one commit.`;
  return `${whole}\nThe branch is now the one commit ${after}, with the same files as ${before}.`;
}
