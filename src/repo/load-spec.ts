import { lintSpec } from "../lint/lint.ts";
import { type Diagnostic, SitespecError, sortDiagnostics } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import type { SpecFile } from "../spec/format.ts";
import { type LoadedSpec, preventsRunning } from "../spec/loaded-spec.ts";
import type { ParsedSpec } from "../spec/parse.ts";
import { inherit, resolveSpec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import { readPluginFiles } from "./plugin-files.ts";
import type { Repository } from "./repository.ts";
import { readUrlList } from "./url-list.ts";
import { watchedOrigins } from "./watched-rows.ts";

/** A platform, a shop and a country. */
export const MAX_LEVELS = 3;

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

  const parsed = attempt([], () => repository.parse(path));
  if (!parsed) return loaded;
  const { file, usable: own } = parsed;
  Object.assign(loaded, { file, own, locate: file.locate.bind(file) });
  diagnostics.push(...parsed.diagnostics);
  if (!own) return loaded;

  const parents = attempt(["extends"], () => loadParents(repository, name, own));
  const files = [file, ...(parents ?? []).map((parent) => parent.file)];
  diagnostics.push(...(parents ?? []).flatMap((parent) => parent.diagnostics));
  loaded.locate = (at, part) => (files.find((one) => one.node(at.slice(0, 2))) ?? file).locate(at, part);
  loaded.inherited = parents?.reduceRight<SpecFile | undefined>(
    (above, { usable }) => (usable && above ? inherit(usable, above) : usable),
    undefined,
  );
  if (own.renamed_from !== undefined && repository.specFiles.has(own.renamed_from.normalize("NFC")))
    diagnostics.push({ ...nameInUse(own.renamed_from), ...loaded.locate(["renamed_from"]) });

  const spec = resolveSpec(name, own, loaded.inherited, repository.config.defaults);
  loaded.resolved = spec;
  const urlsFile = spec.source?.urls_file;
  if (urlsFile !== undefined) {
    loaded.listed = attempt(["source", "urls_file"], () => readUrlList(repository.tree, urlsFile));
    spec.listedOrigins = [...new Set(loaded.listed?.map(({ url }) => new URL(url).origin))].sort();
  }
  const watched = watchedOrigins(spec, repository.watchList);
  if (watched.length > 0) spec.listedOrigins = [...new Set([...(spec.listedOrigins ?? []), ...watched])];
  const plugin = spec.engine === "plugin" ? spec.plugin : undefined;
  if (plugin !== undefined) spec.pluginFiles = attempt(["plugin"], () => readPluginFiles(repository.tree, plugin));

  const whole = parsed.value !== undefined && parents?.every(({ value }) => value !== undefined) === true;
  loaded.diagnostics = sortDiagnostics([...diagnostics, ...lintSpec(spec, loaded.locate, whole)]);
  if (!loaded.diagnostics.some(preventsRunning)) loaded.spec = spec;
  return loaded;
}

/** Nearest first. */
function loadParents(repository: Repository, child: string, own: SpecFile): ParsedSpec[] {
  const chain = [child];
  const parents: ParsedSpec[] = [];
  for (let name = own.extends; name !== undefined; name = parents.at(-1)?.usable?.extends) {
    const [path] = repository.specFiles.get(name) ?? [];
    if (path === undefined || name === chain.at(-1)) {
      const others = repository.names.filter((other) => !chain.includes(other));
      const by = parents.length > 0 ? `, which ${quote(chain.at(-1))} extends` : "";
      const message = `there is no other spec named ${quote(name)}${by}`;
      throw new SitespecError({ code: "unknown-parent", message, help: suggestChoice(name, others) });
    }
    const isCircle = chain.includes(name);
    if (chain.push(name) > MAX_LEVELS || isCircle) {
      const problem = isCircle ? "is a circle" : `has more than ${MAX_LEVELS} levels`;
      throw new SitespecError({
        code: "extends-too-deep",
        message: `${chain.map((one) => quote(one)).join(" → ")} ${problem}`,
        help: isCircle ? "remove one `extends`" : `extend ${quote(chain[2])} instead`,
      });
    }
    parents.push(repository.parse(path));
  }
  return parents;
}

function nameInUse(name: string): Diagnostic {
  return {
    code: "renamed-from-existing",
    severity: "error",
    message: `there is still a spec named ${quote(name)}, and two specs cannot share one history`,
    help: "delete the old file, or remove `renamed_from`",
  };
}
