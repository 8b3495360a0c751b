// Values in JSON responses and in scripts.
import { escapePattern } from "../../model/text.ts";
import { embeddedData } from "../../product/embedded/embedded.ts";
import { scalarText } from "../../product/embedded/json-value.ts";
import { scriptsIn } from "../../product/embedded/scripts.ts";
import { isMarkup } from "../../product/markup.ts";
import { isGenerated } from "../../product/names.ts";
import { memoIn, type Scope } from "../../product/scope.ts";
import { PATH, STRATEGY } from "../weights.ts";
import type { CostedStrategy, Place } from "./candidate.ts";

type Step = string | number;
export type JsonPlace = Place & { steps: Step[]; variable?: string };

/** React's element tree takes four steps for each element. */
const MAX_DEPTH = 120;
const MAX_PLACES = 50_000;
const MAX_SEARCHED_KEYS = 3;
/**
 * `Product:123`, `product({"id":7})` and `$5` are keys that differ with the product or the site's build, so no path may
 * spell them.
 */
const PASSING_KEY = /\d{3}|^[\w.]+:\S|[({]|^\$?[\da-f]{1,2}$/;
const PAIR = /(?<![\w$])(["']?)([a-z_]\w{2,40})\1\s{0,3}([:=])\s{0,3}(?:(["'])([^"'\n\\]{1,300})\4|(\d[\d.]{0,20}))/gi;

/** Every value of a JSON response, of the scripts' data, or of one match of `records.each`. */
export function jsonPlaces(scope: Scope): JsonPlace[] {
  const places: JsonPlace[] = [];
  const cost = scope.data === undefined && isMarkup(scope.page) ? STRATEGY.embeddedJson : STRATEGY.jsonResponse;
  const collect = (value: unknown, steps: Step[], variable: string | undefined): void => {
    if (steps.length > MAX_DEPTH || places.length >= MAX_PLACES) return;
    const text = scalarText(value);
    const rules = (): CostedStrategy[] => rulesFor(steps, variable, cost);
    if (text)
      places.push({ text, source: "script", machine: true, path: steps.slice(-4).join("."), steps, variable, rules });
    if (typeof value !== "object" || value === null) return;
    for (const [step, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
      collect(member, [...steps, step], variable);
  };
  const find = (): JsonPlace[] => {
    for (const { value, name } of embeddedData(scope))
      collect(value, [], name && !isGenerated(name) ? name : undefined);
    return places;
  };
  return scope.data === undefined ? memoIn(scope, "json places", find) : find();
}

/** The whole path, and searches for its last keys, which outlast a change in what holds them. */
function rulesFor(steps: Step[], variable: string | undefined, base: number): CostedStrategy[] {
  const costOf = (some: Step[]): number =>
    some.reduce((sum: number, step) => {
      if (typeof step === "number") return sum + (step === 0 ? PATH.firstItem : PATH.laterItem);
      return sum + (PASSING_KEY.test(step) ? PATH.wildcard : PATH.perKey);
    }, 0);
  const rule = (path: string, extra: number): CostedStrategy => ({
    strategy: { type: "json", ...(variable && { variable }), path },
    cost: base + extra,
    isPositional: extra >= PATH.loneKey,
  });
  const tails = Array.from({ length: Math.min(MAX_SEARCHED_KEYS + 1, steps.length - 1) }, (_, index) =>
    steps.slice(-1 - index),
  );
  const searches = tails
    .filter(([first]) => typeof first === "string" && /^[a-z_]\w*$/i.test(first) && !PASSING_KEY.test(first))
    .map((tail) =>
      rule(`$.${jsonPath(tail).slice(1)}`, PATH.search + costOf(tail) + (tail.length === 1 ? PATH.loneKey : 0)),
    );
  // A wildcard at the root would read whichever entry of a cache comes first.
  const isInCache = typeof steps[0] === "string" && PASSING_KEY.test(steps[0]);
  return [rule(jsonPath(steps), costOf(steps) + (isInCache ? PATH.laterItem : 0)), ...searches];
}

export function jsonPath(steps: Step[]): string {
  const spelled = steps.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return PASSING_KEY.test(step) ? ".*" : /^[a-z_]\w*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  });
  return `$${spelled.join("")}`;
}

/** The last resort for scripts: a key and its value in code that is no data literal, such as a tracking call. */
export function scriptTextPlaces(scope: Scope): Place[] {
  if (scope.data !== undefined || scope.element) return [];
  return memoIn(scope, "script text places", () => {
    const firstByPattern = new Map<string, Place>();
    for (const { text: code } of scriptsIn(scope).filter(({ attributes }) => !/json/i.test(attributes.type ?? ""))) {
      for (const [, mark, path = "", sign, quote, string, number = ""] of code.matchAll(PAIR)) {
        const value = quote ? `${quote}([^${quote}]+)${quote}` : String.raw`(\d[\d.]*)`;
        const pattern = String.raw`${mark || "\\b"}${escapePattern(path)}${mark}\s*${sign}\s*${value}`;
        const rules = (): CostedStrategy[] => [
          { strategy: { type: "regex-json", pattern }, cost: STRATEGY.scriptText },
        ];
        if (!firstByPattern.has(pattern))
          firstByPattern.set(pattern, { text: string ?? number, source: "script", machine: true, path, rules });
      }
    }
    return [...firstByPattern.values()];
  });
}
