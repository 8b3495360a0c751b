import fc from "fast-check";
import { expect, test } from "vitest";
import { csvLines, escapedLine } from "./csv.ts";

test("the short cut for plain cells writes what the library would", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 .-=+@,;"\t\r\n\0\x85é＝\u2028'), maxLength: 4 });
  const row = fc.array(fc.oneof(text, fc.double({ noNaN: true }), fc.constantFrom(true, null, undefined)));
  fc.assert(
    fc.property(row, (cells) => void expect(csvLines([cells])).toBe(escapedLine(cells))),
    { seed: 1, numRuns: 2000 },
  );
});
