import { expect, test } from "vitest";
import { specsAndIds } from "./confirm-words.ts";

test.each([
  ["shop S1 S2", false, "shop", "S1 S2"],
  ["shop outlet", true, "shop outlet", ""],
  ["shop outlet", false, "shop", "outlet"],
  ["shop outlet S1", false, "shop outlet", "S1"],
  ["shop S1 outlet", true, "shop", "S1 outlet"],
])("`%s`, with --all %s, names the specs `%s`", (words, all, specs, ids) => {
  const split = specsAndIds(words.split(" "), (word) => ["shop", "outlet"].includes(word), all);
  expect([split.specs.join(" "), split.ids.join(" ")]).toEqual([specs, ids]);
});
