import { posix } from "node:path";
import { leadsHome } from "../crawl/redirect.ts";
import type { Finished } from "../fetch/crawler.ts";
import type { CaptureReport } from "../model/capture.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { quote, shellWord } from "../model/text.ts";
import { Page } from "../page/page.ts";
import { archivePages } from "../repo/archive.ts";
import { readExpectation, readFixture } from "../repo/fixtures.ts";
import { type DiskRepository, selectSpec } from "../repo/open.ts";
import { hasPages, noteGonePages, requirePlan } from "../repo/source-plan.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { requireReadable } from "../repo/watch-list.ts";
import { readPage } from "../runner/read-page.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
import { type SourcePlan, typedTarget } from "../spec/source-plan.ts";
import { type Spec, whyDisabled } from "../spec/spec.ts";
import { openStore } from "../state/store.ts";
import { assertionsFor } from "../suggest/capture/assertions.ts";
import { Collector } from "../suggest/capture/collector.ts";
import { namedPages, samplePages } from "./crawl/sample.ts";
import { openFetchers } from "./fetchers.ts";
import { siteWithPast } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface CaptureOptions extends StateOptions {
  /** A name or a path. */
  spec: string;
  /** Default: a varied sample of the spec's own sources. */
  urls?: string[];
  /** The size of that sample. Default: 40. */
  count?: number;
  /** The URLs are listings, to be read for the links of `source.follow`. Default: those among `source.urls` are. */
  listing?: boolean;
  /** Take the evidence pages that the monitor kept, and fetch nothing. */
  fromDrift?: boolean;
  /** Hears of each URL before it is fetched. */
  onFetch?(url: string): void;
}

const DEFAULT_COUNT = 40;
/** A sample can be varied only when there is more to choose from. */
const PAGES_SEEN_PER_PAGE_KEPT = 2;

/** Archives pages as fixtures, each with an expected file. It never changes or deletes one. */
export async function capture(options: CaptureOptions): Promise<CaptureReport> {
  const { urls = [], count = DEFAULT_COUNT, fromDrift } = options;
  if (fromDrift && urls.length > 0)
    throw new SitespecError({
      code: "two-sources",
      message: "both URLs and `--from-drift` were given",
      help: "capture them in two commands",
    });
  const { repository, name } = selectSpec(options.cwd, options.spec);
  await checkOutFixtures(repository, [name]);
  const spec = requireSpec(repository.load(name));
  const collector = new Collector(spec, readPage);
  await knowFixtures(repository, name, collector);

  if (fromDrift) await collectEvidence(repository, name, options, collector);
  const fetched = fromDrift ? [] : await fetchPages(repository, spec, options, collector.knownUrls);
  for (const { visit, page } of fetched) {
    const isHomePage = page && visit.outcome === "gone" && leadsHome(visit.url, page.url ?? visit.url);
    if (page && visit.kind !== "sitemap" && !isHomePage) await collector.add(page, visit.kind === "links");
    else collector.skipped.push({ url: visit.url, category: visit.outcome, message: visit.failure?.message ?? "" });
  }
  const isSample = !fromDrift && urls.length === 0;
  const goneFile = isSample
    ? noteGonePages(
        repository,
        spec,
        fetched.map(({ visit }) => visit),
      )
    : undefined;

  const kept = isSample ? collector.sample(count) : collector.pages;
  const pages = kept.map((collected) => ({
    ...collected,
    ...assertionsFor(spec, collected.result, fromDrift === true),
  }));
  const files = archivePages(repository, name, pages);
  const captured = pages.map(({ page, result, redacted, unasserted }, index) => ({
    url: page.url ?? page.source,
    file: posix.join(repository.fixtureFolder(name), files[index] as string),
    outcome: result.outcome,
    redacted,
    unasserted,
  }));
  return { spec: name, captured, skipped: collector.skipped, goneFile };
}

async function knowFixtures(repository: DiskRepository, name: string, collector: Collector): Promise<void> {
  for (const fixture of repository.fixtures(name)) {
    const { expected } = readExpectation(repository.tree, fixture);
    try {
      await collector.know(fixture.name, { page: new Page(readFixture(repository.tree, fixture, expected)), expected });
    } catch (error) {
      // A damaged fixture is for `sitespec test` to report. It is no reason to archive nothing.
      if (!(error instanceof SitespecError)) throw error;
    }
  }
}

async function fetchPages(
  repository: DiskRepository,
  spec: Spec,
  { urls = [], count = DEFAULT_COUNT, listing, onFetch }: CaptureOptions,
  known: Set<string | undefined>,
): Promise<Finished[]> {
  const fetchers = openFetchers(repository, { typedUrls: urls });
  const fetcher = fetchers.for(spec);
  try {
    if (urls.length > 0)
      return await namedPages(
        spec,
        fetcher,
        urls.map((url) => typedTarget(spec, url, listing)),
        onFetch,
      );
    const budget = count * PAGES_SEEN_PER_PAGE_KEPT;
    return await samplePages({ spec, plan: ownPlan(repository, spec), fetcher, budget, known, onFetch });
  } finally {
    await fetchers.close();
  }
}

function ownPlan(repository: DiskRepository, spec: Spec): SourcePlan {
  const help = `name the pages: ${quote(`sitespec capture ${shellWord(spec.name)} <URL…>`)}`;
  const reason = whyDisabled(spec);
  if (reason !== undefined)
    throw new SitespecError({
      code: "spec-disabled",
      message: `${quote(spec.name)} is disabled: ${quote(reason)}`,
      help: `remove \`disabled\`, or ${help}`,
    });
  requireReadable(repository.watchList);
  if (hasPages(repository, spec)) return requirePlan(repository, spec);
  throw new SitespecError({
    code: "no-source",
    message: `${quote(spec.name)} names no pages to fetch`,
    help: `add \`source.urls\`, or ${help}`,
  });
}

function collectEvidence(
  repository: DiskRepository,
  name: string,
  options: StateOptions,
  collector: Collector,
): Promise<void> {
  return withState(options, "read", async ({ folder, fetch }) => {
    await fetch({ sites: [name], files: "evidence" });
    const site = siteWithPast(openStore(folder), repository, name);
    if (site.evidence().length === 0) {
      const help = "add `--state-branch` to use the scheduled runs' state, or name the URLs to fetch them afresh";
      throw new SitespecError({
        code: "no-evidence",
        message: `the monitor has kept no pages of ${quote(name)}`,
        help,
      });
    }
    for (const evidence of site.evidence()) await collector.add(site.readEvidence(evidence), evidence.listing);
  });
}
