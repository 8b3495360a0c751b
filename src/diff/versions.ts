import compare from "semver/functions/compare.js";
import inc from "semver/functions/inc.js";
import major from "semver/functions/major.js";
import { quote, shellWord } from "../model/text.ts";
import { changelogVersion } from "../spec/changelog.ts";
import type { Finding } from "../spec/finding.ts";
import type { Spec } from "../spec/spec.ts";
import { type BumpSize, breakingChanges } from "./meaning.ts";

export interface VersionedChange {
  /** Undefined for a new spec. */
  before?: Pick<Spec, "version" | "changelog">;
  after: Spec;
  /** The base's spec, where it loads. */
  beforeSpec?: Spec;
  /** The spec's own file, or its plugin, changes meaning. A parent's change is the parent's to declare. */
  changesMeaning: boolean;
}

/** What is wrong with a change's version and changelog. */
export function* versionFindings({ before, after, beforeSpec, changesMeaning }: VersionedChange): Iterable<Finding> {
  const help = `run ${quote(bumpCommand(after.name))}`;
  const order = before ? compare(after.version, before.version) : 1;
  if (order < 0) {
    yield {
      code: "version-not-bumped",
      message: `the version goes down from ${before?.version} to ${after.version}`,
      help,
      at: ["version"],
    };
  } else if (order === 0 && changesMeaning) {
    yield {
      code: "version-not-bumped",
      message: `the rules changed, but the version is still ${after.version}`,
      help,
      at: ["version"],
    };
  } else if (
    order > 0 &&
    !addedEntries(before?.changelog, after.changelog).some((entry) => changelogVersion(entry) === after.version)
  ) {
    yield {
      code: "changelog-not-updated",
      message: `the changelog has no new entry for ${after.version}`,
      help,
      at: [after.changelog ? "changelog" : "version"],
    };
  }

  if (beforeSpec && changesMeaning && major(after.version) <= major(beforeSpec.version)) {
    for (const { message, at } of breakingChanges(beforeSpec, after)) {
      yield {
        code: "major-bump-required",
        message: `${message}, which needs version ${major(beforeSpec.version) + 1}.0.0`,
        help,
        at,
      };
    }
  }

  for (const entry of before ? lostEntries(before, after) : []) {
    yield {
      code: "changelog-rewritten",
      message: `the changelog entry ${quote(entry)} was removed or reworded`,
      help: `published records point to it: put it back, or run ${quote(bumpCommand(after.name))}`,
      at: ["changelog"],
    };
  }
}

/**
 * The base's changelog entries that the change drops. Entries that lint refuses do not count, so that they can be
 * corrected.
 */
export function lostEntries(before: NonNullable<VersionedChange["before"]>, after: Spec): string[] {
  const history = before.changelog?.filter(
    (entry) => compare(changelogVersion(entry) ?? "999999999.0.0", before.version) <= 0,
  );
  return addedEntries(after.changelog, history);
}

export function addedEntries(before: string[] = [], after: string[] = []): string[] {
  const known = new Set(before);
  return after.filter((entry) => !known.has(entry));
}

export function bumpCommand(name: string): string {
  return `sitespec bump ${shellWord(name)} -m "what changed"`;
}

export function raise(version: string, size: BumpSize): string {
  const raised = inc(version, size);
  if (raised === null) throw new Error(`a spec that loads has a valid version, and not ${version}`);
  return raised;
}
