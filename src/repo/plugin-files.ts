import { posix } from "node:path";
import type { ImportSpecifier } from "es-module-lexer/js";
import { type Location, SitespecError } from "../model/diagnostic.ts";
import { library } from "../model/on-demand.ts";
import { PLUGIN_BUILT_INS } from "../model/plugin.ts";
import { compareText, quote } from "../model/text.ts";
import { readTextFile } from "./text-file.ts";
import type { FileTree } from "./tree.ts";

const MAX_FILES = 100;
/** The lexer's marks for a static import and for `import.meta`; any other is a call of `import()`. */
const STATIC_IMPORT = -1;
const IMPORT_META = -2;

/** The text of a plugin's module and of every local file that it imports, by path. A plugin can run nothing else. */
export function readPluginFiles(tree: FileTree, entry: string): Record<string, string> {
  const files = new Map<string, string>();
  const visit = (path: string, importedAt: Location): void => {
    if (files.has(path)) return;
    const text = readSource(tree, path, importedAt);
    files.set(path, text);
    if (files.size > MAX_FILES)
      throw invalid(`the plugin has more than ${MAX_FILES} files`, "bundle it into one module", importedAt);
    if (path.endsWith(".json")) return;
    for (const { n: specifier = "", d: kind, ss: offset } of importsOf(path, text)) {
      if (kind === IMPORT_META) continue;
      const at = locate(path, text, offset);
      if (kind !== STATIC_IMPORT) throw invalid("a plugin cannot call `import()`", "use an `import` statement", at);
      if (/^\.\.?\//.test(specifier)) visit(posix.join(posix.dirname(path), specifier), at);
      else if (!PLUGIN_BUILT_INS.includes(specifier)) throw notImportable(specifier, at);
    }
  };
  if (!/\.m?js$/.test(entry)) throw invalid(`${quote(entry)} is not a JavaScript module`, "name an `.mjs` file");
  visit(posix.normalize(entry), {});
  return Object.fromEntries([...files].sort(([a], [b]) => compareText(a, b)));
}

function readSource(tree: FileTree, path: string, importedAt: Location): string {
  if (!/\.(m?js|json)$/.test(path))
    throw invalid(`${quote(path)} is neither a module nor JSON`, "import an `.mjs`, `.js` or `.json` file", importedAt);
  const text = readTextFile(tree, path);
  // A checkout with other line ends is the same plugin.
  if (text !== undefined) return text.replaceAll("\r\n", "\n");
  throw new SitespecError({
    code: "file-not-found",
    message: `${quote(path)} does not exist`,
    help: importedAt.file ? "check the import's path" : "give a path relative to the folder that holds `schemas/`",
    ...importedAt,
  });
}

function importsOf(path: string, text: string): readonly ImportSpecifier[] {
  try {
    return library("es-module-lexer/js").parse(text)[0];
  } catch (error) {
    const { idx: offset = 0 } = error as { idx?: number };
    throw invalid("this is not valid JavaScript", `run \`node --check ${path}\``, locate(path, text, offset));
  }
}

function locate(file: string, text: string, offset: number): Location {
  const before = text.slice(0, offset).split("\n");
  const line = before.length;
  return { file, line, column: (before.at(-1)?.length ?? 0) + 1, sourceLine: text.split("\n", line).at(-1) };
}

function notImportable(specifier: string, at: Location): SitespecError {
  const help = `import a local file, so that the code is versioned with the spec, or one of ${PLUGIN_BUILT_INS.join(", ")}`;
  return invalid(`a plugin cannot import ${quote(specifier)}`, help, at);
}

function invalid(message: string, help: string, at: Location = {}): SitespecError {
  return new SitespecError({ code: "invalid-plugin", message, help, ...at });
}
