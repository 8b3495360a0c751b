import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
} from "yaml";
import { remember } from "../model/collections.ts";
import type { Diagnostic, Location } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";

export type KeyPath = readonly (string | number)[];

/** Says where a number or boolean is to be read as the text that was typed. Paths come joined by "/". */
export type AsTyped = RegExp;

const MAX_VALUES_FROM_ALIASES = 100_000;
const MAX_DEPTH = 64;
const MAX_FRAMED_LINE = 2000;

class Refusal extends Error {}

/** A YAML or JSON file: its data, and where each part of it stands. */
export class YamlFile {
  readonly path: string;
  readonly text: string;
  /** Undefined where `diagnostics` says why the file cannot be read. */
  readonly data: unknown;
  readonly diagnostics: Diagnostic[];
  readonly document: Document;
  readonly #lines = new LineCounter();
  readonly #aliasTargets = new Map<Node, unknown>();
  readonly #merging = new Set<unknown>();
  #valuesFromAliases = 0;

  constructor(path: string, text: string, asTyped?: AsTyped) {
    this.path = path;
    // YAML counts a lone carriage return as a line break, but the library does not.
    this.text = text.replace(/\r(?!\n)/g, "\n");
    this.document = parseDocument(this.text, { lineCounter: this.#lines, prettyErrors: false, uniqueKeys: false });
    this.diagnostics = this.document.errors.map((error) => ({
      code: "yaml-syntax",
      severity: "error",
      message: error.message,
      help:
        SYNTAX_HELP[error.code] ??
        "indent with spaces, and put quotes around text that holds `: `, ` #` or a leading symbol",
      ...this.at(...error.pos),
    }));
    if (this.diagnostics.length > 0) return;
    try {
      this.data = this.#toData(this.document.contents, [], asTyped, false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** The value at `path`, or its key; where the path leads nowhere, the nearest key above it. */
  locate(path: KeyPath, part: "key" | "value" = "value"): Location {
    let node: unknown = this.document.contents;
    let key: unknown;
    for (const step of path) {
      const child = this.#child(node, step);
      if (!child) return this.#locateNode(key ?? node);
      [key, node] = child;
    }
    const preferKey = part === "key" || !isScalar(node) || node.source === "";
    return this.#locateNode(preferKey ? (key ?? node) : node);
  }

  /** The parsed node at `path`, for edits that keep the rest of the text. */
  node(path: KeyPath): Node | undefined {
    const found = path.reduce<unknown>((node, step) => this.#child(node, step)?.[1], this.document.contents);
    return isNode(found) ? found : undefined;
  }

  #child(parent: unknown, step: string | number): [key: unknown, value: unknown] | undefined {
    const node = isAlias(parent) ? parent.resolve(this.document) : parent;
    if (isSeq(node)) return node.items[Number(step)] ? [undefined, node.items[Number(step)]] : undefined;
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && typed(key) === String(step)) : undefined;
    return pair && [pair.key, pair.value];
  }

  #locateNode(node: unknown): Location {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    return this.at(start, end);
  }

  at(start: number, end: number): Location {
    const { line, col: column } = this.#lines.linePos(start);
    const sourceLine = this.text.slice(start - column + 1, this.#lines.lineStarts[line]).trimEnd();
    const endColumn = Math.max(column + 1, Math.min(column + end - start, sourceLine.length + 1));
    return { file: this.path, line, column, endColumn, ...(sourceLine.length <= MAX_FRAMED_LINE && { sourceLine }) };
  }

  // The library's own conversion accepts cyclic aliases, and loses the zeros of `00123`.
  #toData(node: unknown, path: KeyPath, asTyped: AsTyped | undefined, inAlias: boolean): unknown {
    if (path.length > MAX_DEPTH || (inAlias && ++this.#valuesFromAliases > MAX_VALUES_FROM_ALIASES)) {
      this.#refuse(
        node,
        "yaml-too-complex",
        `the file nests deeper than ${MAX_DEPTH} levels, or its aliases loop or expand past ${MAX_VALUES_FROM_ALIASES} values`,
        "write the values out",
      );
    }
    if (isAlias(node)) {
      const target = remember(this.#aliasTargets, node, () => node.resolve(this.document));
      if (!target)
        this.#refuse(
          node,
          "yaml-syntax",
          `the alias ${quote(`*${node.source}`)} has no anchor`,
          "put quotes around text that starts with `*`",
        );
      return this.#toData(target, path, asTyped, true);
    }
    if (isSeq(node)) return node.items.map((item, index) => this.#toData(item, [...path, index], asTyped, inAlias));
    if (isMap(node)) {
      const entries = new Map<string, unknown>();
      const merged: [string, unknown][] = [];
      for (const { key, value } of node.items) {
        if (!isScalar(key))
          this.#refuse(key ?? node, "yaml-syntax", "a key must be plain text", "put quotes around it");
        const name = typed(key);
        if (entries.has(name)) this.#refuse(key, "duplicate-key", `${quote(name)} is given twice`, "keep one of them");
        if (name !== "<<") entries.set(name, this.#toData(value, [...path, name], asTyped, inAlias));
        else merged.push(...this.#mergedEntries(value, path, asTyped));
      }
      return Object.fromEntries([...merged, ...entries]);
    }
    if (!isScalar(node) || node.value === null) return null;
    return typeof node.value !== "string" && asTyped?.test(path.join("/")) ? typed(node) : node.value;
  }

  /** `<<: *defaults`, which specs written for PyYAML use. Earlier sources win. */
  #mergedEntries(value: unknown, path: KeyPath, asTyped: AsTyped | undefined): [string, unknown][] {
    const sources = isSeq(value) ? value.items.toReversed() : [value];
    return sources.flatMap((source) => {
      if (this.#merging.has(source))
        this.#refuse(source, "yaml-too-complex", "this alias refers to itself", "write the values out");
      this.#merging.add(source);
      const data = this.#toData(source, path, asTyped, true);
      this.#merging.delete(source);
      return Object.entries(data ?? {});
    });
  }

  #refuse(node: unknown, code: string, message: string, help: string): never {
    this.diagnostics.push({ code, severity: "error", message, help, ...this.#locateNode(node) });
    throw new Refusal();
  }
}

function typed(scalar: Scalar): string {
  return scalar.source ?? String(scalar.value);
}

const SYNTAX_HELP: Record<string, string> = {
  BAD_DQ_ESCAPE: "use single quotes around a regular expression, or double each backslash",
  TAB_AS_INDENT: "indent with spaces",
  MULTIPLE_DOCS: "keep one document in a file: remove the second `---`",
};
