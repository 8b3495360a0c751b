// The manual's specs for public catalogue feeds, against shops that page and count as those feeds do.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, monitored, queryOf, range, rulesOf } from "./support/monitoring.ts";
import { QUICK_CONFIG } from "./support/shop-server.ts";
import { PROJECT } from "./support/workspace.ts";

const [SHOPIFY, WOOCOMMERCE] = [
  ...readFileSync(join(PROJECT, "docs/reference/feeds.md"), "utf8").matchAll(/^```yaml\n(.*?)^```/gms),
].map(([, text]) => text);

async function feed(spec, routes, sheet = "url") {
  const m = await monitored(routes);
  m.remove("schemas/shop.json");
  m.write({
    "schemas/shop.yml": `${spec.replaceAll("https://shop.example", m.shop.origin)}  min_interval_s: 0\n`,
    "sitespec.yml": `${QUICK_CONFIG}watchlist: w.csv`,
    "w.csv": sheet.replaceAll("@", m.shop.origin),
  });
  return m;
}

const pricesOfRows = async (m) =>
  Object.fromEntries(
    (await m.records())
      .filter(({ columns }) => columns)
      .map(({ columns, data, reason }) => [columns.ours, data?.price ?? reason]),
  );

describe("Shopify's products.json", () => {
  const variant = (id, title, price, more) => ({
    id,
    title,
    sku: "",
    price,
    compare_at_price: null,
    available: true,
    ...more,
  });
  const productOf = (n) => ({
    id: n,
    title: `Drill ${n}`,
    handle: `drill-${n}`,
    variants:
      n % 2
        ? [variant(4e13 + n * 2, "Default Title", `${n}.99`, { compare_at_price: "0.00" })]
        : [
            variant(4e13 + n * 2, "Bare", "1200.00", { sku: `B${n}` }),
            variant(4e13 + n * 2 + 1, "Kit", "1288.99", {
              sku: `K${n}`,
              compare_at_price: "1399.00",
              available: false,
            }),
          ],
  });
  const products =
    (total, cap = 25_000) =>
    (request) => {
      const { limit = 30, page = 1 } = queryOf(request);
      const size = Math.min(limit, 250);
      if (page * size > cap) return { ...json({ errors: "past the limit" }), status: 400 };
      return json({
        products: range(total)
          .slice((page - 1) * size, page * size)
          .map(productOf),
      });
    };

  test("gives 1,000 products in 6 requests, and the watch list's rows their own variants", async () => {
    const sheet = `ours,sku,url\nA,,@/products/drill-7\nB,K2,@/collections/tools/products/drill-2\nC,,@/products/drill-2?variant=${4e13 + 4}\nD,,@/products/drill-4\nE,,@/products/saw`;
    const m = await feed(SHOPIFY, { "/products.json": products(1000) }, sheet);
    expect(await m.monitor()).toMatchObject({
      decision: "published",
      counts: { staged: 1500, rejected: 0 },
      alerts: [],
    });
    expect(m.shop.requests).toHaveLength(6);
    expect((await m.record(String(4e13 + 5))).data).toMatchObject({
      sku: "K2",
      title: "Drill 2",
      variant: "Kit",
      url: m.shop.url("/products/drill-2"),
      price: "1288.99",
      list_price: "1399.00",
      availability: "out_of_stock",
    });
    expect((await m.record(String(4e13 + 2))).data).toMatchObject({ price: "1.99", list_price: null, sku: null });
    expect(await pricesOfRows(m)).toEqual({
      A: "7.99",
      B: "1288.99",
      C: "1200.00",
      D: "ambiguous_variant",
      E: "not_listed",
    });
  });

  test("is blocked where the shop stops paging before its last product", async () => {
    expect(rulesOf(await (await feed(SHOPIFY, { "/products.json": products(600, 500) })).monitor())).toEqual([
      "listing_failed",
    ]);
  });
});

describe("WooCommerce's Store API", () => {
  const products =
    (totals, decimals = 2) =>
    (request) => {
      const { type, per_page: size = 10, page = 1 } = queryOf(request);
      const origin = `http://${request.headers.host}`;
      const itemOf = (n) => ({
        id: type === "simple" ? n : 5000 + n,
        name: "Drill &#8211; 18V",
        sku: "",
        variation: type === "simple" ? "" : `Size: ${n % 2}`,
        permalink:
          type === "simple"
            ? `${origin}/product/saw-${n}/`
            : `${origin}/product/drill-${n >> 1}/?attribute_pa_size=${n % 2}`,
        prices: {
          price: String(1100 + n),
          regular_price: String(n === 1 ? 1500 : 1100 + n),
          currency_code: "GBP",
          currency_minor_unit: decimals,
        },
        is_in_stock: n !== 2,
        is_on_backorder: n === 1,
      });
      const next = new URL(request.url, origin);
      next.searchParams.set("page", String(Number(page) + 1));
      const link = [
        `<${origin}/wp-json/>; rel="https://api.w.org/"`,
        ...(page * size < totals[type] ? [`<${next}>; rel="next"`] : []),
      ];
      return json(
        range(totals[type])
          .slice((page - 1) * size, page * size)
          .map(itemOf),
        { link },
      );
    };
  const API = "/wp-json/wc/store/v1/products";

  test.each([[{ simple: 650, variation: 350 }], [{ simple: 1000, variation: 0 }]])(
    "gives %j in 12 requests",
    async (totals) => {
      const m = await feed(WOOCOMMERCE, { [API]: products(totals) });
      expect(await m.monitor()).toMatchObject({ decision: "published", counts: { staged: 1000 }, alerts: [] });
      expect(m.shop.requests).toHaveLength(12);
      expect((await m.record("1")).data).toMatchObject({
        title: "Drill – 18V",
        price: "11.01",
        list_price: "15.00",
        currency: "GBP",
        availability: "backorder",
      });
      expect((await m.record("2")).data).toMatchObject({
        price: "11.02",
        list_price: null,
        availability: "out_of_stock",
      });
    },
  );

  test("gives the watch list's rows their own variations", async () => {
    const m = await feed(
      WOOCOMMERCE,
      { [API]: products({ simple: 3, variation: 5 }) },
      "ours,url\nA,@/product/saw-3\nB,@/product/drill-2/?attribute_pa_size=1\nC,@/product/drill-2/",
    );
    await m.monitor();
    expect(await pricesOfRows(m)).toEqual({ A: "11.03", B: "11.05", C: "ambiguous_variant" });
  });

  test("publishes nothing of a shop that counts in another unit", async () => {
    expect(
      rulesOf(await (await feed(WOOCOMMERCE, { [API]: products({ simple: 3, variation: 0 }, 0) })).monitor()),
    ).toEqual(["rejected_rate"]);
  });
});
