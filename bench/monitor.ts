// Times the built command against loopback shops, with pacing off.
// Usage: npm run bundle && npx tsx bench/monitor.ts [fleet|growth]
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { css, LISTING, listing, product, range, specText } from "../test/support/shop-pages.ts";
import { usageOf } from "./usage.ts";

const PER_LISTING = 100;
const MENU = range(600).map((n) => `<li class="menu"><a href="/c/${n}"><span>Category ${n}</span></a></li>`);
/** 90 KB, half of it script, before the product. */
const CHROME = `<script>var menu=${JSON.stringify(MENU)}</script><ul>${MENU.join("")}</ul>`;
const fields = { sku: css("b"), price: css("i", { required: true }), title: css("u"), availability: css("s") };

const rows = [];
let day = 1;

/** On day 2, a tenth of the prices move. */
const item = (n: number) =>
  product(`S${n}`, 20 + (n % 500) + (n % 10 === 0 ? day : 0), `<u>Cordless drill, model ${n}</u><s>In stock</s>`);

function pageAt(path: string) {
  const [kind, n, last] = path
    .split("/")
    .slice(1)
    .map((part) => Number(part) || part);
  if (kind === "p") return CHROME + item(n);
  if (kind !== "list") return "";
  const items = range(PER_LISTING).map((offset) => item((n - 1) * PER_LISTING + offset));
  return listing(items, n < last && `/list/${n + 1}/${last}`);
}

async function measure(size: string, hosts: number, specFor: (origin: string) => string) {
  const cwd = mkdtempSync(join(tmpdir(), "sitespec-bench-"));
  mkdirSync(join(cwd, "schemas"));
  const servers = range(hosts).map(() =>
    createServer(({ url = "" }, response) => response.setHeader("content-type", "text/html").end(pageAt(url))),
  );
  for (const [index, server] of servers.entries()) {
    await once(server.listen(0, "127.0.0.1"), "listening");
    writeFileSync(join(cwd, `schemas/shop${index}.json`), specFor(`http://127.0.0.1:${server.address().port}`));
  }
  const time = async (job: string, command: string) => rows.push({ size, job, ...(await usageOf(command, cwd)) });
  try {
    day = 1;
    await time("first run", "monitor");
    day = 2;
    await time("second run", "monitor");
    await time("export", "export");
    await time("export as CSV", "export --format csv");
    await time("history", "history shop0 S10");
  } finally {
    for (const server of servers) server.close();
    rmSync(cwd, { recursive: true });
  }
}

const [only] = process.argv.slice(2);
if (only !== "growth") {
  const urls = (origin: string) => range(200).map((n) => `${origin}/p/${n}`);
  await measure("50 sites × 200 pages", 50, (origin) => specText(urls(origin), { fields }));
}
for (const records of only === "fleet" ? [] : [100, 10_000, 30_000, 100_000]) {
  const pages = records / PER_LISTING;
  const source = { next: { selector: "a[rel=next]", max_pages: pages } };
  const spec = (origin: string) => specText([`${origin}/list/1/${pages}`], { ...LISTING, fields, source });
  await measure(`1 site, ${records} records`, 1, spec);
}
console.table(rows);
