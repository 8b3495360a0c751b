import { describe, expect, it } from "vitest";
import { scorePrices } from "../bench/accuracy/prices.ts";
import { scoreWalls } from "../bench/accuracy/walls.ts";
import { hasCorpus } from "./support/corpus.ts";

describe.skipIf(!hasCorpus)("on the corpus", () => {
  it("reads 96% of the price strings right, and at most 2 wrong", () => {
    const { total, right, wrong } = scorePrices();
    expect(right.length / total).toBeGreaterThanOrEqual(0.96);
    expect(wrong.length).toBeLessThanOrEqual(2);
  });

  it("denies the 3 walls, and no other page", () => {
    const { found, mistaken } = scoreWalls();
    expect(found).toHaveLength(3);
    expect(mistaken).toEqual([]);
  });
});
