import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { LaneSite } from "../crawl/lanes.ts";
import { runInLanes } from "../crawl/lanes.ts";
import { hostOf, shardFilter } from "../crawl/shard.ts";
import { timingOf } from "../fetch/settings.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { NotifyReport } from "../model/notify.ts";
import type { Decision, MonitorEvent, MonitorReport, MonitorStep, SiteReport } from "../model/run.ts";
import { compareText, quote } from "../model/text.ts";
import { runIdAt } from "../release/moment.ts";
import { selectSpecs } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import { hasPages, sourcePlanOf } from "../repo/source-plan.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { specsInSubfolders } from "../repo/stray-files.ts";
import { requireReadable } from "../repo/watch-list.ts";
import { safeJson } from "../report/terminal.ts";
import { inSpan, meterEvents } from "../runner/telemetry.ts";
import { whyDisabled } from "../spec/spec.ts";
import type { OpenState } from "../state/open-state.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { SiteWriter, type WriterSettings } from "../state/site-writer.ts";
import { openStore } from "../state/store.ts";
import { openFetchers } from "./fetchers.ts";
import type { RunContext } from "./monitor/context.ts";
import { Progress } from "./monitor/progress.ts";
import { monitorSite, notBegun } from "./monitor/site.ts";
import type { SpecsOptions } from "./options.ts";
import { sitesUnderOwnNames, siteWithPast, stateIfReadable } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface MonitorOptions extends SpecsOptions, StateOptions {
  /** Serve fixtures by their URL, and touch no network. */
  stored?: boolean;
  /** Fetch and judge, but change no state. */
  dryRun?: boolean;
  /** Sites that are not finished by then are `paused`: their product pages so far are published, and the next run resumes. */
  deadline?: Date;
  /** Pauses the run, as the deadline does, and leaves the state of sites that have not begun untouched. */
  signal?: AbortSignal;
  /** `i/n`: only the i-th of n shares of the hosts. */
  shard?: string;
  /** False leaves the hooks' news to a later run, or to `notify`. A shard always does. */
  notify?: boolean;
  /** Default: the time, and a random part. */
  runId?: string;
  /** A file to append the events to, as JSON Lines. */
  log?: string;
  /** Gets each event that `log` would have. */
  onEvent?(event: MonitorEvent): void;
  /** The clock that dates the run. The deadline keeps to the real one. */
  now?(): Date;
}

/** Fetches each site, and publishes its records where they pass the gate. A site's failure is in its report. */
export async function monitor(options: MonitorOptions = {}): Promise<MonitorReport> {
  const { repository, names, ...leftOut } = await sitesToRun(options);
  const now = (): string => (options.now?.() ?? new Date()).toISOString();
  const startedAt = now();
  const runId = options.runId ?? runIdAt(startedAt, randomBytes(3));
  const { dryRun = false, stored } = options;
  const emit = emitter(options, runId, now);

  const runOn = (state: OpenState) =>
    inSpan("run", undefined, { "sitespec.run_id": runId }, async (span) => {
      const store = openStore(state.folder);
      const found = names.map((name) => siteWithPast(store, repository, name));
      if (stored && !dryRun) refuseLiveState(found);
      await state.beginRun(names);
      const readers = dryRun ? found : await sitesUnderOwnNames(state, repository, names);
      emit({ event: "run_started", sites: names.length });
      const fetchers = openFetchers(repository, { stored });
      const progress = new Progress(state, emit);
      const stop = stopper(options);
      // Once the run must stop, the last save is the one that counts.
      const saveProgress = async (): Promise<void> => (stop.mustStop() ? undefined : progress.saveIfDue());
      const waitFor = outageWaits(repository, options);
      const run = { runId, repository, fetchers, stored, span, now, emit, saveProgress, waitFor, ...stop };
      const historyDays = repository.config.retention?.history_days;
      const settings = { now: options.now, runId, historyDays, isVersioned: state.branch !== undefined };
      const sites = await runSites(run, readers, progress, settings, options).finally(() => fetchers.close());
      return { sites, progress, ...(await tellOfRun(repository, state, names, options)) };
    });
  const access = dryRun ? "preview" : "write";
  const { sites, progress, deliveries, diagnostics } = await withState(options, access, runOn, { sites: names });
  // `withState` saves once more after the job, so the warnings are complete only now.
  const passedOver = options.specs?.length ? [] : specsInSubfolders(repository);
  const warnings = [...passedOver, ...progress.warnings(), ...diagnostics];
  const count = (decision: Decision): number => sites.filter((site) => site.decision === decision).length;
  emit({ event: "run_finished", published: count("published"), blocked: count("blocked"), paused: count("paused") });
  sites.sort((a, b) => compareText(a.name, b.name));
  return {
    runId,
    startedAt,
    dryRun,
    sites,
    ...leftOut,
    ...(deliveries.length > 0 && { deliveries }),
    ...(warnings.length > 0 && { warnings }),
  };
}

async function sitesToRun({
  cwd,
  specs = [],
  shard,
  stored,
}: MonitorOptions): Promise<Pick<MonitorReport, "disabled"> & { repository: Repository; names: string[] }> {
  const inShard = shardFilter(shard);
  const { repository, names } = selectSpecs(cwd, specs);
  requireReadable(repository.watchList);
  if (stored) await checkOutFixtures(repository, names);
  const runnable = names.filter((name) => {
    const { spec } = repository.load(name);
    return (specs.length > 0 || !spec || hasPages(repository, spec, stored)) && inShard(hostOf(repository.load(name)));
  });
  const reasonOf = (name: string): string | undefined => whyDisabled(repository.load(name).own);
  const disabled = runnable.flatMap((name) => [reasonOf(name) ?? []].flat().map((reason) => ({ name, reason })));
  return {
    repository,
    names: runnable.filter((name) => reasonOf(name) === undefined),
    ...(disabled.length > 0 && { disabled }),
  };
}

/** A cancelled job has seconds left, and leaves its news to the next run. */
async function tellOfRun(
  repository: Repository,
  state: OpenState,
  names: string[],
  { notify = true, dryRun, signal, shard, specs = [], now }: MonitorOptions,
): Promise<Pick<NotifyReport, "deliveries" | "diagnostics">> {
  if (!repository.config.notify?.length || !notify || dryRun || signal?.aborted)
    return { deliveries: [], diagnostics: [] };
  if (shard !== undefined) {
    const message = "a shard tells no hook, so that each gets one message for the whole run";
    const help = "run `sitespec notify` after the last shard";
    return { deliveries: [], diagnostics: [{ code: "hooks-postponed", severity: "notice", message, help }] };
  }
  const { tellHooksIfAble } = await import("./notify.ts");
  return tellHooksIfAble(repository, state, { names: specs.length > 0 ? names : undefined, now });
}

/** Archived prices would be published as today's. */
function refuseLiveState(sites: SiteReader[]): void {
  const live = sites.find((site) => site.has("records") && stateIfReadable(site)?.runs.some((run) => !run.stored));
  if (!live) return;
  throw new SitespecError({
    code: "stored-into-live",
    message: `${quote(live.name)} has data from the live site here, which its fixtures would replace; nothing was run`,
    help: "add `--dry-run`, or give stored runs a `--state` or `--state-branch` of their own",
  });
}

/** All locks are taken first, so a second run fetches nothing. */
async function runSites(
  run: RunContext,
  sites: SiteReader[],
  progress: Progress,
  settings: WriterSettings,
  { dryRun, signal }: MonitorOptions,
): Promise<SiteReport[]> {
  const writers = new Map<SiteReader, SiteWriter>();
  const reports: SiteReport[] = [];
  try {
    for (const site of dryRun ? [] : sites) writers.set(site, new SiteWriter(site, settings));
    const runSite = async (site: SiteReader): Promise<void> => {
      // After a signal there may be only seconds left, so sites that have not begun write nothing.
      reports.push(
        signal?.aborted ? notBegun(run, site, stateIfReadable(site)) : await monitorSite(run, site, writers.get(site)),
      );
      writers.get(site)?.release();
      progress.siteFinished();
      await run.saveProgress();
      // Stored pages never yield, and a signal is heard only between turns of the event loop.
      await setImmediate();
    };
    const queued = sites.map(
      (site): LaneSite => ({
        loaded: run.repository.load(site.name),
        runs: stateIfReadable(site)?.runs ?? [],
        startPages: (spec) => sourcePlanOf(run.repository, spec).starts.length,
        run: () => runSite(site),
      }),
    );
    await runInLanes(queued, run.now());
    return reports;
  } finally {
    for (const writer of writers.values()) writer.release();
  }
}

function emitter({ cwd = ".", log, onEvent }: MonitorOptions, runId: string, now: () => string): RunContext["emit"] {
  const meter = meterEvents();
  const path = log === undefined ? undefined : resolve(cwd, log);
  if (path) mkdirSync(dirname(path), { recursive: true });
  return (step: MonitorStep) => {
    const event = { time: now(), runId, ...step };
    if (path) appendFileSync(path, `${safeJson(event)}\n`);
    meter(event);
    onEvent?.(event);
  };
}

function stopper({ deadline, signal }: MonitorOptions): Pick<RunContext, "signal" | "mustStop"> {
  const left = (): number => (deadline?.getTime() ?? Number.POSITIVE_INFINITY) - Date.now();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  signal?.addEventListener("abort", () => stop.abort(), { once: true });
  if (left() < 2 ** 31) setTimeout(() => stop.abort(), Math.max(0, left())).unref();
  // Stored pages never yield to the timer, so the clock is asked too.
  return { signal: stop.signal, mustStop: () => stop.signal.aborted || signal?.aborted === true || left() <= 0 };
}

function outageWaits({ config }: Repository, { deadline }: MonitorOptions): RunContext["waitFor"] {
  const { retries, backoffMs, maxWaitMs } = timingOf(config.fetch ?? {});
  if (retries === 0) return undefined;
  return (units) => {
    const wait = Math.min(units * backoffMs, maxWaitMs);
    return deadline && Date.now() + wait >= deadline.getTime() ? undefined : wait;
  };
}
