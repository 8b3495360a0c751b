import type { SiteState } from "../model/store.ts";
import type { Write } from "./folder.ts";
import type { LogFile } from "./history/log-file.ts";
import { type IndexedFile, spanOf } from "./history/log-index.ts";
import type { FormatOneContents, SiteContents } from "./manifest.ts";
import { jsonLines, writeSealed } from "./sealed.ts";
import type { FileKind, SiteReader } from "./site-reader.ts";

const RUNS_KEPT = 60;

/** The files of one commit of a site. The site file cites the others' digests, so it is written last. */
export class PendingCommit {
  readonly site: SiteReader;
  readonly #files = new Map<string, Write>();

  constructor(site: SiteReader) {
    this.site = site;
  }

  set(name: string, write: Write): void {
    this.#files.set(name, write);
  }

  /** Null deletes the file. */
  sealed(kind: FileKind, header: object | null, entries: Iterable<unknown> = []): void {
    this.set(this.site.fileName(kind), header && ((path) => writeSealed(path, header, jsonLines(entries))));
  }

  /** `lines` is asked only when the file is written, and before any file of the commit is in place. */
  records(kind: "records" | "base", lines: () => Iterable<string>, written: (digest: string) => void): void {
    this.set(this.site.fileName(kind), (path) => written(writeSealed(path, {}, lines())));
  }

  /** Returns the file's line of the index, which has its digest once the commit has written it. */
  log(log: LogFile, isNewest: boolean, tag?: string): IndexedFile {
    const span = spanOf(log);
    const file: IndexedFile = { ...span, name: isNewest ? undefined : this.archiveName(span), tag, digest: "" };
    this.set(this.site.logName(file), (path) => {
      file.digest = writeSealed(path, log.header, log.lines);
    });
    return file;
  }

  archiveName({ first, tag }: Pick<IndexedFile, "first" | "tag">): string {
    return this.site.fileName(`history-${String(first).padStart(6, "0")}`, tag);
  }

  /** Needs the site's lock. */
  commit(contents: SiteContents | FormatOneContents, { runs, drift }: SiteState): void {
    this.set(this.site.fileName("site"), (path) =>
      writeSealed(path, { ...contents, drift }, jsonLines(runs.slice(-RUNS_KEPT))),
    );
    this.site.folder.commit(Object.fromEntries(this.#files));
  }
}
