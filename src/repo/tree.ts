import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { SitespecError } from "../model/diagnostic.ts";
import { messageOf, quote } from "../model/text.ts";
import { replaceFile } from "./replace-file.ts";

export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

/** The files of a spec repository, on disk or in a commit. Paths are relative to its root, with `/`. */
export interface FileTree {
  readonly root: string;
  /** Empty where the folder is missing. */
  list(folder: string): FolderEntry[];
  /** Undefined where the file is missing. */
  read(path: string, maxBytes?: number): Buffer | undefined;
  /** Where the file's bytes are on disk, if they are, so that a worker can read them itself. */
  diskPath(path: string): string | undefined;
}

export class DiskTree implements FileTree {
  readonly root: string;
  readonly #plainFolders = new Set<string>();

  constructor(root: string) {
    // Only the native call spells a path as git does, without Windows' 8.3 short names.
    this.root = realpathSync.native(root);
    this.#plainFolders.add(this.root);
  }

  list(folder: string): FolderEntry[] {
    const entries = onDisk(folder, () => readdirSync(this.diskPath(folder), { withFileTypes: true }));
    return (entries ?? []).map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  }

  read(path: string, maxBytes = Infinity): Buffer | undefined {
    const absolute = this.diskPath(path);
    return onDisk(path, () => {
      refuseOversized(path, statSync(absolute).size, maxBytes);
      return readFileSync(absolute);
    });
  }

  write(path: string, content: string | Uint8Array): void {
    const absolute = this.diskPath(path);
    onDisk(path, () => replaceFile(absolute, content));
  }

  /** Refuses a path that leaves the root, or passes a symbolic link: a link can reach anywhere, and hides changes from git. */
  diskPath(path: string): string {
    const absolute = join(this.root, path);
    const steps = relative(this.root, absolute).split(sep);
    if (isAbsolute(path) || steps[0] === ".." || steps.some((step) => step.toLowerCase() === ".git")) {
      throw new SitespecError({
        code: "path-outside",
        message: `${quote(path)} is outside the spec repository`,
        help: "use a path relative to the folder that holds `schemas/`",
      });
    }
    for (let step = absolute; !this.#plainFolders.has(step) && step.length > this.root.length; step = dirname(step)) {
      if (onDisk(path, () => lstatSync(step, { throwIfNoEntry: false }))?.isSymbolicLink()) {
        throw new SitespecError({
          code: "symbolic-link",
          message: `${quote(relative(this.root, step))} is a symbolic link, which is not followed`,
          file: path,
          help: "put the file or folder itself there",
        });
      }
    }
    if (absolute.length > this.root.length) this.#plainFolders.add(dirname(absolute));
    return absolute;
  }
}

export function refuseOversized(path: string, size: number, maxBytes: number): void {
  if (size <= maxBytes) return;
  throw new SitespecError({
    code: "file-too-large",
    message: `the file is larger than the limit of ${maxBytes / 1024 / 1024} MB`,
    file: path,
    help: "make it smaller; a spec's URLs can go in `source.urls_file`",
  });
}

/** Undefined where the path is missing; any other failure names the file. */
export function onDisk<T>(path: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof SitespecError) throw error;
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new SitespecError({
      code: "file-error",
      message: messageOf(error),
      file: path,
      help: "check the path, its permissions and the free disk space",
    });
  }
}
