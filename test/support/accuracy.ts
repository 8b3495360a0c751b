// The measures of accuracy take minutes, so two test files share them, and two cores can.
import { describe, expect, test } from "vitest";
import { breaches, ROWS } from "../../bench/accuracy/rows.ts";
import { hasCorpus } from "./corpus.ts";

export const isOfDraftsOrRepairs = (name: string) => /draft|listings|redesigns|repair/.test(name);

export function testBounds(isWanted: (name: string) => boolean) {
  const rows = Object.entries(ROWS).filter(([name]) => isWanted(name));
  describe.skipIf(!hasCorpus)("on the corpus", () => {
    test.each(rows)("%s keeps its bounds", { timeout: 300_000 }, async (_name, row) => {
      const { figures, notes } = await row.measure();
      expect(Object.keys(row.atLeast)).not.toEqual([]);
      expect(breaches(row, figures), notes.join("\n")).toEqual([]);
    });
  });
}
