import gte from "semver/functions/gte.js";
import type { BumpReport } from "../model/check.ts";
import { changelogVersion } from "../spec/changelog.ts";
import { bumpSpecText, insertItem, setValue } from "../spec/edit.ts";
import { type LoadedSpec, requireEditable } from "../spec/loaded-spec.ts";
import { parseSpec } from "../spec/parse.ts";
import type { Spec } from "../spec/spec.ts";
import type { YamlFile } from "../spec/yaml-file.ts";
import type { BumpSize } from "./meaning.ts";
import { bumpSize } from "./meaning.ts";
import { versionProblems } from "./rule-change.ts";
import { lostEntries, raise } from "./versions.ts";

/** A spec that the change keeps or adds. */
export interface KeptSpec {
  before?: LoadedSpec;
  after: LoadedSpec;
}

/** The spec's text with its next version and changelog line. Without `size`, the change against the base decides. */
export function planBump(
  { before, after }: KeptSpec,
  message: string,
  size?: BumpSize,
): { report: BumpReport; text: string } {
  const { spec, file: original } = requireEditable(after);
  // A base that does not load gives nothing to compare with, so the spec is compared with itself.
  const old = before && (before.spec ?? spec);
  // A revert also takes the version back. Published records name the higher one, so the new version must be above it.
  const highest = old && gte(old.version, spec.version) ? old.version : spec.version;
  const to = size ? raise(highest, size) : nextVersion(spec, old);
  const restored = old ? lostEntries(old, spec) : [];
  const file = restored.reduce(withEntry, original);
  const report = {
    name: spec.name,
    file: after.path,
    from: spec.version,
    to,
    ...(restored.length > 0 && { restored }),
  };
  const onlyLacksHistory =
    !size && versionProblems({ before, after }).every(({ code }) => code === "changelog-rewritten");
  if (restored.length > 0 && onlyLacksHistory) return { report: { ...report, to: spec.version }, text: file.text };
  return { report, text: bumpSpecText(file, to, message) };
}

/** Puts a changelog entry back above the first that is older. */
function withEntry(file: YamlFile, entry: string): YamlFile {
  const entries = parseSpec(file.path, file.text).usable?.changelog;
  if (!entries) return setValue(file, ["changelog"], [entry], "site");
  const version = changelogVersion(entry) ?? "0.0.0";
  const older = entries.findIndex((other) => !gte(changelogVersion(other) ?? version, version));
  return insertItem(file, ["changelog"], older < 0 ? entries.length : older, entry);
}

function nextVersion(spec: Spec, before: Spec | undefined): string {
  const needed = before ? raise(before.version, bumpSize(before, spec)) : spec.version;
  if (!gte(spec.version, needed)) return needed;
  // A version that was raised by hand lacks only its changelog line.
  return spec.changelog?.some((entry) => changelogVersion(entry) === spec.version)
    ? raise(spec.version, "patch")
    : spec.version;
}
