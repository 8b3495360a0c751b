// What this machine offers the tests. Those that need more are skipped, and global-setup.ts says so.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Signals that a process can catch, shell scripts as programs, file modes and symbolic links. */
export const isPosix = process.platform !== "win32";

/** The exit code of a process that was killed. */
export const KILLED = isPosix ? null : 1;

/** The path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, isPosix ? name : `${name}.exe`)))
    .find(existsSync);
}

export const BROWSER = findProgram("chromium", "google-chrome");
