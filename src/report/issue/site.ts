import { rootCauses } from "../../drift/root-causes.ts";
import { headline, ruleFor } from "../../drift/rules.ts";
import { winRate } from "../../drift/series.ts";
import { isRootOf } from "../../drift/trouble.ts";
import { percent, type Sample } from "../../model/drift.ts";
import type { IssueContext, IssueRepair, IssueText, SiteTrouble, SpecPlace } from "../../model/issue.ts";
import type { Value } from "../../model/record.ts";
import { paragraphs, plural } from "../../model/text.ts";
import { code, details, fence, message, table } from "../markdown.ts";
import { formatAge, formatTime, sparkline } from "../words.ts";
import { nextSteps } from "./next-steps.ts";
import { BODY_BUDGET, FOOTER, fileUrl, fitting, link, mentions, pageLink, title } from "./parts.ts";

const MAX_PATCH_LENGTH = 20_000;
const MAX_CHART_FIELDS = 8;
const WORTH_CHARTING = 0.9;
const MAX_EVIDENCE = 10;

/** A site's issue, without its hidden marker. The same state always gives the same text. */
export function renderSiteIssue(trouble: SiteTrouble, context: IssueContext = {}, repair: IssueRepair = {}): IssueText {
  const { name, alerts, diagnosis } = trouble;
  const head = paragraphs([publication(trouble), byline(trouble), "## What broke", newCause(trouble, context)]);
  const tail = paragraphs([
    chart(trouble),
    repairSection(repair),
    "## Next steps",
    nextSteps(trouble, context),
    evidence(trouble, context),
    FOOTER,
  ]);
  const sections = alerts.map((alert, index) => {
    const shownAbove = index > 0 && alerts.slice(0, index).some((other) => showSame(other, alert));
    return alertSection(trouble, { ...alert, samples: shownAbove ? [] : alert.samples }, context);
  });
  const shown = fitting(sections, BODY_BUDGET - head.length - tail.length);
  const omitted = sections.length - shown.length;
  return {
    title: title(`${name}: ${diagnosis?.cause ?? "no alerts"}`),
    body: paragraphs([head, ...shown, omitted > 0 && `\`sitespec status\` lists ${omitted} more.`, tail]),
  };
}

type Listed = SiteTrouble["alerts"][number];

function showSame(a: Listed, b: Listed): boolean {
  const pages = ({ field, samples }: Listed): string => [field, ...samples.map(({ url, now }) => url + now)].join();
  return pages(a) === pages(b);
}

function publication({ runs, publishedAt, alerts }: SiteTrouble): string {
  const last = runs.at(-1);
  if (!publishedAt || !last) return "> [!CAUTION]\n> **No data has been published yet.**";
  const read = formatTime(publishedAt);
  if (last.published && !alerts.some(({ kind }) => kind === "stale"))
    return `> [!WARNING]\n> **Data is still being published.** It was last read on ${read}.`;
  const age = last.published ? "" : `, and was ${formatAge(publishedAt, last.at)} old at the latest run`;
  return `> [!CAUTION]\n> **New data is not being published.** The last good data stays in place, and is exported as \`stale\`. It was read on ${read}${age}.`;
}

function byline({ name, version, owners }: SiteTrouble): string {
  return [`Spec ${code(name)}${version ? ` ${version}` : ""}`, owners.length > 0 && `owners: ${mentions(owners)}`]
    .filter(Boolean)
    .join(" · ");
}

/** A cause that is no alert yet, as a refusal is not for its first two runs, still comes before the older alerts. */
function newCause({ diagnosis, alerts }: SiteTrouble, context: IssueContext): string | undefined {
  if (!diagnosis || alerts.some((alert) => isRootOf(diagnosis, alert))) return undefined;
  return paragraphs([
    `### ${message(capitalised(diagnosis.cause))}`,
    `${message(capitalised(diagnosis.message))}.`,
    placeLink(diagnosis, context),
    diagnosis.help && message(capitalised(diagnosis.help)),
  ]);
}

function placeLink({ file, line }: SpecPlace, context: IssueContext): string {
  const url = fileUrl(context, "HEAD", context.folder ? `${context.folder}/${file}` : file);
  return link(code(line ? `${file}:${line}` : file), url && line ? `${url}#L${line}` : url);
}

function alertSection({ runs, alerts, lastRun }: SiteTrouble, alert: Listed, context: IssueContext): string {
  const { since, seenAt, samples } = alert;
  const fading = seenAt !== runs.at(-1)?.at && `last seen ${formatTime(seenAt)}`;
  return paragraphs([
    `### ${message(capitalised(headline(alert)))}`,
    `${message(capitalised(alert.message))}.`,
    [`Since ${formatTime(since)}`, fading, placeLink(alert, context)].filter(Boolean).join(" · "),
    rootCauses(alerts).some(({ kind }) => kind === alert.kind) && ruleFor(alert.kind).advice,
    alert.kind === "gate_blocked" && remedies(lastRun),
    samples.length > 0 && sampleTable(samples),
  ]);
}

/** The next steps have the way out of a block that can be confirmed. */
function remedies(lastRun: SiteTrouble["lastRun"]): string | undefined {
  const faults = lastRun?.blocks.filter(({ confirmable }) => !confirmable);
  return faults?.map(({ help }) => `- ${message(capitalised(help))}.`).join("\n");
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function sampleTable(samples: Sample[]): string {
  const shown = (value: Value | undefined): string =>
    value === undefined ? "" : value === null ? "*none*" : code(value);
  const columns: [string, (sample: Sample) => string][] = [
    ["Page", ({ url }) => pageLink(url)],
    ["Record", ({ id }) => (id === undefined ? "" : code(id, 70))],
    ["Last good", ({ lastGood }) => shown(lastGood)],
    ["Now", ({ now }) => shown(now)],
    ["Detail", ({ note }) => message(note ?? "", 300)],
  ];
  const used = columns.filter(([, cell]) => samples.some((sample) => cell(sample) !== ""));
  return table(
    used.map(([header]) => header),
    samples.map((sample) => used.map(([, cell]) => cell(sample))),
  );
}

/** The fields whose primary strategy has missed much lately, or that an alert names, over a row for the gate's decisions. */
function chart({ wins, runs, alerts }: SiteTrouble): string {
  const rows = Object.entries(wins)
    .map(([field, counts]) => ({ field, rates: counts.map(winRate), alerting: alerts.some((a) => a.field === field) }))
    .filter(({ rates, alerting }) => rates.some((rate) => rate !== null && (alerting || rate < WORTH_CHARTING)))
    .sort((a, b) => Number(b.alerting) - Number(a.alerting))
    .slice(0, MAX_CHART_FIELDS)
    .map(({ field, rates }) => {
      const latest = rates.at(-1) ?? null;
      const bars = sparkline(rates).padStart(runs.length, "·");
      return { label: field.slice(0, 40), bars: `${bars}  ${latest === null ? "" : `${percent(latest)} now`}` };
    });
  const gate = { label: "published", bars: runs.map(({ published }) => (published ? "+" : "x")).join("") };
  const width = Math.max(...[...rows, gate].map(({ label }) => label.length));
  return paragraphs([
    `## The last ${plural(runs.length, "run")}`,
    `${rows.length > 0 ? "Bars show how often the primary strategy won. " : ""}Oldest first; \`x\` is a blocked run.`,
    fence([...rows, gate].map(({ label, bars }) => `${label.padEnd(width)}  ${bars}`.trimEnd()).join("\n"), "text"),
  ]);
}

function repairSection({ patch, pullRequestUrl }: IssueRepair): string | undefined {
  if (!patch && !pullRequestUrl) return undefined;
  return paragraphs([
    "## Proposed repair",
    pullRequestUrl && `${link("A pull request", pullRequestUrl)} is ready for review.`,
    patch &&
      (patch.length <= MAX_PATCH_LENGTH
        ? fence(patch.trimEnd(), "diff")
        : "The patch is too long to show here; the commands below make it."),
  ]);
}

function evidence({ evidence: pages }: SiteTrouble, context: IssueContext): string | false {
  const lines = pages
    .slice(0, MAX_EVIDENCE)
    .map(
      ({ url, path }) => `- ${link(code(path), fileUrl(context, context.stateBranch, path))} from ${code(url, 100)}`,
    );
  return lines.length > 0 && details(`${plural(lines.length, "page")} kept as evidence`, lines.join("\n"));
}
