import { YAMLException } from "js-yaml";
import type { Document, LineCounter, Node } from "yaml";
import { groupBy, remember } from "../model/collections.ts";
import type { Diagnostic, Location } from "../model/diagnostic.ts";
import { library } from "../model/on-demand.ts";
import { type AsTyped, DataError, readYaml } from "./yaml-data.ts";

export type KeyPath = readonly (string | number)[];

const MAX_FRAMED_LINE = 2000;
const MAX_SYNTAX_ERRORS = 20;

const SYNTAX_HELP: Record<string, string> = {
  BAD_DQ_ESCAPE: "use single quotes around a regular expression, or double each backslash",
  default: "indent with spaces, and put quotes around text that holds `: `, ` #` or a leading symbol",
};

const yaml = (): typeof import("yaml") => library("yaml");

/** A YAML or JSON file: its data and, worked out only when asked for, where each part of it stands. */
export class YamlFile {
  readonly path: string;
  readonly text: string;
  /** Undefined where `diagnostics` says why the file cannot be read. */
  readonly data: unknown;
  readonly diagnostics: Diagnostic[] = [];
  /** Each mapping's pairs by key, so that placing many findings takes no quadratic time. */
  readonly #pairs = new Map<unknown, unknown>();
  #layout: { document: Document; lines: LineCounter } | undefined;

  constructor(path: string, text: string, asTyped?: AsTyped) {
    this.path = path;
    // YAML counts a lone carriage return as a line break, but `yaml` does not.
    this.text = text.replace(/\r(?!\n)/g, "\n");
    try {
      this.data = readYaml(this.text, asTyped);
    } catch (error) {
      this.diagnostics = this.#explain(error);
    }
  }

  /** The value at `path`, or its key; where the path leads nowhere, the nearest key above it. */
  locate(path: KeyPath, part: "key" | "value" = "value"): Location {
    let node: unknown = this.#parsed().document.contents;
    let key: unknown;
    for (const step of path) {
      const child = this.#child(node, step);
      if (!child) return this.#locateNode(key ?? node);
      [key, node] = child;
    }
    const preferKey = part === "key" || !yaml().isScalar(node) || node.source === "";
    return this.#locateNode(preferKey ? (key ?? node) : node);
  }

  /** The parsed node at `path`, for edits that keep the rest of the text. */
  node(path: KeyPath): Node | undefined {
    const found = path.reduce<unknown>((node, step) => this.#child(node, step)?.[1], this.#parsed().document.contents);
    return yaml().isNode(found) ? found : undefined;
  }

  at(start: number, end = start + 1): Location {
    const { lines } = this.#parsed();
    const { line, col: column } = lines.linePos(start);
    const sourceLine = this.text.slice(start - column + 1, lines.lineStarts[line]).trimEnd();
    const endColumn = Math.max(column + 1, Math.min(column + end - start, sourceLine.length + 1));
    return { file: this.path, line, column, endColumn, ...(sourceLine.length <= MAX_FRAMED_LINE && { sourceLine }) };
  }

  #parsed(): { document: Document; lines: LineCounter } {
    if (this.#layout) return this.#layout;
    const lines = new (yaml().LineCounter)();
    this.#layout = {
      lines,
      document: yaml().parseDocument(this.text, { lineCounter: lines, prettyErrors: false, uniqueKeys: false }),
    };
    return this.#layout;
  }

  #explain(error: unknown): Diagnostic[] {
    if (error instanceof DataError)
      return [
        { code: error.code, severity: "error", message: error.message, help: error.help, ...this.at(error.offset) },
      ];
    if (!(error instanceof YAMLException)) throw error;
    const syntax = (message: string, place: Location, kind = "default"): Diagnostic => ({
      code: "yaml-syntax",
      severity: "error",
      message,
      help: SYNTAX_HELP[kind] ?? SYNTAX_HELP.default,
      ...place,
    });
    // `yaml` goes on after an error, and so can list them all.
    const all = this.#parsed()
      .document.errors.slice(0, MAX_SYNTAX_ERRORS)
      .map(({ message, pos, code }) => syntax(message, this.at(...pos), code));
    return all.length > 0 ? all : [syntax(error.reason, this.at(error.mark?.position ?? 0))];
  }

  #child(parent: unknown, step: string | number): [key: unknown, value: unknown] | undefined {
    const node = yaml().isAlias(parent) ? parent.resolve(this.#parsed().document) : parent;
    if (yaml().isSeq(node)) return node.items[Number(step)] ? [undefined, node.items[Number(step)]] : undefined;
    if (!yaml().isMap(node)) return undefined;
    const pairs = remember(this.#pairs, node, () =>
      groupBy(node.items, ({ key }) => yaml().isScalar(key) && key.source),
    );
    const pair = pairs.get(String(step))?.[0];
    return pair && [pair.key, pair.value];
  }

  #locateNode(node: unknown): Location {
    const [start, end] = (yaml().isNode(node) && node.range) || [0, 0];
    return this.at(start, end);
  }
}
