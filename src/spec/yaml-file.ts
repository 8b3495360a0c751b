import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type YAMLError,
} from "yaml";
import { groupBy, remember } from "../model/collections.ts";
import type { Diagnostic, Location } from "../model/diagnostic.ts";
import { mayHoldLogin } from "../model/text.ts";
import { type AsTyped, DataError, TOO_COMPLEX, toData } from "./yaml-data.ts";

export type KeyPath = readonly (string | number)[];

const MAX_FRAMED_LINE = 2000;
const MAX_SYNTAX_ERRORS = 20;

const SYNTAX_HELP: Record<string, string> = {
  BAD_DQ_ESCAPE: "use single quotes around a regular expression, or double each backslash",
  default: "indent with spaces, and put quotes around text that holds `: `, ` #` or a leading symbol",
};

const OPTIONS = {
  schema: "core",
  resolveKnownTags: false,
  prettyErrors: false,
  // `toData` finds repeated keys; the library's own check takes quadratic time.
  uniqueKeys: false,
} as const;

/** A YAML or JSON file: its data, and where each part of it stands. */
export class YamlFile {
  readonly path: string;
  readonly text: string;
  /** Undefined where `diagnostics` says why the file cannot be read. */
  readonly data: unknown;
  readonly diagnostics: Diagnostic[] = [];
  /** Each mapping's pairs by key, so that placing many findings takes no quadratic time. */
  readonly #pairs = new Map<unknown, unknown>();
  #lines: LineCounter | undefined;
  #document: Document | undefined;

  constructor(path: string, text: string, asTyped?: AsTyped) {
    this.path = path;
    // YAML counts a lone carriage return as a line break, but `yaml` does not.
    this.text = text.replace(/\r(?!\n)/g, "\n");
    try {
      const { documents, errors } = parseDocuments(raiseMarginComments(this.text));
      this.diagnostics = errors.slice(0, MAX_SYNTAX_ERRORS).map((error) => this.#explain(error));
      if (errors.length === 0) this.data = this.#read(documents, asTyped);
    } catch (error) {
      // The parser's recursion has no limit but the stack's.
      const refusal = error instanceof RangeError ? new DataError(undefined, TOO_COMPLEX) : error;
      if (!(refusal instanceof DataError)) throw error;
      this.diagnostics = [{ ...refusal.problem, severity: "error", ...this.at(refusal.offset) }];
    }
  }

  /** The value at `path`, or its key; where the path leads nowhere, the nearest key above it. */
  locate(path: KeyPath, part: "key" | "value" = "value"): Location {
    let node: unknown = this.#document?.contents;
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
    const found = path.reduce<unknown>((node, step) => this.#child(node, step)?.[1], this.#document?.contents);
    return isNode(found) ? found : undefined;
  }

  at(start: number, end = start + 1): Location {
    this.#lines ??= countLines(this.text);
    const { line, col: column } = this.#lines.linePos(start);
    const sourceLine = this.text.slice(start - column + 1, this.#lines.lineStarts[line]).trimEnd();
    const endColumn = Math.max(column + 1, Math.min(column + end - start, sourceLine.length + 1));
    const isFramed = sourceLine.length <= MAX_FRAMED_LINE && !mayHoldLogin(sourceLine);
    return { file: this.path, line, column, endColumn, ...(isFramed && { sourceLine }) };
  }

  /** A copy of the parsed file, for edits that write all of it anew. Undefined where it is empty, or is no YAML. */
  editableDocument(): Document | undefined {
    const copy = this.#document?.clone();
    // Those that `parseDocuments` lets pass would keep it from being written.
    if (copy) copy.errors = [];
    return copy;
  }

  /** An empty document, such as a last line of `---` begins, does not count. */
  #read(documents: Document[], asTyped: AsTyped | undefined): unknown {
    const [first, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
    if (second) {
      const problem = { message: "the file holds a second document", help: "remove the `---` above it" };
      throw new DataError(second.contents, { code: "yaml-syntax", ...problem });
    }
    this.#document = first;
    return toData(first?.contents, this.text, asTyped);
  }

  #explain({ code, message, pos }: YAMLError): Diagnostic {
    const help = SYNTAX_HELP[code] ?? SYNTAX_HELP.default;
    const syntax: Diagnostic = { code: "yaml-syntax", severity: "error", message, help, ...this.at(...pos) };
    return code === "RESOURCE_EXHAUSTION" ? { ...syntax, ...TOO_COMPLEX } : syntax;
  }

  #child(parent: unknown, step: string | number): [key: unknown, value: unknown] | undefined {
    const node = isAlias(parent) && this.#document ? parent.resolve(this.#document) : parent;
    if (isSeq(node)) return node.items[Number(step)] ? [undefined, node.items[Number(step)]] : undefined;
    if (!isMap(node)) return undefined;
    const pairs = remember(this.#pairs, node, () => groupBy(node.items, ({ key }) => isScalar(key) && key.source));
    const pair = pairs.get(String(step))?.[0];
    return pair && [pair.key, pair.value];
  }

  #locateNode(node: unknown): Location {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    return this.at(start, end);
  }
}

/** Comments and empty lines may stand anywhere. `yaml` refuses two kinds of them, which are let pass here. */
function parseDocuments(text: string): { documents: Document[]; errors: YAMLError[] } {
  const documents = parseAllDocuments(text, OPTIONS);
  // Within `{ … }`, it misses the space before a comment at the left margin.
  const isMarginComment = ({ message, pos }: YAMLError): boolean =>
    message.startsWith("Comments must be separated") && text[pos[0] - 1] === "\n";
  const errors = documents.flatMap(({ errors }) => errors).filter((error) => !isMarginComment(error));
  if (errors.length === 0) return { documents, errors };
  // It may take a tab for indentation on a line that holds no data.
  const untabbed = text.replace(/^\t[ \t]*#|^ *\t[ \t]*$/gm, (start) => start.trim().padEnd(start.length));
  return untabbed === text ? { documents, errors } : parseDocuments(untabbed);
}

/**
 * Where a plain value stands below its key or dash, `yaml` takes the margin of a comment between them for the value's
 * own, and reads on into the next entry. So such comments move up beside the key, and every offset stays.
 */
function raiseMarginComments(text: string): string {
  const gaps = /[:-](?: +#.*| *)(?:\r?\n|$)(?: *(?:#.*)?\r?\n)*(?=(.*))/g;
  return text.replace(gaps, (gap, next: string) => {
    const isPlainValue = /^ +[^\s"'[{]/.test(next) && !/^ +-( |$)|:( |$)/.test(next);
    return isPlainValue && /\n ?#/.test(gap) ? `${gap.slice(0, -1).replace(/[\r\n]/g, " ")}\n` : gap;
  });
}

function countLines(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return lines;
}
