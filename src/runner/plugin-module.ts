import { posix } from "node:path";
import { createContext, type Module, SourceTextModule, SyntheticModule } from "node:vm";
import { remember } from "../model/collections.ts";
import { PLUGIN_BUILT_INS, type Plugin } from "../model/plugin.ts";
import type { PluginSource } from "./plugin-protocol.ts";

/** No `fetch` and no `process`: a plugin's requests go through `request`, and its secrets come from the spec. */
const GLOBALS = {
  atob,
  btoa,
  Buffer,
  clearTimeout,
  console,
  crypto,
  queueMicrotask,
  setTimeout,
  structuredClone,
  TextDecoder,
  TextEncoder,
  Uint8Array,
  URL,
  URLSearchParams,
};

/** Runs a plugin from its text, never from disk: the base's copy exists only in git. */
export async function loadPlugin({ entry, files }: PluginSource): Promise<Plugin> {
  const context = createContext({ ...GLOBALS });
  const modules = new Map<string, Promise<Module>>();

  const synthetic = (identifier: string, values: Record<string, unknown>): Module =>
    new SyntheticModule(
      Object.keys(values),
      function (this: SyntheticModule) {
        for (const [name, value] of Object.entries(values)) this.setExport(name, value);
      },
      { context, identifier },
    );
  const create = async (path: string): Promise<Module> => {
    if (PLUGIN_BUILT_INS.includes(path)) return synthetic(path, await import(path));
    const text = files[path];
    if (text === undefined) throw new Error(`cannot import ${path}`);
    if (path.endsWith(".json")) return synthetic(path, { default: JSON.parse(text) });
    try {
      return new SourceTextModule(text, { context, identifier: path });
    } catch (error) {
      throw new Error(`${String(error)}; \`node --check ${path}\` shows where`);
    }
  };
  const moduleAt = (path: string): Promise<Module> => remember(modules, path, () => create(path));

  const root = await moduleAt(entry);
  await root.link((specifier, { identifier }) =>
    moduleAt(specifier.startsWith(".") ? posix.join(posix.dirname(identifier), specifier) : specifier),
  );
  await root.evaluate();
  const exported = root.namespace as Plugin & { default?: Plugin };
  const plugin = exported.fetch || exported.extract ? exported : exported.default;
  if (plugin?.fetch || plugin?.extract) return plugin;
  throw new Error(`${entry} exports neither \`fetch\` nor \`extract\``);
}
