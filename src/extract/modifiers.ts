import type { Match } from "../product/match.ts";
import type { Strategy } from "../spec/format.ts";
import { normalizeText } from "../values/text.ts";
import { cutNumber } from "./cut-number.ts";
import { compileCapture, compilePattern } from "./pattern.ts";
import type { FieldContext } from "./strategy.ts";

/** A match after `pattern`, `map`, `present_means` and `absent_means`. */
export interface Modified extends Match {
  /** The text before them. */
  raw: string;
  /** The text is a value written in the spec, which `scale` and `locale` do not touch. */
  literal?: true;
  /** The value is `absent_means`: nothing on the page says so. */
  absent?: true;
}

export type Modifier = (match: Match | undefined) => Modified | undefined;

export function compileModifiers(strategy: Strategy, field: FieldContext, ownsPattern: boolean): Modifier {
  const pattern = strategy.pattern === undefined || ownsPattern ? undefined : compileCapture(strategy.pattern);
  const map =
    strategy.map && Object.entries(strategy.map).map(([key, value]) => ({ matches: compileMapKey(key), value }));
  const literal = (match: Match | undefined, value: unknown): Modified => ({
    ...match,
    raw: match?.text ?? "",
    text: String(value),
    machine: true,
    literal: true,
    unusable: undefined,
  });

  return (match) => {
    const found = match && pattern && narrow(match.text, pattern);
    const text = pattern ? found?.[1] : match?.text;
    if (!match || text === undefined) {
      if (strategy.absent_means !== undefined) return { ...literal(match, strategy.absent_means), absent: true };
      return match && { ...match, raw: match.text, unusable: "`pattern` does not match the text" };
    }
    if (strategy.present_means !== undefined) return literal(match, strategy.present_means);
    const modified = { ...match, raw: match.text, text, ...(found && { unusable: cutNumber(found, field.type) }) };
    if (!map) return strategy.template ? { ...modified, text: filledIn(strategy.template, text) } : modified;
    const normal = normalizeText(text);
    const entry = map.find(({ matches }) => matches(normal));
    if (entry) return literal(match, entry.value);
    // Other types refuse a text that is no value of theirs. Any text is a valid `text`, so there a miss in `map` must
    // be refused.
    return field.type === "text" ? { ...modified, unusable: "`map` has no entry for the text" } : modified;
  };
}

/** An empty text stays empty, or `/products/{}` would give every such record one link. */
function filledIn(template: string, text: string): string {
  return text.trim() && template.split("{}").join(text.trim());
}

/** People write patterns for the text that they see, so line breaks and no-break spaces count as one space. */
function narrow(text: string, pattern: RegExp): RegExpExecArray | null {
  return pattern.exec(text.replace(/\s+/g, " ").trim()) ?? pattern.exec(text);
}

/** A plain key must be the whole text, or `available` would also translate "not available". */
function compileMapKey(key: string): (text: string) => boolean {
  const [, search] = /^\/(.+)\/i?$/s.exec(key) ?? [];
  if (search !== undefined) {
    const pattern = compilePattern(search, "i", "map");
    return (text) => pattern.test(text);
  }
  const whole = normalizeText(key).toLowerCase();
  return (text) => text.toLowerCase() === whole;
}
