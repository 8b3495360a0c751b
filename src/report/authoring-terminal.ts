import type { DraftedField, DraftReport } from "../model/draft.ts";
import type { Abstention, RepairReport } from "../model/repair.ts";
import { paragraphs, plural, quote, shellWord, truncate } from "../model/text.ts";
import { describeStrategy } from "../spec/spec.ts";
import { renderDiagnostics } from "./diagnostics.ts";
import { type Paint, safe, table } from "./terminal.ts";

const MAX_PAGES_LISTED = 10;

export function renderDraft(report: DraftReport, paint: Paint): string {
  const { file, pages, archived, fields, samples, missing, unused, failing, diagnostics } = report;
  const added = archived.length > 0 ? `, and archived ${plural(archived.length, "fixture")}` : "";
  return paragraphs([
    `${paint("green", "Wrote")} ${safe(file)} from ${plural(pages, "page")}${added}.`,
    report.catalogue && renderCatalogue(report.catalogue),
    fields.map((field) => renderField(field, paint)).join("\n"),
    samples.map((sample) => renderSample(sample, paint)).join("\n"),
    missing
      .map(
        (field) =>
          `${paint("red", "not found")} ${safe(field)}: no strategy reads it, so it is left out; try \`--example ${safe(field)}=…\``,
      )
      .join("\n"),
    listPages(
      paint("yellow", "not used"),
      unused.map(({ page, reason }) => [page, reason]),
    ),
    listPages(
      paint("red", "fails"),
      failing.map(({ page, reason }) => [page, reason]),
    ),
    renderDiagnostics(diagnostics, paint),
    nextSteps(report),
  ]);
}

function renderCatalogue({ summary, passedOver }: NonNullable<DraftReport["catalogue"]>): string {
  const others = passedOver.map(({ source, reason }) => `  no ${source}: ${safe(reason)}`);
  return [`It reads ${safe(summary)}.`, ...others].join("\n");
}

/** Fetched pages already have their expected files; pages that were there before may not. */
function nextSteps({ name, file, pages, archived, catalogue }: DraftReport): string {
  const spec = safe(shellWord(name));
  const steps = [
    archived.length < pages && `run \`sitespec accept ${spec}\` to write what the spec reads to the expected files`,
    "compare the values above with the pages: the expected files make them what counts as right",
    !catalogue && `list the pages to watch under \`source\` in ${safe(file)}`,
    `run \`sitespec capture ${spec}\` to archive a sample of the pages, and \`sitespec monitor ${spec}\` to read them all`,
  ];
  return ["Next:", ...steps.filter(Boolean).map((step, index) => `  ${index + 1}. ${step}`)].join("\n");
}

function renderField({ name, type, records, known, strategies }: DraftedField, paint: Paint): string {
  const rows = strategies.map(({ strategy, primary, reads, right, wrong }) => [
    primary ? "primary" : "fallback",
    `reads ${reads}/${records}`,
    ...(known > 0 ? [`agrees ${right}/${known}${wrong > 0 ? paint("red", `, differs on ${wrong}`) : ""}`] : []),
    safe(describeStrategy(strategy)),
  ]);
  return `${paint("bold", safe(name))} ${paint("dim", `(${type})`)}\n${table(rows, "  ")}`;
}

function renderSample({ page, data }: DraftReport["samples"][number], paint: Paint): string {
  const rows = Object.entries(data).map(([name, value]) => [safe(name), safe(truncate(String(value ?? "-"), 80))]);
  return `${paint("bold", safe(page))}\n${table(rows, "  ")}`;
}

/** The patch comes last and unpainted, so that the whole output can be piped to `git apply`. */
export function renderRepair(report: RepairReport, paint: Paint, fromDrift = false): string {
  const { name, file, from, to, pages, patch = "", repairs, abstentions, unmended, written } = report;
  if (repairs.length + abstentions.length + unmended.length === 0)
    return [
      `Nothing to repair: ${safe(name)} reads ${plural(pages, "page")} as it should.`,
      fromDrift
        ? "The monitor keeps pages only while they fail. Those of scheduled runs are read with `--state-branch`."
        : "If the live site fails, `--from-drift` reads the pages that the monitor kept; for scheduled runs, add `--state-branch`.",
    ].join("\n");
  const added = written?.fixtures.length ? `, and added ${plural(written.fixtures.length / 2, "fixture")}` : "";
  // A page that the monitor kept has no expected file yet.
  const archive = fromDrift
    ? `archive the pages with \`sitespec capture ${safe(shellWord(name))} --from-drift\`, `
    : "";
  const ending = written
    ? `${paint("green", "Wrote")} ${safe(file)}, ${from} → ${to}${added}. Run \`sitespec check\` to see what changes.`
    : patch && "Nothing was changed. Add `--write`, or pipe this to `git apply`.";
  return paragraphs([
    repairs.map(({ summary }) => `${paint("green", "repair")} ${safe(summary)}`).join("\n"),
    ...abstentions.map((abstention) => renderAbstention(abstention, paint)),
    listPages(
      paint("red", "still fails"),
      unmended.map(({ fixture, reason }) => [fixture, reason]),
    ),
    abstentions.some(({ part }) => part !== "page.require")
      ? `To settle it, ${archive}state the right value in a failing page's expected file, and run this again.`
      : "",
    ending,
    patch.replace(/\n$/, ""),
  ]);
}

function renderAbstention({ part, reason, candidates }: Abstention, paint: Paint): string {
  const pages = candidates[0]?.values.map(({ page }) => paint("dim", safe(truncate(page, 40)))) ?? [];
  const rows = candidates.map(({ strategy, values }) => [
    safe(describeStrategy(strategy)),
    ...values.map(({ value }) => (value === null ? "-" : safe(truncate(String(value), 40)))),
  ]);
  const heading = `${paint("yellow", "no repair")} ${safe(`${quote(part)}: ${reason}`)}`;
  return rows.length === 0 ? heading : `${heading}\n${table([[paint("dim", "candidate"), ...pages], ...rows], "  ")}`;
}

function listPages(label: string, pages: string[][]): string {
  const lines = pages.slice(0, MAX_PAGES_LISTED).map(([page, reason]) => `${label} ${safe(`${page}: ${reason}`)}`);
  const more = pages.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join("\n");
}
