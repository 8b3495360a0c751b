import { HEALTHS, type Health, type SiteStatus, type StatusReport } from "../../model/status.ts";
import { plural, truncate } from "../../model/text.ts";
import { renderDiagnostics } from "../diagnostics.ts";
import { type Paint, safe, table } from "../terminal.ts";
import { formatAge, sparkline } from "../words.ts";
import { healthLabel, lowestWinRates, otherProblems, placeName, summary } from "./summary.ts";

const COLORS: Record<Health, Parameters<Paint>[0]> = {
  broken: "red",
  blocked: "red",
  stale: "magenta",
  drifting: "yellow",
  never_run: "dim",
  disabled: "dim",
  healthy: "green",
};
const RUNS_SHOWN = 12;
/** For so few sites, every alert is spelt out. */
const DETAILED_SITES = 3;

export function renderStatus({ sites, totals, at, page, watchList = [] }: StatusReport, paint: Paint): string {
  const header = ["SITE", "HEALTH", "DATA AGE", "RECORDS", "PRIMARY WINS", "NOTE"].map((cell) => paint("dim", cell));
  const rows = sites.map((site) => [
    safe(site.name),
    paint(COLORS[site.health], healthLabel(site.health)),
    site.seenAt ? formatAge(site.seenAt, at) : "-",
    site.seenAt ? String(site.records) : "-",
    sparkline(lowestWinRates(site).slice(-RUNS_SHOWN)),
    `${safe(truncate(summary(site), 90))}${site.issue ? ` (#${safe(site.issue.number)})` : ""}`.trim(),
  ]);
  const counts = HEALTHS.filter((health) => totals[health] > 0).map((health) =>
    paint(COLORS[health], `${totals[health]} ${healthLabel(health)}`),
  );
  const troubled = sites.filter(({ trouble }) => trouble);
  const explained = (troubled.length <= DETAILED_SITES ? troubled : []).map((site) =>
    [paint("bold", safe(site.name)), ...details(site).map((line) => `  ${safe(line)}`)].join("\n"),
  );
  const ending = [
    sites.length > 0
      ? `${plural(sites.length, "site")}: ${counts.join(", ")}`
      : "No site is monitored: a spec needs pages under `source` or in the watch list.",
    troubled.length > DETAILED_SITES && "Run `sitespec status <spec>` for a site's alerts.",
    sites.length > 0 &&
      totals.never_run === sites.length &&
      "Run `sitespec monitor` to start, or add `--state-branch` to read what the Action has stored.",
    page && `Wrote ${safe(page)}`,
  ];
  return [
    ...(rows.length > 0 ? [table([header, ...rows])] : []),
    ...explained,
    ...(watchList.length > 0 ? [renderDiagnostics(watchList, paint)] : []),
    ending.filter(Boolean).join("\n"),
  ].join("\n\n");
}

function details(site: SiteStatus): string[] {
  const { trouble, issue } = site;
  if (!trouble) return [];
  const { message, help, file, sourceLine, next } = trouble;
  return [
    message,
    file && `at ${placeName(trouble)}${sourceLine ? `: ${sourceLine.trim()}` : ""}`,
    help && `help: ${help}`,
    ...otherProblems(site).map((problem) => `also: ${problem}`),
    issue?.url,
    next && `next: \`${next}\``,
  ].filter((line) => typeof line === "string");
}
