import fc from "fast-check";
import { expect, test } from "vitest";
import { LogFile } from "./log-file.ts";

test("the short cut for charts reads a step's old values as they were written, whatever is in them", () => {
  const text = fc.string({ unit: fc.constantFrom(...'1,[]"\\{é\n'), maxLength: 20 });
  const value = fc.oneof(text, fc.integer(), fc.constantFrom(1e21, -0.5, true, null));
  const data = fc.record({ title: value, price: value }, { requiredKeys: [] });
  const property = fc.property(data, data, (before, after) => {
    const log = new LogFile({});
    const recordOf = (values) => ({ id: "a", status: "seen", data: values });
    log.add({ number: 1, cause: "published" }, undefined, [{ before: recordOf(before), after: recordOf(after) }]);
    const found = log.oldValues(log.steps[0], [["data", "price"]]).map(({ values }) => values);
    expect(found).toEqual(before.price === after.price ? [] : [[before.price ?? null]]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
