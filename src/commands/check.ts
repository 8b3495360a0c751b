import { posix } from "node:path";
import { withInheritedFailures } from "../diff/inherited-failures.ts";
import { loosenedConfig } from "../diff/loosened.ts";
import { nextAfterCheck } from "../diff/next-step.ts";
import { judgeRules, rulePatch } from "../diff/rule-change.ts";
import type { SpecChange } from "../diff/spec-change.ts";
import { addedEntries } from "../diff/versions.ts";
import { ignoredFiles } from "../git/changes.ts";
import type { GitCredentials } from "../git/credentials.ts";
import type { CheckReport, SpecCheck } from "../model/check.ts";
import { type Diagnostic, isError, sortDiagnostics } from "../model/diagnostic.ts";
import { plural } from "../model/text.ts";
import { type DiskRepository, noSpecs, openRepository } from "../repo/open.ts";
import { CONFIG_FILES, type Repository } from "../repo/repository.ts";
import { fixturesWithoutSpec, specsInSubfolders } from "../repo/stray-files.ts";
import { watchListDiagnostics } from "../repo/watched-rows.ts";
import type { Config } from "../spec/config-format.ts";
import { place } from "../spec/finding.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { affectedSpecs, openChange, type RepositoryChange } from "./check/change.ts";
import { type SpecReplay, specReplay } from "./check/spec-replay.ts";
import { lintOne } from "./lint.ts";
import type { JobOptions } from "./options.ts";
import { captureCommand } from "./replay/coverage.ts";
import { type ReplayJob, replay } from "./replay/replay.ts";

export interface CheckOptions extends JobOptions {
  /** The branch or commit that the change is to be merged into. Default: the default branch. */
  base?: string;
}

interface Checked {
  summary: SpecCheck;
  diagnostics: Diagnostic[];
}

/** The pull-request check, on the working tree: lint, version rules, and every fixture through both specs. */
export function check(options: CheckOptions = {}): Promise<CheckReport> {
  return checkWith(undefined, options);
}

/** For a workflow's checkout, which has no credentials of its own to fetch fixtures with. */
export async function checkWith(
  credentials: GitCredentials | undefined,
  { cwd, base }: CheckOptions,
): Promise<CheckReport> {
  const candidate = openRepository(cwd);
  if (candidate.names.length === 0) throw noSpecs(candidate);
  const change = await openChange(candidate, base, credentials);

  const affected = affectedSpecs(change).map((specChange) => {
    const { before, after } = specChange;
    return { specChange, pages: after?.spec && specReplay(change, after.spec, before) };
  });
  const jobs = affected.flatMap(({ pages }) => pages?.jobs ?? []);
  const [ignored] = await Promise.all([ignoredFixtures(candidate, jobs), replay(candidate.tree.root, jobs)]);

  const checked = affected.map(({ specChange, pages }) => summarize(change, specChange, pages));
  const diagnostics = sortDiagnostics([
    ...withInheritedFailures(checked),
    ...repositoryDiagnostics(change),
    ...ignored,
  ]);
  const verdict = diagnostics.some(isError) ? "fail" : "pass";
  const next = checked
    .map(({ summary, diagnostics }) =>
      nextAfterCheck(summary, diagnostics, () => captureCommand(candidate, summary.name)),
    )
    .find(Boolean);
  return {
    verdict,
    base: change.commit,
    diagnostics,
    specs: checked.map(({ summary }) => summary),
    ...next,
  };
}

function summarize({ candidate }: RepositoryChange, specChange: SpecChange, pages: SpecReplay | undefined): Checked {
  const { before, after } = specChange;
  const { name, path } = (after ?? before) as LoadedSpec;
  const { diagnostics, ...replayed } = pages?.result() ?? {
    diagnostics: [],
    fixtures: 0,
    records: 0,
    differences: [],
    wins: [],
  };
  const found = [...(after ? lintOne(candidate, name) : []), ...judgeRules(specChange), ...diagnostics];
  return {
    summary: {
      name,
      file: path,
      from: before ? (before.own?.version ?? "") : null,
      to: after ? (after.own?.version ?? "") : null,
      changelog: addedEntries(before?.own?.changelog, after?.own?.changelog),
      patch: rulePatch(specChange),
      ...replayed,
      ...(found.some(isError) && { hasErrors: true }),
    },
    diagnostics: found,
  };
}

/** Problems that belong to no spec. A change is blamed only for those in files that it touches. */
function repositoryDiagnostics({ base, candidate, paths }: RepositoryChange): Diagnostic[] {
  const changed = [...paths.keys()];
  const isTouched = (folder: string): boolean =>
    changed.some((path) => path.startsWith(`${folder}/`)) ||
    base.names.some((name) => base.fixtureFolder(name) === folder);
  const settings = ({ config, folders }: Repository): Config => ({ ...config, folders });
  const configFile = CONFIG_FILES.find((path) => paths.has(path));
  const touchesRows = configFile !== undefined || paths.has(posix.normalize(candidate.config.watchlist ?? "."));
  return [
    ...(touchesRows ? watchListDiagnostics(candidate) : []),
    ...fixturesWithoutSpec(candidate).filter(({ file }) => isTouched(file)),
    ...specsInSubfolders(candidate).filter(({ file }) => paths.has(file)),
    ...place(loosenedConfig(settings(base), settings(candidate)), () => ({ file: configFile })),
  ];
}

/** Fixtures that this check reads, but that git ignores, so that they will be missing from the pull request. */
async function ignoredFixtures({ tree, folders }: DiskRepository, jobs: ReplayJob[]): Promise<Diagnostic[]> {
  if (jobs.length === 0) return [];
  const used = new Set(jobs.flatMap(({ fixture }) => [fixture.path, fixture.expectedPath]));
  const ignored = (await ignoredFiles(tree.root, folders.fixtures)).filter((path) => used.has(path));
  if (ignored.length === 0) return [];
  const message = `git ignores ${plural(ignored.length, "file")} of the fixtures, so a pull request would be judged without that evidence`;
  const help = "see which rule does it with `git check-ignore -v`, or use `git add --force`";
  return [{ code: "fixture-ignored", severity: "warning", message, help, file: ignored[0] }];
}
