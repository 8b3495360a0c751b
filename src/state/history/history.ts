import { remember } from "../../model/collections.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type {
  Cursor,
  HistoryFilter,
  HistoryStep,
  Moment,
  Outline,
  PastPublication,
  PastSnapshot,
  Point,
  StepWithChanges,
} from "../../model/history.ts";
import { quote } from "../../model/text.ts";
import { snapshotOf } from "../../release/changes.ts";
import { type Dated, rightlyDated } from "./clock.ts";
import { sortedById } from "./entries.ts";
import type { LogFile, LoggedStep, LogHeader } from "./log-file.ts";
import { type IndexedFile, isRetracted, type LogIndex, lastStep } from "./log-index.ts";
import { keyOf, RecordSet } from "./record-set.ts";
import { Series } from "./series.ts";

/** About 10 MB, and more than a year of a site with 2,000 records. */
const CACHED_LINES = 80_000;

export interface HistorySource {
  site: string;
  index: LogIndex;
  read(file: IndexedFile): LogFile;
  /** The lines of the records that stand after the last step. */
  records(): Iterable<string>;
}

/**
 * Answers questions about a site's past by undoing steps from today's records, so that the recent past costs the same
 * however long the history is. A position is the number of the last step that has happened; 0 is before the first.
 */
export class History {
  readonly #source: HistorySource;
  readonly #index: LogIndex;
  /** Read at once: a run may replace it at any time. */
  readonly #newest?: LogFile;
  /** One question often passes over the same files several times. In the order in which they were read. */
  readonly #cached = new Map<IndexedFile, LogFile>();

  constructor(source: HistorySource) {
    const newest = source.index.files.at(-1);
    this.#source = source;
    this.#index = source.index;
    this.#newest = newest && source.read(newest);
  }

  /** Oldest first. The records are wound back at once, so a run that commits while the steps are read changes nothing. */
  steps({ id, since, lastRun }: HistoryFilter = {}): Iterable<StepWithChanges> {
    const start = lastRun ? this.#index.lastRunFrom : this.#startOf(since);
    if (start >= lastStep(this.#index)) return [];
    // Where no step moved a record, the records file need not be read.
    const isQuiet =
      id === undefined &&
      !this.isArchived(start + 1) &&
      this.#newest?.steps.every(({ step, lines }) => step.number <= start || lines.length === 0);
    return this.#redo(start, isQuiet ? new RecordSet() : this.recordsAt(start, id), id);
  }

  /** Reads and checks the same files as `steps`, and replays nothing. */
  outline({ since, lastRun }: HistoryFilter): Outline {
    const { keptFrom = "", lastRunFrom } = this.#index;
    const start = lastRun ? lastRunFrom : this.#startOf(since);
    return {
      publication: this.#around(start).stood?.publication,
      steps: Array.from(this.#oldestFirst(start), ([{ step, publication }]) => ({ ...step, publication })),
      keptFrom: since && "time" in since && since.time < keptFrom ? keptFrom : undefined,
    };
  }

  /** The publication of that moment, and its time. */
  standingAt(moment: Moment): { publication?: PastPublication; at: string } {
    const { stood, position } = this.#stoodAt(moment);
    const file = this.#index.files.find(({ last }) => last >= position);
    const stepAt = (): string | undefined =>
      file && this.#read(file).steps.find(({ step }) => step.number === position)?.step.at;
    return { publication: stood?.publication, at: "time" in moment ? moment.time : (stepAt() ?? "") };
  }

  /** Of the last step. */
  cursor(): Cursor | undefined {
    const last = this.#newest?.steps.at(-1)?.step;
    return last && [last.number, last.at];
  }

  /** The position to go on from. A reader with no cursor, or one for a step that was never saved, gets the latest run. */
  resumeFrom(cursor: Cursor | undefined): number {
    const [number = 0, at] = cursor ?? [];
    const isKept =
      this.isArchived(number) || this.#newest?.steps.some(({ step }) => step.number === number && step.at === at);
    return cursor && isKept ? number : this.#index.lastRunFrom;
  }

  /** The step is older than the newest file, so a run on a branch has not fetched it. */
  isArchived(number: number): boolean {
    return number < (this.#index.files.at(-1)?.first ?? 0);
  }

  isRetracted(number: number): boolean {
    return isRetracted(this.#index, number);
  }

  series(fields: string[], since?: Moment): Map<string, Point[]> {
    let start = this.#startOf(since);
    // Retracted values are not charted, so the series cannot begin with one. It begins at the `restore` instead.
    while (isRetracted(this.#index, start)) start++;
    const from = this.#around(start).stood?.publication?.at ?? "";
    const series = new Series(
      fields,
      Array.from(this.#source.records(), (line) => JSON.parse(line)),
    );
    for (const [logged, log] of this.#newestFirst(start))
      series.undo(log, logged, this.isRetracted(logged.step.number));
    return series.byId(from);
  }

  /** Undefined where nothing had been published by then. */
  snapshotAt(moment: Moment): PastSnapshot | undefined {
    const { stood, position } = this.#stoodAt(moment);
    if (!stood?.publication) return undefined;
    const records = new Map(sortedById(this.recordsAt(position).byId()).map((record) => [record.id, record]));
    const { publication } = snapshotOf({ ...stood.publication, gonePages: [] }, records);
    return { publication, records, step: position, blocked: stood.blocked };
  }

  /** A run's own step, then that of the `confirm` which published it, if there is one. Empty where none is kept. */
  stepsOfRun(runId: string): HistoryStep[] {
    const found: HistoryStep[] = [];
    for (const [{ step }] of this.#newestFirst()) {
      if (step.runId === runId) found.unshift(step);
      if (step.runId === runId && step.cause !== "confirm") break;
    }
    return found;
  }

  /** The position before the last step that changed a record. */
  beforeLastChange(): number | undefined {
    for (const [{ step, lines }] of this.#newestFirst())
      if (lines.some((line) => JSON.parse(line)[1] !== null)) return step.number - 1;
    return undefined;
  }

  recordsAt(position: number, id?: string): RecordSet {
    if (position === 0) return new RecordSet();
    const records = new RecordSet(this.#source.records(), id);
    const key = id === undefined ? undefined : keyOf(id);
    for (const [logged, log] of this.#newestFirst(position)) log.undo(logged, records, key);
    return records;
  }

  *#redo(start: number, records: RecordSet, id: string | undefined): Generator<StepWithChanges> {
    const key = id === undefined ? undefined : keyOf(id);
    for (const [logged, log] of this.#oldestFirst(start)) {
      const { step, publication } = logged;
      const retracted = isRetracted(this.#index, step.number);
      const changes = log.redo(logged, records, key);
      if (retracted) for (const change of changes) change.retracted = true;
      yield { ...step, publication, retracted, changes, record: key === undefined ? undefined : records.get(key) };
    }
  }

  #stoodAt(moment: Moment): { stood?: LogHeader; position: number } {
    const { keptFrom = "" } = this.#index;
    if ("time" in moment && moment.time < keptFrom) throw this.#notKept(`is kept only from ${keptFrom} on`);
    const position = this.#positionOf(moment);
    const { stood, next } = this.#around(position);
    if ("time" in moment && next?.since !== undefined && next.since <= moment.time)
      throw this.#notKept(`from ${next.since} to ${next.at} was lost to a damaged file`);
    return { stood, position };
  }

  #around(position: number): { stood?: LogHeader; next?: HistoryStep } {
    const file = this.#index.files.find(({ last }) => last > position) ?? this.#index.files.at(-1);
    const log = file && this.#read(file);
    return {
      stood: log?.steps.findLast(({ step }) => step.number <= position) ?? log?.header,
      next: log?.steps.find(({ step }) => step.number > position)?.step,
    };
  }

  *#oldestFirst(after: number): Generator<[LoggedStep, LogFile]> {
    for (const file of this.#index.files.filter(({ last }) => last > after)) {
      const log = this.#read(file);
      for (const logged of log.steps.filter(({ step }) => step.number > after)) yield [logged, log];
    }
  }

  *#newestFirst(after = 0): Generator<[LoggedStep, LogFile]> {
    for (const file of this.#index.files.filter(({ last }) => last > after).reverse()) {
      const log = this.#read(file);
      for (const logged of log.steps.filter(({ step }) => step.number > after).reverse()) yield [logged, log];
    }
  }

  #startOf(since: Moment | undefined): number {
    const { files, keptFrom = "" } = this.#index;
    const oldest = (files[0]?.first ?? 1) - 1;
    if (since && "step" in since) return Math.max(oldest, since.step);
    if (since && "run" in since) return this.#requireRun(since.run)[0].number;
    const time = since && since.time > keptFrom ? since.time : keptFrom;
    return time ? this.#positionAt(new Date(Date.parse(time) - 1).toISOString()) : oldest;
  }

  #positionOf(moment: Moment): number {
    if ("step" in moment) return moment.step;
    return "time" in moment
      ? this.#positionAt(moment.time)
      : (this.#requireRun(moment.run).at(-1) as HistoryStep).number;
  }

  #positionAt(time: string): number {
    const { files } = this.#index;
    const first = files.findIndex(({ to }) => to > time);
    if (first < 0) return lastStep(this.#index);
    const start = (files[first] as IndexedFile).first - 1;
    const steps: Dated[] = [{ number: start, at: files[first - 1]?.to ?? "" }];
    for (const [{ step }] of this.#oldestFirst(start)) steps.push(step);
    const dated = rightlyDated(steps);
    const next = dated.findIndex(({ at }) => at > time);
    return next < 0 ? lastStep(this.#index) : (dated[next - 1]?.number ?? start);
  }

  #requireRun(runId: string): [HistoryStep, ...HistoryStep[]] {
    const [first, ...rest] = this.stepsOfRun(runId);
    if (first) return [first, ...rest];
    const latest = this.#newest?.steps.flatMap(({ step }) => (step.cause === "published" && step.runId) || []) ?? [];
    const names = latest.slice(-5).map((one) => quote(one));
    throw new SitespecError({
      code: "unknown-run",
      message: `the history of ${quote(this.#source.site)} has no run ${quote(runId)}`,
      help: names.length > 0 ? `its latest published runs are ${names.join(", ")}` : "give a time in its place",
    });
  }

  #notKept(problem: string): SitespecError {
    return new SitespecError({
      code: "history-not-kept",
      message: `the history of ${quote(this.#source.site)} ${problem}`,
      help: "ask about a later time",
    });
  }

  #read(file: IndexedFile): LogFile {
    if (this.#newest && file === this.#index.files.at(-1)) return this.#newest;
    return remember(this.#cached, file, () => {
      let lines = [...this.#cached.values()].reduce((sum, log) => sum + log.lines.length, 0);
      for (const [oldest, log] of this.#cached) {
        if (lines <= CACHED_LINES) break;
        this.#cached.delete(oldest);
        lines -= log.lines.length;
      }
      return this.#source.read(file);
    });
  }
}
