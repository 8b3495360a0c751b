import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { rename } from "../git/rename.ts";
import { forgetUnfetched, notFetched, unfetchedIn } from "../git/unfetched.ts";
import { entryLines, type OpenFile, verify } from "./sealed.ts";

const PENDING = "pending";

/** Writes a file at the path that it is given; null deletes the file. */
export type Write = ((path: string) => void) | null;

/**
 * A folder whose files change together or not at all. A commit is prepared aside and renamed to `pending/`, which is
 * the moment that it happens; its files are then moved into place. Readers look in `pending/` first, where an empty
 * file stands for a deleted one, so they see the same whether or not the move was finished.
 */
export class Folder {
  readonly path: string;
  /** For locks and drafts. */
  readonly scratch: string;

  constructor(path: string, scratch: string) {
    this.path = path;
    this.scratch = scratch;
  }

  open(name: string): OpenFile | undefined {
    const pending = tryOpen(join(this.path, PENDING, name));
    if (pending && fs.fstatSync(pending.descriptor).size > 0) return pending;
    if (pending) return void fs.closeSync(pending.descriptor);
    const file = tryOpen(join(this.path, name));
    if (!file && unfetchedIn(this.path).has(name)) throw notFetched(join(this.path, name));
    return file;
  }

  /** Also true of a file that is on the state branch, and has not been fetched. */
  has(name: string): boolean {
    const pending = fs.statSync(join(this.path, PENDING, name), { throwIfNoEntry: false });
    return pending ? pending.size > 0 : fs.existsSync(join(this.path, name)) || unfetchedIn(this.path).has(name);
  }

  /** For a commit: writes a copy of one of the folder's files, as it is before that commit. */
  copyOf(name: string): NonNullable<Write> {
    return (path) => {
      fs.copyFileSync(join(this.path, name), path, fs.constants.COPYFILE_FICLONE);
      sync(path, "r+");
    };
  }

  /** Undefined where there is no such file. */
  read<Result>(name: string, read: (file: OpenFile) => Result): Result | undefined {
    const file = this.open(name);
    try {
      return file && read(file);
    } finally {
      if (file) fs.closeSync(file.descriptor);
    }
  }

  /** The whole of a sealed file. */
  load<Header, Entry = never>(name: string): { header: Header; entries: Entry[] } | undefined {
    return this.read(name, (file) => ({
      header: verify<Header>(file).header,
      entries: Array.from(entryLines(file), (line) => JSON.parse(line)),
    }));
  }

  /** Needs the folder's lock. */
  commit(files: Record<string, Write>): void {
    this.settle();
    this.#aside((draft) => {
      fs.mkdirSync(draft);
      for (const [name, write] of Object.entries(files)) {
        if (write) write(join(draft, name));
        else fs.writeFileSync(join(draft, name), "");
      }
      syncFolder(draft);
      rename(draft, join(this.path, PENDING));
    });
    try {
      syncFolder(this.path);
      this.settle();
    } catch {
      // The commit stands, and must not be reported as failed. The next writer finishes the move.
    }
  }

  /** Replaces one file that no commit touches. */
  replace(name: string, write: NonNullable<Write>): void {
    this.#aside((draft) => {
      write(draft);
      rename(draft, join(this.path, name));
    });
  }

  /** Finishes a commit that was interrupted. Needs the folder's lock. */
  settle(): void {
    const pending = join(this.path, PENDING);
    if (!fs.existsSync(pending)) return;
    for (const name of fs.readdirSync(pending)) {
      const [from, to] = [join(pending, name), join(this.path, name)];
      if (fs.statSync(from).size > 0) rename(from, to);
      else {
        forgetUnfetched(this.path, name);
        for (const path of [to, from]) fs.rmSync(path, { force: true });
      }
    }
    fs.rmdirSync(pending);
  }

  #aside(work: (draft: string) => void): void {
    for (const folder of [this.path, this.scratch]) fs.mkdirSync(folder, { recursive: true });
    const draft = join(this.scratch, `${randomUUID()}.tmp`);
    try {
      work(draft);
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
  }
}

export function listFolder(path: string): string[] {
  return fs.existsSync(path) ? fs.readdirSync(path) : [];
}

function tryOpen(path: string): OpenFile | undefined {
  try {
    return { descriptor: fs.openSync(path, "r"), path };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Makes the folder's list of names survive a power cut. Windows cannot open a folder. */
function syncFolder(path: string): void {
  if (process.platform !== "win32") sync(path, "r");
}

function sync(path: string, flags: string): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
