// What the site file says of the history, so that a question about last week opens only last week's files.
import type { LogFile } from "./log-file.ts";

const DAY = 86_400_000;
/** Each run downloads and rewrites the newest file, so a new one is begun after this many lines or days. */
const FULL = { lines: 2000, days: 31 };

export interface LogSpan {
  /** The numbers of its first and last steps. */
  first: number;
  last: number;
  /** The time of its first step, and the latest time of any. */
  from: string;
  to: string;
}

export interface IndexedFile extends LogSpan {
  /** Absent for the newest file, which is still being added to. The others never change. */
  name?: string;
  /** What stands in the newest file's name in place of the site's hash, if anything does. */
  tag?: string;
  digest: string;
}

export interface LogIndex {
  /** Oldest first. */
  files: IndexedFile[];
  /** The digest of the copy of the records from before the newest file. The first file needs none. */
  base?: string;
  /** The number of the last step before the latest run. */
  lastRunFrom: number;
  /** Each `restore`'s step, and the step that it went back to. */
  restores?: [step: number, to: number][];
  /** The latest time in any file that has been deleted. */
  deletedTo?: string;
  /** Steps before this time are not given out, though their file may have younger ones and still be there. */
  keptFrom?: string;
}

export function isArchived(fileName: string): boolean {
  return fileName.startsWith("history-");
}

export function spanOf({ steps }: LogFile): LogSpan {
  const times = steps.map(({ step }) => step.at);
  return {
    first: steps[0]?.step.number ?? 0,
    last: steps.at(-1)?.step.number ?? 0,
    from: times[0] ?? "",
    to: times.toSorted().at(-1) ?? "",
  };
}

export function lastStep({ files }: LogIndex): number {
  return files.at(-1)?.last ?? 0;
}

function daysBefore(time: string, days: number): string {
  return new Date(Math.max(0, Date.parse(time) - days * DAY)).toISOString();
}

/** Under a short retention files are short too, since they are deleted whole. */
export function isFull({ lines, steps }: LogFile, now: string, historyDays = FULL.days): boolean {
  const limit = daysBefore(now, Math.min(FULL.days, historyDays));
  return lines.length >= FULL.lines || steps.some(({ step }) => step.at <= limit);
}

/** A `restore` retracts the steps between its target and itself. If a later one retracts that `restore`, they stand again. */
export function isRetracted({ restores = [] }: LogIndex, number: number): boolean {
  let standsUpTo = Number.POSITIVE_INFINITY;
  for (const [step, to] of restores.toReversed()) {
    if (step > standsUpTo) continue;
    if (number > to && number < step) return true;
    standsUpTo = to;
  }
  return false;
}

/** The files that a replay from this time on may read. */
export function filesSince({ files }: LogIndex, time: string): IndexedFile[] {
  const first = files.findIndex(({ to }) => to >= time);
  return first < 0 ? [] : files.slice(first);
}

/**
 * The index under `retention.history_days`, for a run at `now`. A file goes only once the run before agrees that it is
 * too old: one run under a clock that is far ahead must not delete the history.
 */
export function retained(index: LogIndex, now: string, runBefore: string, historyDays?: number): LogIndex {
  if (historyDays === undefined) return { ...index, keptFrom: index.deletedTo };
  const limit = daysBefore(runBefore < now ? runBefore : now, historyDays);
  // A wrong clock may have dated a file in the future. It is deleted once a file after it is too old.
  const young = index.files.findIndex(({ name, to }) => name === undefined || (to >= limit && to <= now));
  const count = index.files.slice(0, young).findLastIndex(({ to }) => to < limit) + 1;
  const deletedTo = index.files[count - 1]?.to ?? index.deletedTo;
  const [, keptFrom] = [deletedTo ?? "", daysBefore(now, historyDays)].sort();
  return { ...index, files: index.files.slice(count), deletedTo, keptFrom };
}
