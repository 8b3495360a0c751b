import { closeSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { sha256 } from "../model/canonical.ts";
import type { HistoryFilter, Moment, PastSnapshot, Point, StepWithChanges } from "../model/history.ts";
import type { PageInput } from "../model/page.ts";
import type { RunSummary } from "../model/run.ts";
import type {
  Change,
  Evidence,
  KnownPage,
  KnownPages,
  Publication,
  Quarantined,
  SiteState,
  SiteStore,
  Snapshot,
  StagedRecord,
  StagedRun,
  StoredRecord,
  UnseenUrl,
} from "../model/store.ts";
import type { Folder } from "./folder.ts";
import { convertFormatOne } from "./history/format-1.ts";
import { History } from "./history/history.ts";
import { caughtUp } from "./history/lag.ts";
import { LogFile, type LogHeader } from "./history/log-file.ts";
import { filesSince, type IndexedFile } from "./history/log-index.ts";
import { isPublished, type Manifest, NO_HISTORY } from "./manifest.ts";
import { corrupt, entryLines, isCorrupt, verify } from "./sealed.ts";

/** `previous` and the numbered files of changes are format 1's. */
export type FileKind =
  | "site"
  | "records"
  | "changes"
  | "base"
  | `history-${string}`
  | "blocked"
  | "quarantine"
  | "unseen"
  | "pages"
  | "evidence"
  | "checkpoint"
  | "previous"
  | `changes-${string}`;

/** A file that has been checked whole. It stays open until its lines are read, or `close` is called. */
export interface CheckedFile<Header> {
  header: Header;
  digest: string;
  lines(): Generator<string>;
  close(): void;
}

export class SiteReader implements SiteStore {
  readonly name: string;
  readonly folder: Folder;
  readonly #hash: string;

  constructor(name: string, folder: Folder, storedAs = name) {
    this.name = name;
    this.folder = folder;
    // Git pairs deltas by the end of a path: with one file name for all sites, a push is 40 times larger.
    this.#hash = sha256(storedAs).slice(0, 10);
  }

  fileName(kind: FileKind, tag = this.#hash): string {
    return `${kind}.${tag}.jsonl`;
  }

  logName({ name, tag }: Pick<IndexedFile, "name" | "tag">): string {
    return name ?? this.fileName("changes", tag);
  }

  exists(): boolean {
    const isFolder = statSync(this.folder.path, { throwIfNoEntry: false })?.isDirectory() === true;
    return isFolder && (this.has("site") || this.has("records"));
  }

  has(kind: FileKind): boolean {
    return this.folder.has(this.fileName(kind));
  }

  manifest(): Manifest {
    // Asked first, since the first run may commit between the two reads.
    const hasRecords = this.has("records");
    const file = this.folder.load<Omit<Manifest, "runs">, RunSummary>(this.fileName("site"));
    if (file) return { ...file.header, runs: file.entries } as Manifest;
    if (hasRecords) throw this.#missing(this.fileName("site"));
    return { history: NO_HISTORY, runs: [] };
  }

  state(): SiteState | undefined {
    const { runs, drift } = this.manifest();
    return runs.length > 0 || drift ? { runs, drift } : undefined;
  }

  publication(): Publication | undefined {
    const file = this.#consistently((manifest) => this.#openRecords(manifest));
    file?.close();
    return file?.header;
  }

  /** Each record with the publication that it is part of, even while a run publishes the next. */
  *published(): Generator<[StoredRecord, Publication]> {
    const file = this.#consistently((manifest) => this.#openRecords(manifest));
    if (file) for (const line of file.lines()) yield [JSON.parse(line), file.header];
  }

  *records(): Generator<StoredRecord> {
    for (const [record] of this.published()) yield record;
  }

  snapshot(): Snapshot | undefined {
    const file = this.#consistently((manifest) => this.#openRecords(manifest));
    if (!file) return undefined;
    const records = Array.from(file.lines(), (line): StoredRecord => JSON.parse(line));
    return { publication: file.header, records: new Map(records.map((record) => [record.id, record])) };
  }

  *changes(filter?: HistoryFilter): Generator<Change> {
    for (const step of this.steps(filter)) yield* step.changes;
  }

  steps(filter?: HistoryFilter): Iterable<StepWithChanges> {
    return this.askHistory((history) => history.steps(filter));
  }

  series(fields: string[], since?: Moment): Map<string, Point[]> {
    return this.askHistory((history) => history.series(fields, since));
  }

  snapshotAt(moment: Moment): PastSnapshot | undefined {
    return this.askHistory((history) => history.snapshotAt(moment));
  }

  askHistory<Answer>(ask: (history: History) => Answer): Answer {
    return this.#consistently((manifest) => {
      const source =
        "history" in manifest
          ? { index: manifest.history, read: (file: IndexedFile) => this.readLog(file) }
          : convertFormatOne(this, manifest);
      return ask(new History({ ...source, site: this.name, records: () => this.recordLines(manifest) }));
    });
  }

  /** Throws if the newest file of the history is damaged, or with `since`, any that has steps from that time on. */
  checkHistory(since?: string): void {
    this.#consistently((manifest) => {
      if (!("history" in manifest)) return void convertFormatOne(this, manifest);
      const { history } = manifest;
      const older = since === undefined ? [] : filesSince(history, since);
      for (const file of new Set([...older, ...history.files.slice(-1)]))
        this.check(this.logName(file), file.digest).close();
    });
  }

  recordLines(manifest: Manifest): Iterable<string> {
    return this.#openRecords(manifest)?.lines() ?? [];
  }

  readLog(indexed: IndexedFile): LogFile {
    const file = this.check<LogHeader>(this.logName(indexed), indexed.digest);
    return new LogFile(file.header, file.lines());
  }

  /** Opens a file that the site must have. */
  check<Header>(name: string, digest?: string): CheckedFile<Header> {
    const file = this.folder.open(name);
    if (!file) throw this.#missing(name);
    const close = (): void => closeSync(file.descriptor);
    function* lines(): Generator<string> {
      try {
        if (file) yield* entryLines(file);
      } finally {
        close();
      }
    }
    try {
      return { ...verify<Header>(file, digest), lines, close };
    } catch (error) {
      close();
      throw error;
    }
  }

  /** The latest run, where it was blocked and `confirm` may publish it. */
  blockedRun(): StagedRun | undefined {
    const file = this.folder.load<Omit<StagedRun, "records">, StagedRecord>(this.fileName("blocked"));
    return file && { ...file.header, records: file.entries };
  }

  quarantine(): Quarantined[] {
    return this.folder.load<unknown, Quarantined>(this.fileName("quarantine"))?.entries ?? [];
  }

  /** The listed URLs that had no record after the latest finished run. */
  unseen(): UnseenUrl[] {
    return this.folder.load<unknown, UnseenUrl>(this.fileName("unseen"))?.entries ?? [];
  }

  knownPages(): KnownPages | undefined {
    const file = this.folder.load<Omit<KnownPages, "pages">, KnownPage>(this.fileName("pages"));
    return file && { ...file.header, pages: file.entries };
  }

  /** Without the pages that the state branch's host refused to take. */
  evidence(): Evidence[] {
    const listed = this.folder.load<unknown, Evidence>(this.fileName("evidence"))?.entries ?? [];
    return listed.filter(({ path }) => this.folder.has(evidenceFile(path)));
  }

  readEvidence({ path, url, contentType }: Evidence): PageInput {
    const name = evidenceFile(path);
    const bytes = this.folder.read(name, ({ descriptor }) => readFileSync(descriptor));
    if (!bytes) throw this.#missing(name);
    return { source: url, url, contentType, bytes };
  }

  #openRecords(manifest: Manifest): CheckedFile<Publication> | undefined {
    if (!isPublished(manifest)) return undefined;
    // Format 1 kept the publication in this file's header.
    if (!("history" in manifest)) return this.check(this.fileName("records"));
    const { lag, history, records, publication } = manifest;
    const log = lag && this.readLog(history.files.at(-1) as IndexedFile);
    const file = { ...this.check(this.fileName("records"), records), header: publication as Publication };
    return log ? { ...file, lines: () => caughtUp(file.lines(), log, lag.step) } : file;
  }

  /** Readers take no lock, so files that do not fit the site file may only mean that a run has just committed. */
  #consistently<Result>(read: (manifest: Manifest) => Result): Result {
    for (let manifest = this.manifest(); ; ) {
      try {
        return read(manifest);
      } catch (error) {
        const now = isCorrupt(error) ? this.manifest() : manifest;
        if (JSON.stringify(now) === JSON.stringify(manifest)) throw error;
        manifest = now;
      }
    }
  }

  #missing(name: string): Error {
    return corrupt(join(this.folder.path, name), "is missing");
  }
}

/** State may come from a branch that others can write to: a path in it must not lead out of the site's folder. */
export function evidenceFile(path: string): string {
  return posix.basename(path.replaceAll("\\", "/"));
}
