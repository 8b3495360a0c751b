// How many requests a host gets at once, and when. A timer may be late and never early, so times are lower bounds.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { brief, openRun } from "./support/fetching.ts";
import { range } from "./support/shop-pages.ts";
import { startShop } from "./support/shop-server.ts";

/** An answer whose time is not judged, so that a busy machine cannot pass for a slow host. */
const UNTIMED = { status: 404 };

/** A shop that answers only when it is told to. */
async function heldShop() {
  const open = [];
  const shop = await startShop({ "*": () => new Promise((answer) => open.push(answer)) });
  return {
    ...shop,
    /** Waits until just so many requests are open, and answers them. */
    async round(count: number, answer) {
      await vi.waitFor(() => expect(open.length).toBeGreaterThanOrEqual(count), { timeout: 10_000, interval: 2 });
      await sleep(15);
      expect(open).toHaveLength(count);
      for (const give of open.splice(0)) give(answer);
    },
  };
}

function askFor(site, shop, pages: number, options = {}) {
  for (const page of range(pages)) site.fetch(shop.url(`/${page}`), { once: true, ...options }).catch(() => {});
}

test("a host that throttles gets half as many, and gets them back though it answers only 304", async () => {
  const shop = await heldShop();
  const site = openRun().site(shop, { concurrency: 4 });
  const validators = { url: shop.url("/same"), etag: '"1"' };
  for (const _ of range(60)) site.fetch(validators.url, { once: true, validators }).catch(() => {});
  await shop.round(4, { status: 503 });
  for (const _ of range(10)) await shop.round(2, { status: 304 });
  await shop.round(3, { status: 304 });
});

test("requests that were waiting for their turn at a throttle keep to the smaller number", async () => {
  let [open, most] = [0, 0];
  const slow = async () => {
    most = Math.max(most, ++open);
    await sleep(400);
    open--;
    return "page";
  };
  const shop = await startShop({ "*": [{ status: 429, headers: { "retry-after": "0.1" } }, slow] });
  const site = openRun().site(shop, { concurrency: 4, min_interval_s: 0.05 });
  await site.fetch(shop.url("/robots.txt"));
  await Promise.all(range(6).map((page) => site.fetch(shop.url(`/${page}`), { once: true })));
  expect(most).toBeLessThanOrEqual(2);
});

test("a Retry-After holds back the other spec's request that was next in line", async () => {
  const shop = await startShop({ "*": [{ status: 429, headers: { "retry-after": "0.3" } }, "page"] });
  const run = openRun();
  const sites = range(2).map(() => run.site(shop, { concurrency: 1 }));
  const results = await Promise.all(sites.map((site) => site.fetch(shop.url("/p"))));
  expect(results.map(brief)).toEqual(["page", "page"]);
  const [, throttled, next] = shop.requests;
  expect(next.at - throttled.at).toBeGreaterThanOrEqual(299);
});

test("a Retry-After that is too long leaves the host alone before the next in line is sent", async () => {
  const shop = await startShop({ "*": { status: 429, headers: { "retry-after": "3600" } } });
  const site = openRun().site(shop, { concurrency: 1 });
  const results = await Promise.all(range(2).map((page) => site.fetch(shop.url(`/${page}`))));
  expect([results.map(brief), shop.paths()]).toEqual([["rate_limited", "host_backed_off"], ["/1"]]);
});

test("requests that had to wait for their connections still leave at the pace", async () => {
  const shop = await startShop({ "/robots.txt": { status: 404, headers: { connection: "close" } }, "*": "page" });
  // The name resolves late, and then for all at once.
  let [lookups, resolvedAt, late] = [0, 0, undefined];
  const resolve = async () => {
    if (++lookups === 2) late = sleep(400).then(() => (resolvedAt = performance.now()));
    await late;
    return ["127.0.0.1"];
  };
  const origin = `http://localhost:${shop.port}`;
  const site = openRun({ resolve }).site({ origin }, { concurrency: 3, min_interval_s: 0.1 });
  await Promise.all(range(3).map((page) => site.fetch(`${origin}/${page}`)));
  expect(shop.requests.at(-1).at - resolvedAt).toBeGreaterThanOrEqual(199);
});

test("a stricter spec that joins a host waits for what is in flight, and its number then holds for both", async () => {
  const shop = await heldShop();
  const run = openRun();
  askFor(run.site(shop, { concurrency: 4 }), shop, 10);
  await vi.waitFor(() => expect(shop.paths()).toHaveLength(4), 10_000);
  askFor(run.site(shop, { concurrency: 1 }), shop, 1);
  for (const count of [4, 1, 1, 1]) await shop.round(count, UNTIMED);
});

test("requests that are given up while they wait leave neither a slot nor a turn taken", async () => {
  const shop = await heldShop();
  const [site, stop] = [openRun().site(shop, { concurrency: 2, min_interval_s: 0.001 }), new AbortController()];
  askFor(site, shop, 2);
  askFor(site, shop, 5, { signal: stop.signal });
  askFor(site, shop, 4);
  await vi.waitFor(() => expect(shop.paths()).toHaveLength(2), 10_000);
  stop.abort();
  for (const count of [2, 2, 2]) await shop.round(count, UNTIMED);
});
