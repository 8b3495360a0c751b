import type { KeptSpec } from "../diff/bump.ts";
import { planBump } from "../diff/bump.ts";
import type { BumpSize } from "../diff/meaning.ts";
import { versionProblems } from "../diff/rule-change.ts";
import type { BumpReport } from "../model/check.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { type DiskRepository, selectSpec, selectSpecs } from "../repo/open.ts";
import { rewriteTextFile } from "../repo/text-file.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
import { affectedSpecs, openChange } from "./check/change.ts";
import type { CheckOptions } from "./check.ts";

export interface BumpOptions extends CheckOptions {
  /** A name or a path. */
  spec: string;
  /** What changed, for the changelog. */
  message: string;
  /** Default: what the change against the base needs. */
  size?: BumpSize;
}

/** Raises a spec's version by the right size, and adds the changelog line. Without `spec`, that of each which needs it. */
export function bump(options: Omit<BumpOptions, "spec"> & { spec?: undefined }): Promise<BumpReport[]>;
// The usual form is last, since `ReturnType` and `Parameters` take the last.
export function bump(options: BumpOptions): Promise<BumpReport>;
export async function bump(options: Omit<BumpOptions, "spec"> & { spec?: string }): Promise<BumpReport | BumpReport[]> {
  const { cwd, spec: wanted, message, base, size } = options;
  if (message.trim() === "")
    throw new SitespecError({
      code: "empty-message",
      message: "the changelog line is empty",
      help: "say what changed after `-m`",
    });
  if (wanted === undefined) {
    const { repository } = selectSpecs(cwd);
    // All are worked out first, so that a file which cannot be edited leaves the others as they were.
    const edits = (await unbumped(repository, base)).map((change) => planBump(change, message, size));
    for (const { report, text } of edits) rewriteTextFile(repository.tree, report.file, text);
    return edits.map(({ report }) => report);
  }
  const { repository, name } = selectSpec(cwd, wanted);
  const { report, text } = planBump(await changeOf(repository, name, base), message, size);
  rewriteTextFile(repository.tree, report.file, text);
  return report;
}

async function unbumped(repository: DiskRepository, ref?: string): Promise<KeptSpec[]> {
  const kept = affectedSpecs(await openChange(repository, ref)).filter((change): change is KeptSpec =>
    Boolean(change.after),
  );
  for (const { after } of kept) requireSpec(after);
  return kept.filter((change) => versionProblems(change).length > 0);
}

/** Without git, or where the spec is unchanged, it is compared with itself, which gives a patch version. */
async function changeOf(repository: DiskRepository, name: string, ref?: string): Promise<KeptSpec> {
  const after = repository.load(name);
  requireSpec(after);
  try {
    const change = affectedSpecs(await openChange(repository, ref)).find((one) => one.after?.name === name);
    return { before: after, ...change, after };
  } catch (error) {
    if (error instanceof SitespecError && error.diagnostics[0]?.code === "not-a-git-repository" && ref === undefined)
      return { before: after, after };
    throw error;
  }
}
