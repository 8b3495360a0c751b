import { isListing } from "../../crawl/targets.ts";
import { readingOf } from "../../diff/meaning.ts";
import { judgeDrift, judgeNotRun, judgePaused } from "../../drift/judge.ts";
import { canonicalJson, sha256 } from "../../model/canonical.ts";
import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { Block } from "../../model/gate.ts";
import type { Failure, RunSummary, SiteReport, Visit } from "../../model/run.ts";
import type { Quarantined, SiteState, Stamp } from "../../model/store.ts";
import { messageOf, quote } from "../../model/text.ts";
import { TOOL_VERSION } from "../../model/version.ts";
import { RunTally } from "../../release/facts.ts";
import { policyOf } from "../../release/gate.ts";
import { PageNotes, withKnownRecords } from "../../release/known-pages.ts";
import { SitePast } from "../../release/site-past.ts";
import { reachVerdict, type Verdict } from "../../release/verdict.ts";
import { noCounts } from "../../release/visits.ts";
import { requirePlan } from "../../repo/source-plan.ts";
import { inSpan, type Span, setOutcome } from "../../runner/telemetry.ts";
import { CONFIG_DEFAULTS } from "../../spec/defaults.ts";
import { requireSpec } from "../../spec/loaded-spec.ts";
import type { SourcePlan } from "../../spec/source-plan.ts";
import type { Spec } from "../../spec/spec.ts";
import { checkpointInMemory, openCheckpoint } from "../../state/checkpoint.ts";
import type { SiteReader } from "../../state/site-reader.ts";
import type { SiteWriter, Update } from "../../state/site-writer.ts";
import type { RunContext } from "./context.ts";
import { Crawl } from "./crawl.ts";
import { EvidenceKeeper } from "./evidence.ts";

const REPORTED = 100;
const REPORTED_LISTINGS = 3;
const FEWEST_PAGES_TO_BLOCK = 20;

/** Runs one site. Whatever goes wrong ends in its report, and harms no other. A dry run has no `writer`. */
export function monitorSite(run: RunContext, site: SiteReader, writer?: SiteWriter): Promise<SiteReport> {
  const attributes = { "sitespec.run_id": run.runId, "sitespec.site": site.name };
  return inSpan("site", run.span, attributes, async (span) => {
    const siteRun = new SiteRun(run, site, writer);
    await siteRun.attempt(span).catch((error) => siteRun.fail(error));
    const { name, decision, counts, blocks, seenAt } = siteRun.report;
    setOutcome(span, decision, decision === "blocked");
    run.emit({ event: "site_finished", site: name, decision, counts, blocks, seenAt });
    return siteRun.report;
  });
}

/** The report of a site that the run was stopped before. */
export function notBegun(run: RunContext, site: SiteReader, { drift }: Partial<SiteState> = {}): SiteReport {
  return { ...new SiteRun(run, site).report, seenAt: drift?.publishedAt ?? null, alerts: drift?.alerts ?? [] };
}

class SiteRun {
  readonly report: SiteReport;
  readonly #run: RunContext;
  readonly #site: SiteReader;
  readonly #writer?: SiteWriter;

  constructor(run: RunContext, site: SiteReader, writer?: SiteWriter) {
    this.#run = run;
    this.#site = site;
    this.#writer = writer;
    const { spec } = run.repository.load(site.name);
    this.report = {
      name: site.name,
      decision: "paused",
      version: spec?.version ?? null,
      parentVersion: spec?.parentVersion,
      toolVersion: TOOL_VERSION,
      policy: policyOf(spec?.gate),
      checkpoint: { page: 0 },
      counts: noCounts(),
      blocks: [],
      failures: [],
      held: [],
      alerts: [],
      seenAt: null,
      diagnostics: [],
    };
  }

  async attempt(span: Span): Promise<void> {
    const [run, site, writer, report] = [this.#run, this.#site, this.#writer, this.report];
    const { repository, runId, stored } = run;
    // State that cannot be read is found out before the shop is asked for anything.
    const { runs, drift } = site.manifest();
    report.seenAt = site.publication()?.at ?? null;
    report.alerts = drift?.alerts ?? [];
    site.checkNewestLog();
    const spec = requireSpec(repository.load(site.name));
    const plan = requirePlan(repository, spec, stored);
    const hours = repository.config.retention?.checkpoint_hours ?? CONFIG_DEFAULTS.checkpointHours;

    const start = { key: sha256(canonicalJson([TOOL_VERSION, readingOf(spec), stored === true])), at: run.now() };
    const checkpoint = writer ? openCheckpoint(writer, start, hours) : checkpointInMemory(start.at);
    const { version, parentVersion } = spec;
    const pagesKey = spec.source?.conditional === false ? undefined : sha256(`${start.key} ${version}`).slice(0, 16);
    const past = new SitePast(site, pagesKey, start.at);
    const fetcher = run.fetchers.for(spec);
    const evidence =
      writer && new EvidenceKeeper(writer, spec, { runId, at: start.at, version, parentVersion }, fetcher);
    const crawl = new Crawl(run, { spec, plan, fetcher, checkpoint, past, at: start.at, evidence, span });
    const { resumed } = crawl;
    run.emit({ event: "site_started", site: site.name, version, resumed });

    const isWhole = await crawl.finish();
    if (isWhole) await evidence?.visitKnownProducts(run);
    const { validPages, pagesLeft, unpublishedProducts } = crawl;
    const left = !isWhole && pagesLeft > 0 ? { left: pagesLeft } : {};
    report.checkpoint = { page: validPages, ...(resumed > 0 && { resumed }), ...left, discarded: checkpoint.discarded };
    const stamp = { runId, at: crawl.readAt, version, parentVersion };
    const judged =
      isWhole || unpublishedProducts > 0 ? this.#judge(spec, stamp, crawl, plan, past, pagesKey) : undefined;
    // A few pages are too few to block a site by. They wait for those of the next run.
    if (!judged || (!isWhole && !judged.publish && unpublishedProducts < FEWEST_PAGES_TO_BLOCK))
      return this.#pause(spec, crawl, start.at);

    const { counts, blocks, held, quarantine, publish } = judged;
    const decision = !publish ? "blocked" : isWhole ? "published" : "paused";
    const failures = quarantine.slice(0, REPORTED).map(withoutValues);
    const unfollowed = judged.judged.facts.unfollowed.samples.slice(0, REPORTED_LISTINGS).map(({ url }) => url);
    Object.assign(
      report,
      { decision, counts, blocks, failures, held: held.slice(0, REPORTED) },
      unfollowed.length > 0 && { unfollowed },
    );
    const state = { runs: [...runs, this.#summary(stamp.at)], drift: judgeDrift(spec, judged.judged, drift) };
    report.alerts = state.drift.alerts;
    evidence?.finish(report.alerts);
    const progress = writer && decision === "paused" ? crawl.progress() : [];
    writer?.commit({ ...judged, state, isRun: true, dropCheckpoint: true });
    if (publish) report.seenAt = stamp.at;
    // Should this be lost, the next run starts afresh, and still with the pages that have waited longest.
    const next =
      writer && progress.length > 0 ? openCheckpoint(writer, { ...start, at: checkpoint.at }, hours) : undefined;
    for (const visit of progress) next?.append(visit);
  }

  #judge(
    spec: Spec,
    stamp: Stamp,
    crawl: Crawl,
    { rows }: SourcePlan,
    past: SitePast,
    pagesKey?: string,
  ): Verdict & Pick<Update, "knownPages"> {
    const [previous, { part }] = [this.#site.snapshot(), crawl];
    const notes = pagesKey === undefined ? undefined : new PageNotes(pagesKey, past.knownPages, previous, stamp.at);
    function* visits(): Generator<Visit> {
      for (const visit of crawl.visits()) {
        if (!isListing(visit)) notes?.add(visit);
        yield withKnownRecords(visit, previous);
      }
    }
    const missingDays = this.#run.repository.config.retention?.missing_days;
    const before = { previous, missingDays, rows, part: part && { ...part, unseen: this.#site.unseen() } };
    const verdict = reachVerdict(spec, stamp, visits(), before);
    return { ...verdict, knownPages: verdict.publish && (notes?.after(verdict.publish.snapshot) ?? null) };
  }

  /** Nothing is published, and the checkpoint keeps all that was read. */
  #pause(spec: Spec, crawl: Crawl, at: string): void {
    const { runs, drift } = this.#site.manifest();
    const { counts, quarantine } = new RunTally(spec, crawl.visits());
    const state = { runs, drift: judgePaused(at, spec.drift, drift) };
    Object.assign(this.report, {
      counts,
      failures: quarantine.slice(0, REPORTED).map(withoutValues),
      alerts: state.drift.alerts,
    });
    this.#writer?.commit({ state, isRun: true });
  }

  /** The checkpoint stays, so that a failed write costs no fetching. */
  fail(error: unknown): void {
    const diagnostics = diagnose(error);
    const [{ code, file, line, help = "run `sitespec lint`", ...problem }] = diagnostics as [Diagnostic];
    const message = file && line ? `${quote(`${file}:${line}`, 300)}: ${problem.message}` : problem.message;
    const blocks: Block[] = [{ rule: "could_not_run", message, help, confirmable: false }];
    Object.assign(this.report, { decision: "blocked", blocks, diagnostics });
    if (code === "state-too-new") return;
    try {
      const at = this.#run.now();
      const { runs, drift } = this.#site.manifest();
      const state = { runs: [...runs, this.#summary(at)], drift: judgeNotRun(at, message, drift) };
      this.report.alerts = state.drift.alerts;
      this.#writer?.commit({ state, blockedRun: null, isRun: true });
    } catch (second) {
      diagnostics.push(...diagnose(second).filter((other) => other.code !== code));
    }
  }

  #summary(at: string): RunSummary {
    const { decision, version, parentVersion, toolVersion, policy, counts, blocks } = this.report;
    const { runId, stored } = this.#run;
    return {
      runId,
      at,
      decision,
      version,
      parentVersion,
      toolVersion,
      policy,
      counts,
      blocks,
      ...(stored && { stored }),
    };
  }
}

function withoutValues({ data: _data, provenance: _provenance, ...failure }: Quarantined): Failure {
  return failure;
}

function diagnose(error: unknown): Diagnostic[] {
  if (error instanceof SitespecError) return [...error.diagnostics];
  const message = quote(messageOf(error), 400);
  const problem: Omit<Diagnostic, "severity"> =
    error instanceof Error && "syscall" in error
      ? {
          code: "file-error",
          message: `a file could not be used: ${message}`,
          help: "check disk space and permissions, and run again",
        }
      : { code: "unexpected-error", message: `sitespec failed unexpectedly: ${message}`, help: "please report this" };
  return [{ ...problem, severity: "error" }];
}
