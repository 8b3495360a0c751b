import { posix } from "node:path";
import { groupBy, remember } from "../model/collections.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Fixture } from "../model/fixture.ts";
import { LIMITS } from "../model/limits.ts";
import { compareText, quote } from "../model/text.ts";
import type { Config, Folders } from "../spec/config-format.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { type ParsedSpec, parseConfig, parseSpec } from "../spec/parse.ts";
import { listFixtures } from "./fixtures.ts";
import { loadSpec } from "./load-spec.ts";
import { readTextFile } from "./text-file.ts";
import type { FileTree } from "./tree.ts";
import { readWatchList, type WatchList } from "./watch-list.ts";

export const CONFIG_FILES = ["sitespec.yml", "sitespec.yaml"];
const SPEC_EXTENSION = /\.(ya?ml|json)$/i;

/** The spec's name for a file in the folder of specs; undefined for any other file there. */
export function specNameOf(fileName: string): string | undefined {
  const isSpec = SPEC_EXTENSION.test(fileName) && !fileName.startsWith(".") && !CONFIG_FILES.includes(fileName);
  return isSpec ? stemOf(fileName) : undefined;
}

function stemOf(fileName: string): string {
  return fileName.replace(SPEC_EXTENSION, "").normalize("NFC");
}

/** A spec repository: its config, specs and fixtures, each read on first need. */
export class Repository<Files extends FileTree = FileTree> {
  readonly tree: Files;
  readonly config: Config;
  readonly folders: Required<Folders>;
  /** Spec files by name, sorted. Several files under one name are a lint error. */
  readonly specFiles: Map<string, [string, ...string[]]>;
  #watchList: WatchList | undefined;
  readonly #specs = new Map<string, LoadedSpec>();
  readonly #parsed = new Map<string, ParsedSpec>();

  constructor(tree: Files, config: Config = readConfig(tree)) {
    this.tree = tree;
    this.config = config;
    const folder = (path: string): string => posix.join(path.replaceAll("\\", "/"), ".").replace(/\/$/, "");
    this.folders = {
      schemas: folder(config.folders?.schemas ?? "schemas"),
      fixtures: folder(config.folders?.fixtures ?? "fixtures"),
    };
    const files = tree.list(this.folders.schemas).filter(({ name, isFolder }) => !isFolder && specNameOf(name));
    const paths = files.map(({ name }) => posix.join(this.folders.schemas, name)).sort(compareText);
    this.specFiles = groupBy(paths, (path) => stemOf(posix.basename(path)));
  }

  get names(): string[] {
    return [...this.specFiles.keys()];
  }

  /** Empty where sitespec.yml names none. Never throws: see its `errors`. */
  get watchList(): WatchList {
    this.#watchList ??= readWatchList(this.tree, this.config.watchlist);
    return this.#watchList;
  }

  /** Never throws for a broken spec: see its `diagnostics`. */
  load(name: string): LoadedSpec {
    return remember(this.#specs, name, () => loadSpec(this, name));
  }

  /** One spec file, without its parents. A parent of many specs is parsed once, so nobody may change the result. */
  parse(path: string): ParsedSpec {
    return remember(this.#parsed, path, () => parseSpec(path, readTextFile(this.tree, path) ?? ""));
  }

  fixtureFolder(name: string): string {
    // Files from macOS may spell `é` as two characters, which is another name on Linux.
    const decomposed = name.normalize("NFD");
    const isDecomposed =
      decomposed !== name && this.tree.list(this.folders.fixtures).some((entry) => entry.name === decomposed);
    return posix.join(this.folders.fixtures, isDecomposed ? decomposed : name);
  }

  fixtures(name: string): Fixture[] {
    return listFixtures(this.tree, this.fixtureFolder(name));
  }
}

export function readConfig(tree: FileTree): Config {
  const [path, twin] = CONFIG_FILES.filter((name) => tree.read(name, LIMITS.specBytes));
  if (path === undefined) return {};
  if (twin !== undefined) {
    const message = `both ${quote(path)} and ${quote(twin)} hold settings`;
    throw new SitespecError({ code: "duplicate-config", message, help: "merge them into one", file: twin });
  }
  const { value, diagnostics } = parseConfig(path, readTextFile(tree, path) ?? "");
  if (!value) throw new SitespecError(diagnostics);
  return value;
}
