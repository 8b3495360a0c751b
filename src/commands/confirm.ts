import { acceptableIds, confirmDrift } from "../drift/confirm.ts";
import { openBlocks } from "../drift/health.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { ConfirmReport } from "../model/exported.ts";
import { quote } from "../model/text.ts";
import { confirmValues } from "../release/confirm.ts";
import { specsAndIds } from "../release/confirm-words.ts";
import { heldValues } from "../release/held-values.ts";
import { recordFinder } from "../release/sheet.ts";
import { openRepository } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import type { SiteReader } from "../state/site-reader.ts";
import type { Update } from "../state/site-writer.ts";
import { openStore } from "../state/store.ts";
import { sheetOf } from "./site-rows.ts";
import { nameAmong, storedSite, writing } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

interface Request extends StateOptions {
  /** Records whose held or disputed values are right, each by identity, URL or the value of any column of its row; and alerts, such as `null_rate:brand`, whose change is real. */
  ids?: string[];
  /** Every value that was reported as held; and the last run, where all that blocked it can be confirmed. */
  all?: boolean;
  /** Refuse unless this is the site's last run, so that nothing is released which came after the review. */
  run?: string;
  /** Only say what would be published. */
  dryRun?: boolean;
  /** The clock. Default: the real one. */
  now?(): Date;
}

export interface ConfirmOptions extends Request {
  /** A name or a path. */
  spec: string;
}

export interface ConfirmSeveralOptions extends Request {
  /** Each id is confirmed wherever it is waiting. If any site refuses, none is changed. */
  specs: string[];
}

type Result = ConfirmReport | ConfirmReport[];

/** Publishes, at once and exactly as they were read, values that were waiting for a person's word. */
export function confirm(options: ConfirmSeveralOptions): Promise<ConfirmReport[]>;
// The usual form is last, since `ReturnType` and `Parameters` take the last.
export function confirm(options: ConfirmOptions): Promise<ConfirmReport>;
export function confirm(options: ConfirmOptions | ConfirmSeveralOptions): Promise<Result> {
  return inState(options, (folder) =>
    "specs" in options && options.specs
      ? confirmSites(folder, options.specs, options)
      : (confirmSites(folder, "spec" in options && options.spec ? [options.spec] : [], options)[0] as ConfirmReport),
  );
}

/** `confirm` for a command line, whose words are specs and then ids. One spec gives one report, and several a list. */
export function confirmNamed(words: string[], options: Omit<Request, "ids">): Promise<Result> {
  return inState({ ...options, specs: words }, (folder) => {
    const known = [...openStore(folder).names(), ...openRepository(options.cwd).names];
    const { specs, ids } = specsAndIds(words, (word) => nameAmong(known, word) !== undefined, options.all);
    const reports = confirmSites(folder, specs, { ...options, ids });
    return specs.length > 1 ? reports : (reports[0] as ConfirmReport);
  });
}

function inState(options: Request & { specs?: string[] }, work: (folder: string) => Result): Promise<Result> {
  return withState(options, options.dryRun ? "preview" : "write", ({ folder }) => work(folder));
}

function confirmSites(folder: string, specs: string[], options: Request): ConfirmReport[] {
  const { ids = [], all = false } = options;
  if (specs.length === 0 || (ids.length === 0 && !all)) throw nothingNamed();
  const repository = openRepository(options.cwd);
  const named = specs.map((spec) => storedSite(folder, repository, spec));
  const sites = [...new Map(named.map((site) => [site.name, site])).values()];
  const at = (options.now?.() ?? new Date()).toISOString();

  return writing(sites, options, (writers) => {
    const plans = sites.map((site) => planConfirmation(repository, site, options, at));
    const unknown = ids.find((id) => !plans.some(({ found }) => found.includes(id)));
    if (unknown !== undefined) throw notHeld(sites, unknown);
    for (const [index, { update }] of plans.entries()) if (update) writers[index]?.commit(update);
    return plans.map(({ report }) => report);
  });
}

interface Plan {
  report: ConfirmReport;
  update?: Update;
  /** Of the ids that were given, those that this site was waiting for. */
  found: string[];
}

function planConfirmation(
  repository: Repository,
  site: SiteReader,
  { ids: words = [], all = false, run, dryRun = false }: Request,
  at: string,
): Plan {
  const { runs, drift } = site.manifest();
  const last = runs.at(-1);
  if (run !== undefined && run !== last?.runId) throw laterRun(site, run, last?.runId);

  const blocks = openBlocks({ runs });
  const blockedRun = all ? site.blockedRun() : undefined;
  const waiting = { published: site.snapshot(), blocked: blockedRun && { run: blockedRun, blocks } };
  const find = recordFinder(
    sheetOf(repository, site.name),
    words.length > 0 ? [...(waiting.published?.records.values() ?? [])] : [],
  );
  const named = words.map((word) => ({
    word,
    ids: [word, ...(acceptableIds(drift).includes(word) ? [] : find(word))],
  }));
  const ids = [...new Set(named.flatMap((one) => one.ids))];
  const { publish, released, stillHeld, stillOmitted, found } = confirmValues(waiting, ids, all, at);
  const accepted = acceptableIds(drift).filter((id) => ids.includes(id));
  const publishedRun = blockedRun && last && { runId: last.runId, blocks };
  const confirmation = { published: publishedRun !== undefined, waiting: [...stillHeld, ...stillOmitted], ids };
  const update: Update = {
    state: {
      runs: publishedRun ? runs.with(-1, { ...last, decision: "published", confirmedAt: at }) : runs,
      drift: drift && confirmDrift(drift, confirmation),
    },
    publish,
    ...(publishedRun && { blockedRun: null, unseen: site.unseen().filter(({ reason }) => reason !== "blocked") }),
  };
  const outcome = { released, accepted, stillHeld: stillHeld.length, stillBlocked: publishedRun ? [] : blocks };
  return {
    report: { spec: site.name, dryRun, publishedRun, ...outcome },
    update: publish || accepted.length > 0 ? update : undefined,
    found: named
      .filter((one) => one.ids.some((id) => found.includes(id) || accepted.includes(id)))
      .map(({ word }) => word),
  };
}

function nothingNamed(): SitespecError {
  return new SitespecError({
    code: "nothing-named",
    message: "nothing to confirm was named",
    help: "give a spec and record ids, or `--all`; `--all --dry-run` lists what is waiting",
  });
}

function laterRun({ name }: SiteReader, reviewed: string, last = "none"): SitespecError {
  return new SitespecError({
    code: "not-last-run",
    message: `for ${quote(name)}, the last run is ${quote(last)}, not ${quote(reviewed)}; nothing was confirmed`,
    help: "see what is waiting now with `--all --dry-run`",
  });
}

function notHeld(sites: SiteReader[], id: string): SitespecError {
  const others = new Set(sites.flatMap((site) => heldValues(site.snapshot()).map((value) => quote(value.id))));
  const help = others.size > 0 ? `values are held for ${[...others].slice(0, 10).join(", ")}` : "no value is held";
  const names = sites.map(({ name }) => quote(name)).join(", ");
  return new SitespecError({
    code: "not-held",
    message: `${names} ${sites.length > 1 ? "hold" : "holds"} no value for ${quote(id)}; nothing was confirmed`,
    help: sites.some((site) => site.has("blocked"))
      ? "the last run was blocked as a whole: `--all` publishes it"
      : help,
  });
}
