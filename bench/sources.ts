// Times the built command on one slow host, and on large sitemaps, feeds and watch lists, over loopback with pacing off.
// Usage: npm run bundle && npx tsx bench/sources.ts [slow|sitemap|feed|watchlist]
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { product, range, specText } from "../test/support/shop-pages.ts";
import { PROJECT } from "../test/support/workspace.ts";
import { usageOf } from "./usage.ts";

const LATENCY_MS = 200;
const rows = [];

type Answer = (url: URL) => Promise<string | Buffer> | string | Buffer;

async function measure(
  size: string,
  answer: Answer,
  filesFor: (origin: string) => Record<string, string>,
  commands = ["monitor"],
) {
  let requests = 0;
  const server = createServer(async ({ url = "", headers }, response) => {
    requests++;
    response.end(url === "/robots.txt" ? "" : await answer(new URL(url, `http://${headers.host}`)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cwd = mkdtempSync(join(tmpdir(), "sitespec-bench-"));
  mkdirSync(join(cwd, "schemas"));
  try {
    for (const [path, text] of Object.entries(filesFor(`http://127.0.0.1:${server.address().port}`)))
      writeFileSync(join(cwd, path), text);
    for (const command of commands) {
      requests = 0;
      const usage = await usageOf(command, cwd);
      rows.push({ size, command, requests, ...usage });
    }
  } finally {
    server.close();
    rmSync(cwd, { recursive: true });
  }
}

const page = ({ pathname }: URL) => product(`S${pathname.slice(3)}`, "19.99");

const BENCHES = {
  async slow() {
    for (const concurrency of [1, 2, 8, 16]) {
      const files = (origin) => ({
        "schemas/shop.json": specText(
          range(200).map((n) => `${origin}/p/${n}`),
          { source: { concurrency } },
        ),
      });
      await measure(
        `200 pages at ${LATENCY_MS} ms, ${concurrency} in flight`,
        (url) => sleep(LATENCY_MS, page(url)),
        files,
      );
    }
  },
  async sitemap() {
    const entries = (origin) =>
      range(50_000).map(
        (n) =>
          `<url><loc>${origin}/p/${n}</loc><lastmod>2027-01-01</lastmod><image:image><image:loc>${origin}/${"i".repeat(600)}</image:loc></image:image></url>`,
      );
    let packed: Buffer;
    const files = (origin) => {
      packed = gzipSync(`<urlset>${entries(origin).join("")}</urlset>`);
      return {
        "schemas/shop.json": specText([], { source: { sitemap: { url: `${origin}/map.xml.gz`, match: "000$" } } }),
      };
    };
    await measure(
      "a sitemap of 50,000 URLs and 38 MB, 50 of them read",
      (url) => (url.pathname === "/map.xml.gz" ? packed : page(url)),
      files,
    );
  },
  async feed() {
    const [, spec] = /^```yaml\n(.*?)^```/ms.exec(readFileSync(join(PROJECT, "docs/reference/feeds.md"), "utf8"));
    const productOf = (n) => ({
      title: `Drill ${n}`,
      handle: `drill-${n}`,
      body_html: "<p>Text</p>".repeat(200),
      variants: range(3).map((size) => ({
        id: n * 10 + size,
        sku: `D${n}-${size}`,
        title: `Size ${size}`,
        price: "19.99",
        available: true,
      })),
    });
    for (const total of [1000, 20_000]) {
      const pageOf = (number) =>
        JSON.stringify({
          products: range(total)
            .slice((number - 1) * 250, number * 250)
            .map(productOf),
        });
      const files = (origin) => ({
        "schemas/shop.yml": `${spec.replaceAll("https://shop.example", origin)}  min_interval_s: 0\n`,
      });
      await measure(
        `a feed of ${total} products, 3 variants each`,
        ({ searchParams }) => pageOf(Number(searchParams.get("page") ?? 1)),
        files,
      );
    }
  },
  async watchlist() {
    const files = (origin) => {
      const urls = [
        ...range(10_000).map((n) => `${origin}/p/${n}`),
        ...range(90_000).map((n) => `https://shop${n % 500}.example/p/${n}`),
      ];
      return {
        "sitespec.yml": "watchlist: watchlist.csv",
        "watchlist.csv": `Our SKU;Name;Product URL\n${urls.map((url, n) => `ours-${n};Drill ${n};${url}`).join("\n")}`,
        "schemas/shop.json": specText([], { site: new URL(origin).host }),
        ...Object.fromEntries(
          range(500).map((n) => [`schemas/other${n}.json`, specText([], { site: `shop${n - 1}.example` })]),
        ),
      };
    };
    await measure("100,000 rows over 501 specs, 10,000 of them read", page, files, [
      "lint",
      "monitor shop",
      "export --format csv",
      "history shop ours-5",
      "status",
    ]);
  },
};

const wanted = process.argv.slice(2);
for (const [name, bench] of Object.entries(BENCHES)) if (wanted.length === 0 || wanted.includes(name)) await bench();
console.table(rows);
