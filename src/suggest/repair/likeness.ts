// How much a place resembles the one that a field used to be read from, by what redesigns tend to leave alone.

import { distance } from "fastest-levenshtein";
import { tableEntries } from "../../model/collections.ts";
import { splitName } from "../../product/names.ts";
import type { Place } from "../candidates/candidate.ts";
import { speaksOf } from "../candidates/names.ts";
import { ancestorsOf, elementOf, nameWords, textsBeside } from "../nodes.ts";
import { LIKENESS } from "../weights.ts";

export interface Appearance {
  /** The tag and attribute, or the kind of data. */
  kind: string;
  names: string[];
  outerNames: string[];
  before: string[];
  after: string[];
  /** The text with its letters and digits masked. */
  shape: string;
  /** The ancestors' tags, without those that wrappers are made of. */
  path: string;
}

const NEIGHBOURS = 3;
const WRAPPERS = /^(div|span|section|html|body)$/;
const MAX_COMPARED = 300;

export function appearanceOf({ node, attribute, path = "", source, text }: Place): Appearance {
  const shape = text
    .trim()
    .slice(0, 80)
    .replace(/\d+/g, "9")
    .replace(/\p{L}+/gu, "a")
    .replace(/\s+/g, " ");
  const keys = splitName(path);
  if (!node) return { kind: source, names: keys.slice(-2), outerNames: keys, before: [], after: [], shape, path: "" };
  const element = elementOf(node);
  const ancestors = ancestorsOf(element);
  const wordsOf = (data: string): string =>
    data
      .trim()
      .slice(0, 60)
      .replace(/[\d\s]+/g, " ");
  const beside = (side: "prev" | "next"): string[] =>
    source === "head" ? [] : textsBeside(node, side, NEIGHBOURS).map(({ data }) => wordsOf(data));
  return {
    kind: `${element.name} ${attribute ?? ""}`,
    names: [...nameWords(element), ...splitName(attribute?.replace(/^data-/, "") ?? "")],
    outerNames: ancestors.slice(0, 3).flatMap(nameWords),
    before: beside("prev"),
    after: beside("next"),
    shape,
    path: ancestors.flatMap(({ name }) => (WRAPPERS.test(name) ? [] : `${name[0]}${name.at(-1)}`)).join(""),
  };
}

/** From 0 to 1. `wanted` are the words of the field's name. */
export function likeness(old: Appearance, now: Appearance, wanted: string[]): number {
  const isNamed = speaksOf(now.names, wanted) || (now.kind === "h1 " && wanted.includes("title"));
  const bothNameless = old.names.length + now.names.length === 0;
  const shares: Record<keyof typeof LIKENESS, number> = {
    tag: Number(old.kind === now.kind),
    names: Math.max(overlap(old.names, now.names), Number(isNamed || bothNameless) / 2),
    outerNames: Math.max(overlap(old.outerNames, now.outerNames), Number(speaksOf(now.outerNames, wanted)) / 2),
    before: neighbourhood(old.before, now.before),
    after: neighbourhood(old.after, now.after),
    shape: similarity(old.shape, now.shape),
    path: old.kind.includes(" ") === now.kind.includes(" ") ? similarity(old.path, now.path) : 0,
  };
  return tableEntries(LIKENESS).reduce((sum, [name, weight]) => sum + weight * shares[name], 0);
}

/** From 0 to 1, by edit distance. */
export function similarity(a: string, b: string): number {
  const [left, right] = [a.slice(0, MAX_COMPARED), b.slice(0, MAX_COMPARED)];
  return left === right ? 1 : 1 - distance(left, right) / Math.max(left.length, right.length);
}

function neighbourhood(old: string[], now: string[]): number {
  return old.length === 0 ? 0 : (Number(old[0] === now[0]) + overlap(old, now)) / 2;
}

function overlap(a: string[], b: string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}
