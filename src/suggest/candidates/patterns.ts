import { escapePattern } from "../../model/text.ts";
import { PATTERN } from "../weights.ts";
import { byCost } from "./candidate.ts";

/** A `pattern` that narrows a text to the value in it. */
export interface Narrowing {
  pattern: string;
  cost: number;
}

const MAX_LITERAL = 24;
const AMOUNT = String.raw`\d[\d.,]*\d|\d`;

/** Patterns whose group 1 is `text.slice(start, end)`. They lean on the words around the value, never on the value. */
export function patternsFor(text: string, start: number, end: number, isAmount: boolean): Narrowing[] {
  const value = text.slice(start, end);
  const shape = isAmount ? (/\s/.test(value) ? String.raw`\d[\d.,\s]*\d` : AMOUNT) : shapeOf(value);
  const before = leadIns(text.slice(0, start));
  const after = leadOuts(text.slice(end));
  const none = { pattern: "", cost: PATTERN.openEnd };
  const join = (left: Narrowing, group: string, right: Narrowing): Narrowing => ({
    pattern: `${left.pattern}(${right.pattern === "$" ? group.replace(".+?", ".+") : group})${right.pattern}`,
    cost: left.cost + right.cost,
  });
  const shaped = shape
    ? [
        ...before.map((left) => join(left, shape, none)),
        ...after.map((right) => join(none, shape, right)),
        ...(/^\d{4,}$/.test(value)
          ? [{ pattern: String.raw`\b(\d{${value.length}})\b`, cost: PATTERN.digitsAlone }]
          : []),
      ]
    : [];
  const bounded = isAmount ? [] : before.flatMap((left) => after.map((right) => join(left, ".+?", right)));
  return [...bounded, ...shaped]
    .filter(({ pattern }) => new RegExp(pattern).exec(text)?.[1] === value)
    .sort(byCost)
    .slice(0, 4);
}

function shapeOf(value: string): string | undefined {
  if (/^\d+$/.test(value)) return String.raw`\d+`;
  return /^[\w-]+$/.test(value) ? String.raw`[\w-]+` : undefined;
}

function leadIns(prefix: string): Narrowing[] {
  if (prefix === "") return [{ pattern: "^", cost: 0 }];
  const tails = [/[^\p{L}\d]*[^\p{L}\d ][^\p{L}\d]*$/u, /\p{L}+[^\p{L}]*$/u, /\p{L}+[^\p{L}]+\p{L}+[^\p{L}]*$/u];
  const [marks, word, words] = tails.map((tail) => tail.exec(prefix.slice(-MAX_LITERAL * 2))?.[0]);
  const isWhole = marks === prefix || word === prefix;
  return literals([
    [isWhole ? prefix : undefined, 0, (literal) => `^${literal}`],
    [word, PATTERN.word],
    [words, PATTERN.twoWords],
    [marks, PATTERN.marks],
    [marks, PATTERN.marks + PATTERN.word, (literal) => `^.*${literal}`],
  ]);
}

function leadOuts(suffix: string): Narrowing[] {
  if (suffix === "") return [{ pattern: "$", cost: 0 }];
  const [marks, word] = [/^[^\p{L}\d]*[^\p{L}\d ][^\p{L}\d]*/u, /^[^\p{L}]*\p{L}+/u].map(
    (head) => head.exec(suffix)?.[0],
  );
  return literals([
    [word, PATTERN.word],
    [marks, PATTERN.marks],
  ]);
}

/** Numbers around a value differ from page to page, so any number stands for them. */
function literals(parts: [text: string | undefined, cost: number, wrap?: (literal: string) => string][]): Narrowing[] {
  return parts.flatMap(([text, cost, wrap = (literal) => literal]) => {
    if (text === undefined || text.length > MAX_LITERAL) return [];
    const literal = escapePattern(text).replace(/\d+((\\\.|,)\d+)*/g, String.raw`[\d.,]+`);
    return [{ pattern: wrap(literal), cost }];
  });
}
