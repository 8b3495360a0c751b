// The commands that read a live site, or the state that its runs leave.
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Bench, here, type RepositoryName, report } from "./bench.ts";
import { type Command, run } from "./measure.ts";
import { specText, write } from "./repository.ts";
import type { Rules } from "./shops.ts";

/** Serves each shop's fixtures from memory, on a loopback port of its own, to a repository that watches them. */
async function withSites(
  bench: Bench,
  name: RepositoryName,
  use: (monitor: Command, mostInFlight: Record<string, number>) => Promise<void>,
  { latency = 0, concurrency = 2 } = {},
) {
  const fixtures = bench.root(name);
  const root = join(bench.settings.folder, `${name}-live`);
  rmSync(root, { recursive: true, force: true });
  const shops = JSON.parse(readFileSync(join(fixtures, "jobs.json"), "utf8"));
  const sites = [];
  const mostInFlight = { sitespec: 0, Scrapy: 0 };
  const servers = await Promise.all(
    shops.map(async ({ name: shop, pages, rules }) => {
      const bodies = new Map<string, Buffer>(pages.map((path) => [`/${path}`, readFileSync(join(fixtures, path))]));
      let inFlight = 0;
      const server = createServer(({ url = "", headers }, response) => {
        const client = headers["user-agent"]?.startsWith("Scrapy") ? "Scrapy" : "sitespec";
        mostInFlight[client] = Math.max(mostInFlight[client], ++inFlight);
        setTimeout(() => {
          inFlight--;
          response.writeHead(bodies.has(url) ? 200 : 404, { "content-type": "text/html" }).end(bodies.get(url));
        }, latency);
      }).listen(0, "127.0.0.1");
      await once(server, "listening");
      const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const source = { urls: [...bodies.keys()].map((path) => origin + path), min_interval_s: 0, concurrency };
      write(root, `schemas/${shop}.yml`, specText(shop, withVerifiedPrices(rules[1]), { source }));
      sites.push({ name: shop, urls: source.urls, rules: rules[1] });
      return server;
    }),
  );
  write(root, "sites.json", JSON.stringify(sites));
  await use(bench.sitespec(root, "monitor"), mostInFlight).finally(() => {
    for (const server of servers) server.close();
  });
}

/** The replay's specs read text. Only money is verified. */
function withVerifiedPrices({ fields, ...rules }: Rules) {
  const money = (name: string) => ({ ...fields[name], type: "money" });
  return { ...rules, fields: { ...fields, price: money("price"), list_price: money("list_price") } };
}

export function scrapyRow(bench: Bench, name: RepositoryName, work: string, target: number, network): Promise<void> {
  const compare = async (monitor: Command, mostInFlight: Record<string, number>) => {
    const argv = [bench.settings.python, here("scrapy_peer.py"), "sites.json", String(network.concurrency)];
    const [ours, theirs] = await bench.time(monitor, { argv, cwd: monitor.cwd });
    const exported = (await run(bench.sitespec(monitor.cwd, "export"))).stdout.trim().split("\n");
    const seen = exported.filter((line) => JSON.parse(line).status === "seen").length;
    const inFlight = `at most ${mostInFlight.sitespec} in flight to a host against ${mostInFlight.Scrapy}`;
    const note = `${seen} records against ${theirs.stdout.trim()}; ${inFlight}; the server shares the cores`;
    report(work, ours, ["Scrapy", theirs], { ratio: "speed", target, note });
  };
  return withSites(bench, name, compare, network);
}

export function monitorRow(bench: Bench): Promise<void> {
  return withSites(bench, "fleet", async (monitor) => {
    const [live, replay] = await bench.time(monitor, bench.sitespec(bench.root("fleet"), "test"));
    const note = "the server shares the cores";
    report("`monitor`, 12 × 50 pages on loopback", live, ["`test`", replay], { ratio: "speed", target: 0.5, note });
  });
}

export async function stateRows(bench: Bench): Promise<void> {
  const roots: string[] = [];
  for (const name of ["listing", "short-listing"] as const)
    await withSites(bench, name, async (monitor) => {
      await run(monitor);
      roots.push(monitor.cwd);
    });
  for (const command of ["export", "status"]) {
    const [large, small] = await bench.time(...roots.map((root) => bench.sitespec(root, command)));
    report(`\`${command}\`, 50,000 records`, large, ["5,000", small], { ratio: "time", target: 10 });
  }
}
