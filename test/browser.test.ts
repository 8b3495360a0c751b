import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { brief, hasBrowser, openRun } from "./support/fetching.ts";
import { startShop } from "./support/shop-server.ts";
import { withEnv } from "./support/with-env.ts";

const script = (body, headers = {}) => ({ body, headers: { "content-type": "text/javascript", ...headers } });
const redirect = (location) => ({ status: 302, headers: { location } });
const SHOW = `fetch("/api").then((r) => r.text()).then((text) => {
  document.body.append(Object.assign(document.createElement("b"), { className: "price", textContent: text }));
})`;
const render = { wait_for: "b.price:contains('9')" };

test("a missing browser says how to get one", async () => {
  const shop = await startShop();
  const site = openRun({ fetch: { browser: "no-such-browser" } }).site(shop, { render });
  const { failure } = await site.fetch(shop.url("/p"));
  expect(failure).toMatchObject({ category: "not_configured", message: expect.stringContaining("apt-get install") });
});

describe.skipIf(!hasBrowser)("in a real browser", () => {
  test("the cookies of `before` go with a page's own requests too", async () => {
    const shop = await startShop({
      "/store": { body: "ok", headers: { "set-cookie": "store=9" } },
      "/p": `<body><script>${SHOW}</script>`,
      "/api": ({ headers }) => headers.cookie ?? "none",
    });
    const site = openRun().site(shop, { render, before: [shop.url("/store")] });
    expect(brief(await site.fetch(shop.url("/p")))).toContain('<b class="price">store=9</b>');
  });

  test("a page is rendered through our client, and returned as UTF-8", async () => {
    withEnv({ SITESPEC_TOKEN: "token-for-the-shop" });
    const cdn = await startShop({ "/old.js": redirect("/app.js"), "/app.js": script(SHOW) });
    const html = `<!doctype html><meta charset="windows-1252"><h1>Caf\xe9</h1><img src="/a.png"><script src="${cdn.url("/old.js")}"></script>`;
    const headers = {
      "content-type": "text/html",
      "content-security-policy": `script-src ${cdn.origin}`,
      "set-cookie": ["a=1", "b=2"],
    };
    const shop = await startShop({
      "/hop": '<script>location.href = "/moved"</script>',
      "/moved": redirect("/p"),
      "/p": { body: Buffer.from(html, "latin1"), headers },
      "/api": [{ status: 503 }, "9,99 €"],
    });
    const site = openRun().site(shop, {
      render,
      urls: [shop.origin, cdn.origin],
      headers: { "X-Token": { env: "SITESPEC_TOKEN" }, "Accept-Language": "de" },
    });
    for (const path of ["/moved", "/hop"]) {
      const result = await site.fetch(shop.url(path));
      expect(brief(result)).toMatch(/^<!DOCTYPE html>.*Café.*<b class="price">9,99 €<\/b>/);
      expect(result.page).toMatchObject({ url: shop.url("/p"), contentType: "text/html; charset=utf-8" });
    }
    expect(shop.paths()).toEqual(["/moved", "/p", "/api", "/api", "/hop", "/moved", "/p", "/api"]);
    expect(cdn.paths()).toEqual(["/old.js", "/app.js"]);
    expect(shop.requests.at(-1).headers).toMatchObject({
      cookie: "a=1; b=2",
      "x-token": "token-for-the-shop",
      "accept-language": "de",
    });
    expect(cdn.requests.filter(({ path, headers }) => path !== "/robots.txt" && headers["x-token"])).toEqual([]);
    for (const request of [...shop.requests, ...cdn.requests])
      expect(request.headers["user-agent"]).toMatch(/^sitespec\//);
  });

  test("a placeholder is not taken for the price", async () => {
    const shop = await startShop({
      "/p": `<b>0.99</b><script>fetch("/adverts");
        fetch("/api").then((r) => r.ok && r.text()).then((text) => { if (text) document.querySelector("b").textContent = text })</script>`,
      "/api": [() => sleep(700, "49.99"), { status: 503 }],
      "/adverts": { status: 500 },
    });
    const site = openRun().site(shop, { render: { wait_for: "b", skip: ["/adverts"] } });
    expect(brief(await site.fetch(shop.url("/p")))).toContain("<b>49.99</b>");
    expect(brief(await site.fetch(shop.url("/p")))).toBe("server_error");
    expect(shop.paths()).not.toContain("/adverts");
  });

  const priced = (api, placeholder = "<b>0.99</b>", method = "GET") =>
    `${placeholder}<script>fetch("${api}", { method: "${method}" }).then((r) => r.ok && r.text())
      .then((text) => { if (text) document.querySelector("b").textContent = text })</script>`;
  const DRAWN = '<script>document.write("<b>0.99</b>")</script>';

  test("nor is it where the page is slow to load, and asks for its price just after", async () => {
    const shop = await startShop({
      "/p": `<b>0.99</b><script>for (const end = Date.now() + 900; Date.now() < end; );
        setTimeout(() => fetch("/api").then((r) => r.text()).then((text) => (document.querySelector("b").textContent = text)), 250)</script>`,
      "/api": "49.99",
    });
    const site = openRun().site(shop, { render: { wait_for: "b" } });
    expect(brief(await site.fetch(shop.url("/p")))).toContain("<b>49.99</b>");
  });

  test("nor is it where the price request is refused, missing or slow", async () => {
    const shop = await startShop({
      "/robots.txt": "User-agent: *\nDisallow: /private",
      "/robots": priced("/private"),
      "/denied": priced("/403", DRAWN),
      "/missing": priced("/404"),
      "/posted": priced("/500", DRAWN, "POST"),
      "/slow": priced("/late"),
      "/polls": `${priced("/now")}<script>setInterval(() => fetch("/now"), 200)</script>`,
      "/again":
        '<b>0.99</b><script>fetch("/401").then(() => fetch("/401")).then(() => document.querySelector("b").textContent = 49.99)</script>',
      "/401": [{ status: 401 }, "ok"],
      "/403": { status: 403 },
      "/500": { status: 500 },
      "/late": () => sleep(7000, "49.99"),
      "/now": "49.99",
    });
    const site = openRun().site(shop, { render: { wait_for: "b" } });
    const paths = ["/slow", "/polls", "/again", "/robots", "/denied", "/missing", "/posted"];
    const results = await Promise.all(paths.map((path) => site.fetch(shop.url(path))));
    const price = expect.stringContaining("<b>49.99</b>");
    expect(results.map(brief)).toEqual([
      price,
      price,
      price,
      "robots_disallowed",
      "denied",
      "render_error",
      "server_error",
    ]);
    expect(results[3].failure.message).toMatch(/\/private.*`source\.render\.skip`/);
  });

  test("scripts and prices may come from other hosts, and a tracker's failure does not matter", async () => {
    const cors = { "access-control-allow-origin": "*" };
    const other = await startShop({
      "/robots.txt": "User-agent: *\nDisallow: /track",
      "/app.js": script(SHOW),
      "/down": { status: 503, headers: cors },
    });
    const at = `http://cdn.test:${other.port}`;
    const shop = await startShop({
      "/p": `<body><script src="${at}/app.js"></script><script src="${at}/track.js"></script><script>fetch("${at}/track")</script>`,
      "/api": "9.99",
      "/no-script": `<b>0.99</b><script src="${at}/down"></script>`,
      "/no-price": priced(`${at}/down`, DRAWN),
    });
    const site = openRun({ fetch: { allow_private_addresses: true } }).site(shop, { render: { wait_for: "b" } });
    const results = await Promise.all(["/p", "/no-script", "/no-price"].map((path) => site.fetch(shop.url(path))));
    expect(results.map(brief)).toEqual([expect.stringContaining(">9.99</b>"), "server_error", "server_error"]);
    expect(other.paths().join()).not.toContain("/track");
  });

  test("nothing in a page reaches an address that the spec does not name", async () => {
    let connections = 0;
    const bystander = createServer((socket) => socket.destroy(void connections++));
    await new Promise((resolve) => bystander.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void bystander.close());
    const at = `127.0.0.1:${bystander.address().port}`;
    const reach = `fetch("http://${at}/").catch(() => {}); new WebSocket("ws://${at}/");`;
    const shop = await startShop({
      "/p": `<title></title><link rel="preconnect" href="http://${at}"><link rel="prefetch" href="http://${at}/"><iframe src="/away"></iframe>
        <script src="/away"></script><script>${reach} new Worker("/worker.js"); new SharedWorker("/worker.js");
        navigator.serviceWorker.register("/worker.js"); navigator.sendBeacon("http://${at}/"); open("http://${at}/");
        new Worker("/private"); document.title = "ran"</script>`,
      "/robots.txt": "User-agent: *\nDisallow: /private",
      "/away": redirect(`http://${at}/`),
      "/worker.js": script(reach),
      "/leave": `<script>location.href = "http://${at}/"</script>`,
    });
    const site = openRun().site(shop, { render: { wait_for: "title" } });
    expect(brief(await site.fetch(shop.url("/p")))).toContain("<title>ran</title>");
    expect(brief(await site.fetch(shop.url("/leave")))).toBe("url_not_allowed");
    expect(shop.paths()).toContain("/away");
    expect(shop.paths()).not.toContain("/private");
    expect(connections).toBe(0);
  });

  test("a page that never gets ready is told apart by its cause", async () => {
    const shop = await startShop({
      "/redesigned": "<i>9.99</i>",
      "/removed": '<p class="removed">',
      "/broken": `<script>${SHOW}</script>`,
      "/api": { status: 500 },
      "/spins": "<script>for (;;);</script>",
      "/greedy":
        '<script>document.documentElement.append("x".repeat(11 << 20)); document.documentElement.hidden = true</script>',
      "/wall": { status: 403 },
    });
    const site = openRun({ fetch: { timeout_s: 6 } }).site(shop, { render }, { page: { gone: [".removed"] } });
    const paths = ["/redesigned", "/spins", "/removed", "/broken", "/greedy", "/wall"];
    const results = await Promise.all(paths.map((path) => site.fetch(shop.url(path))));
    expect(results.map(brief)).toEqual([
      expect.stringContaining("<i>9.99</i>"),
      "timeout",
      expect.stringContaining("removed"),
      "server_error",
      "over_limit",
      "denied",
    ]);
  });
});
