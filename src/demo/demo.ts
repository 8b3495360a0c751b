import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { bump } from "../commands/bump.ts";
import { check } from "../commands/check.ts";
import { monitor } from "../commands/monitor.ts";
import { repair } from "../commands/repair.ts";
import { describeTrouble } from "../drift/describe-trouble.ts";
import { commitFolder } from "../git/snapshot.ts";
import type { DemoReport, DemoStep } from "../model/demo.ts";
import type { DriftState } from "../model/drift.ts";
import type { MonitorReport } from "../model/run.ts";
import { type DiskRepository, openRepository } from "../repo/open.ts";
import { inPackage } from "../repo/package.ts";
import { renderSiteIssue } from "../report/issue/site.ts";
import { openStore } from "../state/store.ts";
import { watchMarket } from "./watch-market.ts";

export interface DemoOptions {
  /** Leave the scratch repository in place. */
  keep?: boolean;
  /** The folder for the status page, which always stays. Default: a new one among the temporary files. */
  html?: string;
  /** Gets each step as soon as it has run. */
  onStep?(step: DemoStep): void;
}

const SHOP = "werkhaus";
const SPEC = `schemas/${SHOP}.yml`;
const DAY = 24 * 60 * 60 * 1000;

/** The whole loop, offline, on built-in shops. Every result comes from the real commands. */
export async function demo({ keep, html, onStep }: DemoOptions = {}): Promise<DemoReport> {
  const scratch = mkdtempSync(join(tmpdir(), "sitespec-demo-"));
  const steps: DemoStep[] = [];
  const tell = (step: DemoStep): void => {
    steps.push(step);
    onStep?.(step);
  };
  try {
    const repository = copyOfShop(join(scratch, "specs"));
    await commitFolder(repository.tree.root);
    await reviewBadEdit(repository, tell);
    await surviveRedesign(repository, copyOfShop(join(scratch, "live-shop")), tell);
    const market = join(scratch, "market");
    const page = await watchMarket(market, resolve(html ?? mkdtempSync(join(tmpdir(), "sitespec-demo-page-"))), tell);
    return { steps, page, ...(keep && { folder: repository.tree.root, market }) };
  } finally {
    if (!keep) rmSync(scratch, { recursive: true, force: true });
  }
}

function copyOfShop(folder: string): DiskRepository {
  for (const path of [SPEC, `fixtures/${SHOP}`]) cpSync(inPackage(path), join(folder, path), { recursive: true });
  return openRepository(folder);
}

async function reviewBadEdit({ tree }: DiskRepository, tell: (step: DemoStep) => void): Promise<void> {
  const original = String(tree.read(SPEC));
  tree.write(SPEC, original.replace(".preis-aktuell", ".preis"));
  await bump({ cwd: tree.root, spec: SHOP, message: "a shorter price selector" });
  tell({
    story:
      "A pull request shortens the price selector from `.preis-aktuell` to `.preis`. On sale pages, that is the old price.",
    command: "sitespec check",
    check: await check({ cwd: tree.root }),
  });
  tree.write(SPEC, original);
}

/** `live` plays the shop: the monitor reads its fixtures in place of the network, with the repository's spec. */
async function surviveRedesign(
  repository: DiskRepository,
  live: DiskRepository,
  tell: (step: DemoStep) => void,
): Promise<void> {
  const cwd = repository.tree.root;
  const state = join(cwd, ".sitespec");
  let time = Date.now() - 7 * DAY;
  const runDays = async (days: number): Promise<MonitorReport> => {
    cpSync(join(cwd, SPEC), join(live.tree.root, SPEC));
    time += DAY;
    const report = await monitor({ cwd: live.tree.root, state, stored: true, now: () => new Date(time) });
    return days > 1 ? runDays(days - 1) : report;
  };
  const command = "sitespec monitor";
  tell({
    story: "That pull request is dropped. The scheduled monitor runs for three healthy days.",
    command,
    monitor: await runDays(3),
  });

  for (const { path } of live.fixtures(SHOP)) {
    const page = (live.tree.read(path) as Buffer).toString("latin1");
    live.tree.write(path, Buffer.from(page.replaceAll("preis-aktuell", "verkaufspreis"), "latin1"));
  }
  tell({
    story: "The shop renames its price's class. The JSON-LD fallback covers for it, but not silently.",
    command,
    monitor: await runDays(1),
  });

  const site = openStore(state).site(SHOP);
  const trouble = describeTrouble(
    repository.load(SHOP),
    site,
    site.state()?.drift as DriftState,
    new Date(time).toISOString(),
  );
  tell({ story: "The Action would file this issue.", issue: renderSiteIssue(trouble) });
  tell({
    story:
      "The repair is worked out from the pages that the monitor kept. The Action puts it in the issue, or opens a pull request.",
    command: `sitespec repair ${SHOP} --from-drift --write`,
    repair: await repair({ cwd, spec: SHOP, fromDrift: true, write: true }),
  });
  tell({
    story: "It goes through the same check as any edit.",
    command: "sitespec check",
    check: await check({ cwd }),
  });
  tell({
    story: "Two clean runs after the merge, the alert clears, and the Action would close the issue.",
    command,
    monitor: await runDays(2),
  });
}
