import { describe, expect, test } from "vitest";
import { capture } from "../src/commands/capture.ts";
import { test as replay } from "../src/commands/test.ts";
import {
  json,
  LISTING,
  listing,
  monitored,
  NEXT,
  product,
  productRoutes,
  queryOf,
  range,
  rulesOf,
  stopAfter,
} from "./support/monitoring.ts";

const at = (path, more = {}) => ({ strategies: [{ type: "json", path, ...more }] });
const FEED = {
  page: {},
  records: { each: { type: "json", path: "$.items[*]" } },
  fields: { sku: at("sku"), price: at("price") },
};
const COUNTED = { next: { param: "page" } };
const MISSING = { status: 404 };

/** The n-th page of a catalogue that has three products a page. */
const numbersOn = (page, total) => range(total).slice(page * 3 - 3, page * 3);
const cards = (page, total) => numbersOn(page, total).map((n) => product(`S${n}`, 10 + n));
const items = (page, total) => ({ items: numbersOn(page, total).map((n) => ({ sku: `S${n}`, price: 10 + n })) });
const linkTo = (page) => `/c?page=${page}`;

async function crawl(pageAt, source, rules = LISTING) {
  const m = await monitored(
    { "/c": (request) => pageAt(Number(queryOf(request).page ?? 1), request) },
    { ...rules, source },
  );
  const report = await m.monitor();
  return { m, report, result: report.decision === "published" ? report.counts.staged : rulesOf(report).join() };
}

describe.each([
  ["by number", COUNTED],
  ["by link", NEXT],
])("a listing that is paged %s", (_name, source) => {
  /** Every page links on, as in a shop that does not know which is its last. */
  const endless = (total, past) => (page) =>
    cards(page, total).length > 0 ? listing(cards(page, total), linkTo(page + 1)) : past(page);

  test.each([
    ["an empty page after a short one", 7, endless(7, () => listing([]))],
    ["an empty page after a full one", 6, endless(6, () => listing([]))],
    ["empty pages that link on", 6, endless(6, (page) => listing([], linkTo(page + 1)))],
    ["a 404 after a short page", 7, endless(7, () => MISSING)],
    [
      "a page that says that it does not exist",
      7,
      endless(7, () => "<title>Page not found</title><h1>Page not found</h1>"),
    ],
    ["its last page again", 7, endless(7, (page) => listing(cards(3, 7), linkTo(page + 1)))],
    ["its last page again, a full one", 6, endless(6, (page) => listing(cards(2, 6), linkTo(page + 1)))],
    ["its only page again", 2, endless(2, (page) => listing(cards(1, 2), linkTo(page + 1)))],
    ["a last link to itself", 6, (page) => listing(cards(Math.min(page, 2), 6), linkTo(2))],
  ])("ends at %s", async (_case, total, pageAt) => {
    const { report, result } = await crawl(pageAt, source);
    expect([result, report.failures, report.unfollowed, report.counts.duplicates]).toEqual([total, [], undefined, 0]);
  });

  const broken = (bad, answer) => (page) =>
    page === bad ? answer : page > 4 ? MISSING : listing(cards(page, 11), page < 4 && linkTo(page + 1));
  test.each([
    ["a 404 after a full page", broken(3, MISSING)],
    ["a missing last page", broken(4, MISSING)],
    ["a 500", broken(3, { status: 500 })],
    ["a maintenance page", broken(3, "<p>Back soon</p>")],
    ["an empty page in the middle", broken(3, listing([], linkTo(4)))],
    ["a page that repeats another in the middle", broken(3, listing(cards(2, 11), linkTo(4)))],
    ["a shop that sends the first page whatever is asked", () => listing(cards(1, 11), linkTo(2))],
  ])("is blocked by %s", async (_case, pageAt) => {
    expect((await crawl(pageAt, source)).result).toMatch(/^(listing_failed|pagination_loop)$/);
  });
});

describe("pages without links", () => {
  const counted = (total, past) => (page) => (cards(page, total).length > 0 ? listing(cards(page, total)) : past);

  test.each([
    ["a 404 after a full page", 6, MISSING],
    ["a 404 after the only page", 2, MISSING],
    ["a page without the grid", 6, "<p>No products were found</p>"],
    ["a redirect to the first page", 6, { status: 302, headers: { location: "/c" } }],
  ])("end at %s", async (_case, total, past) => {
    expect((await crawl(counted(total, past), COUNTED)).result).toBe(total);
  });

  const eight = range(8).map((n) => product(`S${n}`, 10 + n));

  test.each([
    "<p>Showing 1–8 of 1,096 results</p>",
    "<p><b>8</b> von <b>20</b> Produkten</p>",
    "<button>Load more</button>",
    '<nav class="pagination"><a href="#">Load more products (12)</a></nav>',
  ])("are blocked where the shop ignores `param`, and the page has %s", async (sign) => {
    expect((await crawl(() => listing(eight) + sign, COUNTED)).result).toBe("pagination_loop");
  });

  test.each([
    "",
    "<p>8 of 8 products</p>",
    "<p>Only 8 of 20 items left. 1 of 12 items</p>",
    "<button hidden>Load more</button><button>Show more</button>",
    '<button>Load more reviews</button><div class="reviews"><button>Load more</button></div>',
    '<a href="/acme">Weitere Artikel von Acme</a><ul class="menu"><li><a href="/rest">Weitere Produkte</a></li></ul>',
  ])("are published, and named in the report, where the first comes again and has only %j", async (sign) => {
    const { report, result } = await crawl(() => listing(eight) + sign, COUNTED);
    expect([result, report.repeatedPages]).toEqual([8, [expect.stringContaining("/c?page=2")]]);
  });

  test("may come again without remark, where another listing shows that the shop knows the parameter", async () => {
    const routes = {
      "/small": `${listing(cards(3, 9))}<button>Load more</button>`,
      "/large": (request) => listing(cards(Math.min(2, Number(queryOf(request).page ?? 1)), 9)),
    };
    const report = await (await monitored(routes, { ...LISTING, source: COUNTED })).monitor();
    expect([report.decision, report.counts.staged, report.repeatedPages]).toEqual(["published", 9, undefined]);
  });

  test("are blocked by a hole, which one more request finds", async () => {
    const { report } = await crawl((page) => (page === 2 ? MISSING : listing(cards(page, 9))), COUNTED);
    expect(report.failures).toMatchObject([{ category: "listing_gap", message: expect.stringContaining("page=2") }]);
    expect(rulesOf(report)).toEqual(["listing_failed"]);
  });

  test("may number exactly max_pages, but no more", async () => {
    const source = { next: { param: "page", max_pages: 2 } };
    expect((await crawl(counted(6, listing([])), source)).result).toBe(6);
    expect((await crawl(counted(7, listing([])), source)).result).toBe("max_pages");
  });

  test("are counted from the URL that was asked for, where the shop redirects each", async () => {
    const routes = {
      "/c": (request) => ({ status: 301, headers: { location: `/c/page/${queryOf(request).page ?? 1}/` } }),
      "*": ({ url }) => listing(cards(Number(url.split("/")[3]), 7)),
    };
    const m = await monitored(routes, { ...LISTING, source: COUNTED }, ["/c"]);
    expect((await m.monitor()).counts.staged).toBe(7);
  });

  test("lead to product pages under follow", async () => {
    const links = (page) => listing(numbersOn(page, 7).map((n) => `<a class="p" href="/p/${n}">x</a>`));
    const routes = { ...productRoutes(7), "/c": (request) => links(Number(queryOf(request).page ?? 1)) };
    const m = await monitored(routes, { source: { ...COUNTED, follow: { selector: "a.p" } } }, ["/c"]);
    expect(await m.monitor()).toMatchObject({ decision: "published", counts: { pages: 11, staged: 7 } });
  });
});

test.each([
  ["a link", LISTING, (page) => listing(cards(page + 1, 8), page < 2 && linkTo(page + 1))],
  ["its reply", FEED, (page) => json({ ...items(page + 1, 8), pagination: { currentPage: page } })],
])("a listing that counts from 0, as %s shows, loses no page", async (_case, rules, pageAt) => {
  expect((await crawl((_page, request) => pageAt(Number(queryOf(request).page ?? 0)), COUNTED, rules)).result).toBe(8);
});

describe("a JSON listing", () => {
  const linked = (total) => (page) =>
    json(
      items(page, total),
      page * 3 < total ? { link: `</c?page=1>; rel="first", <${linkTo(page + 1)}>; rel="next"` } : {},
    );

  test("ends at its closing [], with no request more", async () => {
    const { m, result } = await crawl((page) => json(items(page, 6)), COUNTED, FEED);
    expect([result, m.shop.paths()]).toEqual([6, ["/c", linkTo(2), linkTo(3)]]);
  });

  test.each([{ errors: [{ message: "Throttled" }] }, { error: "try later" }, { results: [{ sku: "S9" }] }])(
    "does not end at %j",
    async (reply) => {
      expect((await crawl((page) => json(page < 3 ? items(page, 5) : reply), COUNTED, FEED)).result).toBe(
        "listing_failed",
      );
    },
  );

  test.each([
    ["has too few products to have been paged", {}, 3],
    ["ignores it, and states a larger total", { total: 8 }, "pagination_loop"],
    ["is one page by its total", { meta: { total_count: 3 } }, 3],
    ["is one page by its own word", { hasMore: false }, 3],
  ])("that sends its first page again, and %s", async (_case, notes, expected) => {
    expect((await crawl(() => json({ ...items(1, 8), ...notes }), COUNTED, FEED)).result).toBe(expected);
  });

  test("is blocked where it sends a full first page again", async () => {
    const [[name, [first]]] = Object.entries(items(1, 8));
    const full = range(24).map((n) => ({ ...first, sku: `S${n}` }));
    expect((await crawl(() => json({ [name]: full }), COUNTED, FEED)).result).toBe("pagination_loop");
  });

  test("may send its only page again, where another listing shows that the shop knows the parameter", async () => {
    const routes = {
      "/small": json({ ...items(3, 9), total: 9 }),
      "/large": (request) => json(items(Math.min(2, Number(queryOf(request).page ?? 1)), 9)),
    };
    const m = await monitored(routes, { ...FEED, source: COUNTED });
    expect(await m.monitor()).toMatchObject({ decision: "published", counts: { staged: 9 } });
  });

  test("is blocked by a `next.path` that misses the pages which it says it has", async () => {
    const pageAt = (page) => json({ ...items(page, 8), paging: { has_more: true, cursor: "2" } });
    expect((await crawl(pageAt, { next: { path: "$.cursor", param: "page" } }, FEED)).result).toBe("listing_failed");
  });

  test.each([
    [3, 8],
    [4, "listing_failed"],
  ])("of three a page, with a step of %i, gives %s", async (step, expected) => {
    const pageAt = (_page, request) => {
      const from = Number(queryOf(request).offset ?? 0);
      return json({
        items: range(8)
          .slice(from, from + 3)
          .map((n) => ({ sku: `S${n}`, price: n })),
      });
    };
    expect((await crawl(pageAt, { next: { param: "offset", step } }, FEED)).result).toBe(expected);
  });

  test("that is empty from the start marks nothing as missing until that is confirmed", async () => {
    let total = 4;
    const { m } = await crawl((page) => json(items(page, total)), COUNTED, FEED);
    total = 0;
    expect((await m.monitor()).blocks).toMatchObject([{ rule: "gone_listings", confirmable: true }]);
  });

  test("follows Link headers, and says so where the spec does not", async () => {
    const { m, result } = await crawl(linked(8), { next: { header: "Link" } }, FEED);
    expect([result, m.shop.paths().length]).toEqual([8, 3]);
    m.setSpec(FEED);
    expect((await m.run(["monitor"])).stdout).toContain(`not followed: ${m.shop.url("/c")} has a next page`);
  });

  test("takes a cursor from another header", async () => {
    const pageAt = (page) => json(items(page, 8), page < 3 ? { "x-next-page": String(page + 1) } : {});
    expect((await crawl(pageAt, { next: { header: "X-Next-Page", param: "page" } }, FEED)).result).toBe(8);
  });

  test.each([[{ next: { header: "Link" } }], [COUNTED]])(
    "with %j is captured, replayed and monitored from its fixtures",
    async (source) => {
      const { m } = await crawl(linked(8), source, FEED);
      expect((await capture({ cwd: m.root, spec: "shop" })).captured).toHaveLength(3);
      expect((await replay({ cwd: m.root })).verdict).toBe("pass");
      expect(await m.monitor({ stored: true, dryRun: true })).toMatchObject({
        decision: "published",
        counts: { unchanged: 8 },
      });
    },
  );

  test("is read from GraphQL, with its cursor as a variable", async () => {
    const query =
      "query($after: String) { products(after: $after) { edges { node { sku price } } pageInfo { endCursor } } }";
    const m = await monitored(
      { "/graphql": "" },
      {
        ...FEED,
        records: { each: { type: "json", path: "$.data.products.edges[*].node" } },
        source: {
          request: { method: "POST", body: { query } },
          next: { path: "$.data.products.pageInfo.endCursor", param: "after" },
        },
      },
    );
    m.routes["/graphql"] = () => {
      const page = Number(JSON.parse(m.shop.requests.at(-1).body).variables?.after.slice(1) ?? 0) + 1;
      const edges = items(page, 7).items.map((node) => ({ node }));
      return json({ data: { products: { edges, pageInfo: { endCursor: edges.length > 0 ? `c${page}` : null } } } });
    };
    expect(await m.monitor()).toMatchObject({ decision: "published", counts: { staged: 7 } });
    expect(m.shop.requests.at(-1)).toMatchObject({
      path: "/graphql",
      method: "POST",
      headers: { "content-type": "application/json" },
    });
    const { stdout } = await m.run(["extract", "shop", m.shop.url("/graphql?after=c2"), "--format", "json"]);
    expect(JSON.parse(stdout).records).toMatchObject([{ id: "S7" }]);
  });

  test("is asked for with POST, and the pages that it links to with GET", async () => {
    const routes = { ...productRoutes(2), "/search": json({ hits: ["/p/1", "/p/2"] }) };
    const m = await monitored(routes, { source: { request: { body: "q=drill" }, follow: { path: "$.hits[*]" } } }, [
      "/search",
    ]);
    expect((await m.monitor()).counts.staged).toBe(2);
    expect(m.shop.requests.map(({ method }) => method)).toEqual(["GET", "POST", "GET", "GET"]);
  });
});

test("cookies last along a listing's pages, also when it is resumed, and are never stored", async () => {
  const pageAt = (request) => {
    const page = Number(queryOf(request).page ?? 1);
    if (page > 1 && request.headers.cookie !== "visit=open-sesame") return { status: 403 };
    return {
      body: listing(cards(page, 11), page < 4 && linkTo(page + 1)),
      headers: page > 1 ? {} : { "set-cookie": "visit=open-sesame" },
    };
  };
  const m = await monitored({ "/c": pageAt }, { ...LISTING, source: NEXT });
  expect((await m.monitor(stopAfter(2))).decision).toBe("paused");
  expect([await m.records(), JSON.stringify(m.stateFiles()).includes("open-sesame")]).toEqual([[], false]);
  expect(await m.monitor()).toMatchObject({ decision: "published", counts: { staged: 11 } });
  expect(m.shop.paths()).toEqual(["/c", linkTo(2), "/c", linkTo(3), linkTo(4)]);
});
