import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { posix, relative, resolve } from "node:path";
import { literalPattern } from "../git/partial-clone.ts";
import { git } from "../git/run.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { InitFile, InitReport } from "../model/init.ts";
import { GONE_URLS } from "../repo/gone-urls.ts";
import { inPackage } from "../repo/package.ts";
import { CONFIG_FILES, Repository } from "../repo/repository.ts";
import { DiskTree } from "../repo/tree.ts";
import { workflowFiles, workflowSettings, workflowWarnings } from "../report/workflows.ts";
import type { JobOptions } from "./options.ts";

export interface InitOptions extends JobOptions {
  /** Where the workflows find the Action: `owner/repo@ref`, or `./path` in this repository. */
  action?: string;
  /** Also write the workflow that comments on pull requests from forks. */
  forks?: boolean;
  /** The labels of the runner for the monitor, separated by commas. Default: a hosted one. */
  runner?: string;
}

/** Lays out a spec repository in `cwd`, with its workflows at the top of the git repository. It overwrites nothing. */
export async function init({ cwd = ".", ...options }: InitOptions = {}): Promise<InitReport> {
  const settings = workflowSettings(options);
  mkdirSync(resolve(cwd), { recursive: true });
  const tree = new DiskTree(resolve(cwd));
  const repository = new Repository(tree);
  const top = new DiskTree(await git(tree.root, ["rev-parse", "--show-toplevel"]).catch(() => tree.root));
  const folder = relative(top.root, tree.root).replaceAll("\\", "/");
  const { fixtures, schemas } = repository.folders;
  const holdsOnlyFixtures = fixtures !== "." && !`${schemas}/`.startsWith(`${fixtures}/`);
  const workflows = workflowFiles(
    settings,
    template,
    folder,
    holdsOnlyFixtures ? literalPattern(posix.join(folder, fixtures)) : undefined,
  );

  const files = [
    ...specFiles(repository).map(([path, content]) => create(tree, path, content)),
    extend(tree, ".gitattributes", "Archived pages keep their original bytes.", [
      `${fixtures.replaceAll(" ", "[[:space:]]")}/** -text -diff`,
      `${fixtures.replaceAll(" ", "[[:space:]]")}/**/*.expected.yml text diff`,
      `${fixtures.replaceAll(" ", "[[:space:]]")}/*/${GONE_URLS} text diff`,
    ]),
    extend(tree, ".gitignore", "The state of local monitor runs.", [".sitespec/"]),
  ];
  const diagnostics: Diagnostic[] = [];
  for (const [path, content] of workflows) {
    const file = { ...create(top, path, content), path: posix.relative(`/${folder}`, `/${path}`) };
    files.push(file);
    diagnostics.push(...workflowWarnings(file.path, String(top.read(path)), content));
  }
  return { files, diagnostics };
}

function template(path: string): string {
  return readFileSync(inPackage(`templates/${path}`), "utf8");
}

/** The example comes only into a repository without specs, so that it stays deleted. */
function specFiles({ tree, folders, names }: Repository): [path: string, content: string][] {
  const config = CONFIG_FILES.find((path) => tree.read(path)) ?? "sitespec.yml";
  const hints = ["spec", "config"].map((name): [string, string] => [
    `${folders.schemas}/meta/${name}.schema.json`,
    readFileSync(inPackage(`schemas/meta/${name}.schema.json`), "utf8"),
  ]);
  const example = readdirSync(inPackage("templates/example")).map((name): [string, string] => [
    name === "spec.yml" ? `${folders.schemas}/example.yml` : `${folders.fixtures}/example/${name}`,
    template(`example/${name}`),
  ]);
  return [[config, template("sitespec.yml")], ...(names.length === 0 ? example : []), ...hints];
}

function create(tree: DiskTree, path: string, content: string): InitFile {
  if (tree.read(path)) return { path, action: "kept" };
  tree.write(path, content);
  return { path, action: "created" };
}

function extend(tree: DiskTree, path: string, reason: string, lines: string[]): InitFile {
  const before = tree.read(path);
  const present = new Set(
    String(before ?? "")
      .split("\n")
      .map((line) => line.trim()),
  );
  if (lines.every((line) => present.has(line))) return { path, action: "kept" };
  const added = [...(before?.length ? [""] : []), `# ${reason}`, ...lines, ""];
  const lineEnd = before?.includes("\r\n") ? "\r\n" : "\n";
  tree.write(path, Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(added.join(lineEnd))]));
  return { path, action: before ? "extended" : "created" };
}
