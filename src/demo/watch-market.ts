import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { monitor } from "../commands/monitor.ts";
import { status } from "../commands/status.ts";
import type { DemoStep } from "../model/demo.ts";
import type { MonitorReport } from "../model/run.ts";
import { withLoopbackHook } from "./loopback-hook.ts";
import { EARLIER_RUNS, LAST_DAY, marketFiles, pagesOn } from "./market.ts";

const DAY = 24 * 60 * 60 * 1000;
const HOOK = "SITESPEC_DEMO_HOOK";
const CONFIG = "watchlist: watchlist.csv\n";
const NOTIFY = `notify:
  - url: { env: ${HOOK} }
    on: [{ field: price, below: Our price }]
`;

/** The demo's second half, as a pricing team sees it. Returns the path of the page. */
export async function watchMarket(cwd: string, html: string, tell: (step: DemoStep) => void): Promise<string> {
  const write = (files: Record<string, string>): void => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
  };
  const today = Date.now();
  const runOn = (day: number): Promise<MonitorReport> => {
    write(pagesOn(day));
    return monitor({ cwd, stored: true, now: () => new Date(today - (LAST_DAY - day) * DAY) });
  };
  write({ "sitespec.yml": CONFIG, ...marketFiles() });
  for (const day of EARLIER_RUNS) await runOn(day);

  write({ "sitespec.yml": CONFIG + NOTIFY });
  const { result, received } = await withLoopbackHook(HOOK, () => runOn(LAST_DAY));
  tell({
    story:
      "A pricing team has watched five shops for five weeks. Today one cuts a price, one mistypes one, and one refuses us.",
    command: "sitespec monitor",
    monitor: result,
  });
  for (const hook of received)
    tell({
      story:
        "The team asked to hear of prices that fall below its own. Its hook gets this, in Slack's markup. The mistyped price is held, and alerts nobody.",
      hook,
    });
  tell({
    story: "The page has every product at each shop, its history, each run's changes, and why a shop is blocked.",
    command: "sitespec status --html <dir>",
    status: await status({ cwd, html }),
  });
  return join(html, "index.html");
}
