import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { posix, relative, resolve } from "node:path";
import { literalPattern } from "../git/partial-clone.ts";
import { git } from "../git/run.ts";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { quote } from "../model/text.ts";
import { TOOL_VERSION } from "../model/version.ts";
import { inPackage } from "../repo/package.ts";
import { CONFIG_FILES, Repository } from "../repo/repository.ts";
import { DiskTree } from "../repo/tree.ts";
import type { JobOptions } from "./options.ts";

/** No account can have this name, so a workflow that still holds it cannot run a stranger's code. */
const PLACEHOLDER_ACTION = `YOUR_ORG/sitespec@v${TOOL_VERSION.split(".")[0]}`;

const HOSTED_RUNNER = "ubuntu-latest";

export interface InitOptions extends JobOptions {
  /** Where the workflows find the Action: `owner/repo@ref`, or `./path` in this repository. */
  action?: string;
  /** Also write the workflow that comments on pull requests from forks. */
  forks?: boolean;
  /** The labels of the runner for the monitor, separated by commas. Default: a hosted one. */
  runner?: string;
}

export interface InitFile {
  /** From `cwd`. */
  path: string;
  /** `extended`: lines were added at its end. */
  action: "created" | "extended" | "kept";
}

export interface InitReport {
  files: InitFile[];
  /** What is left to do by hand. */
  diagnostics: Diagnostic[];
}

/** Lays out a spec repository in `cwd`, with its workflows at the top of the git repository. It overwrites nothing. */
export async function init({
  cwd = ".",
  action = PLACEHOLDER_ACTION,
  forks = false,
  runner,
}: InitOptions = {}): Promise<InitReport> {
  if (!/^([\w.-]+\/[\w./-]+@[\w./+-]+|\.\/[\w./-]*)$/.test(action)) {
    const message = `${quote(action)} is not the address of an Action`;
    throw new SitespecError({ code: "invalid-action", message, help: "write it as `owner/repo@ref`" });
  }
  const runsOn = runsOnOf(runner);
  mkdirSync(resolve(cwd), { recursive: true });
  const tree = new DiskTree(resolve(cwd));
  const repository = new Repository(tree);
  const top = new DiskTree(await git(tree.root, ["rev-parse", "--show-toplevel"]).catch(() => tree.root));
  const folder = relative(top.root, tree.root).replaceAll("\\", "/");
  const { fixtures, schemas } = repository.folders;
  const holdsOnlyFixtures = fixtures !== "." && !`${schemas}/`.startsWith(`${fixtures}/`);
  const workflows = workflowFiles(
    { action, forks, runsOn },
    folder,
    holdsOnlyFixtures ? posix.join(folder, fixtures) : undefined,
  );

  const files = [
    ...specFiles(repository).map(([path, content]) => create(tree, path, content)),
    extend(tree, ".gitattributes", "Archived pages keep their original bytes.", [
      `${fixtures.replaceAll(" ", "[[:space:]]")}/** -text -diff`,
      `${fixtures.replaceAll(" ", "[[:space:]]")}/**/*.expected.yml text diff`,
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

function runsOnOf(runner: string | undefined): string {
  if (runner === undefined) return HOSTED_RUNNER;
  const labels = runner.split(",").map((label) => label.trim());
  if (labels.every((label) => /^\w[\w.-]*$/.test(label))) return `[${labels.map((label) => `"${label}"`).join(", ")}]`;
  const message = `${quote(runner)} is not a list of runner labels`;
  throw new SitespecError({ code: "invalid-value", message, help: "write it as in `--runner self-hosted,linux`" });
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

/** `fixtures` is the folder, from the top, that the checkouts leave out. */
function workflowFiles(
  { action, forks, runsOn }: { action: string; forks: boolean; runsOn: string },
  folder: string,
  fixtures: string | undefined,
): [path: string, content: string][] {
  const isPinned = /@[0-9a-f]{40}$|^\.\//.test(action);
  const uses = isPinned ? action : `${action} # zizmor: ignore[unpinned-uses] a commit's hash pins it for good`;
  const texts = {
    "spec-check.yml": template("workflows/spec-check.yml") + (forks ? template("workflows/upload-report.part") : ""),
    "spec-monitor.yml": template("workflows/spec-monitor.yml").replace(HOSTED_RUNNER, runsOn),
    ...(forks && { "spec-comment.yml": template("workflows/spec-comment.yml") }),
  };
  return Object.entries(texts).map(([name, text]) => [
    `.github/workflows/${name}`,
    text
      .replace("__ACTION__", uses)
      .replace(/^ +# Fixtures are left out.*?__FIXTURES__.*?\n/ms, (lines) =>
        fixtures === undefined ? "" : lines.replace("__FIXTURES__", () => literalPattern(fixtures)),
      )
      .replace(/^(.+)__FOLDER__\n/m, (_line, key) => (folder ? `${key}${JSON.stringify(folder)}\n` : "")),
  ]);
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

function workflowWarnings(file: string, actual: string, wanted: string): Diagnostic[] {
  const warning = (code: DiagnosticCode, message: string, help: string): Diagnostic => ({
    code,
    severity: "warning",
    file,
    message,
    help,
  });
  if (actual.includes(PLACEHOLDER_ACTION)) {
    const help = `replace ${quote(PLACEHOLDER_ACTION)} with the \`owner/repo@ref\` that hosts sitespec`;
    return [warning("action-not-named", "the workflow cannot run until it names the Action", help)];
  }
  const lacking = wanted
    .match(/working-directory: .+|name: sitespec-report|sparse-checkout:/g)
    ?.find((line) => !actual.replaceAll('"', "").includes(line.replaceAll('"', "")));
  if (!lacking) return [];
  const help = "edit it, or move it aside and run `sitespec init` again";
  return [warning("workflow-kept", `the workflow that was there is kept, and lacks ${quote(lacking)}`, help)];
}
