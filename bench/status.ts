// Times the built `sitespec status` on fleets whose sites each have 200 records and 30 daily runs.
// Usage: npm run bundle && npx tsx bench/status.ts
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { SiteWriter } from "../src/state/site-writer.ts";
import { openStore } from "../src/state/store.ts";
import { DriftSite, dayOf, FIELDS, PAGES, times } from "../test/support/drift-site.ts";

const RECORDS = 200;
const RUNS = 30;
const CHANGES_A_RUN = 10;

const stamp = (run: number) => ({ runId: `run-${run}`, at: dayOf(run), version: "1.0.0" });
const record = (index: number, run: number) => ({
  id: `https://shop.example/p/cordless-drill-${index}`,
  url: `https://shop.example/p/cordless-drill-${index}`,
  status: "seen",
  data: { price: `${20 + ((index + run * 7) % 50)}.99`, availability: "in_stock", brand: "Acme", list_price: null },
  provenance: { price: { strategy: 0, type: "css", raw: "$20.99" } },
});
const records = times(RECORDS, (index) => record(index, 0));
const changes = times(RUNS, (run) =>
  run === 0
    ? records.map((one) => ({ ...one, ...stamp(run), kind: "new" }))
    : times(CHANGES_A_RUN, (index) => ({
        ...record(index, run),
        ...stamp(run),
        kind: "changed",
        before: { price: "9.99" },
      })),
).flat();
const totals = { seen: RECORDS, held: 0, gone: 0, not_seen: 0 };
const publication = { ...stamp(RUNS - 1), fields: { price: "money" }, columns: [], gonePages: [], totals };
const update = {
  state: {
    runs: times(RUNS, (run) => ({ ...stamp(run), decision: "published", blocks: [] })),
    drift: new DriftSite().repeat(RUNS, times(RECORDS, PAGES.good)).state,
  },
  publish: { snapshot: { publication, records: new Map(records.map((one) => [one.id, one])) }, changes },
};

function seconds(root: string, args: string[]) {
  const timings = times(3, () => {
    const start = performance.now();
    execFileSync(process.execPath, [resolve("dist/cli.js"), "status", ...args], { cwd: root });
    return performance.now() - start;
  });
  return `${(Math.min(...timings) / 1000).toFixed(2)} s`;
}

for (const sites of [3, 500]) {
  const root = mkdtempSync(join(tmpdir(), "sitespec-bench-"));
  mkdirSync(join(root, "schemas"));
  for (const name of times(sites, (index) => `shop-${index}`)) {
    writeFileSync(
      join(root, `schemas/${name}.yml`),
      stringify({ version: "1.0.0", site: `${name}.example`, fields: FIELDS }),
    );
    const writer = new SiteWriter(openStore(join(root, ".sitespec")).site(name));
    writer.commit(update);
    writer.release();
  }
  const [plain, html] = [seconds(root, []), seconds(root, ["--html", "public"])];
  const kilobytes = Math.round(statSync(join(root, "public/index.html")).size / 1000);
  console.log(`${sites} sites: status ${plain}; with --html ${html}, a page of ${kilobytes} KB (best of 3)`);
  rmSync(root, { recursive: true });
}
