// A parsed YAML document → plain data. The library's own `toJS` is not used: it accepts aliases that loop, and cannot
// keep the zeros of `sku: 00123` in one place while it reads `min: 010` as a number in another.
import { type Alias, isAlias, isMap, isNode, isScalar, isSeq, parse, type Scalar, type YAMLMap } from "yaml";
import type { Diagnostic } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";

/** Says where a number or boolean is to be read as the text that was typed. Paths come joined by "/". */
export type AsTyped = RegExp;

type DataProblem = Pick<Diagnostic, "code" | "message" | "help">;

const MAX_DEPTH = 64;
const MAX_VALUES_FROM_ALIASES = 100_000;
/** A long text counts as several values, or a few aliases of it could fill the memory. */
const CHARACTERS_PER_VALUE = 32;
const SELECTOR_PATH = /^(fields|records|source)\/(.*\/)?(selector|pattern|wait_for)$|^records\/each$|^page\/\w+\/\d+$/;

export const TOO_COMPLEX: DataProblem = {
  code: "yaml-too-complex",
  message: `the file nests too deeply, or its aliases loop or expand past ${MAX_VALUES_FROM_ALIASES} values`,
  help: "write the values out",
};

/** The text is YAML, but not data that a spec can be. */
export class DataError extends Error {
  readonly problem: DataProblem;
  readonly offset: number;

  constructor(node: unknown, problem: DataProblem) {
    super(problem.message);
    this.problem = problem;
    this.offset = (isNode(node) && node.range?.[0]) || 0;
  }
}

/** `root` was parsed from `text`. Throws a `DataError`. */
export function toData(root: unknown, text: string, asTyped?: AsTyped): unknown {
  const anchors = new Map<string, unknown>();
  // An anchor's name may be used again further down, so an alias keeps the node that it first stood for.
  const targets = new Map<Alias, unknown>();
  let budget = MAX_VALUES_FROM_ALIASES;

  function read(node: unknown, path: string, depth: number, isCopy: boolean): unknown {
    if (isCopy) budget -= 1 + (isScalar(node) ? (node.source?.length ?? 0) / CHARACTERS_PER_VALUE : 0);
    if (depth > MAX_DEPTH || budget < 0) throw new DataError(node, TOO_COMPLEX);
    if (isAlias(node)) return read(targetOf(node), path, depth + 1, true);
    if (!isCopy) noteAnchor(node);
    if (isScalar(node)) return scalarValue(node, path, text, asTyped);
    if (isSeq(node)) return node.items.map((item, index) => read(item, below(path, index), depth + 1, isCopy));
    return isMap(node) ? readMapping(node, path, depth + 1, isCopy) : null;
  }

  function readMapping({ items }: YAMLMap, path: string, depth: number, isCopy: boolean): unknown {
    const entries = new Map<string, unknown>();
    let merged: unknown[] = [];
    for (const { key, value } of items) {
      if (!isScalar(key))
        throw new DataError(key, {
          code: "yaml-syntax",
          message: "a key must be plain text",
          help: "put quotes around it",
        });
      if (!isCopy) noteAnchor(key);
      const name = key.source ?? "";
      if (entries.has(name))
        throw new DataError(key, {
          code: "duplicate-key",
          message: `${quote(name)} is given twice`,
          help: "keep one of them",
        });
      // `<<: *defaults`, which specs written for PyYAML use. Earlier sources win.
      if (name === "<<") merged = [read(value, path, depth, isCopy)].flat().reverse();
      else entries.set(name, read(value, below(path, name), depth, isCopy));
    }
    return Object.fromEntries([...merged.flatMap((source) => Object.entries(source ?? {})), ...entries]);
  }

  function noteAnchor(node: unknown): void {
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
  }

  function targetOf(alias: Alias): unknown {
    const target = targets.get(alias) ?? anchors.get(alias.source);
    if (!target) {
      const help = "put quotes around text that starts with `*`";
      throw new DataError(alias, { code: "yaml-syntax", message: "this alias has no anchor", help });
    }
    targets.set(alias, target);
    return target;
  }

  return read(root, "", 0, false);
}

function below(path: string, step: string | number): string {
  return path ? `${path}/${step}` : String(step);
}

function scalarValue(node: Scalar, path: string, text: string, asTyped: AsTyped | undefined): unknown {
  const typed = node.source ?? "";
  if (node.type !== "PLAIN" || node.tag === "tag:yaml.org,2002:str") return typed;
  const end = node.range?.[1] ?? 0;
  // `div #price` would quietly select `div`.
  if (typed && text.startsWith(" #", end) && /[\w(]/.test(text.charAt(end + 2)) && SELECTOR_PATH.test(path)) {
    throw new DataError(node, {
      code: "cut-by-comment",
      message: `YAML takes \`#\` for a comment, and reads only ${quote(typed)}`,
      help: "put quotes around the whole of it or, for a comment, a space after the `#`",
    });
  }
  // No tag but `!!str` has any effect: `!!float 20` is 20.
  const value: unknown = node.tag && /^[\w.+~-]*$/.test(typed) ? parse(`- ${typed}`)[0] : node.value;
  if (value === null) return null;
  const isLiteral = typeof value === "boolean" || Number.isFinite(value);
  return isLiteral && !asTyped?.test(path) ? value : typed;
}
