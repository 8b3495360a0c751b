import { expect, test } from "vitest";
import { loadedSpec } from "../../test/support/loaded-spec.ts";
import { runInLanes } from "./lanes.ts";
import { shardFilter } from "./shard.ts";

test("a host starts with the site that has waited longest, and with its smallest", async () => {
  const started = [];
  const site = (name, at, pages) => ({
    loaded: loadedSpec({ name }),
    runs: [{ at, decision: "blocked" }],
    startPages: () => pages,
    run: async () => void started.push(name),
  });
  await runInLanes([site("recent", "3", 50), site("small", "4", 1), site("waiting", "1", 90)], "5");
  expect(started).toEqual(["waiting", "small", "recent"]);
});

test("each host is in exactly one shard", () => {
  const hosts = Array.from({ length: 60 }, (_, n) => `shop${n}.example`);
  const shards = [1, 2, 3].map((index) => hosts.filter(shardFilter(`${index}/3`)));
  expect([shards.flat().sort(), shards.every(({ length }) => length > 0)]).toEqual([hosts.toSorted(), true]);
  expect(() => shardFilter("0/3")).toThrow("is not a shard");
});
