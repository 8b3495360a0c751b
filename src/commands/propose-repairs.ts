import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { GitCredentials } from "../git/credentials.ts";
import { commitFolder } from "../git/snapshot.ts";
import type { CheckReport } from "../model/check.ts";
import { isError, SitespecError } from "../model/diagnostic.ts";
import type { FileContents, VerifiedRepair } from "../model/repair.ts";
import { quote } from "../model/text.ts";
import { childrenOf } from "../repo/dependents.ts";
import type { DiskRepository } from "../repo/open.ts";
import { CONFIG_FILES } from "../repo/repository.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { DiskTree } from "../repo/tree.ts";
import { isReadByPlugin } from "../spec/spec.ts";
import type { OpenState } from "../state/open-state.ts";
import { check } from "./check.ts";
import { proposeRepair, repairSources } from "./repair.ts";

/**
 * Mends a site's spec from the evidence pages and the published records in the state, and writes nothing.
 * Undefined where no repair is found; throws where one is found that the check fails.
 */
export async function repairFromState(
  repository: DiskRepository,
  name: string,
  state: OpenState,
  credentials?: GitCredentials,
): Promise<VerifiedRepair | undefined> {
  const { spec } = repository.load(name);
  if (!spec || isReadByPlugin(spec)) return undefined;
  await state.fetch({ sites: [name], files: "evidence" });
  const sources = repairSources(repository, state.folder, name, true);
  if (!sources.pages?.length) return undefined;
  await checkOutFixtures(repository, [name, ...childrenOf(repository, [name])], credentials);
  const proposal = await proposeRepair(repository, name, sources);
  const { file, specText, patch, fixtures } = proposal;
  if (specText === undefined || patch === undefined) return undefined;

  const files: FileContents = [
    [file, specText],
    ...fixtures.map(({ path, content }): FileContents[number] => [path, content]),
  ];
  const report = await checkInCopy(repository, name, files);
  const problem = report.diagnostics.find(isError);
  if (!problem) return { proposal, patch, files, check: report };
  throw new SitespecError({
    code: "repair-not-verified",
    message: `a repair of ${quote(name)} was found, but the check fails with it: ${problem.message}`,
    help: problem.help,
  });
}

/** Copies only what this spec's check reads: a fleet's fixtures run to gigabytes. */
async function checkInCopy(repository: DiskRepository, name: string, files: FileContents): Promise<CheckReport> {
  const paths = [name, ...childrenOf(repository, [name])].flatMap((affected) => {
    const { spec } = repository.load(affected);
    const lists = [spec?.source?.urls_file ?? [], repository.config.watchlist ?? []].flat();
    return [repository.fixtureFolder(affected), ...Object.keys(spec?.pluginFiles ?? {}), ...lists];
  });
  const copy = new DiskTree(mkdtempSync(join(tmpdir(), "sitespec-repair-")));
  try {
    for (const path of [...CONFIG_FILES, ...[...repository.specFiles.values()].flat(), ...paths]) {
      const source = repository.tree.diskPath(path);
      if (existsSync(source)) cpSync(source, copy.diskPath(path), { recursive: true });
    }
    await commitFolder(copy.root);
    for (const [path, content] of files) copy.write(path, content);
    return await check({ cwd: copy.root, base: "HEAD" });
  } finally {
    rmSync(copy.root, { recursive: true, force: true });
  }
}
