import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { specOf } from "./support/extract.ts";
import { brief, openRun } from "./support/fetching.ts";
import { startShop } from "./support/shop-server.ts";

const redirect = (location, status = 302, headers = {}) => ({ status, headers: { location, ...headers } });
const encoded = (coding, body) => ({ body, headers: { "content-encoding": coding } });

async function fetchOne(answer, { source = {}, routes = {}, ...options } = {}) {
  const shop = await startShop({ "/p": answer, ...routes });
  const result = await openRun(options).site(shop, source).fetch(shop.url("/p"));
  return { shop, result };
}

describe("a page", () => {
  test("comes with its bytes, type and final URL", async () => {
    const body = Buffer.from([0x39, 0x80]);
    const routes = { "/caf%C3%A9": { body, headers: { "content-type": "text/html; charset=windows-1252" } } };
    const { shop, result } = await fetchOne(redirect(Buffer.from("/café").toString("latin1")), { routes });
    expect(result).toEqual({
      ok: true,
      status: 200,
      retries: 0,
      page: {
        source: shop.url("/p"),
        url: shop.url("/caf%C3%A9"),
        bytes: body,
        contentType: "text/html; charset=windows-1252",
      },
    });
  });

  test("is asked for by name, whatever the spec's headers say", async () => {
    const source = { headers: { "User-Agent": "Mozilla/5.0", HOST: "other.example", "Accept-Language": "de" } };
    const { shop } = await fetchOne("ok", { source, contact: "prix@société.example" });
    expect(shop.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/p"]);
    for (const { headers } of shop.requests) {
      expect(headers["user-agent"]).toMatch(/^sitespec\/\S+ \(\+prix@soci%C3%A9t%C3%A9\.example\)$/);
      expect(headers).toMatchObject({ host: `127.0.0.1:${shop.port}`, "accept-language": "de" });
    }
  });

  test.each([
    ["gzip", gzipSync("page"), "page"],
    ["deflate", deflateSync("page"), "page"],
    ["gzip, BR", brotliCompressSync(gzipSync("page")), "page"],
    ["none", "page", "page"],
    ["gzip", gzipSync("page".repeat(99)).subarray(0, 20), "connection"],
    ["gzip", gzipSync(Buffer.alloc(11 << 20)), "over_limit"],
    ["identity", Buffer.alloc(11 << 20), "over_limit"],
  ])("in %s coding, case %#", async (coding, body, expected) => {
    expect(brief((await fetchOne(encoded(coding, body))).result)).toBe(expected);
  });

  test("that is only a part of one is refused", async () => {
    expect(brief((await fetchOne({ status: 206, body: "<b>49" })).result)).toBe("http_error");
  });

  test("that ends before its stated length is never half a page", async () => {
    const { result } = await fetchOne((_request, response) => {
      response.writeHead(200, { "content-length": 100 }).write("<b>12", () => response.destroy());
    });
    expect(brief(result)).toBe("connection");
  });
});

describe("retries", () => {
  test.each([
    [401, "denied", 1],
    [403, "denied", 1],
    [404, "gone", 1],
    [410, "gone", 1],
    [400, "http_error", 1],
    [304, "http_error", 1],
    [204, "http_error", 1],
    [200, "http_error", 1],
    [501, "server_error", 1],
    [429, "rate_limited", 4],
    [500, "server_error", 4],
    [503, "server_error", 4],
  ])("HTTP %i with no body is %s after %i attempts", async (status, category, attempts) => {
    const { shop, result } = await fetchOne({ status });
    expect(result).toMatchObject({ ok: false, retries: attempts - 1, failure: { category, status } });
    expect(shop.paths()).toHaveLength(attempts);
  });

  test("mend a passing fault, and each attempt is reported", async () => {
    const shop = await startShop({ "/p": ["reset", { status: 502 }, "page"] });
    const attempts = [];
    const result = await openRun()
      .site(shop)
      .fetch(shop.url("/p"), { onAttempt: (attempt) => attempts.push(attempt) });
    expect(result).toMatchObject({ ok: true, retries: 2 });
    expect(attempts).toMatchObject([
      { attempt: 1, failure: { category: "connection" }, retryInMs: expect.any(Number) },
      { attempt: 2, status: 502, retryInMs: expect.any(Number) },
      { attempt: 3, status: 200 },
    ]);
  });

  test("a body that drips is a time-out", async () => {
    const drip = (_request, response) => {
      const timer = setInterval(() => response.write("."), 20);
      response.on("close", () => clearInterval(timer));
    };
    const { result } = await fetchOne(drip, { fetch: { timeout_s: 1, retries: 0 } });
    expect(result.failure).toMatchObject({ category: "timeout", message: expect.stringMatching(/^no complete/) });
  });

  test.each([
    { status: 503, headers: { "cf-mitigated": "challenge" } },
    { status: 202, headers: { "x-amzn-waf-action": "challenge" } },
    { status: 405, body: "<script>window.gokuProps = {}</script>" },
    { status: 429, body: "<title>Just a moment...</title><p>Verify you are human" },
  ])("a challenge with status $status is denied, and not asked for again", async (answer) => {
    const { shop, result } = await fetchOne(answer);
    expect(result.failure).toMatchObject({ category: "denied", status: answer.status, marker: expect.any(String) });
    expect(shop.paths()).toHaveLength(1);
  });

  test.each([
    { status: 429, body: "<title>429 Too Many Requests</title><h1>Too Many Requests</h1>" },
    { status: 503, body: "<title>One moment, please</title>", headers: { "retry-after": "0" } },
  ])("a throttle with status $status is no wall, whatever its title", async (answer) => {
    expect((await fetchOne([answer, "page"])).result).toMatchObject({ ok: true, retries: 1 });
  });

  test.each([
    [{ "retry-after": "7" }],
    [{ "retry-after": "Sun, 06 Nov 1994 08:49:44 GMT", date: "Sun, 06 Nov 1994 08:49:37 GMT" }],
    [{ "retry-after": "Sun Nov  6 08:49:44 1994", date: "Sun, 06 Nov 1994 08:49:37 GMT" }],
  ])("wait for %o, until aborted", async (headers) => {
    const shop = await startShop({ "/p": { status: 429, headers } });
    const stop = new AbortController();
    const onAttempt = ({ retryInMs }) => stop.abort(new Error(`would wait ${retryInMs}`));
    const fetching = openRun().site(shop).fetch(shop.url("/p"), { signal: stop.signal, onAttempt });
    await expect(fetching).rejects.toThrow("would wait 7000");
  });

  test("an abort ends a request in flight", async () => {
    const stop = new AbortController();
    const shop = await startShop({ "/p": () => void stop.abort(new Error("enough")) });
    await expect(openRun().site(shop).fetch(shop.url("/p"), { signal: stop.signal })).rejects.toThrow("enough");
  });
});

describe("a host", () => {
  test("that asks for too long a wait is left alone, by every spec", async () => {
    const shop = await startShop({ "/a": { status: 429, headers: { "retry-after": "3600" } }, "/b": "page" });
    const run = openRun();
    expect(brief(await run.site(shop).fetch(shop.url("/a")))).toBe("rate_limited");
    expect(brief(await run.site(shop).fetch(shop.url("/b")))).toBe("host_backed_off");
    expect(shop.paths()).toEqual(["/a"]);
  });

  test("that refuses five pages in a row is left alone, and others are not", async () => {
    const [shop, other] = [await startShop({ "*": { status: 403 }, "/4": "page" }), await startShop({ "*": "page" })];
    const run = openRun();
    const site = run.site(shop);
    const results = [];
    for (let page = 0; page < 12; page++) results.push(brief(await site.fetch(shop.url(`/${page}`))));
    expect(results.slice(8)).toEqual(["denied", "denied", "host_backed_off", "host_backed_off"]);
    expect((await run.site(shop).fetch(shop.url("/p"))).failure).toMatchObject({ status: 403 });
    expect(brief(await run.site(other).fetch(other.url("/p")))).toBe("page");
  });

  test.each([
    ["the strictest spec", {}, [{ max_rpm: 6000, min_interval_s: 0.2 }, {}]],
    ["max_rpm", {}, [{ max_rpm: 300 }, { max_rpm: 300 }]],
    ["Crawl-delay", { "/robots.txt": "User-agent: sitespec\nCrawl-delay: 0.2" }, [{}, {}]],
  ])("is paced across specs by %s", async (_name, routes, sources) => {
    const shop = await startShop({ "*": "page", ...routes });
    const run = openRun();
    const sites = sources.map((source) => run.site(shop, source));
    const startedAt = performance.now();
    await Promise.all(sites.flatMap((site) => [site.fetch(shop.url("/a")), site.fetch(shop.url("/b"))]));
    expect(shop.requests).toHaveLength(5);
    expect(shop.requests.at(-1).at - startedAt).toBeGreaterThanOrEqual(800);
  });

  test("gets one request a second by default", async () => {
    const startedAt = performance.now();
    const { shop } = await fetchOne("page", { source: { min_interval_s: undefined } });
    expect(shop.requests[1].at - startedAt).toBeGreaterThanOrEqual(1000);
  });
});

describe("redirects", () => {
  test("obey the allow rules and robots.txt at every step", async () => {
    const other = await startShop({ "*": "elsewhere" });
    const shop = await startShop({
      "/robots.txt": "User-agent: *\nDisallow: /p/private",
      "/p/host": redirect(other.url("/p/x")),
      "/p/path": redirect("/p/..%2Fadmin"),
      "/p/file": redirect("file:///dev/null"),
      "/p/robots": redirect("/p/private"),
      "/p/loop": redirect("/p/loop"),
    });
    const site = openRun().site(shop, { allow: { paths: ["/p/"] } });
    const results = await Promise.all(
      ["host", "path", "file", "robots", "loop"].map((name) => site.fetch(shop.url(`/p/${name}`))),
    );
    expect(results.map(brief)).toEqual([...Array(3).fill("url_not_allowed"), "robots_disallowed", "http_error"]);
    expect(other.requests).toEqual([]);
    expect(shop.paths().filter((path) => /admin|private/.test(path))).toEqual([]);
  });

  test("return the cookies that they set, without overriding the spec's", async () => {
    const answer = ({ headers }) =>
      headers.cookie.includes("seen")
        ? headers.cookie
        : redirect("/p", 302, { "set-cookie": ["seen=1; Path=/", "region=us"] });
    const { result } = await fetchOne(answer, { source: { headers: { Cookie: "region=de" } } });
    expect(brief(result)).toBe("seen=1; region=de");
  });
});

describe("robots.txt", () => {
  const padding = `${"#".repeat(99)}\n`;
  test.each([
    ["our own group", "User-agent: *\nDisallow: /\n\nUser-agent: SiteSpec\nAllow: /", "page"],
    ["a rule", "User-agent: *\nDisallow: /p$", "robots_disallowed"],
    ["an escaped rule", "User-agent: *\nDisallow: /%70", "robots_disallowed"],
    [
      "a rule within 500 KiB",
      `User-agent: *\n${padding.repeat(5100)}Disallow: /p\n${padding.repeat(5000)}`,
      "robots_disallowed",
    ],
    ["a rule past 500 KiB", `User-agent: *\n${padding.repeat(5200)}Disallow: /p\n`, "page"],
    ["an endless Crawl-delay", "User-agent: *\nCrawl-delay: 86400", "robots_disallowed"],
    ["a redirect", redirect("/rules"), "robots_disallowed"],
    ["a redirect loop", redirect("/robots.txt"), "page"],
    ["403", { status: 403 }, "page"],
    ["429", { status: 429 }, "rate_limited"],
    ["500", { status: 500 }, "server_error"],
    ["one 503", [{ status: 503 }, ""], "page"],
    ["a reset", "reset", "connection"],
  ])("with %s", async (_name, answer, expected) => {
    const routes = { "/robots.txt": answer, "/rules": "User-agent: *\nDisallow: /" };
    const { shop, result } = await fetchOne("page", { routes, source: { allow: { paths: ["/p"] } } });
    expect([brief(result), result.retries]).toEqual([expected, 0]);
    expect(shop.paths().includes("/p")).toBe(expected === "page");
  });

  test("that one spec may not reach does not stop another", async () => {
    const cdn = await startShop({ "/robots.txt": "" });
    const shop = await startShop({ "/robots.txt": redirect(cdn.url("/robots.txt")), "/p": "page" });
    const run = openRun();
    expect(brief(await run.site(shop).fetch(shop.url("/p")))).toBe("url_not_allowed");
    expect(brief(await run.site(shop, { urls: [shop.origin, cdn.origin] }).fetch(shop.url("/p")))).toBe("page");
  });
});

describe("addresses", () => {
  test.each([
    ["shop.example", {}, "address_refused"],
    ["shop.example", { allow_private_addresses: true }, "page"],
    ["localhost", {}, "page"],
  ])("%s at a loopback address, with %o", async (name, fetch, expected) => {
    const shop = await startShop({ "/p": "page" });
    const origin = `http://${name}:${shop.port}`;
    expect(brief(await openRun({ fetch }).site({ origin }).fetch(`${origin}/p`))).toBe(expected);
    expect(shop.requests).toHaveLength(expected === "page" ? 2 : 0);
  });

  test("a private address must be spelled out by the spec's URLs, or typed", async () => {
    const shop = await startShop({ "/p": "page" });
    const spec = specOf({ source: { min_interval_s: 0, allow: { hosts: [`127.0.0.1:${shop.port}`] } } });
    const run = openRun();
    expect(brief(await run.site(shop).fetch(shop.url("/p")))).toBe("page");
    expect(brief(await run.for(spec).fetch(shop.url("/p")))).toBe("address_refused");
    const typed = openRun({ typedUrls: [shop.url("/p")] });
    expect(brief(await typed.for(spec).fetch(shop.url("/p")))).toBe("page");
  });
});

test("stored pages are served by the URL of their expected file", async () => {
  const files = {
    "fixtures/shop/a.html": "current",
    "fixtures/shop/a.expected.yml": "url: https://shop.example/p?b=2&a=1",
    "fixtures/shop/old.html": "old",
    "fixtures/shop/old.expected.yml": "url: https://shop.example/p?a=1&b=2\nretired: true",
  };
  const site = openRun({ stored: true, files }).for(specOf({}));
  const urls = ["https://shop.example/p?a=1&b=2#top", "https://shop.example/q", "https://other.example/p"];
  const results = await Promise.all(urls.map((url) => site.fetch(url)));
  expect(results.map(brief)).toEqual(["current", "not_stored", "url_not_allowed"]);
});
