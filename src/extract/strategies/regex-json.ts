import { getOuterHTML } from "domutils";
import { compileCapture } from "../pattern.ts";
import { defineStrategy, type Scope } from "../strategy.ts";

const LITERAL_PREFIX = /^[\w"':=<> -]{3,}(?![?*{])/;
const BEFORE_A_VALUE = /[:=[,]\s*(\\*["']|&quot;)?$/;
const AFTER_A_VALUE = /^(\\*["']|&quot;|\s*([,;)}\]]|$))/;

export const regexJson = defineStrategy({
  summary: "Group 1 of a regular expression, run on the page's source text.",
  needs: ["pattern"],
  ownsPattern: true,
  compile({ pattern }) {
    const expression = compileCapture(pattern, "d");
    const prefix = pattern.includes("|") ? undefined : LITERAL_PREFIX.exec(pattern)?.[0];
    return (scope) => {
      // Looking at the bytes costs a tenth of decoding them.
      if (prefix && !scope.element && scope.data === undefined && !scope.page.includes(prefix)) return undefined;
      const source = sourceOf(scope);
      const [start, end] = expression.exec(source)?.indices?.[1] ?? [];
      if (start === undefined || end === undefined) return undefined;
      const text = source.slice(start, end);
      // The pattern may as well have matched displayed text, where `1.299` is for `locale` to settle.
      const machine =
        BEFORE_A_VALUE.test(source.slice(Math.max(0, start - 40), start)) &&
        AFTER_A_VALUE.test(source.slice(end, end + 40));
      return { text: source[start - 1] === '"' ? unescapeJson(text) : text, machine };
    };
  },
});

function sourceOf({ page, element, data }: Scope): string {
  if (element) return getOuterHTML(element, { encodeEntities: "utf8" });
  return data === undefined ? page.text : JSON.stringify(data);
}

function unescapeJson(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}
