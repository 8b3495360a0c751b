import { posix } from "node:path";
import type { GitCredentials } from "../git/credentials.ts";
import { PartialClone } from "../git/partial-clone.ts";
import { specsMentioning } from "./dependents.ts";
import { Repository } from "./repository.ts";

/** Brings these specs' fixtures into a checkout that left them out. */
export async function checkOutFixtures(
  repository: Repository,
  names: string[],
  credentials?: GitCredentials,
): Promise<void> {
  const clone = await PartialClone.open(repository.tree.root, credentials);
  await clone.checkOut(fixtureFolders(repository, names));
}

/**
 * In both Unicode spellings of accents (NFC and NFD), since the folder is not checked out yet and either may be the
 * one.
 */
export function fixtureFolders({ folders }: Repository, names: string[]): string[] {
  return names.flatMap((name) => [name, name.normalize("NFD")]).map((name) => posix.join(folders.fixtures, name));
}

/**
 * The lists and the plugins' folders that are kept among the fixtures, and so are left out with them. They must be
 * checked out before any spec is loaded.
 */
export function inputsAmongFixtures({ tree, config }: Repository): string[] {
  // A copy, since a repository remembers that a file was missing.
  const repository = new Repository(tree, config);
  const { fixtures } = repository.folders;
  const ofSpecs = specsMentioning(repository, (text) => text.includes(`${fixtures}/`)).flatMap((name) => {
    const { source, plugin } = repository.load(name).own ?? {};
    return [source?.urls_file, plugin && posix.dirname(plugin)];
  });
  return [config.watchlist, ...ofSpecs]
    .map((path = "") => posix.normalize(path.replaceAll("\\", "/")))
    .filter((path) => path.startsWith(`${fixtures}/`));
}
