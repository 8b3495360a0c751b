import type { StrategyWins } from "../model/check.ts";
import type { PageResult } from "../model/page.ts";
import { quote } from "../model/text.ts";
import type { Finding } from "../spec/finding.ts";
import { describeStrategy, isPrimary, type Spec } from "../spec/spec.ts";

/** Counts the fixtures on which each strategy of a spec wins. */
export class WinCounter {
  readonly wins: StrategyWins[];

  constructor(spec: Spec) {
    this.wins = Object.entries(spec.fields).flatMap(([field, rules]) =>
      rules.strategies.map((strategy, position) => ({
        field,
        strategy: position,
        type: strategy.type,
        description: describeStrategy(strategy),
        primary: isPrimary(rules, position),
        fixtures: 0,
      })),
    );
  }

  count({ records }: PageResult): void {
    for (const entry of this.wins) {
      if (
        records.some(
          ({ data, provenance }) => data[entry.field] !== null && provenance[entry.field]?.strategy === entry.strategy,
        )
      )
        entry.fixtures++;
    }
  }
}

/**
 * A strategy that never wins counts only with `idleToo`, so that a parent's new fallback is not reported for each
 * child.
 */
export function fieldsWithOtherWins(before: StrategyWins[], after: StrategyWins[], idleToo: boolean): string[] {
  const tally = (wins: StrategyWins[], name: string): string =>
    wins
      .filter(({ field, fixtures }) => field === name && (idleToo || fixtures > 0))
      .flatMap(({ strategy, fixtures }) => [strategy, fixtures])
      .join();
  const fields = new Set([...after, ...before].map(({ field }) => field));
  return [...fields].filter((name) => tally(before, name) !== tally(after, name));
}

/** Fields that now live on their fallbacks alone: the values hold, but the monitor would report drift at once. */
export function deadPrimaries(before: StrategyWins[], after: StrategyWins[]): Finding[] {
  const winning = (wins: StrategyWins[], primary: boolean): Set<string> =>
    new Set(wins.filter((entry) => entry.primary === primary && entry.fixtures > 0).map(({ field }) => field));
  const [primaryWon, primaryWins] = [winning(before, true), winning(after, true)];
  return [...winning(after, false)]
    .filter((field) => primaryWon.has(field) && !primaryWins.has(field))
    .map((field) => ({
      code: "primary-never-wins",
      message: `no primary strategy of ${quote(field)} wins on any fixture any more`,
      help: "mend it, or add a page of the new layout with `sitespec capture`",
      at: ["fields", field, "strategies", 0],
    }));
}
