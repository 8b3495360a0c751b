import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { groupBy } from "../model/collections.ts";
import type { Remote } from "./remote.ts";
import { rename } from "./rename.ts";
import { entryOf, LOCAL, SITES } from "./state-layout.ts";
import { forgetUnfetched, listUnfetched, UNFETCHED_LIST, unfetchedIn } from "./unfetched.ts";

/** GitHub refuses a file of 100 MB and warns from 50, so a larger one than this is stored in parts. */
const PART_BYTES = 48 * 2 ** 20;
const PART = /\.part-\d{4}$/;
/** A file that was written this recently could change again without its time showing it. */
const CLOCK_TICK_MS = 20;

/** By path: the ids of a file's blobs. */
export type Files = Map<string, string[]>;

/** The state branch's files in a folder. They are fetched when asked for, and hashed only when they have changed. */
export class BranchCopy {
  readonly folder: string;
  readonly #remote: Remote;
  /** The files on disk that git has, each with what tells whether it is still the same. */
  readonly #known = new Map<string, { blobs: string[]; signature: string }>();

  constructor(remote: Remote) {
    this.folder = remote.workTree;
    this.#remote = remote;
  }

  /** Notes that the folder has these files, and fetches none. */
  list(files: Files): void {
    for (const [folder, paths] of groupBy(files.keys(), folderOf)) {
      const path = join(this.folder, folder);
      fs.mkdirSync(path, { recursive: true });
      const added = paths.map((one) => [one.slice(folder.length), files.get(one) as string[]] as const);
      listUnfetched(path, new Map([...unfetchedIn(path), ...added]));
    }
  }

  /** Writes files that are listed, and whose blobs have been fetched. */
  checkOut(files: Files): void {
    if (files.size === 0) return;
    this.#remote.fillIndex(storedPaths(files));
    // Written aside, since the next save would take a file that a full disk had cut short for a change.
    const aside = `${LOCAL}/.${randomUUID()}/`;
    try {
      this.#remote.git(["checkout-index", "--all", "--force", `--prefix=${aside}`]);
      for (const [path, blobs] of files) this.#moveIn(join(this.folder, aside, path), path, blobs);
    } finally {
      fs.rmSync(join(this.folder, aside), { recursive: true, force: true });
    }
    for (const [folder, paths] of groupBy(files.keys(), folderOf)) {
      const left = unfetchedIn(join(this.folder, folder));
      for (const path of paths) left.delete(path.slice(folder.length));
      listUnfetched(join(this.folder, folder), left);
    }
  }

  /** Deletes a site's folder, or a file at the top. */
  remove(entry: string): void {
    fs.rmSync(join(this.folder, entry), { recursive: true, force: true });
    forgetUnfetched(this.folder, entry);
  }

  /** Frees the disk of files that git has. They can be fetched again. */
  evict(isSpare: (path: string) => boolean): void {
    const spare = [...this.#known].filter(([path, { signature }]) => {
      const stats = isSpare(path) && fs.statSync(join(this.folder, path), { throwIfNoEntry: false });
      return stats && signatureOf(stats) === signature;
    });
    this.list(new Map(spare.map(([path, { blobs }]) => [path, blobs])));
    for (const [path] of spare) {
      fs.rmSync(join(this.folder, path));
      this.#known.delete(path);
    }
  }

  /** Every file as it is now, fetched or not. It blocks, so nothing in this process writes while git reads. */
  scan(): Files {
    const files = unfetchedFiles(this.folder);
    const fresh: [string, fs.Stats][] = [];
    for (const path of filesUnder(this.folder, "")) {
      const [known, stats] = [this.#known.get(path), fs.statSync(join(this.folder, path))];
      if (known?.signature === signatureOf(stats)) files.set(path, known.blobs);
      else fresh.push([path, stats]);
    }
    const whole = fresh.filter(([, { size }]) => size <= PART_BYTES).map(([path]) => path);
    const input = whole.map((path) => `./${path}\n`).join("");
    const ids = input
      ? this.#remote.git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input }).split("\n")
      : [];
    const blobOf = new Map(whole.map((path, index) => [path, ids[index] as string]));
    const settledBy = Date.now() - CLOCK_TICK_MS;
    for (const [path, stats] of fresh) {
      const blob = blobOf.get(path);
      const blobs = blob ? [blob] : this.#hashParts(path);
      files.set(path, blobs);
      if (stats.mtimeMs < settledBy) this.#known.set(path, { blobs, signature: signatureOf(stats) });
    }
    return files;
  }

  #moveIn(written: string, path: string, blobs: string[]): void {
    const file = join(this.folder, path);
    if (blobs.length > 1) joinParts(written, blobs.length);
    // Dated back, so that even a write in the same instant shows.
    fs.utimesSync(written, 1, 1);
    fs.mkdirSync(dirname(file), { recursive: true });
    rename(written, file);
    this.#known.set(path, { blobs, signature: signatureOf(fs.statSync(file)) });
  }

  #hashParts(path: string): string[] {
    const [descriptor, buffer] = [fs.openSync(join(this.folder, path), "r"), Buffer.allocUnsafe(PART_BYTES)];
    const blobs: string[] = [];
    try {
      for (let size = fs.readSync(descriptor, buffer); size > 0; size = fs.readSync(descriptor, buffer))
        blobs.push(this.#remote.git(["hash-object", "-w", "--stdin"], { input: buffer.subarray(0, size) }));
      return blobs;
    } finally {
      fs.closeSync(descriptor);
    }
  }
}

/** The files that a copy of the branch lists and does not hold. */
export function unfetchedFiles(root: string): Files {
  const sites = fs.existsSync(join(root, SITES)) ? fs.readdirSync(join(root, SITES)) : [];
  const files: Files = new Map();
  for (const folder of ["", ...sites.map((name) => `${SITES}${name}/`)])
    for (const [name, blobs] of unfetchedIn(join(root, folder)))
      if (!fs.existsSync(join(root, folder, name))) files.set(folder + name, blobs);
  return files;
}

/** A tree's files, each with its parts in order. Others can write to a branch, so no path may lead out of the folder. */
export function filesIn(remote: Remote, tree: string): Files {
  const files: Files = new Map();
  for (const [, blob = "", stored = ""] of remote
    .git(["ls-tree", "-r", "-z", tree])
    .matchAll(/ blob (\w+)\t([^\0]+)\0/g)) {
    if (stored.split(/[/\\]/).some((step) => ["..", ".git", LOCAL, UNFETCHED_LIST].includes(step))) continue;
    const path = pathOf(stored);
    files.set(path, [...(files.get(path) ?? []), blob]);
  }
  return files;
}

/** Each blob by its path on the branch. */
export function storedPaths(files: Iterable<[string, string[]]>): [path: string, blob: string][] {
  return [...files].flatMap(([path, blobs]) =>
    blobs.map((blob, index): [string, string] => [blobs.length > 1 ? partName(path, index) : path, blob]),
  );
}

/** The file that a path on the branch is, or is a part of. */
export function pathOf(stored: string): string {
  return stored.replace(PART, "");
}

/** The folder whose list has the file: its site's, else the top. */
function folderOf(path: string): string {
  return path.startsWith(SITES) && path !== entryOf(path) ? `${entryOf(path)}/` : "";
}

function* filesUnder(root: string, folder: string): Generator<string> {
  for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (path === LOCAL || entry.name === UNFETCHED_LIST) continue;
    if (entry.isDirectory()) yield* filesUnder(root, path);
    else yield path;
  }
}

function partName(path: string, index: number): string {
  return `${path}.part-${String(index + 1).padStart(4, "0")}`;
}

function joinParts(file: string, count: number): void {
  rename(partName(file, 0), file);
  for (let index = 1; index < count; index++) {
    fs.appendFileSync(file, fs.readFileSync(partName(file, index)));
    fs.rmSync(partName(file, index));
  }
}

function signatureOf({ ino, size, mtimeMs }: fs.Stats): string {
  return `${ino} ${size} ${mtimeMs}`;
}
