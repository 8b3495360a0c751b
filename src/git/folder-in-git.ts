import { existsSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";

/** A folder's path from the top of its git repository; empty outside one. It needs no git program. */
export function folderInGit(folder: string, below = ""): string {
  if (existsSync(join(folder, ".git"))) return below;
  return dirname(folder) === folder ? "" : folderInGit(dirname(folder), posix.join(basename(folder), below));
}
