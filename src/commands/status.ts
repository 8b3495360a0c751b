import { join, relative, resolve } from "node:path";
import { type KnownSite, siteStatus, worstFirst } from "../drift/site-status.ts";
import { type Diagnostic, isError, SitespecError } from "../model/diagnostic.ts";
import type { IssueNotes } from "../model/issue.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { HEALTHS, type Health, type SiteStatus, type StatusReport } from "../model/status.ts";
import { siteKey } from "../notify/subject.ts";
import { oldestReadAt } from "../release/readings.ts";
import { selectSpecs } from "../repo/open.ts";
import { hasPages } from "../repo/source-plan.ts";
import { watchListDiagnostics } from "../repo/watched-rows.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { whyDisabled } from "../spec/spec.ts";
import { unlessCorrupt } from "../state/sealed.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { openStore } from "../state/store.ts";
import type { SpecsOptions } from "./options.ts";
import { siteWithPast } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface StatusOptions extends SpecsOptions, StateOptions {
  /** Also write the status page into this folder: `index.html`, and its data in `sitespec-data/`. */
  html?: string;
  /** The clock. Default: the real one. */
  now?: () => Date;
}

/** The health of every site, worst first. A site whose spec or state cannot be read is listed as `broken`. */
export async function status(options: StatusOptions = {}): Promise<StatusReport> {
  const { cwd = ".", html, now = () => new Date() } = options;
  const { repository, names } = selectSpecs(cwd, options.specs);
  const specs = names.map((name) => repository.load(name));
  const parents = new Set(specs.map(({ own }) => own?.extends));
  const isOnlyParent = ({ name, spec }: LoadedSpec): boolean =>
    parents.has(name) && spec !== undefined && !hasPages(repository, spec);
  const isWhole = !options.specs?.length;

  return withState(options, "read", async ({ folder, branch, fetch }) => {
    const store = openStore(folder);
    const at = now().toISOString();
    const notes = (store.readNotes() ?? {}) as IssueNotes;
    const stateFlag = stateFlagOf(options);
    // A branch's copy is in a scratch folder, whose path means nothing to anyone.
    const shown = (problem: Diagnostic): Diagnostic => ({
      ...problem,
      file: problem.file && relative(branch ? folder : resolve(cwd), problem.file).replaceAll("\\", "/"),
    });
    const statusOf = ({ name, spec, own, locate, diagnostics }: LoadedSpec, historySince?: string): SiteStatus => {
      const note = notes[siteKey(name)];
      const stored = readState(siteWithPast(store, repository, name), historySince);
      const problems = [...(spec ? [] : diagnostics.filter(isError)), ...stored.problems.map(shown)];
      const issue = note?.open ? { number: note.number, url: note.url } : null;
      return siteStatus({ ...stored, name, spec, locate, disabled: whyDisabled(own), issue, problems, stateFlag }, at);
    };
    const monitored = specs.filter((loaded) => !isOnlyParent(loaded));
    const watchList = isWhole ? watchListDiagnostics(repository) : repository.watchList.errors;
    // No run will ever come for a spec without pages, such as the example of `init`.
    const isIdle = ({ name, health }: SiteStatus): boolean => {
      const { spec } = repository.load(name);
      const isKnown = isWhole && spec !== undefined && repository.watchList.errors.length === 0;
      return health === "never_run" && isKnown && !hasPages(repository, spec);
    };
    const reportOf = (historySince?: string): StatusReport => {
      const all = monitored.map((loaded) => statusOf(loaded, historySince));
      const sites = all.filter((site) => !isIdle(site)).sort(worstFirst);
      return { at, totals: totalsOf(sites), sites, ...(watchList.length > 0 && { watchList }) };
    };
    if (html === undefined) return reportOf();

    const { spanOf, writePage } = await import("./status/page.ts");
    const span = spanOf(reportOf(), repository.config.status_page);
    const since = [span.changesSince, span.chartsSince].sort()[0] as string;
    const formerNames = specs.flatMap(({ own }) => own?.renamed_from ?? []);
    await fetch({ sites: [...names, ...formerNames], files: "history", since: { time: since } });
    // Again, so that a site is listed as broken if the page cannot show its history.
    const report = reportOf(since);
    writePage(resolve(cwd, html), report, span, { repository, store, isWhole });
    return { ...report, page: join(html, "index.html") };
  });
}

function totalsOf(sites: SiteStatus[]): Record<Health, number> {
  const totals = Object.fromEntries(HEALTHS.map((health) => [health, 0])) as Record<Health, number>;
  for (const { health } of sites) totals[health]++;
  return totals;
}

type Stored = Pick<KnownSite, "state" | "publication" | "publishedAt" | "hasEvidence" | "problems">;

/** Without `historySince`, it checks only the files that a run needs, and so costs the same however old the site is. */
function readState(site: SiteReader, historySince?: string): Stored {
  const stored: Stored = { publishedAt: undefined, hasEvidence: false, problems: [] };
  try {
    stored.state = site.state();
    stored.publication = site.publication();
    stored.publishedAt = stored.publication && oldestReadAt(stored.publication);
    stored.hasEvidence = Boolean(unlessCorrupt(() => site.evidence().length));
    site.checkHistory(historySince);
    site.unseen();
  } catch (error) {
    if (!(error instanceof SitespecError)) throw error;
    stored.problems = error.diagnostics;
  }
  return stored;
}
