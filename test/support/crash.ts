import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { monitor } from "../../src/commands/monitor.ts";
import { openStore } from "../../src/state/store.ts";
import { KILLED } from "./platform.ts";
import { LISTING, listing, NEXT, product, range, specText } from "./shop-pages.ts";
import { CLI, runNode } from "./workspace.ts";

const FAULT = new URL("fault.mjs", import.meta.url).href;
const SITES = ["pages", "products"];

/** On day 2 some prices move, one swings, one product is gone, one is rejected and one is new. */
function pageAt(path: string, day: number) {
  const item = (n) => product(`S${n}`, day === 1 ? 10 + n : ({ 2: 13, 5: 1500, 7: "ask", 9: 18 }[n] ?? 10 + n));
  const [, kind, number] = path.split("/");
  const n = Number(number);
  if (kind === "p") return day === 2 && n === 3 ? undefined : item(n);
  return kind === "list" ? listing([n * 2 - 1, n * 2 + day - 1].map(item), n < 6 && `/list/${n + 1}`) : undefined;
}

/** All that a site's state says, but for the clock and the runs' ids. */
function contents(state: string, name: string) {
  const site = openStore(state).site(name);
  const all = [
    site.publication(),
    [...site.records()],
    [...site.changes()],
    [...site.steps()].map(({ cause }) => cause).filter((cause) => cause === "published"),
  ];
  return JSON.stringify([...all, site.quarantine()])
    .replace(/"runId":"(?!day-1)[^"]+"/g, '"runId":"day-2"')
    .replace(/"(?!2020)\d{4}-[\d-]+T[\d:.]+Z"/g, '"day-2"');
}

/**
 * Interrupts a second run of two sites at seeded points, and throws unless each site is then wholly old or wholly new,
 * and a further run fetches no finished page again and ends as an uninterrupted one does.
 */
export async function crashTrials(kinds: string[], trialsOfEach: number, seed: number) {
  const cwd = mkdtempSync(join(tmpdir(), "sitespec-crash-"));
  let day = 1;
  let requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    if (url !== "/robots.txt") requests.push(url);
    const body = pageAt(url, day);
    response.writeHead(body ? 200 : 404, { "content-type": "text/html" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  mkdirSync(join(cwd, "schemas"));
  writeFileSync(join(cwd, "schemas/pages.json"), specText([`${origin}/list/1`], { ...LISTING, source: NEXT }));
  writeFileSync(join(cwd, "schemas/products.json"), specText(range(12).map((n) => `${origin}/p/${n}`)));

  const [first, state] = [join(cwd, "first"), join(cwd, "state")];
  const interrupt = (fault: string) => {
    rmSync(state, { recursive: true, force: true });
    cpSync(first, state, { recursive: true });
    requests = [];
    return runNode(["--import", FAULT, CLI, "monitor", "--state", state], cwd, { FAULT: fault });
  };
  try {
    await monitor({ cwd, state: first, runId: "day-1", now: () => new Date("2020-01-01") });
    day = 2;
    const reference = await interrupt("count:0");
    assert.equal(reference.code, 0, reference.stdout + reference.stderr);
    const calls = Number(/calls: (\d+)/.exec(reference.stderr)[1]);
    const pages = requests.length;
    const [before, after] = [first, state].map((folder) => SITES.map((name) => contents(folder, name)));
    assert.notDeepEqual(before, after);

    const results = [];
    for (const [offset, kind] of kinds.entries()) {
      const result = { kind, trials: trialsOfEach, calls, sitesOld: 0, sitesNew: 0, pagesResumed: 0 };
      const points = fc.shuffledSubarray(range(calls), { minLength: calls });
      for (const point of fc
        .sample(points, { seed: seed + offset, numRuns: trialsOfEach })
        .flat()
        .slice(0, trialsOfEach)) {
        const fault = `${kind}:${point}`;
        const { code, stdout, stderr } = await interrupt(fault);
        if (kind === "kill") assert.equal(code, KILLED, `${fault} did not kill`);
        assert.doesNotMatch(stdout + stderr, /unexpectedly/, fault);
        const left = SITES.filter((name, index) => {
          const now = contents(state, name);
          assert.ok(now === before[index] || now === after[index], `${fault} left ${name} mixed`);
          return now === before[index];
        });
        assert.ok(code !== 0 || left.length === 0, `${fault} was reported as a success`);
        const sites = left.length > 0 ? (await monitor({ cwd, state, specs: left })).sites : [];
        const final = SITES.map((name) => contents(state, name));
        assert.ok(isDeepStrictEqual(final, after), `${fault} resumed to another result`);
        // Each site has two pages in flight, which a kill loses.
        assert.ok(requests.length <= pages + left.length * 2, `${fault} fetched finished pages again`);
        result.sitesOld += left.length;
        result.sitesNew += SITES.length - left.length;
        for (const { checkpoint } of sites) result.pagesResumed += checkpoint.resumed ?? 0;
      }
      results.push(result);
    }
    return results;
  } finally {
    server.close();
    server.closeAllConnections();
    rmSync(cwd, { recursive: true, force: true });
  }
}
