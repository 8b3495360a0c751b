import type { Outline, StepWithChanges, UnknownPeriod } from "../model/history.ts";
import type { StoredRecord } from "../model/store.ts";
import { plural } from "../model/text.ts";
import { wasAskedFor } from "./readings.ts";

const HOUR = 3_600_000;

/**
 * When a record went unread, from its steps. At all other times, no change means that the site showed the same.
 * A wait of more than `maxAgeHours` for the next reading counts too, whether or not any run came.
 */
export function unknownPeriods(steps: Iterable<StepWithChanges>, maxAgeHours: number, now: string): UnknownPeriod[] {
  const periods: UnknownPeriod[] = [];
  let open: UnknownPeriod | undefined;
  const close = (to: string | null): void => {
    if (!open) return;
    const isLate = Date.parse(to ?? now) - Date.parse(open.from) > maxAgeHours * HOUR;
    if (open.reasons.length === 0 && isLate) open.reasons.push("no run read it");
    if (open.reasons.length > 0) periods.push({ ...open, to });
  };
  for (const step of steps) {
    // A run of a large site says nothing of the pages that it left to the next.
    if (step.cause === "published" && step.record && step.publication && !wasAskedFor(step.record, step.publication))
      continue;
    const reason = whyUnread(step);
    const at = step.cause === "published" ? (step.publication?.at ?? step.at) : (step.since ?? step.at);
    if (reason !== undefined) {
      open ??= step.record && { from: at, to: null, runs: 0, reasons: [] };
      if (open && step.cause !== "gap") open.runs++;
      if (open && !open.reasons.includes(reason)) open.reasons.push(reason);
    } else if (isReading(step)) {
      close(at);
      open = step.record && { from: at, to: null, runs: 0, reasons: [] };
    }
  }
  close(null);
  return periods;
}

/** When the whole site went unread: what `unknownPeriods` gives for a record that every published run saw. */
export function unreadPeriods(
  { publication: stood, steps }: Outline,
  isRetracted: (step: number) => boolean,
  maxAgeHours: number,
  now: string,
): UnknownPeriod[] {
  const record = { status: "seen" } as StoredRecord;
  const asSeen = ({ publication, ...step }: Outline["steps"][number]): StepWithChanges => ({
    ...step,
    retracted: isRetracted(step.number),
    changes: [],
    ...(publication && { record, publication: { ...publication, readings: undefined } }),
  });
  // A wait that began before the outline counts from the reading that stood then.
  const first = stood ? [{ number: 0, cause: "published" as const, at: stood.at, publication: stood }] : [];
  return unknownPeriods([...first, ...steps].map(asSeen), maxAgeHours, now);
}

/** Why a site may have changed in ways that this stretch of its history does not show. */
export function whyIncomplete({ steps, keptFrom }: Outline): string | undefined {
  const confirmed = new Set(steps.flatMap(({ cause, runId }) => (cause === "confirm" && runId) || []));
  const blocked = steps.filter(({ cause, runId = "" }) => cause === "blocked" && !confirmed.has(runId)).length;
  const published = steps.filter(({ cause, runId }) => cause === "published" || (cause === "confirm" && runId));
  if (keptFrom !== undefined) return `history is kept from ${keptFrom.slice(0, 10)} on`;
  if (blocked > 0) return `blocked in ${plural(blocked, "run")}`;
  if (steps.some(({ cause }) => cause === "gap")) return "its history was damaged";
  const [first, last] = [published[0], published.at(-1)];
  if (!first || !last) return "not read in that time";
  const oldest = last.publication?.readings?.[0]?.stamp.at;
  return oldest !== undefined && oldest < (first.publication?.at ?? first.at) ? "read only in part" : undefined;
}

function whyUnread({ cause, reason, retracted, record }: StepWithChanges): string | undefined {
  if (cause === "blocked") return `the site was blocked: ${reason}`;
  if (cause === "gap") return "this part of the history was damaged";
  if (cause !== "published") return undefined;
  if (retracted) return "what was read has been retracted";
  if (record?.status === "held") return "what was read was held";
  if (record?.status === "not_seen") return record.reason ? `not seen: ${record.reason}` : "not seen";
  return undefined;
}

/** Whether the step tells what the site showed. Learning that a product is gone counts. */
function isReading({ cause, runId, retracted, changes, record }: StepWithChanges): boolean {
  if (cause === "published") return true;
  const isTrusted = record?.status === "seen" || record?.status === "gone";
  return cause === "confirm" && !retracted && isTrusted && (runId !== undefined || changes.length > 0);
}
