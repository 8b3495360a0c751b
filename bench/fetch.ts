// Pages a second through the whole fetcher with pacing off, beside bare undici; and the time to read a long URL list.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { request } from "undici";
import { openFetchers } from "../src/commands/fetchers.ts";
import { Repository } from "../src/repo/repository.ts";
import { DiskTree } from "../src/repo/tree.ts";
import { readUrlList } from "../src/repo/url-list.ts";
import { resolveSpec } from "../src/spec/spec.ts";

const PAGES = 20_000;
const AT_ONCE = 8;
const SERVER = `const server = http.createServer((_, response) => response.end("x".repeat(2000)));
  server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)))`;

async function timePages(name: string, get: (url: string) => Promise<unknown>) {
  let next = 0;
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  const work = async () => {
    while (next < PAGES) await get(`${origin}/p/${next++}`);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const { user, system } = process.cpuUsage(cpu);
  const rate = Math.round((PAGES * 1000) / (performance.now() - startedAt));
  console.log(`${name}: ${rate} pages a second, ${Math.round((user + system) / PAGES)} µs of CPU a page`);
}

const server = spawn(process.execPath, ["-e", SERVER]);
const origin = `http://127.0.0.1:${String(await once(server.stdout, "data")).trim()}`;
const tree = new DiskTree(mkdtempSync(join(tmpdir(), "sitespec-bench-")));
const fetchers = openFetchers(new Repository(tree));
try {
  const source = { urls: [origin], min_interval_s: 0 };
  const fetcher = fetchers.for(resolveSpec("shop", { version: "1.0.0", site: "shop.example", fields: {}, source }));
  await timePages("undici.request", async (url) => (await request(url)).body.arrayBuffer());
  await timePages("sitespec", async (url) => {
    const result = await fetcher.fetch(url);
    if (!result.ok) throw new Error(result.failure.message);
  });

  for (const count of [10_000, 100_000]) {
    const rows = Array.from(
      { length: count },
      (_, row) => `${row};"Drill, model ${row}";https://shop.example/p/${row}`,
    );
    tree.write("urls.csv", `sku;name;url\r\n${rows.join("\r\n")}`);
    const startedAt = performance.now();
    const { length } = readUrlList(tree, "urls.csv");
    console.log(`URL list of ${length} rows: ${Math.round(performance.now() - startedAt)} ms`);
  }
} finally {
  await fetchers.close();
  server.kill();
  rmSync(tree.root, { recursive: true });
}
