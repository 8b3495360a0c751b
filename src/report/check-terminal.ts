import { type CheckReport, failsCheck, type SpecCheck } from "../model/check.ts";
import { groupBy } from "../model/collections.ts";
import { strategyLabel, type Value } from "../model/record.ts";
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
  replaySummary,
  versionChange,
  winnerChange,
} from "./check-summary.ts";
import { renderDiagnostics } from "./diagnostics.ts";
import { type Paint, safe, table } from "./terminal.ts";

const MAX_ROWS = 60;

export function renderCheck(report: CheckReport, paint: Paint): string {
  const verdict = report.verdict === "pass" ? paint(["green", "bold"], "PASS") : paint(["red", "bold"], "FAIL");
  const { shown, summary } = foldSpecs(report.specs);
  return [
    ...shown.map((spec) => renderSpec(spec, paint)),
    safe(summary),
    renderDiagnostics(byImportance(report.diagnostics), paint),
    `${verdict} ${safe(headline(report))} ${paint("dim", `(against ${report.base.slice(0, 7)})`)}${report.next ? `\n${nextLabel(report)}: ${safe(report.next)}` : ""}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function renderSpec(spec: SpecCheck, paint: Paint): string {
  const groups = groupDifferences(spec.differences);
  const named = namesRecords(spec);
  const header = ["", "Fixture", ...(named ? ["Record"] : []), "Field", "Before", "After", "Strategy"].map((title) =>
    paint("dim", title),
  );
  const rows = groups.slice(0, MAX_ROWS).map((group) => row(group, named, paint));
  const wins = [...groupBy(changedWins(spec), ({ field }) => field)]
    .filter(([, strategies]) => strategies.length > 1)
    .map(([field, strategies]) =>
      safe(`  ${field} wins: ${strategies.map((entry) => `${strategyLabel(entry)} on ${entry.fixtures}`).join(", ")}`),
    );
  return [
    `${paint("bold", safe(spec.name))} ${safe(versionChange(spec))}: ${replaySummary(spec)}`,
    ...spec.changelog.map((entry) => `  ${safe(entry)}`),
    ...(rows.length > 0 ? [table([header, ...rows], "  ")] : []),
    ...(groups.length > MAX_ROWS
      ? [`  … and ${plural(groups.length - MAX_ROWS, "more change")}: --format json lists them all`]
      : []),
    ...wins.map((line) => paint("dim", line)),
  ].join("\n");
}

function row(group: DifferenceGroup, named: boolean, paint: Paint): string[] {
  const cell = (text: string): string => safe(truncate(text, 48));
  const [before, after] = fromFirstDifference(group.before, group.after, 48);
  const value = (shown: Value): string =>
    group.mixed ? "(same)" : shown === null ? paint("dim", "missing") : cell(String(shown));
  const others = group.fixtures.length > 1 ? ` +${group.fixtures.length - 1}` : "";
  return [
    paint(failsCheck(group) ? "red" : "green", kindLabel(group)),
    `${safe(group.fixture)}${others}${group.asOnBase ? " (base's copy)" : ""}`,
    ...(named ? [group.records > 1 ? plural(group.records, "record") : cell(group.record ?? "")] : []),
    cell(group.field),
    value(before),
    value(after),
    [safe(winnerChange(group)), safe(truncate(group.reason ?? "", 110))].filter(Boolean).join(": "),
  ];
}
