// A whole fleet on a state branch: what a run's start costs, and whether a cancelled one saves in a runner's ten seconds.
// Usage: npm run bundle && npx tsx bench/fleet.ts [sites=500] [pages read before the signal=4000]
// It needs Linux. CPU time includes git's, also that of `origin`, which is a folder here.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withState } from "../src/commands/with-state.ts";
import { reachVerdict } from "../src/release/verdict.ts";
import { openRepository } from "../src/repo/open.ts";
import { readPage } from "../src/runner/read-page.ts";
import { SiteWriter } from "../src/state/site-writer.ts";
import { openStore } from "../src/state/store.ts";
import { css, LISTING, listing, NEXT, product, range, specText } from "../test/support/shop-pages.ts";
import { CLEAN_ENV, CLI } from "../test/support/workspace.ts";

const [SITES, BEFORE_SIGNAL] = [Number(process.argv[2] ?? 500), Number(process.argv[3] ?? 4000)];
const [PAGES, PER_PAGE] = [40, 50];
const fields = {
  ...{ sku: css("b"), price: css("i", { required: true }), title: css("u"), list_price: css("del") },
  ...{ availability: css("em"), url: { strategies: [{ type: "css", selector: "a", attribute: "href" }] } },
};

/** On day 2, one price in 13 moves. */
function pageAt(site: number, page: number, day: number) {
  const item = (n: number) => {
    const more = `<u>Cordless drill with two batteries, model ${n}</u><del>$900.00</del><em>In stock</em><a href="/products/cordless-drill-with-two-batteries-${site}-${n}">See</a>`;
    return product(`SKU-${site}-${n}`, `$${100 + (n % 700) + (n % 13 === 0 ? day : 0)}.99`, more);
  };
  return listing(
    range(PER_PAGE).map((n) => item(page * PER_PAGE + n)),
    page < PAGES && `/${page + 1}`,
  );
}

const root = mkdtempSync(join(tmpdir(), "sitespec-bench-"));
const [origin, cwd, temp] = ["origin", "clone", "temp"].map((name) => join(root, name));
const git = (folder, ...args) => execFileSync("git", args, { cwd: folder, env: CLEAN_ENV, encoding: "utf8" });
for (const folder of [origin, temp, join(cwd, "schemas")]) mkdirSync(folder, { recursive: true });
git(origin, "init", "--quiet", "--bare");
for (const setting of ["uploadpack.allowFilter=true", "receive.autogc=false"])
  git(origin, "config", ...setting.split("="));
git(cwd, "init", "--quiet");
git(cwd, "remote", "add", "origin", origin);

let requests = 0;
const servers = [];
for (const site of range(SITES)) {
  const server = createServer(({ url = "" }, response) => {
    requests++;
    response
      .setHeader("content-type", "text/html")
      .end(url === "/robots.txt" ? "" : pageAt(site, Number(url.slice(1)), 2));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  servers.push(server);
  // At paces that differ, so that at any time some sites have just finished and 64 are under way.
  const rules = { ...LISTING, fields, source: { ...NEXT, min_interval_s: 1 + (site % 16) / 4 } };
  writeFileSync(
    join(cwd, `schemas/shop-${site}.json`),
    specText([`http://127.0.0.1:${server.address().port}/1`], rules),
  );
}

// The first day is read once, and stored for every site with its own ids.
const repository = openRepository(cwd);
const firstPort = String(servers[0].address().port);
const visits = [];
for (const page of range(PAGES)) {
  const url = `http://127.0.0.1:${firstPort}/${page}`;
  const { records } = await readPage(repository.load("shop-1").spec, {
    source: url,
    url,
    bytes: Buffer.from(pageAt(1, page, 1)),
  });
  visits.push({
    url,
    kind: "listing",
    continued: true,
    retries: 0,
    outcome: "ok",
    page: { url, fingerprint: "0" },
    records,
  });
}
await withState({ cwd, stateBranch: true }, "write", async ({ folder, save }) => {
  for (const site of range(SITES)) {
    const text = JSON.stringify(visits)
      .replaceAll(`:${firstPort}/`, `:${servers[site - 1].address().port}/`)
      .replace(/(SKU|batteries)-1-/g, `$1-${site}-`);
    const stamp = { runId: "first", at: new Date().toISOString(), version: "1.0.0" };
    const writer = new SiteWriter(openStore(folder).site(`shop-${site}`));
    writer.commit({
      ...reachVerdict(repository.load(`shop-${site}`).spec, stamp, JSON.parse(text)),
      state: { runs: [] },
      isRun: true,
    });
    writer.release();
    if (site % 50 === 0) await save("First day");
  }
});

const megabytes = () => Number.parseInt(execFileSync("du", ["-sm", temp], { encoding: "utf8" }), 10);
const seconds = (since: number) => ((performance.now() - since) / 1000).toFixed(1);
/** Of a process and the children that it has waited for, from the kernel's hundredths of a second. */
const cpuSeconds = (stat: string) =>
  stat
    .split(" ")
    .slice(13, 17)
    .reduce((sum, ticks) => sum + ticks / 100, 0);
const cpuSoFar = () => cpuSeconds(readFileSync(`/proc/${run.pid}/stat`, "utf8"));
const atExit = 'process.on("exit", () => fs.writeFileSync("stat", fs.readFileSync("/proc/self/stat")));';
writeFileSync(join(cwd, "usage.cjs"), `const fs = require("fs"); ${atExit}`);
const began = performance.now();
const run = spawn(
  process.execPath,
  ["--require", "./usage.cjs", CLI, "monitor", "--state-branch", "--format", "json"],
  {
    cwd,
    env: { ...CLEAN_ENV, TMPDIR: temp },
    stdio: ["ignore", "pipe", "ignore"],
  },
);
let output = "";
run.stdout.on("data", (text) => (output += text));
while (requests === 0 && run.exitCode === null) await sleep(50);
console.log(
  `The first request came after ${seconds(began)} s (${cpuSoFar().toFixed(1)} s of CPU), with ${megabytes()} MB on disk`,
);
while (requests < BEFORE_SIGNAL && run.exitCode === null) await sleep(50);
console.log(`${megabytes()} MB on disk at the signal`);
const [signalled, cpuAtSignal] = [performance.now(), cpuSoFar()];
run.kill("SIGINT");
await once(run, "close");
const { sites } = JSON.parse(output);
const cpu = cpuSeconds(readFileSync(join(cwd, "stat"), "utf8")) - cpuAtSignal;
const count = (test) => sites.filter(test).length;
console.log(
  `Saved and ended ${seconds(signalled)} s after SIGINT (${cpu.toFixed(1)} s of CPU): ${count(({ decision }) => decision === "published")} sites published, ${count(({ decision, counts }) => decision === "paused" && counts.pages > 0)} paused under way`,
);
for (const server of servers) server.close();
rmSync(root, { recursive: true });
