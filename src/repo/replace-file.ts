import { randomUUID } from "node:crypto";
import { accessSync, chmodSync, constants, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { rename } from "../git/rename.ts";

/** Writes a file whole or not at all: a full disk or a kill leaves what was there. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const old = statSync(path, { throwIfNoEntry: false });
  // A rename would replace even a read-only file, so check first.
  if (old) accessSync(path, constants.W_OK);
  mkdirSync(dirname(path), { recursive: true });
  // With a leading dot, a draft that a kill leaves behind is taken for neither a spec nor a fixture.
  const draft = join(dirname(path), `.sitespec-${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, content, { flush: true });
    if (old) chmodSync(draft, old.mode);
    rename(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
