// State format 1 logged each change whole, and of runs only the latest 60. This replays that log into today's.
import type { HistoryStep, PastPublication } from "../../model/history.ts";
import type { RunSummary } from "../../model/run.ts";
import type { Change, Publication, SiteState, StoredRecord } from "../../model/store.ts";
import { truncate } from "../../model/text.ts";
import { differences, stampOf } from "../../release/changes.ts";
import type { FormatOneContents } from "../manifest.ts";
import { jsonLines, unlessCorrupt } from "../sealed.ts";
import type { FileKind, SiteReader } from "../site-reader.ts";
import { type Entry, movesBetween, netEntries } from "./entries.ts";
import { LogFile } from "./log-file.ts";
import { type IndexedFile, isFull, type LogIndex, spanOf } from "./log-index.ts";

export interface Converted {
  index: LogIndex;
  read(file: IndexedFile): LogFile;
  /** The records before the newest file, unless that is the first. */
  base?: Map<string, StoredRecord>;
  /** The records after the last step. */
  records: Map<string, StoredRecord>;
  publication?: PastPublication;
}

/** For a damaged site: the stand-in for a lost records file, and leave to pass over lost changes. */
export interface Salvage {
  publication?: Publication;
}

type Cause = "published" | "confirm" | "restore";

export function formatOneLog({ log }: FormatOneContents): FileKind[] {
  return log.map((_lines, index) => `changes-${String(index + 1).padStart(4, "0")}` as const);
}

/** Works in memory, and writes nothing. */
export function convertFormatOne(
  site: SiteReader,
  manifest: SiteState & FormatOneContents,
  salvage?: Salvage,
): Converted {
  const snapshot = salvage?.publication ? undefined : site.snapshot();
  const replay = new Replay(manifest.runs, snapshot?.publication ?? salvage?.publication, snapshot?.records);
  let count = 0;
  for (const [index, kind] of formatOneLog(manifest).entries()) {
    const read = (): string[] => [...site.check(site.fileName(kind)).lines()];
    const lines = salvage ? unlessCorrupt(read) : read();
    if (!lines) replay.lose();
    for (let place = 0; place < (manifest.log[index] ?? 0); place++) {
      if (count++ === manifest.lastRunFrom) replay.beginLastRun();
      const line = lines?.[place];
      if (line !== undefined) replay.take(JSON.parse(line));
    }
  }
  if (count === manifest.lastRunFrom) replay.beginLastRun();
  return replay.finish();
}

class Replay {
  readonly #logs = [new LogFile({})];
  readonly #records = new Map<string, StoredRecord>();
  /** Each record as it was before its last change, which is what a `restore` put back. */
  readonly #replaced = new Map<string, StoredRecord>();
  /** Runs that have no step yet. Those that changed nothing are in no line of the log. */
  readonly #runs: RunSummary[];
  readonly #publications = new Map<string, PastPublication>();
  readonly #today?: Publication;
  readonly #todays?: Map<string, StoredRecord>;
  #base?: Map<string, StoredRecord>;
  #open?: { cause: Cause; first: Change; changes: Change[] };
  #steps = 0;
  #lastRunFrom?: number;
  #lostSince?: string;
  #hasLost = false;

  constructor(runs: RunSummary[], today?: Publication, todays?: Map<string, StoredRecord>) {
    this.#runs = [...runs];
    this.#today = today;
    this.#todays = todays;
  }

  take(change: Change): void {
    const cause = this.#causeOf(change);
    const open = this.#open;
    const isSameRun = cause !== "published" || change.runId === open?.first.runId;
    if (open?.cause === cause && open.first.at === change.at && isSameRun) return void open.changes.push(change);
    this.#close();
    this.#open = { cause, first: change, changes: [change] };
  }

  lose(): void {
    this.#close();
    this.#hasLost = true;
    this.#lostSince ??= this.#log.steps.at(-1)?.step.at ?? new Date(0).toISOString();
  }

  beginLastRun(): void {
    this.#close();
    this.#lastRunFrom = this.#steps;
  }

  finish(): Converted {
    this.#close();
    this.#addRuns(this.#runs.length);
    const records = this.#todays ?? this.#records;
    if (this.#today) {
      // The old log did not follow a record's evidence between its changes.
      const moves = movesBetween(jsonLines(this.#records.values()), records);
      const at = this.#log.steps.at(-1)?.step.at ?? this.#today.at;
      const entries = this.#hasLost ? netEntries(moves, this.#today) : [...moves.values()];
      const step = { at, cause: this.#hasLost ? "gap" : "upgrade", since: this.#lostSince } as const;
      this.#lostSince = undefined;
      this.#add(step, this.#todays && this.#today, entries);
    }
    const logs = new Map(
      this.#logs.filter(({ steps }) => steps.length > 0).map((log) => [{ ...spanOf(log), digest: "" }, log]),
    );
    return {
      index: { files: [...logs.keys()], lastRunFrom: this.#lastRunFrom ?? 0 },
      read: (file) => logs.get(file) as LogFile,
      base: this.#base,
      records,
      publication: this.#log.end.publication,
    };
  }

  get #log(): LogFile {
    return this.#logs.at(-1) as LogFile;
  }

  /** A `restore` removes records under the stamp of a run that is long past. */
  #causeOf({ kind, runId, at }: Change): Cause {
    if (kind === "confirmed") return "confirm";
    const run = this.#publications.get(runId) ?? this.#runs.find((one) => one.runId === runId);
    const isRestoring = this.#open?.cause === "restore" && this.#open.first.at === at;
    return kind === "restored" || (kind === "removed" && (isRestoring || (run && run.at !== at)))
      ? "restore"
      : "published";
  }

  #close(): void {
    if (!this.#open) return;
    const { cause, first, changes } = this.#open;
    const { at, runId } = first;
    this.#open = undefined;
    const own = cause === "published" ? this.#runs.findIndex((run) => run.runId === runId && run.at === at) : -1;
    this.#addRuns(own >= 0 ? own : this.#runs.findLastIndex((run) => run.at < at) + 1);
    if (own >= 0) this.#runs.shift();
    const restored = changes.find(({ kind, status }) => kind === "removed" || status === "seen") ?? first;
    const publication =
      cause === "published"
        ? this.#publish(first)
        : cause === "restore"
          ? this.#publications.get(restored.runId)
          : undefined;
    this.#add({ at, cause, runId: cause === "published" ? runId : undefined }, publication, () =>
      changes.map((change) => this.#apply(change)),
    );
  }

  #addRuns(count: number): void {
    for (const run of this.#runs.splice(0, count)) {
      const { at, runId, decision, blocks, version } = run;
      if (decision === "blocked")
        this.#add({ at, cause: "blocked", runId, reason: truncate(blocks[0]?.message ?? "", 200) });
      else if (this.#lostSince === undefined)
        this.#add({ at, cause: "published", runId }, this.#publish({ ...run, version: version ?? "" }));
    }
  }

  /** Earlier lists of fields were not kept, so today's stands in. */
  #publish(run: Change | (RunSummary & { version: string })): PastPublication {
    const publication = { ...stampOf(run), fields: this.#today?.fields ?? {}, columns: this.#today?.columns ?? [] };
    this.#publications.set(run.runId, publication);
    return publication;
  }

  #add(
    step: Omit<HistoryStep, "number">,
    publication?: PastPublication,
    entries: Entry[] | (() => Entry[]) = [],
  ): void {
    const since = this.#lostSince;
    if (since !== undefined && step.cause !== "blocked") {
      this.#lostSince = undefined;
      this.#add({ at: step.at, cause: "gap", since });
    }
    if (step.cause === "published" && this.#lastRunFrom === undefined && isFull(this.#log, step.at)) {
      this.#logs.push(new LogFile(this.#log.end));
      this.#base = new Map(this.#records);
    }
    this.#log.add({ number: ++this.#steps, ...step }, publication, Array.isArray(entries) ? entries : entries());
  }

  #apply(change: Change): Entry {
    const before = this.#records.get(change.id);
    const after = change.kind === "removed" ? undefined : this.#recordAfter(change, before);
    if (before) this.#replaced.set(change.id, before);
    if (after) this.#records.set(change.id, after);
    else this.#records.delete(change.id);
    return { before, after, change };
  }

  #recordAfter(change: Change, old: StoredRecord | undefined): StoredRecord {
    const { id, url, status, data, provenance, columns, reason, at, page, held } = change;
    const earlier = change.kind === "restored" ? this.#replaced.get(id) : undefined;
    if (earlier?.status === status && !differences(earlier.data, data)) return earlier;
    const readAt = change.kind === "confirmed" ? (old?.held?.stamp.at ?? at) : at;
    const changedAt = old && !change.before ? old.changedAt : readAt;
    const requested = this.#todays?.get(id)?.requested;
    const record: StoredRecord = { id, url, status, data, provenance, changedAt, requested, columns };
    if (status === "seen") return record;
    const lastSeen = old?.lastSeen ?? stampOf(this.#log.end.publication ?? change);
    const stillHeld = status === "not_seen" && old?.status === "held" ? old.held : undefined;
    if (status !== "held")
      return { ...record, lastSeen, missingSince: old?.missingSince ?? at, reason, held: stillHeld };
    if (!held || !page) return { ...record, lastSeen, held: old?.held };
    const fields = Object.keys(held.data).filter((field) => held.data[field] !== data[field]);
    return { ...record, lastSeen, held: { ...held, fields, stamp: stampOf(change), page } };
  }
}
