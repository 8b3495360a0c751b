import { acceptCommand, assertExpected, unexplainedFailure } from "../diff/assertions.ts";
import type { Replayed } from "../diff/replayed.ts";
import { testResultOf } from "../diff/replayed.ts";
import type { SpecTest, TestReport } from "../model/check.ts";
import { type Diagnostic, isError, sortDiagnostics } from "../model/diagnostic.ts";
import type { Fixture } from "../model/fixture.ts";
import { quote } from "../model/text.ts";
import { selectSpecs } from "../repo/open.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import type { FileTree } from "../repo/tree.ts";
import { place } from "../spec/finding.ts";
import type { Spec } from "../spec/spec.ts";
import { lintOne } from "./lint.ts";
import type { SpecsOptions } from "./options.ts";
import { missingFixtures } from "./replay/coverage.ts";
import { placeInExpected, type ReplayJob, replay } from "./replay/replay.ts";

/** Replays fixtures against their expected files. */
export async function test({ cwd, specs }: SpecsOptions = {}): Promise<TestReport> {
  const { repository, names } = selectSpecs(cwd, specs);
  await checkOutFixtures(repository, names);
  const diagnostics = names.flatMap((name) => lintOne(repository, name).filter(isError));
  const summaries = names.map(
    (name): SpecTest => ({ name, fixtures: 0, passed: 0, failed: 0, unasserted: 0, retired: 0 }),
  );

  const jobs = summaries.flatMap((summary): ReplayJob[] => {
    const { spec } = repository.load(summary.name);
    if (!spec) return [];
    return repository.fixtures(summary.name).map((fixture) => ({
      fixture,
      specs: [spec],
      done(replayed) {
        const problems = judge(repository.tree, spec, fixture, replayed);
        diagnostics.push(...problems);
        summary[testResultOf(replayed.expected, problems)]++;
        if (!replayed.expected.retired) summary.fixtures++;
      },
    }));
  });
  await replay(repository.tree.root, jobs);

  for (const { name, fixtures } of summaries) {
    const { spec, locate } = repository.load(name);
    if (spec && fixtures === 0) diagnostics.push(...place(missingFixtures(repository, name), locate));
  }
  return {
    verdict: diagnostics.length > 0 ? "fail" : "pass",
    diagnostics: sortDiagnostics(diagnostics),
    specs: summaries,
  };
}

function judge(
  tree: FileTree,
  spec: Spec,
  fixture: Fixture,
  { expected, results: [result], diagnostics }: Replayed,
): Diagnostic[] {
  if (!result || diagnostics.length > 0) return diagnostics;
  const failure = unexplainedFailure(expected, result);
  if (!failure) return placeInExpected(tree, fixture, assertExpected(spec, expected, result).failures);
  const help = `mend the spec, or run ${quote(acceptCommand(spec.name))} if the page is meant to fail`;
  return [{ code: "fixture-unreadable", severity: "error", message: failure, help, file: fixture.path }];
}
