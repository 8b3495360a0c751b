import type { PageResult } from "../model/page.ts";
import type { Page } from "../page/page.ts";
import type { Spec } from "../spec/spec.ts";

/** What sets a page apart from a site's others, as a test of its rules. */
export interface Traits {
  /** The outcome, the winning strategies, the missing fields and the stock states. */
  behaviour: string;
  /** The class names in its markup. */
  layout: Set<string>;
}

export function traitsOf(spec: Spec, page: Page, { outcome, records, follow }: PageResult): Traits {
  const facts = records.flatMap(({ valid, data, provenance }) =>
    Object.entries(spec.fields).map(([name, { type }]) =>
      [valid, name, provenance[name]?.strategy, type === "availability" && data[name]].join(),
    ),
  );
  // Digits in class names are ids more often than layout.
  const classes = [...page.text.matchAll(/\sclass=["']?([^"'<>]{1,200})/g)].flatMap(([, names = ""]) =>
    names.replace(/\d+/g, "").split(/\s+/),
  );
  return {
    behaviour: [outcome, follow !== undefined, ...[...new Set(facts)].sort()].join(" "),
    layout: new Set(classes),
  };
}

/** Picks in turn a page of the behaviour that has the fewest so far, and among those the layout least like any so far. */
export function variedSample<Item extends { traits: Traits }>(
  items: Item[],
  count: number,
  existing: Traits[] = [],
): Item[] {
  const perBehaviour = new Map<string, number>();
  const waiting = new Set(items.map((item) => ({ item, novelty: 1 })));
  const have = ({ behaviour, layout }: Traits): void => {
    perBehaviour.set(behaviour, (perBehaviour.get(behaviour) ?? 0) + 1);
    for (const entry of waiting)
      entry.novelty = Math.min(entry.novelty, layoutDistance(entry.item.traits.layout, layout));
  };
  const alike = ({ traits }: Item): number => perBehaviour.get(traits.behaviour) ?? 0;
  existing.forEach(have);

  const picked: Item[] = [];
  while (picked.length < count && waiting.size > 0) {
    const best = [...waiting].reduce((a, b) => ((alike(b.item) - alike(a.item) || a.novelty - b.novelty) < 0 ? b : a));
    waiting.delete(best);
    picked.push(best.item);
    have(best.item.traits);
  }
  return picked;
}

/** From 0 for the same class names to 1 for none in common. */
export function layoutDistance(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((name) => b.has(name)).length;
  return a.size + b.size === 0 ? 0 : 1 - shared / (a.size + b.size - shared);
}
