import gte from "semver/functions/gte.js";
import inc from "semver/functions/inc.js";
import { type BumpSize, bumpSize } from "../diff/meaning.ts";
import type { BumpReport } from "../model/check.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { requireSpec } from "../repo/load-spec.ts";
import { type DiskRepository, selectSpecs } from "../repo/open.ts";
import { rewriteTextFile } from "../repo/text-file.ts";
import { changelogVersion } from "../spec/changelog.ts";
import { bumpSpecText } from "../spec/edit.ts";
import type { Spec } from "../spec/spec.ts";
import type { YamlFile } from "../spec/yaml-file.ts";
import { affectedSpecs, openChange } from "./check/change.ts";
import type { CheckOptions } from "./check.ts";

export interface BumpOptions extends CheckOptions {
  /** A name or a path. */
  spec: string;
  /** What changed, for the changelog. */
  message: string;
  /** Default: what the change against the base needs. */
  size?: "major" | "minor" | "patch";
}

/** Raises a spec's version by the right size, and adds the changelog line. */
export async function bump({ cwd, spec: wanted, message, base, size }: BumpOptions): Promise<BumpReport> {
  if (message.trim() === "")
    throw new SitespecError({
      code: "empty-message",
      message: "the changelog line is empty",
      help: "say what changed after `-m`",
    });
  const {
    repository,
    names: [name = wanted],
  } = selectSpecs(cwd, [wanted]);
  const loaded = repository.load(name);
  const spec = requireSpec(loaded);
  const to = size ? raise(spec.version, size) : nextVersion(spec, await onBase(repository, spec, base));
  rewriteTextFile(repository.tree, loaded.path, bumpSpecText(loaded.file as YamlFile, to, message));
  return { name, file: loaded.path, from: spec.version, to };
}

/** The spec as the base has it; undefined for a new one. Without git, or a base that loads, the spec stands in for itself. */
async function onBase(repository: DiskRepository, spec: Spec, ref?: string): Promise<Spec | undefined> {
  try {
    const change = affectedSpecs(await openChange(repository, ref)).find(({ after }) => after?.name === spec.name);
    return change && !change.before ? undefined : (change?.before?.spec ?? spec);
  } catch (error) {
    if (error instanceof SitespecError && error.diagnostics[0]?.code === "not-a-git-repository" && ref === undefined)
      return spec;
    throw error;
  }
}

function nextVersion(spec: Spec, before: Spec | undefined): string {
  const needed = before ? raise(before.version, bumpSize(before, spec)) : spec.version;
  if (!gte(spec.version, needed)) return needed;
  // A version that was raised by hand lacks only its changelog line.
  return spec.changelog?.some((entry) => changelogVersion(entry) === spec.version)
    ? raise(spec.version, "patch")
    : spec.version;
}

function raise(version: string, size: BumpSize): string {
  return inc(version, size) as string;
}
