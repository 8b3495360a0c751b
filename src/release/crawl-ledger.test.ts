import { expect, test } from "vitest";
import { CrawlLedger } from "./crawl-ledger.ts";
import { decisionOn } from "./site-report.ts";

const target = (name) => ({ url: `https://shop.example/${name}`, kind: "followed" });
const visit = (name, more = {}) => ({ ...target(name), outcome: "ok", retries: 0, records: [], ...more });
const names = (pages) => Array.from(pages, ({ url }) => url.at(-1)).join("");

test("a resumed crawl reads what is left, and is judged in the plan's order on what is not yet published", () => {
  const stored = [visit("a", { isPublished: true }), visit("d"), visit("b", { unchanged: { ids: [] } })];
  const ledger = new CrawlLedger({ at: "day 1", visits: () => stored }, "day 2", ({ unchanged }) => !unchanged);
  expect(names(ledger.plan([..."abcdd"].map((name) => ({ target: target(name) }))))).toBe("bc");
  stored.push(visit("c"));
  ledger.add(visit("c"));
  expect(names(ledger.visits())).toBe("cd");
  expect(ledger).toMatchObject({
    resumed: 2,
    pagesLeft: 1,
    unpublishedProducts: 2,
    readAt: "day 1",
    part: { earlierPages: 1 },
  });
});

test("a crawl that was cut short blocks its site only on 20 pages or more", () => {
  expect([decisionOn({}, true, 1), decisionOn({}, false, 19), decisionOn({}, false, 20)]).toEqual([
    "blocked",
    undefined,
    "blocked",
  ]);
  expect([decisionOn({ publish: {} }, true, 1), decisionOn({ publish: {} }, false, 1)]).toEqual([
    "published",
    "paused",
  ]);
});
