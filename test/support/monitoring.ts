import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { confirm } from "../../src/commands/confirm.ts";
import { exportChanges, exportRecords } from "../../src/commands/export.ts";
import { monitor } from "../../src/commands/monitor.ts";
import { openStore } from "../../src/state/store.ts";
import { specText } from "./shop-pages.ts";
import { QUICK_CONFIG, startShop } from "./shop-server.ts";
import { workspace } from "./workspace.ts";

export * from "./shop-pages.ts";

/** A loopback shop, and a repository whose spec `shop` watches it. The jobs run in this process. */
export async function monitored(routes, rules = {}, paths = Object.keys(routes)) {
  const shop = await startShop(routes);
  const space = workspace({ "sitespec.yml": QUICK_CONFIG });
  const cwd = space.root;
  const self = {
    ...space,
    shop,
    routes,
    setSpec: (more, own = paths) => space.write({ "schemas/shop.json": specText(own.map(shop.url), more) }),
    monitorAll: async (options = {}) => (await monitor({ cwd, ...options })).sites,
    monitor: async (options = {}) => (await self.monitorAll({ specs: ["shop"], ...options }))[0],
    confirm: (options) => confirm({ cwd, spec: "shop", ...options }),
    records: () => exportRecords({ cwd }),
    record: async (id: string) => (await self.records()).find((record) => record.id === id),
    changes: async () => (await exportChanges({ cwd })).map(({ id, kind }) => `${id} ${kind}`),
    site: openStore(join(cwd, ".sitespec")).site("shop"),
    /** From the repository's root. */
    stateFile: (kind) => `.sitespec/sites/shop/${self.site.fileName(kind)}`,
    stateFiles: () => filesIn(join(cwd, ".sitespec")),
  };
  self.setSpec(rules);
  return self;
}

export function filesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export const rulesOf = (site) => site.blocks.map(({ rule }) => rule);

export const onDay = (day: number) => ({ now: () => new Date(Date.UTC(2027, 0, day)) });

/** For a test that counts on the order of requests. */
export const ONE_AT_A_TIME = { source: { concurrency: 1 } };

/** Makes the run pause once it has finished this many pages. */
export function stopAfter(pages: number) {
  const stop = new AbortController();
  let left = pages;
  return { signal: stop.signal, onEvent: ({ event }) => event === "page" && --left === 0 && stop.abort() };
}

export const json = (value, headers = {}) => ({
  body: JSON.stringify(value),
  headers: { "content-type": "application/json", ...headers },
});

export const queryOf = ({ url }) => Object.fromEntries(new URL(url, "http://shop.invalid").searchParams);

export const sitemap = (urls: string[]) =>
  `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("")}</urlset>`;

/** How many exported lines have each status. */
export function statuses(lines) {
  const counts = {};
  for (const { status } of lines) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
