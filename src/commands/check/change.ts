import { posix } from "node:path";
import type { SpecChange } from "../../diff/spec-change.ts";
import { pairRenames } from "../../diff/spec-change.ts";
import { resolveBase } from "../../git/base.ts";
import { type Changes, changesSince } from "../../git/changes.ts";
import type { GitCredentials } from "../../git/credentials.ts";
import { PartialClone } from "../../git/partial-clone.ts";
import { canonicalJson } from "../../model/canonical.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import { compareText } from "../../model/text.ts";
import { BaseTree } from "../../repo/base-tree.ts";
import { childrenOf, usersOf } from "../../repo/dependents.ts";
import { EXPECTED_EXTENSION, PAGE_EXTENSION } from "../../repo/fixtures.ts";
import type { DiskRepository } from "../../repo/open.ts";
import { pageDigests } from "../../repo/page-digests.ts";
import { Repository, readConfig, specNameOf } from "../../repo/repository.ts";
import { fixtureFolders, inputsAmongFixtures } from "../../repo/sparse.ts";
import { isYamlFile } from "../../repo/text-file.ts";
import type { LoadedSpec } from "../../spec/loaded-spec.ts";

/** A repository before and after a change. */
export interface RepositoryChange {
  commit: string;
  base: Repository<BaseTree>;
  candidate: DiskRepository;
  paths: Changes;
}

/** A sparse or partial clone first gets what the change concerns, and nothing else. */
export async function openChange(
  candidate: DiskRepository,
  ref?: string,
  credentials?: GitCredentials,
): Promise<RepositoryChange> {
  const { root } = candidate.tree;
  const base = resolveBase(root, ref);
  const [commit, paths, clone] = await Promise.all([
    base,
    changesSince(root, base),
    PartialClone.open(root, credentials),
  ]);
  await clone.fetchBlobs(
    commit,
    [...paths.values()].flatMap((blob) => blob ?? []),
  );
  const tree = new BaseTree(candidate.tree, paths);
  tree.preload(
    [...paths.keys()].filter((path) => isYamlFile(path) || posix.dirname(path) === candidate.folders.schemas),
  );
  const change = { commit, base: openBase(tree, candidate), candidate, paths };
  if (clone.isSparse) {
    await clone.checkOut([change.base, candidate].flatMap(inputsAmongFixtures));
    const names = [...affectedNames(change)];
    await clone.checkOut([change.base, candidate].flatMap((side) => fixtureFolders(side, names)));
  }
  return change;
}

/** A config that is broken on the base must not prevent its own fix. */
function openBase(tree: BaseTree, candidate: DiskRepository): Repository<BaseTree> {
  try {
    return new Repository(tree, readConfig(tree));
  } catch (error) {
    if (!(error instanceof SitespecError)) throw error;
    return new Repository(tree, { folders: candidate.folders });
  }
}

export function affectedSpecs(change: RepositoryChange): SpecChange[] {
  const { base, candidate } = change;
  const names = [...affectedNames(change)].sort(compareText);
  const load = (repository: Repository, name: string): LoadedSpec | undefined =>
    repository.specFiles.has(name) ? repository.load(name) : undefined;
  const changes = names.map((name): SpecChange => ({ before: load(base, name), after: load(candidate, name) }));

  return pairRenames(changes, {
    wasSpec: (name) => base.specFiles.has(name),
    pagesBefore: (name) => pageDigests(base, name),
    pagesAfter: (name) => pageDigests(candidate, name),
  });
}

function affectedNames({ base, candidate, paths }: RepositoryChange): Set<string> {
  if (canonicalJson(base.folders) !== canonicalJson(candidate.folders))
    return new Set([...base.names, ...candidate.names]);
  const { schemas, fixtures } = candidate.folders;
  const [edited, withFixtures, otherPaths] = [new Set<string>(), new Set<string>(), [] as string[]];
  for (const path of paths.keys()) {
    const name = posix.dirname(path) === schemas ? specNameOf(posix.basename(path)) : undefined;
    const [folder] = path.startsWith(`${fixtures}/`) ? path.slice(fixtures.length + 1).split("/") : [];
    if (name !== undefined) edited.add(name);
    else if (folder !== undefined) withFixtures.add(folder.normalize("NFC"));
    // A list or a plugin may be kept among the fixtures.
    const isFixture = folder !== undefined && (PAGE_EXTENSION.test(path) || EXPECTED_EXTENSION.test(path));
    if (name === undefined && !isFixture) otherPaths.push(path);
  }
  const rulesChanged = [...edited, ...usersOf(candidate, otherPaths)];
  return new Set([...rulesChanged, ...childrenOf(candidate, rulesChanged), ...withFixtures]);
}
