import type { LastGood, RepairProposal, RepairReport } from "../model/repair.ts";
import { currentEvidence } from "../release/evidence.ts";
import { hasData } from "../release/known-values.ts";
import { planFixtures } from "../repo/archive.ts";
import { childrenOf } from "../repo/dependents.ts";
import { fixturePages } from "../repo/example-pages.ts";
import { selectSpec } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { rewriteTextFile } from "../repo/text-file.ts";
import { withText } from "../repo/with-text.ts";
import { readPage } from "../runner/read-page.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
import { openStore } from "../state/store.ts";
import type { RepairChange } from "../suggest/repair/change.ts";
import { NOTHING } from "../suggest/repair/change.ts";
import type { LivePage } from "../suggest/repair/proposal.ts";
import { harmTo, refuseUnrepairable, withheld, withLivePages } from "../suggest/repair/proposal.ts";
import { repairSpec, replay } from "../suggest/repair/repair.ts";
import { patchOf, refuseSideEffects, repairedText } from "../suggest/repair/repaired-text.ts";
import { siteWithPast } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface RepairOptions extends StateOptions {
  /** A name or a path. */
  spec: string;
  /** Change the spec, instead of only proposing to. */
  write?: boolean;
  /** Also read the failing pages that the monitor kept. With `write`, those that the repair mends become fixtures. */
  fromDrift?: boolean;
}

export interface RepairSources {
  /** Pages of the live site, besides the fixtures. */
  pages?: LivePage[];
  lastGood?: LastGood[];
}

/** Proposes strategies for the fields that fixtures show to be broken. */
export async function repair(options: RepairOptions): Promise<RepairReport> {
  const { repository, name } = selectSpec(options.cwd, options.spec);
  await checkOutFixtures(repository, [name, ...childrenOf(repository, [name])]);
  const sources = await withState(
    options,
    "preview",
    ({ folder }) => repairSources(repository, folder, name, options.fromDrift),
    {
      files: options.fromDrift ? "evidence" : "current",
    },
  );
  const { specText, fixtures, ...report } = await proposeRepair(repository, name, sources);
  if (!options.write || specText === undefined) return report;
  rewriteTextFile(repository.tree, report.file, specText);
  for (const { path, content } of fixtures) repository.tree.write(path, content);
  return { ...report, written: { fixtures: fixtures.map(({ path }) => path) } };
}

/** What the monitor knows of a site: its last good records and, with `fromDrift`, the failing pages that it kept. */
export function repairSources(
  repository: Repository,
  stateFolder: string,
  name: string,
  fromDrift = false,
): RepairSources {
  const site = siteWithPast(openStore(stateFolder), repository, name);
  const kept = fromDrift ? currentEvidence(site.evidence(), site.state()) : [];
  return {
    pages: kept.map((evidence) => ({ ...site.readEvidence(evidence), listing: evidence.listing })),
    lastGood: [...site.records()]
      .filter(hasData)
      .map(({ id, url, requested, data }) => ({ id, url: requested ?? url, data })),
  };
}

/** A repair that the extractor has verified on every page. It writes nothing. */
export async function proposeRepair(
  repository: Repository,
  name: string,
  { pages: live = [], lastGood = [] }: RepairSources = {},
): Promise<RepairProposal> {
  const loaded = repository.load(name);
  const spec = requireSpec(loaded);
  const pages = withLivePages(fixturePages(repository, name), live);
  refuseUnrepairable(spec, pages, repository.fixtureFolder(name));

  const { changes, abstentions, unmended, passing, harmed } = await repairSpec(spec, pages, lastGood, readPage);
  const repaired = changes.length > 0 ? tryOut(repository, loaded, changes) : undefined;
  const harm = harmed[0]
    ? harmTo(spec, harmed[0])
    : repaired && (await harmToChildren(repository, repaired.repository, name));
  const report = { name, file: loaded.path, from: spec.version, pages: pages.length, abstentions, unmended };
  if (harm) return { ...report, repairs: [], abstentions: [...abstentions, ...withheld(changes, harm)], fixtures: [] };
  const toArchive = [...passing]
    .filter(([{ isLive }]) => isLive)
    .map(([{ page }, expected]) => ({ page: page.input, expected }));
  const files = planFixtures(repository, name, toArchive).flatMap((planned) => Object.entries(planned.files));
  return {
    ...report,
    ...repaired?.edit,
    repairs: changes.map((change) => change.repair),
    fixtures: files.map(([path, content]) => ({ path, content })),
  };
}

/** Loads the repaired spec from its new text, as the next command would. */
function tryOut(
  before: Repository,
  loaded: LoadedSpec,
  changes: RepairChange[],
): { repository: Repository; edit: Pick<RepairProposal, "to" | "patch" | "specText"> } {
  const specText = repairedText(loaded, changes);
  const repository = withText(before, loaded.path, specText);
  const written = requireSpec(repository.load(loaded.name));
  refuseSideEffects(loaded, changes, written);
  return {
    repository,
    edit: { to: written.version, patch: patchOf(loaded, before.tree.read(loaded.path), specText), specText },
  };
}

async function harmToChildren(before: Repository, after: Repository, name: string): Promise<string | undefined> {
  for (const child of childrenOf(before, [name])) {
    const [old, repaired] = [before, after].map((repository) => repository.load(child).spec);
    const [page] =
      old && repaired ? (await replay(old, NOTHING, fixturePages(before, child), readPage, repaired)).harmed : [];
    if (old && page) return harmTo(old, page);
  }
  return undefined;
}
