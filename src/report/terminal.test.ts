import { expect, test } from "vitest";
import { color, table } from "./terminal.ts";

test("a table aligns wide, combined and painted text", () => {
  const cells = ["電動ドリル", "전동 드릴", "cafe\u0301", color("red", "red"), "▁▇█ → …"];
  const lines = table(cells.map((cell) => [cell, "|"])).split("\n");
  expect(lines.map((line) => / *(?=\|$)/.exec(line)[0].length)).toEqual([2, 3, 8, 9, 5]);
});
