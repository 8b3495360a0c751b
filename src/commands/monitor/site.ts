import { isListing } from "../../crawl/targets.ts";
import { readingOf } from "../../diff/meaning.ts";
import { judgeDrift, judgeNotRun, judgePaused } from "../../drift/judge.ts";
import { canonicalJson, sha256 } from "../../model/canonical.ts";
import { type Diagnostic, toDiagnostics } from "../../model/diagnostic.ts";
import type { SiteReport, Visit } from "../../model/run.ts";
import type { SiteState, Stamp } from "../../model/store.ts";
import { TOOL_VERSION } from "../../model/version.ts";
import type { CrawlLedger } from "../../release/crawl-ledger.ts";
import { RunTally } from "../../release/facts.ts";
import { PageNotes, withKnownRecords } from "../../release/known-pages.ts";
import { SitePast } from "../../release/site-past.ts";
import {
  couldNotRunBlock,
  decisionOn,
  emptyReport,
  reportedFailures,
  reportedVerdict,
  runSummaryOf,
} from "../../release/site-report.ts";
import { type RunVerdict, reachVerdict } from "../../release/verdict.ts";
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
  return {
    ...emptyReport(site.name, run.repository.load(site.name).spec),
    seenAt: drift?.publishedAt ?? null,
    alerts: drift?.alerts ?? [],
  };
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
    this.report = emptyReport(site.name, run.repository.load(site.name).spec);
  }

  async attempt(span: Span): Promise<void> {
    const [run, site, writer, report] = [this.#run, this.#site, this.#writer, this.report];
    const { repository, runId, stored } = run;
    // Read the state first, so that damage to it is found before any request to the shop.
    const { runs, drift } = site.manifest();
    report.seenAt = site.publication()?.at ?? null;
    report.alerts = drift?.alerts ?? [];
    site.checkHistory();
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
    const { ledger } = crawl;
    const { resumed } = ledger;
    run.emit({ event: "site_started", site: site.name, version, resumed });

    const isWhole = await crawl.finish();
    if (isWhole) await evidence?.visitKnownProducts(run);
    const { validPages, pagesLeft, unpublishedProducts } = ledger;
    const left = !isWhole && pagesLeft > 0 ? { left: pagesLeft } : {};
    report.checkpoint = { page: validPages, ...(resumed > 0 && { resumed }), ...left, discarded: checkpoint.discarded };
    const stamp = { runId, at: ledger.readAt, version, parentVersion };
    const judged =
      isWhole || unpublishedProducts > 0 ? this.#judge(spec, stamp, ledger, plan, past, pagesKey) : undefined;
    const decision = judged && decisionOn(judged, isWhole, unpublishedProducts);
    if (!judged || !decision) return this.#pause(spec, ledger, start.at);

    Object.assign(report, { decision }, reportedVerdict(judged));
    const state = {
      runs: [...runs, runSummaryOf(report, run, stamp.at)],
      drift: judgeDrift(spec, judged.judged, drift),
    };
    report.alerts = state.drift.alerts;
    evidence?.finish(report.alerts);
    const progress = writer && decision === "paused" ? ledger.progress() : [];
    writer?.commit({ ...judged, state, isRun: true, dropCheckpoint: true });
    if (judged.publish) report.seenAt = stamp.at;
    // The commit dropped the checkpoint. A paused site gets a new one; if that is lost, the next run merely starts afresh.
    const next =
      writer && progress.length > 0 ? openCheckpoint(writer, { ...start, at: checkpoint.at }, hours) : undefined;
    for (const visit of progress) next?.append(visit);
  }

  #judge(
    spec: Spec,
    stamp: Stamp,
    ledger: CrawlLedger,
    { rows }: SourcePlan,
    past: SitePast,
    pagesKey?: string,
  ): RunVerdict & Pick<Update, "knownPages"> {
    const [previous, { part }] = [this.#site.snapshot(), ledger];
    const notes = pagesKey === undefined ? undefined : new PageNotes(pagesKey, past.knownPages, previous, stamp.at);
    function* visits(): Generator<Visit> {
      for (const visit of ledger.visits()) {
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
  #pause(spec: Spec, ledger: CrawlLedger, at: string): void {
    const { runs, drift } = this.#site.manifest();
    const { counts, quarantine } = new RunTally(spec, ledger.visits());
    const state = { runs, drift: judgePaused(at, spec.drift, drift) };
    Object.assign(this.report, {
      counts,
      failures: reportedFailures(quarantine),
      alerts: state.drift.alerts,
    });
    this.#writer?.commit({ state, isRun: true });
  }

  /** The checkpoint stays, so that a failed write costs no fetching. */
  fail(error: unknown): void {
    const diagnostics = [...toDiagnostics(error)];
    const [first] = diagnostics as [Diagnostic];
    const block = couldNotRunBlock(first);
    Object.assign(this.report, { decision: "blocked", blocks: [block], diagnostics });
    if (first.code === "state-too-new") return;
    try {
      const at = this.#run.now();
      const { runs, drift } = this.#site.manifest();
      const state = {
        runs: [...runs, runSummaryOf(this.report, this.#run, at)],
        drift: judgeNotRun(at, block.message, drift),
      };
      this.report.alerts = state.drift.alerts;
      this.#writer?.commit({ state, blockedRun: null, isRun: true });
    } catch (second) {
      diagnostics.push(...toDiagnostics(second).filter((other) => other.code !== first.code));
    }
  }
}
