// From a home page to a whole catalogue.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { exportRecords } from "../src/commands/export.ts";
import { monitor } from "../src/commands/monitor.ts";
import { newSpec } from "../src/commands/new.ts";
import { test as replay } from "../src/commands/test.ts";
import { corpusBytes, corpusJson, hasCorpus } from "./support/corpus.ts";
import { htmlPage, listing, oldLayout } from "./support/layouts.ts";
import { json, queryOf, range, sitemap } from "./support/monitoring.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { productsOf, SHOPS } from "./support/twelve-shops.ts";
import { withEnv } from "./support/with-env.ts";
import { PROJECT, workspace } from "./support/workspace.ts";

const UNPACED = `${QUICK_CONFIG}defaults: { source: { min_interval_s: 0 } }\n`;
const [SHOPIFY, WOOCOMMERCE] = [
  ...readFileSync(join(PROJECT, "docs/reference/feeds.md"), "utf8").matchAll(/^```yaml\n(.*?)^```/gms),
].map(([, text]) => parse(text));

const tool = (n: number) => ({ slug: `tool-${n}`, name: `Tool ${n}`, sku: `T-${1000 + n}`, price: `${10 + n}.50` });
const home = (...links: string[]) =>
  htmlPage(`<nav class="menu">${links.map((link) => `<a href="${link}">${link}</a>`).join("")}</nav><h1>Welcome</h1>`);
const productRoutes = (count: number, pathOf = ({ slug }) => `/p/${slug}`) =>
  Object.fromEntries(range(count).map((n) => [pathOf(tool(n)), oldLayout(tool(n))]));
const grid = (numbers: number[], next?: string) => listing(numbers.map(tool), ["grid", "card", "cost", "next"], next);
const pricesOf = (count: number) => range(count).map((n) => tool(n).price);
const index = (urls: string[]) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join("")}</sitemapindex>`;

async function drafted(shop, options = {}, space = workspace({ "sitespec.yml": UNPACED })) {
  const cwd = space.root;
  const { name = "shop" } = options;
  const report = await newSpec({ cwd, name, urls: [shop.url("/")], ...options });
  expect(report.failing).toEqual([]);
  expect(report.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  shop.requests.length = 0;
  const [site] = (await monitor({ cwd, specs: [name] })).sites;
  expect(site).toMatchObject({ decision: "published", alerts: [] });
  const records = (await exportRecords({ cwd, specs: [name] }))
    .filter(({ status }) => status === "seen")
    .map(({ data }) => data);
  const prices = records.map(({ price }) => price).sort((a, b) => a - b);
  return { space, report, records, prices, spec: parse(space.read(`schemas/${name}.yml`)) };
}

describe("a feed", () => {
  const shopify = (count: number, pages = productRoutes(count, ({ slug }) => `/products/${slug}`)) => ({
    "/": home(),
    ...pages,
    "/products.json": (request) => {
      const { limit, page = 1 } = queryOf(request);
      const products = range(count)
        .slice((page - 1) * limit, page * limit)
        .map((n) => {
          const { slug, name, sku, price } = tool(n);
          return {
            id: n,
            handle: slug,
            title: name,
            variants: [{ id: 9000 + n, title: "Default Title", sku, price, compare_at_price: null, available: true }],
          };
        });
      return json({ products });
    },
  });

  test("of Shopify gives 1,000 products in 6 requests, in the currency of the pages", async () => {
    const shop = await startShop(shopify(1000));
    const { report, prices, spec, space } = await drafted(shop);
    expect(report.catalogue).toMatchObject({
      source: "feed",
      summary: expect.stringContaining("agree with 5 product pages"),
    });
    expect(prices).toEqual(pricesOf(1000));
    expect(shop.requests).toHaveLength(6);
    expect(spec.fields).toEqual({ ...SHOPIFY.fields, currency: { strategies: [{ type: "const", value: "GBP" }] } });
    expect((await replay({ cwd: space.root })).diagnostics ?? []).toEqual([]);
  });

  test("with a gift priced at zero is drafted, with a notice, and gives no record for it", async () => {
    const routes = shopify(6);
    const withGift = (request) => {
      const reply = routes["/products.json"](request);
      return { ...reply, body: reply.body.replace('"16.50"', '"0.00"') };
    };
    const shop = await startShop({ ...routes, "/products.json": withGift });
    const { report, prices, space } = await drafted(shop);
    expect(report.diagnostics).toMatchObject([{ severity: "notice", message: expect.stringContaining("1 product") }]);
    expect(prices).toEqual(pricesOf(5));
    expect((await replay({ cwd: space.root })).verdict).toBe("pass");
  });

  test("is passed over where the pages show other prices, or robots.txt forbids it", async () => {
    const discounted = Object.fromEntries(
      range(4).map((n) => [`/products/tool-${n}`, oldLayout({ ...tool(n), price: `${n}.25` })]),
    );
    const shop = await startShop(shopify(4, discounted));
    shop.routes["/sitemap.xml"] = sitemap(Object.keys(discounted).map(shop.url));
    const { report, prices } = await drafted(shop);
    expect(report.catalogue.passedOver).toEqual([
      { source: "feed", reason: expect.stringMatching(/shows 1\.25, where the feed has 11\.50/) },
    ]);
    expect(prices).toEqual(["1.25", "2.25", "3.25", "4.25"]);

    shop.routes["/robots.txt"] = "User-agent: *\nDisallow: /*.json";
    const cwd = workspace({ "sitespec.yml": UNPACED }).root;
    await expect(newSpec({ cwd, name: "shop", urls: [shop.url("/")], source: "feed" })).rejects.toThrow(/robots\.txt/);
    expect(shop.paths().filter((path) => path.includes(".json"))).toEqual([]);
  });

  test.each([
    ["as documented", { decimals: 2, links: true, types: true }, 5],
    ["behind a proxy that drops `Link`", { decimals: 2, links: false, types: true }, 6],
    ["with three decimals, and no filter by type", { decimals: 3, links: true, types: false }, 4],
  ])("of WooCommerce is read %s", async (_case, { decimals, links, types }, requests) => {
    const shop = await startShop({ "/": home(), ...productRoutes(250) });
    shop.routes["/wp-json/wc/store/v1/products"] = (request) => {
      const { type, per_page: size, page = 1 } = queryOf(request);
      const all = type === "simple" || !types ? range(250) : [];
      const items = all.slice((page - 1) * size, page * size).map((n) => {
        const units = String(tool(n).price * 10 ** decimals);
        const prices = { price: units, regular_price: units, currency_code: "GBP", currency_minor_unit: decimals };
        return { id: n, name: tool(n).name, permalink: shop.url(`/p/tool-${n}`), prices, is_in_stock: true };
      });
      const next = `<${shop.url(request.url.replace(/&page=\d+/, ""))}&page=${Number(page) + 1}>; rel="next"`;
      return json(items, links && page * size < all.length ? { link: next } : {});
    };
    const { prices, spec } = await drafted(shop);
    expect(prices).toEqual(pricesOf(250));
    expect(shop.requests).toHaveLength(requests);
    if (decimals === 2) expect(spec.fields).toEqual(WOOCOMMERCE.fields);
  });

  test("of a twin keeps its own unit", async () => {
    const serve = async (decimals) => {
      const shop = await startShop({ "/": home(), ...productRoutes(3) });
      const items = range(3).map((id) => ({
        id,
        permalink: shop.url(`/p/tool-${id}`),
        prices: { price: String(tool(id).price * 10 ** decimals), currency_code: "GBP", currency_minor_unit: decimals },
      }));
      shop.routes["/wp-json/wc/store/v1/products"] = (request) => json(queryOf(request).type === "simple" ? items : []);
      return shop;
    };
    const { space } = await drafted(await serve(2));
    const { prices, spec } = await drafted(await serve(3), { name: "twin", extends: "shop" }, space);
    expect([prices, Object.keys(spec.fields).sort()]).toEqual([pricesOf(3), ["decimals", "list_price", "price"]]);
  });

  test("of a twin whose currency cannot be told does not get its parent's", async () => {
    const { space } = await drafted(await startShop(shopify(3)));
    const dollars = range(3).map((n) => [
      `/products/tool-${n}`,
      oldLayout(tool(n)).replaceAll("£", "$").replace("en-GB", "en"),
    ]);
    const shop = await startShop(shopify(3, Object.fromEntries(dollars)));
    const { records } = await drafted(shop, { name: "twin", extends: "shop" }, space);
    expect(records.map(({ currency }) => currency)).toEqual([null, null, null]);
  });

  test("of WooCommerce has the types of product that plugins add", async () => {
    const shop = await startShop({ "/": home(), ...productRoutes(6) });
    const items = ["simple", "simple", "simple", "bundle", "subscription", "simple", "grouped"].map((type, index) => ({
      id: index + 1,
      type,
      permalink: shop.url(`/p/tool-${index + 1}`),
      prices: { price: String(tool(index + 1).price * 100), currency_code: "GBP", currency_minor_unit: 2 },
    }));
    shop.routes["/wp-json/wc/store/v1/products"] = (request) => {
      const { type, page = "1" } = queryOf(request);
      return json(items.filter((item) => page === "1" && item.type === (type ?? item.type)));
    };
    expect((await drafted(shop)).prices).toEqual(pricesOf(6));
  });
});

describe("a sitemap", () => {
  const articles = Object.fromEntries(
    range(30).map((n) => [`/blog/post-${n}`, htmlPage(`<h1>Post ${n}</h1><p>Words.</p>`)]),
  );

  test("is read for its products alone", async () => {
    const products = productRoutes(25);
    const shop = await startShop({ "/": home(), ...products, ...articles });
    Object.assign(shop.routes, {
      "/robots.txt": `Sitemap: ${shop.url("/maps/all.xml")}`,
      "/maps/all.xml": index(["/maps/posts.xml", "/maps/products-1.xml", "/maps/products-2.xml"].map(shop.url)),
      "/maps/posts.xml": sitemap(Object.keys(articles).map(shop.url)),
      "/maps/products-1.xml": sitemap(Object.keys(products).slice(0, 20).map(shop.url)),
      "/maps/products-2.xml": sitemap(Object.keys(products).slice(20).map(shop.url)),
    });
    const { prices, spec } = await drafted(shop);
    expect(prices).toEqual(pricesOf(25));
    expect(spec.source).toEqual({ sitemap: { url: shop.url("/"), match: "/p/", within: "product" } });
    expect(shop.paths().filter((path) => path.includes("post"))).toEqual([]);
  });

  test.each([
    ["at the root", ({ slug }) => `/${slug}.html`],
    ["in many categories", ({ slug, sku }) => `/${"abcdefghijkl"[sku.slice(-2) % 12]}-tools/${slug}`],
    ["under a folder of the shop's own", ({ slug }) => `/wares/${slug}`],
  ])("loses none of the products that stand %s", async (_case, pathOf) => {
    const pages = { ...articles, "/tools.html": grid(range(8)), ...productRoutes(30, pathOf) };
    const shop = await startShop({ "/": home(), ...pages });
    shop.routes["/map.xml"] = sitemap(Object.keys(pages).map(shop.url));
    expect((await drafted(shop, { urls: [shop.url("/map.xml")] })).prices).toEqual(pricesOf(30));
  });

  test("loses none of those in the sitemaps that `new` did not read, and spares the blog", async () => {
    const products = productRoutes(30, ({ slug, sku }) => `/${sku.slice(-2) <= 20 ? "tools" : "garden"}/${slug}`);
    const maps = [Object.keys(articles), ...Object.keys(products).map((path) => [path])];
    const shop = await startShop({ "/": home(), ...articles, ...products });
    shop.routes["/sitemap.xml"] = index(maps.map((_paths, n) => shop.url(`/map-${n}.xml`)));
    for (const [n, paths] of maps.entries()) shop.routes[`/map-${n}.xml`] = sitemap(paths.map(shop.url));
    expect((await drafted(shop)).prices).toEqual(pricesOf(30));
    expect(shop.paths().filter((path) => path.includes("post"))).toEqual([]);
  });

  test.each([
    ["are few, among many other shapes", (n) => `/${"abcdefghijklmnopqrstuvwxyz"[n % 25]}x-guides/post-${n}`, 0],
    ["failed while `new` looked", (n) => `/blog/post-${n}`, 4],
  ])("loses none of the products outside `/p/` that %s", async (_case, pathOf, failures) => {
    const guides = Object.fromEntries(range(50).map((n) => [pathOf(n), htmlPage(`<h1>Post ${n}</h1>`)]));
    const outlet = [...Array(failures).fill({ status: 500 }), oldLayout(tool(7))];
    const pages = { ...guides, ...productRoutes(6), "/outlet/tool-7": outlet };
    const shop = await startShop({ "/": home(), ...pages });
    shop.routes["/sitemap.xml"] = sitemap(Object.keys(pages).map(shop.url));
    expect((await drafted(shop)).prices).toEqual(pricesOf(7));
  });

  test("loses none of those under an inner index", async () => {
    const paths = Object.keys(productRoutes(6));
    const shop = await startShop({ "/": home(), ...productRoutes(6) });
    Object.assign(shop.routes, {
      "/sitemap.xml": index(["/products-1.xml", "/outlet.xml"].map(shop.url)),
      "/outlet.xml": index([shop.url("/products-2.xml")]),
      "/products-1.xml": sitemap(paths.slice(0, 4).map(shop.url)),
      "/products-2.xml": sitemap(paths.slice(4).map(shop.url)),
    });
    expect((await drafted(shop)).prices).toEqual(pricesOf(6));
  });

  test.each(["", "/fr"])("keeps to the edition of the home page %s/", async (edition) => {
    const dearer = (folder) =>
      Object.fromEntries(
        range(6).map((n) => [
          `${folder}/p/tool-${n}`,
          oldLayout({ ...tool(n), price: folder === edition ? tool(n).price : "99.00" }),
        ]),
      );
    const pages = { ...dearer(""), ...dearer("/fr"), ...dearer("/en-ca") };
    const shop = await startShop({ [`${edition}/`]: home(), ...pages });
    shop.routes["/sitemap.xml"] = sitemap(Object.keys(pages).map(shop.url));
    expect((await drafted(shop, { urls: [shop.url(`${edition}/`)] })).prices).toEqual(pricesOf(6));
  });
});

test("without a sitemap, the menu leads to every category and through its pages", async () => {
  const shop = await startShop({
    "/": home("/hand-tools", "/machines", "/about", "/cart", "/hand-tools?sort=price", "/?add-to-cart=5"),
    "/hand-tools": grid(range(8), "/hand-tools?page=2"),
    "/hand-tools?page=2": grid([9, 10, 11]),
    "/machines": home("/machines/action-saws", "/machines/lathes"),
    "/machines/lathes": grid([17]),
    "/machines/action-saws": grid([11, 12, 13, 14, 15, 16]),
    ...productRoutes(17),
  });
  const { prices, spec } = await drafted(shop);
  expect(prices).toEqual(pricesOf(17));
  expect(spec.source.urls).toEqual(["/hand-tools", "/machines/action-saws", "/machines/lathes"].map(shop.url));
});

describe("the menu leads to a second category", () => {
  const [first, second] = [grid(range(8)), grid(range(14).slice(8))];
  const french = (page) => page.replace("en-GB", "fr-FR").replaceAll("/p/tool", "/fr/p/outil");
  test.each([
    ["named like a feed", { "/": home("/tools", "/pets/feed"), "/pets/feed": second }],
    ["named like an action", { "/": home("/tools", "/games/action"), "/games/action": second }],
    ["named like a language", { "/": home("/tools", "/tv/"), "/tv/": second }],
    ["whose link has an order", { "/": home("/tools", "/saws?sort=new"), "/saws": second }],
    [
      "whose link has a view",
      { "/": home("/tools", "/i.php?view=category&id=2"), "/i.php?view=category&id=2": second },
    ],
    [
      "five levels down",
      {
        "/": home("/tools", "/a"),
        "/a": home("/b"),
        "/b": home("/c"),
        "/c": home("/d"),
        "/d": home("/e"),
        "/e": second,
      },
    ],
    [
      "from a home page named `/home` that features some",
      {
        "/": { status: 302, headers: { location: "/home" } },
        "/home": home("/tools", "/saws") + grid(range(4)),
        "/saws": second,
      },
    ],
    [
      "and not to another language's",
      {
        "/": home("/tools", "/saws", "/fr"),
        "/saws": second,
        "/fr": french(home("/fr/outils")),
        "/fr/outils": french(first),
        "*": ({ url }) =>
          url.startsWith("/fr/p/") ? oldLayout({ ...tool(url.at(-1)), price: "99.00" }) : { status: 404 },
      },
    ],
    [
      "behind tiles that name a lowest price",
      {
        "/": home("/tools", "/machines"),
        "/machines": listing(
          ["Saws", "Lathes", "Mills", "Planers"].map((name) => ({ slug: name, name, price: "19.50" })),
          ["grid", "card", "cost", "next"],
        )
          .replaceAll("/p/", "/machines/")
          .replaceAll(">£", ">from £"),
        "/machines/Saws": second,
        "/machines/Lathes": grid(range(4)),
        "/machines/Mills": grid(range(5)),
        "/machines/Planers": grid(range(6)),
      },
    ],
    ["that is a second page, which only a button loads", { "/": home("/tools"), "/tools?page=2": second }],
  ])("%s", async (_case, routes) => {
    const shop = await startShop({ "/tools": first, ...productRoutes(14), ...routes });
    expect((await drafted(shop)).prices).toEqual(pricesOf(14));
  });
});

test("a category that cannot be read is not left out in silence", async () => {
  const routes = {
    "/c?language=en": grid(range(8)),
    "/c?language=fr": grid(range(9)),
    "/d?language=en": { status: 500 },
  };
  const shop = await startShop({ "/": home(...Object.keys(routes)), ...routes, ...productRoutes(8) });
  const { report, spec } = await drafted(shop);
  expect(spec.source.urls).toEqual([shop.url("/c?language=en")]);
  expect(report.diagnostics).toMatchObject([{ code: "catalogue-incomplete" }]);
  expect(report.unused).toMatchObject([{ page: shop.url("/d?language=en") }]);
});

test("a home page that leads nowhere says what was tried, and writes nothing", async () => {
  const shop = await startShop({ "/": home("/cart", "/?add-to-cart=5", "/logout") });
  const space = workspace({ "sitespec.yml": UNPACED });
  const { code, stderr } = await space.run(["new", "shop", shop.url("/")]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/feed: .*sitemap: .*404.*listings: /s);
  expect(shop.paths().filter((path) => /cart|logout/.test(path))).toEqual([]);
  expect(() => space.read("schemas/shop.yml")).toThrow();
});

describe("--header", () => {
  const guarded = () =>
    startShop({
      "*": ({ headers }) =>
        headers["x-store"] === "9" && headers.authorization === "Bearer open-sesame"
          ? oldLayout(tool(1), "<!-- Bearer open-sesame -->")
          : { status: 403 },
    });

  test("is sent and written, and a secret only by its name", async () => {
    const shop = await guarded();
    withEnv({ SITESPEC_KEY: "Bearer open-sesame" });
    const headers = ["X-Store: 9", "Authorization: { env: SITESPEC_KEY }"];
    const { spec, space, report } = await drafted(shop, { urls: [shop.url("/p/1")], headers });
    expect(spec.source.headers).toEqual({ "X-Store": "9", Authorization: { env: "SITESPEC_KEY" } });
    expect(space.read(`fixtures/shop/${report.archived[0]}`)).not.toContain("open-sesame");
  });

  test.each([
    "Authorization: Bearer open-sesame",
    "X-Api-Key: open-sesame",
    "X-Access-Key: open-sesame",
    "Cookie: store=9; PHPSESSID=open-sesame",
    "User-Agent: Mozilla",
    "X-Store",
    "A: { env: HOME }",
  ])("refuses %s before any request", async (header) => {
    const shop = await guarded();
    const { code, stderr } = await workspace().run(["new", "shop", shop.url("/p/1"), "--header", header]);
    expect([code, shop.requests.length]).toEqual([2, 0]);
    expect(stderr).not.toContain("open-sesame");
  });
});

describe("--extends", () => {
  async function twin(change: (page: string) => string) {
    const serve = (edit) =>
      startShop(Object.fromEntries(productsOf(0).map((one) => [one.path, edit(SHOPS[0].page(one))])));
    const [first, second] = await Promise.all([serve(String), serve(change)]);
    const urlsOf = (shop) => Object.keys(shop.routes).map(shop.url);
    const { space } = await drafted(first, { urls: urlsOf(first) });
    const result = await drafted(second, { name: "twin", extends: "shop", urls: urlsOf(second) }, space);
    expect(result.prices).toEqual(
      productsOf(0)
        .map(({ price }) => price)
        .sort((a, b) => a - b),
    );
    return result;
  }

  test("says only where the pages are, where the parent's rules fit", async () => {
    expect(Object.keys((await twin(String)).spec)).toEqual(["version", "site", "extends", "changelog", "source"]);
  });

  test("overrides what another country's shop does otherwise", async () => {
    const { spec, records } = await twin((page) =>
      page
        .replace("en-GB", "de-DE")
        .replace(/£([\d,]+)\.(\d\d)/g, (_all, whole, cents) => `${whole.replace(",", ".")},${cents} €`),
    );
    expect([spec.locale, Object.keys(spec.fields), records[0].currency]).toEqual(["de-DE", ["currency"], "EUR"]);
  });

  test("overrides a rule that finds nothing", async () => {
    const { spec } = await twin((page) => page.replaceAll('class="price"', 'class="cost"'));
    expect(Object.keys(spec.fields)).toContain("price");
    expect(Object.keys(spec.fields)).not.toContain("title");
  });
});

describe.skipIf(!hasCorpus)("the corpus's shops", () => {
  /** Serves a scenario's pages at the paths that they had. */
  async function serve(scenario: string, more: string[] = []) {
    const truth = Object.entries(corpusJson("shops", scenario, "truth.json")).filter(([, { url }]) => url);
    const shop = await startShop();
    const served = (...path) =>
      corpusBytes("shops", ...path)
        .toString()
        .replace(/127\.0\.0\.1:81\d\d/g, `127.0.0.1:${shop.port}`);
    for (const [file, { url }] of truth) shop.routes[url.replace(/^http:\/\/[^/]+/, "")] = served(scenario, file);
    for (const name of more) shop.routes[`/${name}`] = served("sitemaps", name);
    return { shop, products: truth.map(([, one]) => one).filter(({ kind }) => kind === "product") };
  }

  test("WooCommerce is drafted from its sitemap with one record a variant", async () => {
    const { shop, products } = await serve("woocommerce-storefront-base", [
      "wp-sitemap.xml",
      "wp-sitemap-posts-product-1.xml",
    ]);
    Object.assign(shop.routes, {
      "/": shop.routes["/shop/"],
      "/robots.txt": `Sitemap: ${shop.url("/wp-sitemap.xml")}`,
    });
    const listed = products.filter(({ url }) =>
      shop.routes["/wp-sitemap-posts-product-1.xml"].includes(new URL(url).pathname),
    );
    const line = ({ sku, price }) => [sku, price];
    const { records } = await drafted(shop);
    const truth = listed.flatMap((one) => (one.product_type === "variable" ? one.variants : [one]));
    expect(Object.fromEntries(records.map(line))).toEqual(Object.fromEntries(truth.map(line)));
  });
});
