import { describe, expect, test } from "vitest";
import { scoreEncodings } from "../bench/accuracy/encodings.ts";
import { answerProducts, score, withCorrectedLabels } from "../bench/accuracy/products.ts";
import { scoreRetailHistory } from "../bench/accuracy/retail-history.ts";
import { scoreStructuredData } from "../bench/accuracy/structured-data.ts";
import { hasCorpus } from "./support/corpus.ts";

describe.skipIf(!hasCorpus)("on the corpus", () => {
  test("auto reads the prices and SKUs of product pages", () => {
    const pages = [...answerProducts("development"), ...answerProducts("held out")];
    const corrected = score(withCorrectedLabels(pages), "price");
    expect(corrected.f1).toBeGreaterThanOrEqual(0.93);
    expect(corrected.precision).toBeGreaterThanOrEqual(0.95);
    // Six published labels are wrong, so a reader that is always right scores 0.92 against them.
    expect(score(pages, "price").f1).toBeGreaterThanOrEqual(0.9);
    expect(score(pages, "sku").f1).toBeGreaterThanOrEqual(0.82);
  });

  test("auto reads prices across a shop's redesigns", () => {
    const { total, faults } = scoreRetailHistory();
    expect(total - faults.length).toBeGreaterThanOrEqual(27);
  });

  test("every JSON-LD and microdata value is reachable, except what extruct infers from a form's input", () => {
    const { total, exceptions } = scoreStructuredData();
    expect(total).toBeGreaterThan(3000);
    expect(exceptions.filter(({ path }) => !path.includes("query-input"))).toEqual([]);
  });

  test("every encoding is detected", () => {
    expect(scoreEncodings()).toEqual({ total: 82, faults: [] });
  });
});
