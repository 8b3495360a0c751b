import { basename } from "node:path";
import { SitespecError } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import type { SiteState } from "../model/store.ts";
import { compareText, quote } from "../model/text.ts";
import { type Repository, specNameOf } from "../repo/repository.ts";
import type { OpenState } from "../state/open-state.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { SiteWriter } from "../state/site-writer.ts";
import { type FileStore, openStore } from "../state/store.ts";
import { formerName } from "./former-name.ts";

/** Until the monitor has moved it, a renamed spec's state is under its former name. */
export function siteWithPast(store: FileStore, repository: Repository, name: string): SiteReader {
  return store.site(name, formerName(store, repository, name));
}

/** Moves the state of renamed specs. The move is pushed by itself, so that a later refused push cannot delete the old folder and leave no new one. */
export async function sitesUnderOwnNames(
  state: OpenState,
  repository: Repository,
  names: string[],
): Promise<SiteReader[]> {
  const store = openStore(state.folder);
  const renamed = names.filter((name) => formerName(store, repository, name) !== undefined);
  if (renamed.length > 0) {
    await state.fetch({ sites: renamed, files: "all" });
    for (const name of renamed) {
      // Two specs may claim one former name. The first takes it.
      const former = formerName(store, repository, name);
      if (former !== undefined) store.rename(former, name);
    }
    await state.save("Move the state of renamed specs", { underWay: true });
  }
  return names.map((name) => store.site(name));
}

/**
 * The state of the specs named, each by name or path. With none named, that of every spec which still exists, whether or
 * not it has run: nothing refreshes a deleted spec's records. State can also be read away from its repository.
 */
export function storedSites(folder: string, repository: Repository, wanted: string[] = []): SiteReader[] {
  const store = openStore(folder);
  const [stored, specs] = [store.names(), repository.names];
  const known = [...new Set([...stored, ...specs])];
  const find = (spec: string): string => {
    const name = nameAmong(known, spec);
    if (name !== undefined) return name;
    throw new SitespecError({
      code: "unknown-spec",
      message: `there is neither a spec nor state for ${quote(spec)}`,
      help:
        known.length > 0 ? suggestChoice(spec, known) : "point `--state` or `--state-branch` at the monitor's state",
    });
  };
  const names = wanted.length > 0 ? wanted.map(find) : specs.length > 0 ? specs.toSorted(compareText) : stored;
  return [...new Set(names)].map((name) => siteWithPast(store, repository, name));
}

/** The spec that a word names, by name or by path. */
export function nameAmong(known: string[], word: string): string | undefined {
  return [word.normalize("NFC"), specNameOf(basename(word))].find((one) => one && known.includes(one));
}

export function storedSite(folder: string, repository: Repository, spec: string): SiteReader {
  const [site] = storedSites(folder, repository, [spec]) as [SiteReader];
  if (site.exists()) return site;
  throw new SitespecError({
    code: "no-state",
    message: `${quote(site.name)} has not been monitored in ${quote(folder, 300)}`,
    help: "run `sitespec monitor`; for the scheduled workflow's state, add `--state-branch`",
  });
}

/** Runs `work` under the sites' locks. A dry run takes none, and is given no writers. */
export function writing<Result>(
  sites: SiteReader[],
  { dryRun, now }: { dryRun?: boolean; now?(): Date },
  work: (writers: SiteWriter[]) => Result,
): Result {
  const writers: SiteWriter[] = [];
  try {
    for (const site of dryRun ? [] : sites) writers.push(new SiteWriter(site, { now }));
    return work(writers);
  } finally {
    for (const writer of writers) writer.release();
  }
}

export function stateIfReadable(site: SiteReader): SiteState | undefined {
  try {
    return site.state();
  } catch {
    // The site's own run reports it.
    return undefined;
  }
}
