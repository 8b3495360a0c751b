import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { SitespecError } from "../model/diagnostic.ts";
import { LIMITS } from "../model/limits.ts";
import { messageOf, quote } from "../model/text.ts";
import { onDisk } from "./tree.ts";

const LFS_POINTER = "version https://git-lfs.github.com/spec/";

/** Stands in for a page past the size limit, which the extractor then refuses without it ever being read. */
function oversized(): Buffer {
  return Buffer.alloc(LIMITS.pageBytes + 1);
}

/** A page's bytes from disk. `shownAs` is the path that messages use. `scratch` is memory to read them into. */
export function readPageFile(path: string, shownAs: string, scratch?: Buffer): Buffer {
  const read = (): Buffer => (scratch ? readInto(scratch, path) : readFileSync(path));
  const stored = onDisk(shownAs, () => (statSync(path).size > LIMITS.pageBytes ? null : read()));
  if (stored === undefined)
    throw new SitespecError({
      code: "file-not-found",
      message: `${quote(shownAs)} does not exist`,
      help: "check the path",
    });
  return stored ? unpackPage(stored, shownAs) : oversized();
}

function readInto(scratch: Buffer, path: string): Buffer {
  const file = openSync(path, "r");
  try {
    let length = 0;
    for (let more = 1; more > 0; length += more) more = readSync(file, scratch, length, scratch.length - length, null);
    return scratch.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

export function unpackPage(stored: Buffer, path: string): Buffer {
  if (stored.toString("latin1", 0, LFS_POINTER.length) === LFS_POINTER) {
    throw new SitespecError({
      code: "lfs-pointer",
      message: "this is a Git LFS pointer, not the page",
      file: path,
      help: "run `git lfs pull`, or set `lfs: true` on `actions/checkout`",
    });
  }
  if (!/\.gz$/i.test(path)) return stored;
  try {
    return gunzipSync(stored, { maxOutputLength: LIMITS.pageBytes, chunkSize: 256 * 1024 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return oversized();
    throw new SitespecError({
      code: "invalid-gzip",
      message: `the file is not valid gzip: ${messageOf(error)}`,
      file: path,
      help: "archive the page again, and mark fixtures `-text` in .gitattributes",
    });
  }
}
