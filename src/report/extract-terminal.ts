import type { Attempt, PageResult, UnfetchedPage } from "../model/page.ts";
import { type ExtractedRecord, strategyLabel, type Value } from "../model/record.ts";
import { plural, truncate } from "../model/text.ts";
import { type Paint, safe, table } from "./terminal.ts";

const VERDICTS: Record<Attempt["result"], [words: string, color: "green" | "red" | "dim"]> = {
  won: ["won", "green"],
  agrees: ["agrees", "green"],
  rejected: ["rejects the record", "red"],
  disputed: ["is disputed", "red"],
  disagrees: ["disagrees", "red"],
  no_match: ["no match", "dim"],
  unreadable: ["passed over", "dim"],
  not_needed: ["not needed", "dim"],
};

export function renderPage(page: PageResult | UnfetchedPage, paint: Paint): string {
  const { source, outcome, reason, records, follow, next, explanation } = page;
  const count = follow ? plural(follow.length, "link") : plural(records.length, "record");
  const heading = `${paint("bold", safe(source))}: ${outcome === "ok" ? count : `${paint("yellow", outcome)}, ${safe(reason)}`}`;
  return [
    heading,
    ...records.map((record, index) => renderRecord(record, explanation?.[index], records.length > 1, paint)),
    ...(follow ?? []).map((link) => `  ${safe(link)}`),
    ...(next ? [`  next page: ${safe(next)}`] : []),
  ].join("\n");
}

function renderRecord(
  record: ExtractedRecord,
  attempts: Record<string, Attempt[]> | undefined,
  named: boolean,
  paint: Paint,
): string {
  const indent = named ? "    " : "  ";
  const rows = Object.entries(record.data).map(([field, value]) => {
    const from = record.provenance[field];
    const origin = from
      ? `${strategyLabel(from)}${from.evidence ? `, ${from.evidence}` : ""}${from.repaired ? ", repaired JSON" : ""}${from.verified ? `, ${from.verified}` : ""}`
      : "";
    return [
      safe(field),
      value === null ? paint("dim", "missing") : safe(truncate(String(value), 100)),
      paint("dim", safe(origin)),
    ];
  });
  const lines = table(rows, indent).split("\n");
  const explained = Object.keys(record.data).flatMap((field, index) => [
    lines[index],
    ...disputeNote(record, field, attempts !== undefined).map((note) => `${indent}  ${paint("yellow", safe(note))}`),
    ...(attempts?.[field] ?? []).flatMap((attempt) => [
      `${indent}  ${renderAttempt(attempt, paint)}`,
      ...(attempt.seen ?? []).map((line) => `${indent}     ${paint("dim", safe(line))}`),
    ]),
  ]);
  const errors = record.errors.map(
    ({ category, message }) => `${indent}${paint("red", `rejected[${category}]`)}: ${safe(message)}`,
  );
  return [...(named ? [`  ${safe(`record ${record.id ?? "without identity"}`)}`] : []), ...explained, ...errors].join(
    "\n",
  );
}

/** A dispute that neither an attempt nor a rejection tells of. */
function disputeNote({ provenance, errors }: ExtractedRecord, field: string, isExplained: boolean): string[] {
  const reason = provenance[field]?.reason;
  return reason && !isExplained && !errors.some(({ message }) => message === reason) ? [reason] : [];
}

function renderAttempt({ strategy, description, result, raw, value, reason }: Attempt, paint: Paint): string {
  const [words, color] = VERDICTS[result];
  const show = (text: Value): string => safe(JSON.stringify(text));
  const read = raw === undefined ? "" : `: ${show(truncate(raw, 80))}${value === undefined ? "" : ` → ${show(value)}`}`;
  return `${paint("dim", `#${strategy + 1}`)} ${safe(truncate(description, 90))}  ${paint(color, words)}${read}${reason ? `; ${safe(reason)}` : ""}`;
}
