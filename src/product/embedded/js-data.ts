// The data that a piece of JavaScript spells out. acorn parses it, and nothing is run.
import type * as js from "acorn";
import { library } from "../../model/on-demand.ts";
import { closingOf, stringEnd } from "./brackets.ts";
import { type Dialect, SyntaxReader } from "./js-reader.ts";
import { parseJson } from "./json-text.ts";

export interface JsData {
  value: unknown;
  /** Where the expression ends. */
  end: number;
  /** Some of it was code, which reads as null. */
  hasCode?: boolean;
  /** A function built it, so it may be a graph. */
  linked?: boolean;
}

// Without `preserveParens`, the end of `(…)` would lie before its closing parenthesis.
const OPTIONS: js.Options = { ecmaVersion: "latest", preserveParens: true };
/** A failed `JSON.parse` is slow, and minified code has thousands of literals with bare keys. */
const LOOKS_LIKE_JSON = /^[[\s]*(?:\{\s*)?(?:"|\d+(?:,"|\])|[\]}])/;
const SPACE = /\s*/y;

/**
 * The expression that `source` starts with, or undefined where there is none. Whatever would have to be computed (a
 * call, a sum, a variable) is null. A JSON repairer is no use here: it reads `price: convert(20)` as 20.
 */
export function jsData(source: string, dialect: Dialect = {}): JsData | undefined {
  const json = LOOKS_LIKE_JSON.test(source) ? parseJson(source) : undefined;
  if (json !== undefined) return { value: json, end: source.length };
  try {
    const parsed = library("acorn").parseExpressionAt(source, 0, OPTIONS);
    const node = parsed.type === "SequenceExpression" ? (parsed.expressions[0] as js.Expression) : parsed;
    const reader = new SyntaxReader(dialect, node.end);
    const value = reader.read(node, new Map(Object.entries(dialect.variables ?? {})));
    return { value, end: node.end, hasCode: reader.hasCode, linked: reader.linked };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** `jsData` for a place in a script. A literal is cut out first, so that it can take the fast way of JSON. */
export function jsDataAt(code: string, start: number, dialect?: Dialect): JsData | undefined {
  SPACE.lastIndex = start;
  SPACE.test(code);
  const from = SPACE.lastIndex;
  const end = "{[".includes(code.charAt(from)) ? closingOf(code, from) : stringEnd(code, from);
  const data = jsData(code.slice(from, end), dialect);
  return data && { ...data, end: from + data.end };
}

/** The arguments of each call that `opening` matches, up to and with its `(`. The pattern has the `g` flag. */
export function* callsIn(code: string, opening: RegExp, dialect?: Dialect): Generator<unknown[]> {
  const pattern = new RegExp(opening);
  const comma = /\s*,/y;
  while (pattern.test(code)) {
    const values: unknown[] = [];
    for (let start = pattern.lastIndex; ; start = comma.lastIndex) {
      const data = jsDataAt(code, start, dialect);
      // What follows a syntax error is never run by a browser either.
      if (!data) return;
      values.push(data.value);
      pattern.lastIndex = comma.lastIndex = data.end;
      if (!comma.test(code)) break;
    }
    yield values;
  }
}
