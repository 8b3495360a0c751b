// Job summaries. Each list is bounded, so that together they stay far below GitHub's 1 MiB.

import type { Diagnostic, Severity } from "../model/diagnostic.ts";
import type { Block } from "../model/gate.ts";
import type { IssueReport } from "../model/issue.ts";
import type { Decision, MonitorReport, SiteReport } from "../model/run.ts";
import { paragraphs, plural, quote, truncate } from "../model/text.ts";
import { code, details, fence, message, table } from "./markdown.ts";

const MAX_PROBLEMS = 20;
const MAX_TROUBLED_ROWS = 100;
const MAX_ROWS = 1000;
const DECISIONS: Record<Decision, string> = { blocked: "❌ blocked", paused: "⏸️ paused", published: "✅ published" };

export function couldNotRun(diagnostics: Diagnostic[]): string {
  return `### ❌ sitespec could not run\n\n${problemList(diagnostics)}`;
}

export function monitorSummary({ sites, dryRun, disabled = [] }: MonitorReport): string {
  const byDecision = Object.keys(DECISIONS).map((wanted) => sites.filter(({ decision }) => decision === wanted));
  const totals = byDecision.flatMap((some) => (some[0] ? `${DECISIONS[some[0].decision]}: ${some.length}` : []));
  const troubled = byDecision.flat().filter((site) => troubleOf(site).length > 0);
  const header = ["Site", "Decision", "Pages read", "Records", "New", "Changed", "Held", "Not seen", "Rejected"];
  const countsRow = ({ name, decision, counts: n }: SiteReport): string[] => [
    code(name, 80),
    DECISIONS[decision],
    `${n.validPages} of ${n.pages}`,
    ...[n.staged, n.new, n.changed, n.held, n.notSeen, n.rejected].map(String),
  ];
  const troubleRow = (site: SiteReport): string[] => [
    code(site.name, 80),
    DECISIONS[site.decision],
    troubleOf(site)
      .slice(0, 3)
      .map((line) => message(line, 300))
      .join("<br>"),
  ];
  return paragraphs([
    `### ${totals.join(" · ") || "No sites to monitor"}`,
    dryRun && "A dry run, as every run off the default branch is: nothing was stored or filed.",
    boundedTable(["Site", "Decision", "Why"], troubled, troubleRow, MAX_TROUBLED_ROWS),
    boundedTable(
      ["Disabled", "Why"],
      disabled,
      ({ name, reason }) => [code(name, 80), code(reason)],
      MAX_TROUBLED_ROWS,
    ),
    sites.length > 0 &&
      details(
        plural(sites.length, "site"),
        boundedTable(header, byDecision.flat(), countsRow, MAX_ROWS),
        sites.length <= 20,
      ),
  ]);
}

export function issueSummary({ sites, incidents, diagnostics }: IssueReport, dryRun: boolean): string {
  const row = ({ name, action, number, url }: IssueReport["sites"][number]): string[] => [
    code(name, 80),
    action,
    url ? `[#${number}](${url})` : "",
  ];
  const header = ["Site", dryRun ? "Would be" : "Outcome", "Issue"];
  const outcomes = boundedTable(header, [...incidents, ...sites], row, MAX_ROWS);
  return paragraphs([
    "#### Drift issues",
    outcomes,
    problemList(diagnostics),
    !outcomes && diagnostics.length === 0 && "None.",
  ]);
}

/** The annotations for sites that were not published. */
export function siteProblems({ sites }: MonitorReport, severity: Severity): Diagnostic[] {
  return sites.flatMap(({ name, decision, blocks: [block], diagnostics }): Diagnostic[] => {
    if (diagnostics.length > 0) return diagnostics.map((diagnostic) => ({ ...diagnostic, severity }));
    if (block) return [blockProblem(name, block, severity)];
    if (decision !== "paused") return [];
    const help = "the next run resumes it; if that keeps happening, split the sites with `shard`";
    return [{ code: "paused", severity: "warning", message: `${quote(name)} reached the time limit`, help }];
  });
}

export function blockProblem(name: string, { rule, message: why, help }: Block, severity: Severity): Diagnostic {
  return { code: rule, severity, message: `${quote(name)} is blocked: ${why}`, help };
}

function troubleOf({ decision, blocks, alerts, checkpoint }: SiteReport): string[] {
  if (decision === "paused") return [`the time limit came after ${plural(checkpoint.page, "page")}`];
  return [...blocks, ...alerts.filter(({ kind }) => kind !== "gate_blocked")].map((reason) => reason.message);
}

function problemList(diagnostics: Diagnostic[]): string {
  const lines = diagnostics.slice(0, MAX_PROBLEMS).map(({ file, line, help, message: text }) => {
    const place = file ? `${code([file, line].filter(Boolean).join(":"))}: ` : "";
    return `- ${place}${message(text)}${help ? `<br>**Help:** ${message(help)}` : ""}`;
  });
  return paragraphs([lines.join("\n"), leftOut(diagnostics.length - lines.length)]);
}

function boundedTable<Item>(header: string[], items: Item[], row: (item: Item) => string[], maxRows: number): string {
  return paragraphs([
    items.length > 0 && table(header, items.slice(0, maxRows).map(row)),
    leftOut(items.length - maxRows),
  ]);
}

function leftOut(count: number): string | false {
  return count > 0 && `_${count} more in the log._`;
}

/** `outcome` is what the terminal shows. */
export function confirmationSummary(outcome: string): string {
  return `### Confirmation\n\n${fence(truncate(outcome, 100_000))}`;
}
