import { SitespecError } from "../model/diagnostic.ts";
import type { RestoreReport } from "../model/exported.ts";
import type { Moment, PastSnapshot } from "../model/history.ts";
import type { Snapshot } from "../model/store.ts";
import { quote } from "../model/text.ts";
import { parseMoment } from "../release/moment.ts";
import { planRestore } from "../release/restore.ts";
import { openRepository } from "../repo/open.ts";
import { planMending } from "../state/history/mend.ts";
import type { SiteReader } from "../state/site-reader.ts";
import type { SiteWriter } from "../state/site-writer.ts";
import { storedSite, writing } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface RestoreOptions extends StateOptions {
  /** A name or a path. */
  spec: string;
  /** A run's id, or a time. Default: before the last run, `confirm` or `restore` that changed a record. */
  to?: string;
  /** Only make damaged state whole, and go back to nothing. */
  mend?: boolean;
  /** Only say what would be published. */
  dryRun?: boolean;
  /** The clock. Default: the real one. */
  now?(): Date;
}

/** Publishes a site's earlier records again. The changes since stay in its history, marked as retracted. */
export async function restore(options: RestoreOptions): Promise<RestoreReport> {
  const { dryRun = false } = options;
  const now = options.now?.() ?? new Date();
  if (options.mend && options.to !== undefined) {
    const message = "`--mend` goes back to no run, so it takes no `--to`";
    throw new SitespecError({ code: "conflicting-options", message, help: "`--to` alone also mends damaged files" });
  }
  const moment = options.to === undefined ? undefined : parseMoment(options.to, now);
  return withState(options, dryRun ? "preview" : "write", async (state) => {
    const site = storedSite(state.folder, openRepository(options.cwd), options.spec);
    await state.fetch({ sites: [site.name], files: "all" });
    return writing([site], { dryRun, now: () => now }, ([writer]): RestoreReport => {
      const { mended = [], commit } = planMending(site) ?? {};
      if (writer) commit?.();
      const report = {
        spec: site.name,
        dryRun,
        mended,
        from: null,
        to: null,
        changes: 0,
        changed: [],
        retracted: NONE,
      };
      // Where changes were lost, "before the last change" is unknown. And a dry run cannot read files that it has not mended.
      const hasLostChanges = mended.some(({ outcome }) => outcome !== "rebuilt");
      if (options.mend || (hasLostChanges && !moment) || (dryRun && mended.length > 0)) return report;
      const done = { ...report, ...goBack(site, moment, now.toISOString(), writer) };
      return mended.some(({ file }) => file === site.fileName("records")) ? { ...done, from: null } : done;
    });
  });
}

const NONE = { runs: [], changes: 0 };

function goBack(site: SiteReader, moment: Moment | undefined, at: string, writer?: SiteWriter): Partial<RestoreReport> {
  const earlier = targetOf(site, moment);
  const current = site.snapshot() as Snapshot;
  const { publish, report } = planRestore(current, earlier, site.steps({ since: { step: earlier.step } }), at);
  writer?.commit({ state: site.manifest(), publish, restoredTo: earlier.step });
  return report;
}

function targetOf(site: SiteReader, moment: Moment | undefined): PastSnapshot {
  return site.askHistory((history) => {
    const run = moment && "run" in moment ? history.stepsOfRun(moment.run).at(-1) : undefined;
    if (run?.cause === "blocked" || run?.cause === "paused") {
      throw new SitespecError({
        code: "run-not-published",
        message: `run ${quote(run.runId)} of ${quote(site.name)} was ${run.cause}, and published nothing`,
        help: `name a run that was published, or go back to what stood then with ${quote(`--to ${run.at}`)}`,
      });
    }
    const earlier = history.snapshotAt(moment ?? { step: history.beforeLastChange() ?? 0 });
    if (earlier) return earlier;
    throw new SitespecError({
      code: "nothing-to-restore",
      message: `${quote(site.name)} has no earlier version`,
      help: moment ? "nothing had been published by then" : "its history has no change since its first published run",
    });
  });
}
