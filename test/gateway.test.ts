import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { brief, hasBrowser, openRun } from "./support/fetching.ts";
import { findProgram } from "./support/platform.ts";
import { startShop } from "./support/shop-server.ts";
import { withEnv } from "./support/with-env.ts";
import { workspace } from "./support/workspace.ts";

const TOKEN = "tok/en+0123456789abcdef";
const hasOpenssl = findProgram("openssl") !== undefined;
const hasProxy = hasOpenssl && findProgram("tinyproxy") !== undefined;

async function closedPort() {
  const { port, close } = await startShop();
  close();
  return port;
}

async function startProxy() {
  const port = await closedPort();
  const config = `Port ${port}\nListen 127.0.0.1\nLogLevel Connect\nBasicAuth user gateway-password\n`;
  const { root } = workspace({ "proxy.conf": config });
  const proxy = spawn("tinyproxy", ["-d", "-c", join(root, "proxy.conf")]);
  onTestFinished(() => void proxy.kill("SIGKILL"));
  let log = "";
  for (const stream of [proxy.stdout, proxy.stderr]) stream.on("data", (text) => (log += text));
  await vi.waitFor(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect").finally(() => socket.destroy());
  }, 10_000);
  return { url: `http://user:gateway-password@127.0.0.1:${port}`, log: () => log };
}

function certificate() {
  const { root, read } = workspace();
  const options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -keyout key -out cert";
  const subject = "-subj /CN=shop -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `req ${options} ${subject}`.split(" "), { cwd: root, stdio: "ignore" });
  return { key: read("key"), cert: read("cert"), path: join(root, "cert") };
}

describe("a secret header", () => {
  const headers = { Authorization: { env: "SITESPEC_TOKEN" }, "Accept-Language": "de" };

  test("does not follow a redirect to another origin, nor come back from one", async () => {
    withEnv({ SITESPEC_TOKEN: `Bearer ${TOKEN}\n` });
    const redirect = (location) => ({ status: 302, headers: { location } });
    const shop = await startShop({ "/a": redirect("/b"), "/d": "page" });
    const other = await startShop({ "/c": redirect(shop.url("/d")) });
    shop.routes["/b"] = redirect(other.url("/c"));
    const site = openRun().site(shop, { headers, urls: [shop.origin, other.origin] });
    expect(brief(await site.fetch(shop.url("/a")))).toBe("page");
    const sent = [...shop.requests, ...other.requests].filter(({ path }) => path !== "/robots.txt");
    expect(sent.map(({ path, headers }) => [path, headers.authorization, headers["accept-language"]])).toEqual([
      ["/a", `Bearer ${TOKEN}`, "de"],
      ["/b", `Bearer ${TOKEN}`, "de"],
      ["/d", undefined, "de"],
      ["/c", undefined, "de"],
    ]);
    expect(site).toMatchObject({ usesSecrets: true, secrets: [`Bearer ${TOKEN}`] });
  });

  test("that the shop echoes is in no result", async () => {
    withEnv({ SITESPEC_TOKEN: `Bearer ${TOKEN}` });
    const shop = await startShop({
      "/a": { status: 302, headers: { location: `/b?t=${encodeURIComponent(TOKEN)}` } },
      "/b": `9,99 € <a data-t="${TOKEN}">`,
      "/wide": Buffer.from(`\ufeff<p>${TOKEN}`, "utf16le"),
      "/c": { status: 302, headers: { location: `app:${TOKEN}` } },
      "/d": { status: 302, headers: { location: `app:${"x".repeat(100)}${TOKEN}` } },
    });
    const site = openRun().site(shop, { headers });
    const result = await site.fetch(shop.url("/a"));
    expect([brief(result), result.page.url]).toEqual(['9,99 € <a data-t="REDACTED">', shop.url("/b?t=REDACTED")]);
    expect((await site.fetch(shop.url("/wide"))).page.bytes).toEqual(Buffer.from("\ufeff<p>REDACTED", "utf16le"));
    expect((await site.fetch(shop.url("/c"))).failure.message).toContain("app:REDACTED");
    expect((await site.fetch(shop.url("/d"))).failure.message).not.toContain(TOKEN.slice(0, 6));
  });

  test.each([
    ["", "SITESPEC_TOKEN"],
    ["two\nlines", "Authorization"],
  ])("with the value %j fails before any request", async (value, named) => {
    withEnv({ SITESPEC_TOKEN: value });
    const shop = await startShop();
    const { failure } = await openRun().site(shop, { headers }).fetch(shop.url("/p"));
    expect(failure).toMatchObject({ category: "not_configured", message: expect.stringContaining(named) });
    expect(shop.requests).toEqual([]);
  });
});

test.skipIf(!hasOpenssl)("a certificate that is not trusted is a failure, and is not retried", async () => {
  const shop = await startShop({ "/p": "page" }, certificate());
  const { failure } = await openRun().site(shop).fetch(shop.url("/p"));
  expect(failure).toMatchObject({ category: "connection", message: expect.stringContaining("no secure connection") });
});

test.each([
  ["unset", async () => "", "not_configured"],
  ["no URL", async () => "ftp://user:gateway-password@127.0.0.1", "not_configured"],
  ["down", async () => `user:gateway-password@127.0.0.1:${await closedPort()}`, "proxy_error"],
])("a gateway that is %s never gives way to a direct connection", async (_name, gateway, category) => {
  const shop = await startShop({ "/p": "page" });
  const run = openRun();
  withEnv({ SITESPEC_PROXY: await gateway(), NO_PROXY: "*" });
  const result = await run.site(shop, { proxy_env: "SITESPEC_PROXY" }).fetch(shop.url("/p"));
  expect(brief(result)).toBe(category);
  expect(JSON.stringify(result)).not.toContain("gateway-password");
  expect(shop.requests).toEqual([]);
  expect(brief(await run.site(shop).fetch(shop.url("/p")))).toBe("page");
});

test("the address rules hold behind a proxy", async () => {
  const proxy = await startShop({ "*": "page" });
  withEnv({ SITESPEC_PROXY: proxy.origin });
  const origin = `http://shop.example:${proxy.port}`;
  const site = openRun().site({ origin }, { proxy_env: "SITESPEC_PROXY" });
  expect(brief(await site.fetch(`${origin}/p`))).toBe("address_refused");
  expect(proxy.requests).toEqual([]);
});

describe.skipIf(!hasProxy)("through tinyproxy", () => {
  const proxied = ({ requests }) => requests.map(({ path, headers }) => [path, /tinyproxy/.test(headers.via)]);

  test("the standard variables apply, and NO_PROXY exempts", async () => {
    const [proxy, shop, exempt] = [await startProxy(), await startShop({ "/p": "page" }), await startShop()];
    const run = openRun();
    withEnv({ HTTP_PROXY: proxy.url, NO_PROXY: `127.0.0.1:${exempt.port}` });
    expect(brief(await run.site(shop).fetch(shop.url("/p")))).toBe("page");
    await run.site(exempt).fetch(exempt.url("/p"));
    expect(
      proxied(shop)
        .concat(proxied(exempt))
        .map(([, via]) => via),
    ).toEqual([true, true, false, false]);
  });

  test.each(["http", "https"])("a missing password is the proxy's failure, over %s", async (scheme) => {
    const shop = await startShop({}, scheme === "https" ? certificate() : undefined);
    withEnv({ SITESPEC_PROXY: (await startProxy()).url.replace(/user.*@/, "") });
    const { failure } = await openRun().site(shop, { proxy_env: "SITESPEC_PROXY" }).fetch(shop.url("/p"));
    expect(failure).toMatchObject({ category: "proxy_error", message: "the proxy answered HTTP 407" });
  });

  test.skipIf(!hasBrowser)("go the browser's requests", async () => {
    const shop = await startShop({ "/p": '<script src="/s.js"></script>', "/s.js": 'document.write("<b>9</b>")' });
    withEnv({ SITESPEC_PROXY: (await startProxy()).url });
    const site = openRun().site(shop, { proxy_env: "SITESPEC_PROXY", render: { wait_for: "b" } });
    expect(brief(await site.fetch(shop.url("/p")))).toContain("<b>9</b>");
    expect(proxied(shop)).toEqual(["/robots.txt", "/p", "/s.js"].map((path) => [path, true]));
  });

  test("the command tunnels HTTPS, and the shop never sees the gateway's password", async () => {
    const tls = certificate();
    const [proxy, shop] = [await startProxy(), await startShop({ "/p": "<b>9.99</b>" }, tls)];
    const spec = {
      version: "1.0.0",
      site: "shop.example",
      fields: { price: { strategies: [{ type: "css", selector: "b" }] } },
      source: { urls: [shop.url("/p")], min_interval_s: 0, proxy_env: "SITESPEC_PROXY" },
    };
    const { json } = await workspace({ "schemas/shop.json": JSON.stringify(spec) }).json(
      ["extract", "shop", shop.url("/p")],
      {
        SITESPEC_PROXY: proxy.url,
        NODE_EXTRA_CA_CERTS: tls.path,
      },
    );
    expect(json.records[0].data).toEqual({ price: "9.99" });
    await vi.waitFor(() => expect(proxy.log()).toContain(`CONNECT 127.0.0.1:${shop.port}`));
    expect(shop.requests.map(({ headers }) => headers["proxy-authorization"])).toEqual([undefined, undefined]);
  });
});
