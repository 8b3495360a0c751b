import { unescape as unescapeUrl } from "node:querystring";
import { sha256 } from "../model/canonical.ts";
import type { PageInput } from "../model/page.ts";

/** A file name for the page, without its extension: the last two parts of its URL's path, and its query. */
export function fixtureStem({ url = "", bytes }: PageInput): string {
  const { pathname = "", search = "" } = URL.parse(url) ?? {};
  const segments = unescapeUrl(pathname)
    .replace(/(\/index)?\.\w{2,5}$/, "")
    .split("/")
    .filter(Boolean);
  const words = `${segments.slice(-2).join(" ")} ${search}`
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join("-").slice(0, 60).replace(/-$/, "");
  return stem && !isDeviceName(stem) ? stem : `page-${sha256(bytes).slice(0, 8)}`;
}

/** Windows reserves these names, with any extension, and cannot check out a repository that has such a file. */
export function isDeviceName(name: string): boolean {
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}
