import { SitespecError } from "../model/diagnostic.ts";
import { git, gitBytesSync } from "./run.ts";

/** Each path under a folder that differs from the base, with the id of the base's blob, or null where the base had none. */
export type Changes = Map<string, string | null>;

/** Committed, staged, unstaged and untracked changes alike. Paths are relative to `cwd`. */
export async function changesSince(cwd: string, base: Promise<string>): Promise<Changes> {
  const untracked = git(cwd, ["ls-files", "-z", "--others", "--exclude-standard"]);
  // Outside a repository both fail, and the base's message is the one that helps.
  untracked.catch(() => {});
  const raw = await git(cwd, [
    "diff",
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--no-ext-diff",
    "--ignore-submodules",
    "--relative",
    await base,
    "--",
  ]);
  const changes: Changes = new Map(
    (await untracked)
      .split("\0")
      .filter(Boolean)
      .map((path) => [path, null]),
  );
  for (const [, blob = "", path = ""] of raw.matchAll(/:\d+ \d+ (\w+) \w+ \w+\0([^\0]+)\0/g))
    changes.set(path, /^0+$/.test(blob) ? null : blob);
  return changes;
}

/** The files under `folder` that git would not commit. */
export async function ignoredFiles(cwd: string, folder: string): Promise<string[]> {
  return (await git(cwd, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", folder])).split("\0");
}

/** Reads blobs in one call of git. */
export function readBlobs(cwd: string, ids: string[]): Map<string, Buffer> {
  const output =
    ids.length > 0 ? gitBytesSync(cwd, ["cat-file", "--batch"], { input: `${ids.join("\n")}\n` }) : Buffer.alloc(0);
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("latin1", offset, start).split(" ")[2]);
    if (Number.isNaN(size))
      throw new SitespecError({
        code: "git-failed",
        message: `git does not have the base's object ${id}`,
        help: "fetch the base in full, without `--filter`",
      });
    blobs.set(id, output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return blobs;
}
