import { rmSync } from "node:fs";
import { posix } from "node:path";
import { listFolder, type Write } from "./folder.ts";
import { isArchived } from "./history/log-index.ts";
import { lock } from "./lock.ts";
import { jsonLines, writeSealed } from "./sealed.ts";
import { evidenceFile, type SiteReader } from "./site-reader.ts";

/**
 * Gives a site's state to a name that has none. All of its files must have been fetched. The old folder is deleted only
 * once the new one is whole.
 */
export function moveSite(from: SiteReader, to: SiteReader): void {
  const releases: (() => void)[] = [];
  try {
    for (const site of [from, to]) releases.push(lock(site.folder.scratch, site.name));
    from.folder.settle();
    const [oldEnding, newEnding] = [from, to].map((site) => site.fileName("site").slice("site".length)) as [
      string,
      string,
    ];
    const files = listFolder(from.folder.path).map((name): [string, Write] => [
      // The site file cites older files of history by name.
      isArchived(name) ? name : name.replace(oldEnding, newEnding),
      from.folder.copyOf(name),
    ]);
    const evidence = from.evidence().map((page) => ({
      ...page,
      path: posix.join(posix.dirname(posix.dirname(page.path)), to.name, evidenceFile(page.path)),
    }));
    if (evidence.length > 0)
      files.push([to.fileName("evidence"), (path) => writeSealed(path, {}, jsonLines(evidence))]);
    to.folder.commit(Object.fromEntries(files));
    rmSync(from.folder.path, { recursive: true, force: true });
  } finally {
    for (const release of releases) release();
  }
}
