import { posix } from "node:path";
import { type Changes, readBlobs } from "../git/changes.ts";
import { remember } from "../model/collections.ts";
import { type DiskTree, type FileTree, type FolderEntry, refuseOversized } from "./tree.ts";

/** The base commit's files, as the working tree with its changes undone: git is asked only for what differs. */
export class BaseTree implements FileTree {
  readonly root: string;
  readonly #disk: DiskTree;
  readonly #changes: Changes;
  readonly #blobs = new Map<string, Buffer>();
  /** By folder: the changed entries, and whether the base had each. */
  readonly #changedEntries = new Map<string, Map<string, FolderEntry & { onBase: boolean }>>();

  constructor(disk: DiskTree, changes: Changes) {
    this.root = disk.root;
    this.#disk = disk;
    this.#changes = changes;
    for (const [path, blob] of changes) {
      this.#note(path, false, blob !== null);
      for (let folder = posix.dirname(path); blob !== null && folder !== "."; folder = posix.dirname(folder))
        this.#note(folder, true, true);
    }
  }

  list(folder: string): FolderEntry[] {
    const changed = this.#changedEntries.get(folder);
    const unchanged = this.#disk.list(folder).filter(({ name }) => !changed?.has(name));
    return [...unchanged, ...[...(changed?.values() ?? [])].filter(({ onBase }) => onBase)];
  }

  read(path: string, maxBytes = Infinity): Buffer | undefined {
    const blob = this.#changes.get(posix.normalize(path));
    if (blob === undefined) return this.#disk.read(path, maxBytes);
    if (blob === null) return undefined;
    const bytes = this.#blobs.get(blob) ?? readBlobs(this.root, [blob]).get(blob);
    if (bytes) refuseOversized(path, bytes.length, maxBytes);
    return bytes;
  }

  diskPath(path: string): string | undefined {
    return this.#changes.has(path) ? undefined : this.#disk.diskPath(path);
  }

  /** Reads these files' blobs in one batch, ahead of need. */
  preload(paths: string[]): void {
    const ids = paths.flatMap((path) => this.#changes.get(path) ?? []).filter((id) => !this.#blobs.has(id));
    for (const [id, bytes] of readBlobs(this.root, ids)) this.#blobs.set(id, bytes);
  }

  #note(path: string, isFolder: boolean, onBase: boolean): void {
    const name = posix.basename(path);
    remember(this.#changedEntries, posix.dirname(path), () => new Map()).set(name, { name, isFolder, onBase });
  }
}
