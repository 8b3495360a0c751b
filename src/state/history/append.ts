import { sha256 } from "../../model/canonical.ts";
import type { HistoryStep } from "../../model/history.ts";
import type { Transition } from "../../release/changes.ts";
import type { PendingCommit } from "../draft.ts";
import type { SiteContents } from "../manifest.ts";
import { entriesOf, linesOf, movesBetween } from "./entries.ts";
import { canLag } from "./lag.ts";
import { LogFile } from "./log-file.ts";
import { isFull, type LogIndex, lastStep, retained } from "./log-index.ts";

export interface NewStep extends Omit<HistoryStep, "number"> {
  publish?: Transition;
  /** For a `restore`: the number of the step that it goes back to. */
  restoredTo?: number;
}

export interface HistorySettings {
  /** `retention.history_days`, which runs apply. */
  historyDays?: number;
  /** Every version of every file will be kept, as git does. */
  isVersioned?: boolean;
}

/** Adds a step, and what it publishes, to a commit. Returns what the site file is then to say. */
export function appendStep(
  draft: PendingCommit,
  old: SiteContents,
  { publish, restoredTo, ...step }: NewStep,
  settings: HistorySettings,
): SiteContents {
  const { site } = draft;
  const isRun = step.cause !== "confirm" && step.cause !== "restore";
  const number = lastStep(old.history) + 1;
  const oldLines = (): Iterable<string> => site.recordLines({ ...old, runs: [] });
  const files = [...old.history.files];
  const newest = files.pop();
  const oldLog = newest ? site.readLog(newest) : new LogFile({});
  const stepBefore = oldLog.steps.at(-1)?.step.at ?? step.at;
  const { snapshot, changes = [] } = publish ?? {};
  const moves = snapshot ? movesBetween(oldLines(), snapshot.records) : new Map();

  // A new file begins only with a run, so the latest run's changes are always in the newest.
  const isArchived = newest && step.cause === "published" && isFull(oldLog, step.at, settings.historyDays);
  if (isArchived) {
    const name = draft.archiveName(newest);
    draft.set(name, site.folder.copyOf(site.logName(newest)));
    draft.set(site.logName(newest), null);
    files.push({ ...newest, name, tag: undefined });
  }
  // Git pairs files for delta compression by the end of their names. If every log of a site had the same ending, it would
  // often pair a log with an unrelated one, and store twice as much.
  const newTag = settings.isVersioned ? sha256(`${site.name} ${number}`).slice(0, 10) : undefined;
  const log = isArchived ? new LogFile(oldLog.end) : oldLog;
  log.add({ number, ...step }, snapshot?.publication, snapshot ? entriesOf(moves, changes, snapshot.records) : []);
  files.push(draft.log(log, true, isArchived ? newTag : newest?.tag));

  const index: LogIndex = { ...old.history, files };
  if (isRun) index.lastRunFrom = number - 1;
  if (restoredTo !== undefined) index.restores = [...(index.restores ?? []), [number, restoredTo]];
  const history = isRun ? retained(index, step.at, stepBefore, settings.historyDays) : index;
  for (const file of files) if (file.name && !history.files.includes(file)) draft.set(file.name, null);
  const contents: SiteContents = { ...old, publication: snapshot?.publication ?? old.publication, history };
  if (!snapshot) return contents;

  const { publication } = old;
  if (isArchived && publication)
    draft.records("base", oldLines, (digest) => {
      history.base = digest;
    });
  const writeRecords = (lines: () => Iterable<string>): void => {
    contents.lag = undefined;
    draft.records("records", lines, (digest) => {
      contents.records = digest;
    });
  };
  if (
    publication &&
    settings.isVersioned &&
    canLag(moves.values(), snapshot.publication.fields, snapshot.records.size)
  ) {
    // A new log file starts from up-to-date records. They have the same bytes as `base`, so git stores them once.
    if (isArchived && old.lag) writeRecords(oldLines);
    if (moves.size > 0) contents.lag ??= { step: number - 1, publication };
  } else if (!publication || moves.size > 0 || old.lag) writeRecords(() => linesOf(snapshot.records));
  return contents;
}
