import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { SitespecError } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import { CONFIG_FILES, Repository, readConfig, specNameOf } from "./repository.ts";
import { specsInSubfolders } from "./stray-files.ts";
import { DiskTree } from "./tree.ts";

export type DiskRepository = Repository<DiskTree>;

/** The nearest folder at or above `cwd` that holds sitespec.yml or `schemas/`, within the git repository; else `cwd`. */
export function findRoot(cwd: string): string {
  const start = resolve(cwd);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SitespecError({
      code: "folder-not-found",
      message: `${quote(start)} is not a folder`,
      help: "check the path",
    });
  }
  for (let folder = start; ; folder = dirname(folder)) {
    if ([...CONFIG_FILES, "schemas"].some((name) => existsSync(join(folder, name)))) return folder;
    if (existsSync(join(folder, ".git")) || folder === dirname(folder)) return start;
  }
}

export function openRepository(cwd = "."): DiskRepository {
  return new Repository(new DiskTree(findRoot(cwd)));
}

/** The specs that a command was given, each a name or a path; all of the repository's where none was. */
export function selectSpecs(cwd = ".", wanted: string[] = []): { repository: DiskRepository; names: string[] } {
  const isFile = (spec: string): boolean => specNameOf(basename(spec)) !== undefined && existsSync(resolve(cwd, spec));
  const folders = new Set(wanted.filter(isFile).map((spec) => dirname(resolve(cwd, spec))));
  const [folder, ...otherFolders] = folders;
  if (otherFolders.length > 0) {
    throw new SitespecError({
      code: "specs-in-several-folders",
      message: "the specs given are in different folders",
      help: "run the command once for each folder",
    });
  }
  const repository = folder ? openAround(folder) : openRepository(cwd);
  if (repository.names.length === 0) throw noSpecs(repository);
  const names = wanted.map((spec) => (isFile(spec) && specNameOf(basename(spec))) || spec.normalize("NFC"));
  const unknown = names.find((name) => !repository.specFiles.has(name));
  if (unknown !== undefined) {
    throw new SitespecError({
      code: "unknown-spec",
      message: `there is no spec ${quote(unknown)} in ${quote(repository.folders.schemas)}`,
      help: suggestChoice(unknown, repository.names),
    });
  }
  return { repository, names: names.length > 0 ? [...new Set(names)] : repository.names };
}

export function noSpecs(repository: Repository): SitespecError {
  const { tree, folders } = repository;
  const misplaced = specsInSubfolders(repository);
  if (misplaced.length > 0) return new SitespecError(misplaced.map((one) => ({ ...one, severity: "error" })));
  return new SitespecError({
    code: "no-specs",
    message: `there are no specs in ${quote(join(tree.root, folders.schemas), 300)}`,
    help: "run `sitespec init` to start a repository, or `sitespec -C <folder>` to use another",
  });
}

/** The repository whose folder of specs this is; a folder outside any stands alone. */
function openAround(folder: string): DiskRepository {
  const root = findRoot(folder);
  const tree = new DiskTree(root);
  const config = readConfig(tree);
  const isOwn = relative(join(root, config.folders?.schemas ?? "schemas"), folder) === "";
  return isOwn
    ? new Repository(tree, config)
    : new Repository(new DiskTree(folder), { ...config, folders: { schemas: "." } });
}

/** The one spec that a name or a path stands for. */
export function selectSpec(cwd: string | undefined, wanted: string): { repository: DiskRepository; name: string } {
  const { repository, names } = selectSpecs(cwd, [wanted]);
  return { repository, name: names[0] ?? wanted };
}
