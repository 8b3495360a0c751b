import { lintSpec } from "../lint/lint.ts";
import { type Diagnostic, isError, type Location, SitespecError, sortDiagnostics } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import type { SpecFile } from "../spec/format.ts";
import { parseSpec } from "../spec/parse.ts";
import { resolveSpec, type Spec } from "../spec/spec.ts";
import type { KeyPath, YamlFile } from "../spec/yaml-file.ts";
import { readPluginFiles } from "./plugin-files.ts";
import type { Repository } from "./repository.ts";
import { readTextFile } from "./text-file.ts";
import { readUrlList } from "./url-list.ts";

export interface LoadedSpec {
  name: string;
  path: string;
  /** Absent where the file cannot be read. */
  file?: YamlFile;
  /** As much of the file itself, without its parent, as fits the schema. */
  own?: SpecFile;
  /** Present where the spec can be run. */
  spec?: Spec;
  /** Everything that lint has to say of it. */
  diagnostics: Diagnostic[];
  /** Where a part of the spec is written: in its own file, else in its parent's. */
  locate(path: KeyPath, part?: "key" | "value"): Location;
}

/** Errors that fail lint, but leave no doubt about what the spec reads. */
const HARMLESS_TO_RUN = new Set([
  "changelog-mismatch",
  "invalid-changelog",
  "duplicate-strategy",
  "unreachable-strategy",
]);

export function loadSpec(repository: Repository, name: string): LoadedSpec {
  const [path = name, ...twins] = repository.specFiles.get(name) ?? [];
  const loaded: LoadedSpec = { name, path, diagnostics: [], locate: () => ({ file: path }) };
  const { diagnostics } = loaded;
  for (const twin of twins) {
    diagnostics.push({
      code: "duplicate-spec",
      severity: "error",
      message: `${quote(path)} and ${quote(twin)} both define ${quote(name)}`,
      help: "delete or rename one",
      file: twin,
      line: 1,
      column: 1,
    });
  }
  const attempt = <T>(at: KeyPath, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof SitespecError)) throw error;
      diagnostics.push(
        ...error.diagnostics.map((problem) => (problem.file ? problem : { ...problem, ...loaded.locate(at) })),
      );
      return undefined;
    }
  };

  const parsed = attempt([], () => parseSpec(path, readTextFile(repository.tree, path) ?? ""));
  if (!parsed) return loaded;
  const { file, usable: own } = parsed;
  Object.assign(loaded, { file, own, locate: file.locate.bind(file) });
  diagnostics.push(...parsed.diagnostics);
  if (!own) return loaded;

  const parentName = own.extends;
  const parent =
    parentName === undefined ? undefined : attempt(["extends"], () => loadParent(repository, name, parentName));
  if (parent) {
    diagnostics.push(...parent.diagnostics);
    loaded.locate = (at, part) =>
      (!file.node(at.slice(0, 2)) && parent.file.node(at.slice(0, 2)) ? parent.file : file).locate(at, part);
  }
  const spec = resolveSpec(name, own, parent?.usable);
  const urlsFile = spec.source?.urls_file;
  const listed =
    urlsFile === undefined ? undefined : attempt(["source", "urls_file"], () => readUrlList(repository.tree, urlsFile));
  if (listed) spec.listedOrigins = [...new Set(listed.map(({ url }) => new URL(url).origin))].sort();
  const plugin = spec.engine === "plugin" ? spec.plugin : undefined;
  if (plugin !== undefined) spec.pluginFiles = attempt(["plugin"], () => readPluginFiles(repository.tree, plugin));

  const whole = parsed.value !== undefined && (parentName === undefined || parent?.value !== undefined);
  loaded.diagnostics = sortDiagnostics([...diagnostics, ...lintSpec(spec, loaded.locate, whole)]);
  if (!loaded.diagnostics.some(preventsRunning)) loaded.spec = spec;
  return loaded;
}

/** The spec, or an error with what stops it from running. */
export function requireSpec(loaded: LoadedSpec): Spec {
  if (!loaded.spec) throw new SitespecError(loaded.diagnostics.filter(preventsRunning));
  return loaded.spec;
}

function preventsRunning(diagnostic: Diagnostic): boolean {
  return isError(diagnostic) && !HARMLESS_TO_RUN.has(diagnostic.code);
}

function loadParent(repository: Repository, child: string, name: string): ReturnType<typeof parseSpec> {
  const [path] = repository.specFiles.get(name) ?? [];
  if (path === undefined || name === child) {
    const others = repository.names.filter((other) => other !== child);
    throw new SitespecError({
      code: "unknown-parent",
      message: `there is no other spec named ${quote(name)}`,
      help: suggestChoice(name, others),
    });
  }
  const parent = parseSpec(path, readTextFile(repository.tree, path) ?? "");
  if (parent.usable?.extends === undefined) return parent;
  throw new SitespecError({
    code: "extends-too-deep",
    message: `${quote(name)} extends another spec, and \`extends\` goes only one level deep`,
    help: `extend ${quote(parent.usable.extends)} instead`,
  });
}
