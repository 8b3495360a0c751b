// Mends a damaged site. It has its records, the newest log, and `base`, a copy of the records from before that log.
// Any one of the three can be worked out from the other two.
import type { Mended } from "../../model/exported.ts";
import type { Publication, SiteState } from "../../model/store.ts";
import { PendingCommit } from "../draft.ts";
import type { FormatOneContents, SiteContents } from "../manifest.ts";
import { unlessCorrupt } from "../sealed.ts";
import type { SiteReader } from "../site-reader.ts";
import { movesBetween, netEntries } from "./entries.ts";
import { convertFormatOne, formatOneLog } from "./format-1.ts";
import { caughtUp } from "./lag.ts";
import { LogFile, type LogHeader } from "./log-file.ts";
import type { IndexedFile } from "./log-index.ts";
import { commitConverted } from "./migrate.ts";
import { RecordSet } from "./record-set.ts";

export interface Mending {
  mended: Mended[];
  /** Needs the site's lock. */
  commit(): void;
}

/** How to make a damaged site whole; undefined where it is whole. Throws the damage where too much is lost. */
export function planMending(site: SiteReader): Mending | undefined {
  const manifest = site.manifest();
  return "history" in manifest ? new Mender(site, manifest).plan() : mendFormatOne(site, manifest);
}

class Mender {
  readonly #site: SiteReader;
  readonly #manifest: SiteState & SiteContents;
  readonly #files: IndexedFile[];
  readonly #damaged: IndexedFile[];
  readonly #draft: PendingCommit;
  readonly #contents: SiteContents;
  readonly #mended: Mended[] = [];

  constructor(site: SiteReader, manifest: SiteState & SiteContents) {
    const { publication, records, lag, history } = manifest;
    this.#site = site;
    this.#manifest = manifest;
    this.#files = history.files;
    this.#damaged = history.files.filter((file) => !isWhole(site, site.logName(file), file.digest));
    this.#draft = new PendingCommit(site);
    this.#contents = { publication, records, lag, history: { ...history } };
  }

  plan(): Mending | undefined {
    const [site, { records, history }] = [this.#site, this.#manifest];
    const hasBase = history.base === undefined || isWhole(site, site.fileName("base"), history.base);
    const hasRecords = records === undefined || isWhole(site, site.fileName("records"), records);
    if (hasBase && hasRecords && this.#damaged.length === 0) return undefined;

    const today = hasRecords ? this.#readRecords() : this.#rebuildRecords();
    const [first, last] = [this.#damaged[0], this.#damaged.at(-1)];
    if (first && last) this.#bridge(this.#files.indexOf(first), this.#files.indexOf(last), today);
    if (!hasBase && last !== this.#files.at(-1)) {
      this.#writeBase(this.#undone(today, this.#files.slice(-1)));
      this.#mended.push({ file: site.fileName("base"), outcome: "rebuilt" });
    }
    return { mended: this.#mended, commit: () => this.#draft.commit(this.#contents, this.#manifest) };
  }

  /** A records file that lags behind a damaged log cannot catch up, so the site goes back to it. */
  #readRecords(): RecordSet {
    const [site, { lag }] = [this.#site, this.#manifest];
    if (lag && this.#damaged.includes(this.#files.at(-1) as IndexedFile)) {
      Object.assign(this.#contents, { publication: lag.publication, lag: undefined });
      this.#mended.push({ file: site.fileName("records"), outcome: "set_back", to: lag.publication.at });
    }
    return new RecordSet(site.recordLines({ ...this.#contents, runs: [] }));
  }

  #rebuildRecords(): RecordSet {
    const site = this.#site;
    const start = this.#recordsBefore(this.#files.length - 1);
    // With nothing to start from, the damage stands, and reading the records says so.
    if (!start) return new RecordSet(site.recordLines(this.#manifest));
    const records = new RecordSet(caughtUp(start.lines(), site.readLog(this.#files.at(-1) as IndexedFile), 0));
    this.#contents.lag = undefined;
    this.#draft.records(
      "records",
      () => records.lines(),
      (digest) => {
        this.#contents.records = digest;
      },
    );
    this.#mended.push({ file: site.fileName("records"), outcome: "rebuilt" });
    return records;
  }

  /** Puts one step, their net effect, in the place of the files from `start` to `end`. */
  #bridge(start: number, end: number, today: RecordSet): void {
    const [site, files, { history }] = [this.#site, this.#files, this.#contents];
    const later = files.slice(end + 1);
    const after = this.#undone(today, later);
    const before = this.#recordsBefore(start);
    // Without the records before the damage, the older files cannot be read either.
    const [kept, lost] = [files.slice(0, before ? start : 0), files.slice(before ? start : 0, end + 1)];
    const [{ from }, { last, to }] = [lost[0] as IndexedFile, lost.at(-1) as IndexedFile];
    const { publication }: LogHeader = later[0] ? site.readLog(later[0]).header : this.#contents;

    for (const file of lost) setAside(this.#draft, site.logName(file));
    const previous = kept.at(-1);
    const log = new LogFile(
      before ? ((previous && unlessCorrupt(() => site.readLog(previous).end)) ?? {}) : { publication },
    );
    const moves = movesBetween((before ?? after).lines(), after.byId());
    log.add(
      { number: last, at: to, cause: "gap", since: from },
      publication,
      publication ? netEntries(moves, publication) : [],
    );
    const bridge = this.#draft.log(log, later.length === 0);
    // Its one step stands for all the numbers that are lost.
    if (before) bridge.first = (lost[0] as IndexedFile).first;
    history.files = [...kept, bridge, ...later];
    if (!before) history.deletedTo = history.keptFrom = to;
    if (later.length === 0) this.#writeBase(before ?? after);
    const outcome = before ? "bridged" : "lost";
    for (const file of this.#damaged) this.#mended.push({ file: site.logName(file), outcome, from, to });
  }

  /** Undefined where neither the copy nor an unbroken history leads there. */
  #recordsBefore(index: number): RecordSet | undefined {
    const [site, { base }] = [this.#site, this.#manifest.history];
    const isNewest = index === this.#files.length - 1;
    const copy =
      isNewest && base && unlessCorrupt(() => new RecordSet(site.check(site.fileName("base"), base).lines()));
    if (copy) return copy;
    const earlier = this.#files.slice(0, index);
    const isUnbroken = this.#files[0]?.first === 1 && !earlier.some((file) => this.#damaged.includes(file));
    return isUnbroken ? this.#redone(new RecordSet(), earlier) : undefined;
  }

  #redone(records: RecordSet, files: IndexedFile[]): RecordSet {
    for (const file of files) {
      const log = this.#site.readLog(file);
      for (const step of log.steps) log.redo(step, records);
    }
    return records;
  }

  #undone(from: RecordSet, files: IndexedFile[]): RecordSet {
    const records = new RecordSet(from.lines());
    for (const file of files.toReversed()) {
      const log = this.#site.readLog(file);
      for (const step of log.steps.toReversed()) log.undo(step, records);
    }
    return records;
  }

  #writeBase(records: RecordSet): void {
    this.#draft.records(
      "base",
      () => records.lines(),
      (digest) => {
        this.#contents.history.base = digest;
      },
    );
  }
}

function mendFormatOne(site: SiteReader, manifest: SiteState & FormatOneContents): Mending | undefined {
  const lost = formatOneLog(manifest)
    .map((kind) => site.fileName(kind))
    .filter((name) => !isWhole(site, name));
  const hasRecords = !manifest.published || isWhole(site, site.fileName("records"));
  if (hasRecords && lost.length === 0) return undefined;
  // Without its records, a site needs the whole log, and the version before for its fields.
  const previous = hasRecords || lost.length > 0 ? undefined : site.folder.load<Publication>(site.fileName("previous"));
  const converted = convertFormatOne(site, manifest, { publication: previous?.header });
  return {
    mended: hasRecords
      ? lost.map((file) => ({ file, outcome: "bridged" }))
      : [{ file: site.fileName("records"), outcome: "rebuilt" }],
    commit() {
      const draft = new PendingCommit(site);
      for (const name of lost) setAside(draft, name);
      commitConverted(draft, manifest, converted, hasRecords ? site.publication() : undefined);
    },
  };
}

function isWhole(site: SiteReader, name: string, digest?: string): boolean {
  const file = unlessCorrupt(() => site.check(name, digest));
  file?.close();
  return file !== undefined;
}

/** A person may still read something out of it. */
function setAside(draft: PendingCommit, name: string): void {
  const { folder } = draft.site;
  if (folder.has(name)) draft.set(`damaged-${name}`, folder.copyOf(name));
  draft.set(name, null);
}
