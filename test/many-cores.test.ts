import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { monitored, product, range } from "./support/monitoring.ts";

test("pages that are read on other cores give their own records", async () => {
  // Slow enough to read that a worker is started, and is ready before the run ends.
  const menu = range(600).map((n) => `<li><a href="/c/${n}">Category ${n}</a></li>`);
  const pageOf = (n) => `<ul>${menu.join("")}</ul>${product(`S${n}`, `${n}.50`)}`;
  const m = await monitored(Object.fromEntries(range(30).map((n) => [`/p/${n}`, pageOf(n)])));
  const { code, stderr } = await m.spawn(["monitor"], { NODE_DEBUG: "worker" });
  expect(code).toBe(0);
  if (availableParallelism() > 1) expect(stderr).toContain("read-worker.js");
  const prices = (await m.records()).map(({ id, url, data }) => [id, [url, data.price]]);
  expect(Object.fromEntries(prices)).toEqual(
    Object.fromEntries(range(30).map((n) => [`S${n}`, [m.shop.url(`/p/${n}`), `${n}.50`]])),
  );
});
