import { expect, test } from "vitest";
import { tooFewFixtures } from "./fixture-minimum.ts";

const judge = (distinctPages, sourcePages, settings = {}) =>
  tooFewFixtures({ name: "shop", distinctPages, sourcePages, help: "" }, { minimum: 10, ...settings });

test("the minimum is the setting, or the source's pages where those are fewer", () => {
  expect([judge(10, undefined), judge(10, 500), judge(3, 3)]).toEqual([[], [], []]);
  expect(judge(9, 500)).toMatchObject([{ severity: "warning", message: expect.stringContaining("10 or more") }]);
  expect(judge(2, 3, { below_minimum: "error" })).toMatchObject([
    { severity: "error", message: expect.stringContaining("its source has 3") },
  ]);
});
