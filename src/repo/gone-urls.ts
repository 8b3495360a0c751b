// The pages of a spec's source that `capture` found gone. No fixture can be made of them, so the check asks for none.
import { posix } from "node:path";
import { pageKey } from "../crawl/redirect.ts";
import { compareText } from "../model/text.ts";
import type { DiskRepository } from "./open.ts";
import type { Repository } from "./repository.ts";
import { readTextFile } from "./text-file.ts";

export const GONE_URLS = "gone-urls.txt";
const HEADER = "# `sitespec capture` found these pages gone, so they do not count toward the fixture minimum.\n";

function pathOf(repository: Repository, name: string): string {
  return posix.join(repository.fixtureFolder(name), GONE_URLS);
}

/** Each as its `pageKey`. */
export function goneUrls(repository: Repository, name: string): Set<string> {
  const lines = (readTextFile(repository.tree, pathOf(repository, name)) ?? "").split("\n").map((line) => line.trim());
  return new Set(lines.filter((line) => line !== "" && !line.startsWith("#")).map(pageKey));
}

/** Returns the file's path, where the list has changed. */
export function writeGoneUrls(repository: DiskRepository, name: string, urls: string[]): string | undefined {
  const known = goneUrls(repository, name);
  if (urls.length === known.size && urls.every((url) => known.has(url))) return undefined;
  const path = pathOf(repository, name);
  repository.tree.write(
    path,
    HEADER +
      urls
        .toSorted(compareText)
        .map((url) => `${url}\n`)
        .join(""),
  );
  return path;
}
