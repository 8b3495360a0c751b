import { tooFewFixtures } from "../../diff/fixture-minimum.ts";
import type { Compared } from "../../diff/spec-comparison.ts";
import { SpecComparison } from "../../diff/spec-comparison.ts";
import { pageCount } from "../../repo/source-plan.ts";
import { place } from "../../spec/finding.ts";
import type { LoadedSpec } from "../../spec/loaded-spec.ts";
import type { Spec } from "../../spec/spec.ts";
import { captureHelp, missingFixtures } from "../replay/coverage.ts";
import type { ReplayJob } from "../replay/replay.ts";
import { placeInExpected } from "../replay/replay.ts";
import { touchedFixtures } from "./base-fixtures.ts";
import type { RepositoryChange } from "./change.ts";

/** One spec's fixtures through the base's rules and the candidate's: run the `jobs`, then ask for the `result`. */
export interface SpecReplay {
  jobs: ReplayJob[];
  result(): Omit<Compared, "findings" | "distinctPages">;
}

export function specReplay(change: RepositoryChange, spec: Spec, before: LoadedSpec | undefined): SpecReplay {
  const { base, candidate, paths } = change;
  const { name } = spec;
  const comparison = new SpecComparison(spec, before);
  const { specs } = comparison;
  const fixtures = candidate.fixtures(name);
  const touched = before && touchedFixtures(change, before.name, fixtures, comparison.rulesChanged);
  const placed = [...(touched?.diagnostics ?? [])];
  return {
    jobs: [
      ...fixtures.map(
        (fixture): ReplayJob => ({
          fixture,
          specs,
          done: (replayed) =>
            placed.push(...placeInExpected(candidate.tree, fixture, comparison.add(fixture, replayed))),
        }),
      ),
      ...(touched?.replays ?? []).map(
        (task): ReplayJob => ({ ...task, specs, done: (replayed) => comparison.addAsOnBase(replayed) }),
      ),
    ],
    result() {
      const { path, locate } = candidate.load(name);
      const { findings, diagnostics, distinctPages, ...summary } = comparison.result(paths.has(path));
      const count = {
        name,
        distinctPages,
        sourcePages: pageCount(candidate, spec),
        help: captureHelp(candidate, name),
      };
      // The minimum is the base's, so that a change cannot lower the bar for itself.
      const coverage =
        summary.fixtures === 0 ? missingFixtures(candidate, name) : tooFewFixtures(count, base.config.fixtures);
      return { ...summary, diagnostics: [...place([...coverage, ...findings], locate), ...placed, ...diagnostics] };
    },
  };
}
