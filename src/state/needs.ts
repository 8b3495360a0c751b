// Which of the state's files a job needs. On a branch, no others are downloaded.
import { posix } from "node:path";
import type { FileRoles } from "../git/state-branch.ts";
import { siteAt } from "../git/state-layout.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Moment } from "../model/history.ts";
import { filesSince, isArchived } from "./history/log-index.ts";
import type { SiteReader } from "./site-reader.ts";
import { HOOK_NOTES, ISSUE_NOTES, openStore } from "./store.ts";

export interface StateNeed {
  /** Default: all. */
  sites?: string[];
  /**
   * `summary` has runs and alerts. `current`, the default, has all that a run needs, with the latest run's changes.
   * `evidence` adds the kept pages to that, and `history` the older changes.
   */
  files?: "summary" | "current" | "evidence" | "history" | "all";
  /** With `history`: no further back than this. */
  since?: Moment;
}

const named = (start: RegExp) => (path: string) => start.test(posix.basename(path));
const isSummary = named(/^(site|evidence)\./);
const isEvidencePage = named(/^page-/);
/** Read only to mend damage. */
export const isSpare = named(/^(base\.|previous\.|damaged-)/);

export const FILE_ROLES: FileRoles = {
  isCheckpoint: named(/^checkpoint\./),
  isEvidencePage,
  isDispensable: named(/^(page-|(evidence|quarantine|unseen|pages|checkpoint)\.)/),
  isShared: (path) => path === `${HOOK_NOTES}.jsonl` || path === `${ISSUE_NOTES}.jsonl`,
};

/** Calls `fetch`, which brings into the folder the files whose paths pass the test. */
export async function fetchNeeded(
  folder: string,
  { sites, files = "current", since }: StateNeed,
  fetch: (isWanted: (path: string) => boolean) => Promise<void>,
): Promise<void> {
  const chosen = sites && new Set(sites);
  const isChosen = (path: string): boolean => {
    const site = siteAt(path);
    return site !== undefined && chosen?.has(site) !== false;
  };
  const isOfKind = (path: string): boolean => {
    // What an interrupted commit left in `pending/` stands in for other files.
    if (files === "all" || isSummary(path) || path.split("/").length > 3) return true;
    if (isEvidencePage(path)) return files === "evidence";
    return isArchived(posix.basename(path)) ? files === "history" && !since : files !== "summary" && !isSpare(path);
  };
  await fetch((path) => isChosen(path) && isOfKind(path));
  if (files !== "history" || !since) return;

  const store = openStore(folder);
  const names = store.names().filter((name) => chosen?.has(name) !== false);
  const wanted = new Set(
    names.flatMap((name) => archivedSince(store.site(name), since).map((file) => `${name}/${file}`)),
  );
  await fetch((path) => wanted.has(`${siteAt(path)}/${posix.basename(path)}`));
}

function archivedSince(site: SiteReader, since: Moment): string[] {
  try {
    const manifest = site.manifest();
    if (!("history" in manifest)) return [];
    const { history, runs } = manifest;
    const time = "run" in since ? runs.findLast(({ runId }) => runId === since.run)?.at : "time" in since && since.time;
    const files =
      "step" in since ? history.files.filter(({ last }) => last > since.step) : filesSince(history, time || "");
    return files.flatMap(({ name }) => name ?? []);
  } catch (error) {
    // Whoever reads the site reports it.
    if (error instanceof SitespecError) return [];
    throw error;
  }
}
