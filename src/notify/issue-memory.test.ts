import { expect, test } from "vitest";
import { mergeNotes } from "./issue-memory.ts";

const note = (at, more = {}) => ({
  number: 1,
  url: "",
  open: true,
  told: { causes: [], muted: [], comments: 0, at },
  ...more,
});

test("two runs' notes keep each one's changes, and the later one's where both changed an issue", () => {
  const [old, muted, closed] = [note("1"), note("1", { open: false, muted: ["denied"] }), note("3", { open: false })];
  const before = { a: old, b: old, c: old, renamed: old };
  const first = { a: muted, b: old, c: closed, new: old };
  const second = { a: old, b: note("2"), c: note("2"), renamed: old };
  const merged = { a: muted, b: note("2"), c: closed, new: old };
  expect([mergeNotes(before, first, second), mergeNotes(before, second, first)]).toEqual([merged, merged]);
});
