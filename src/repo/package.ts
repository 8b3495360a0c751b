import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A file that ships with sitespec. */
export function inPackage(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("sitespec/package.json")), path);
}
