import { type CheckReport, failsCheck, type SpecCheck } from "../model/check.ts";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, isError } from "../model/diagnostic.ts";
import type { Value } from "../model/record.ts";
import { fromFirstDifference, plural, truncate } from "../model/text.ts";
import {
  byImportance,
  changedWins,
  type DifferenceGroup,
  foldSpecs,
  groupDifferences,
  headline,
  kindLabel,
  namesRecords,
  nextLabel,
  repeatedFindings,
  replaySummary,
  versionChange,
  winnerChange,
} from "./check-summary.ts";
import { code, details, fence, message, prose, table } from "./markdown.ts";

export interface MarkdownOptions {
  /** In UTF-8 bytes, which no count of characters exceeds. */
  maxLength: number;
  /** Markdown for the last line. */
  footer?: string;
  /** Where the manual's page of diagnostics is served. Each finding then links to its entry. */
  diagnosticsUrl?: string;
}

/** How much to show: `items` of each list, and `specs` in full. */
interface Budget {
  items: number;
  specs: number;
}

const OPEN_ROWS = 12;
const PATCH_LINES = 30;
const SHORTEST_ROW = 40;

/** The pull-request comment. It shows less of each list, then fewer specs, until it fits, and says what it left out. */
export function renderCheckMarkdown(
  report: CheckReport,
  { maxLength, footer, diagnosticsUrl }: MarkdownOptions,
): string {
  const isFailing = (spec: SpecCheck): boolean =>
    spec.differences.some(failsCheck) || report.diagnostics.some((one) => isError(one) && one.file === spec.file);
  // The edit comes before what it does to the specs that inherit it.
  const rank = (spec: SpecCheck): number =>
    (spec.patch ? 0 : 3) + (isFailing(spec) ? 0 : spec.differences.length > 0 ? 1 : 2);
  const { shown, summary } = foldSpecs(report.specs);
  const specs = shown
    .map((spec) => ({ spec, rank: rank(spec), groups: groupDifferences(spec.differences) }))
    .sort((a, b) => a.rank - b.rank);
  const diagnostics = byImportance(report.diagnostics);

  const itemsThatCouldFit = Math.ceil(maxLength / (SHORTEST_ROW * Math.max(1, specs.length)));
  for (
    let budget: Budget = { items: Math.max(4, Math.min(512, itemsThatCouldFit)), specs: specs.length };
    ;
    budget = shrink(budget)
  ) {
    const text = [
      `### ${report.verdict === "pass" ? "✅ Passed" : "❌ Failed"}: ${message(headline(report), 300)}`,
      ...specs.slice(0, budget.specs).map(({ spec, groups }) => renderSpec(spec, groups, budget.items)),
      leftOut(specs.length - budget.specs, "more spec"),
      message(summary, 1500),
      renderProblems(diagnostics, budget.items * 4, diagnosticsUrl),
      report.next && `**${nextLabel(report)}:** ${code(report.next, 300)}`,
      footer,
    ]
      .filter(Boolean)
      .join("\n\n");
    if (Buffer.byteLength(text) <= maxLength || budget.items === 0) return text;
  }
}

function shrink({ items, specs }: Budget): Budget {
  return items > 4 || specs === 0 ? { items: items >> 1, specs } : { items, specs: Math.floor(specs * 0.7) };
}

function leftOut(count: number, noun: string): string {
  return count > 0 ? `_${plural(count, noun)} left out here; \`sitespec check --format json\` lists all._` : "";
}

function renderSpec(spec: SpecCheck, groups: DifferenceGroup[], items: number): string {
  const patch = spec.patch.split("\n");
  const room = Math.max(items * 4, items > 0 ? PATCH_LINES : 0);
  // Where the patch is too long, drop its context lines first.
  const telling = patch.length > room ? patch.filter((line) => !line.startsWith(" ")) : patch;
  const shownPatch = telling.slice(0, room).map((line) => truncate(line, line.startsWith(" ") ? 240 : 1000));
  const ruleChange = [
    fence(shownPatch.join("\n"), "diff"),
    telling.length > shownPatch.length
      ? `_${plural(telling.length - shownPatch.length, "more line")} left out here._`
      : "",
  ]
    .join("\n\n")
    .trim();
  return [
    `#### ${code(spec.file)} ${prose(truncate(versionChange(spec), 80))} · ${replaySummary(spec)}`,
    spec.changelog
      .slice(0, 3)
      .map((entry) => `> ${prose(truncate(entry, 300))}`)
      .join("\n>\n"),
    spec.patch && details("Rule change", ruleChange, patch.length <= PATCH_LINES),
    renderDifferences(spec, groups, items),
    renderWins(spec, items * 4),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function renderDifferences(spec: SpecCheck, groups: DifferenceGroup[], items: number): string {
  if (groups.length === 0) return "";
  const named = namesRecords(spec);
  const header = ["Change", "Fixture", ...(named ? ["Record"] : []), "Field", "Before", "After", "Strategy"];
  const rows = groups.slice(0, items).map((group) => row(group, named, items));
  const more = rows.slice(OPEN_ROWS);
  return [
    table(header, rows.slice(0, OPEN_ROWS)),
    more.length > 0 && details(plural(more.length, "more change"), table(header, more)),
    leftOut(groups.length - rows.length, "more change"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function row(group: DifferenceGroup, named: boolean, items: number): string[] {
  const [before, after] = fromFirstDifference(group.before, group.after, 120);
  const value = (shown: Value): string => (group.mixed ? "_same_" : shown === null ? "_missing_" : code(shown));
  return [
    `${failsCheck(group) ? "❌" : "✅"} ${kindLabel(group)}`,
    `${fixtureList(group.fixtures, items)}${group.asOnBase ? " (base's copy)" : ""}`,
    ...(named
      ? [group.records > 1 ? plural(group.records, "record") : group.record === null ? "" : code(group.record, 80)]
      : []),
    code(group.field, 64),
    value(before),
    `${value(after)}${group.reason ? `<br>${message(group.reason, 160)}` : ""}`,
    winnerChange(group) && code(winnerChange(group), 60),
  ];
}

function fixtureList(fixtures: string[], items: number): string {
  const listed = fixtures.slice(0, Math.max(3, items)).map((name) => code(name, 80));
  const list = `${listed.join(", ")}${fixtures.length > listed.length ? ` and ${fixtures.length - listed.length} more` : ""}`;
  return fixtures.length > 3 ? `<details><summary>${fixtures.length} fixtures</summary>${list}</details>` : list;
}

function renderWins(spec: SpecCheck, items: number): string {
  const [wins, { fixtures }] = [changedWins(spec), spec];
  if (wins.length === 0) return "";
  const idle = wins.filter((entry) => entry.fixtures === 0).length;
  const rows = wins
    .slice(0, items)
    .map((entry) => [
      entry.strategy === 0 ? code(entry.field, 64) : "",
      `${entry.strategy + 1}. ${code(entry.description, 100)}${entry.primary ? "" : " (fallback)"}`,
      entry.fixtures > 0 ? `${entry.fixtures} of ${fixtures}` : "⚠️ none",
    ]);
  const summary = `Which strategies won${idle > 0 ? ` (${idle} never did)` : ""}`;
  return details(
    summary,
    [table(["Field", "Strategy", "Fixtures"], rows), leftOut(wins.length - rows.length, "more row")]
      .join("\n\n")
      .trim(),
  );
}

/** Problems with one code and one remedy share the remedy's line. */
function renderProblems(diagnostics: Diagnostic[], items: number, diagnosticsUrl?: string): string {
  if (diagnostics.length === 0) return "";
  const repeats = repeatedFindings(diagnostics);
  const shown = diagnostics.filter((one) => !repeats.has(one)).slice(0, items);
  const entries = [...groupBy(shown, ({ severity, code: kind, help }) => [severity, kind, help].join()).values()].map(
    (group) => {
      const [first] = group;
      const line = ({ file, line: number, message: text }: Diagnostic): string =>
        `${message(text)}${file ? ` (${code(number ? `${file}:${number}` : file, 160)})` : ""}`;
      const label = isError(first) ? "❌ **Error**" : "⚠️ **Warning**";
      // A fork's report may have any text for a code.
      const more = diagnosticsUrl && /^[a-z_-]+$/.test(first.code) && `[More](${diagnosticsUrl}#${first.code})`;
      const advice = [first.help && message(first.help), more].filter(Boolean).join(" · ");
      const help = advice && `  \n  ${advice}`;
      if (group.length === 1) return `- ${label}: ${line(first)}${help}`;
      return `- ${label}: ${group.length} × ${code(first.code)}${help}\n${group.map((one) => `  - ${line(one)}`).join("\n")}`;
    },
  );
  return ["#### Findings", entries.join("\n"), leftOut(diagnostics.length - shown.length, "more finding")]
    .filter(Boolean)
    .join("\n\n");
}

export function commentFooter(commit: string, runUrl: string): string {
  return `Commit ${commit.slice(0, 7)} · [full report](${runUrl})`;
}
