import { assertExpected, pairRows, statesValue, unexplainedFailure } from "../diff/assertions.ts";
import type { AcceptReport } from "../model/check.ts";
import { sortDiagnostics } from "../model/diagnostic.ts";
import type { Fixture } from "../model/fixture.ts";
import type { PageResult } from "../model/page.ts";
import { compareText, quote } from "../model/text.ts";
import { readExpectation } from "../repo/fixtures.ts";
import { selectSpecs } from "../repo/open.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { rewriteTextFile } from "../repo/text-file.ts";
import type { DiskTree } from "../repo/tree.ts";
import type { Expected } from "../spec/expected-format.ts";
import { type EarlierRow, expectationOf, updateExpectedText } from "../spec/expected-text.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
import type { Spec } from "../spec/spec.ts";
import type { SpecsOptions } from "./options.ts";
import { type ReplayJob, replay } from "./replay/replay.ts";

/** Writes today's results to the expected files. */
export async function accept({ cwd, specs }: SpecsOptions = {}): Promise<AcceptReport> {
  const { repository, names } = selectSpecs(cwd, specs);
  await checkOutFixtures(repository, names);
  const report: AcceptReport = { written: [], unchanged: 0, diagnostics: [] };
  const jobs = names.flatMap((name): ReplayJob[] => {
    const spec = requireSpec(repository.load(name));
    return repository.fixtures(name).map((fixture) => ({
      fixture,
      specs: [spec],
      overrule: true,
      done({ results: [result], diagnostics }) {
        report.diagnostics.push(...diagnostics);
        if (!result || diagnostics.length > 0) return;
        const written = acceptResult(repository.tree, spec, fixture, result);
        if (written) report.written.push(written);
        else report.unchanged++;
      },
    }));
  });
  await replay(repository.tree.root, jobs);
  report.written.sort((a, b) => compareText(a.file, b.file));
  return { ...report, diagnostics: sortDiagnostics(report.diagnostics) };
}

function acceptResult(
  tree: DiskTree,
  spec: Spec,
  fixture: Fixture,
  result: PageResult,
): AcceptReport["written"][number] | undefined {
  const { expected, file } = readExpectation(tree, fixture);
  const assertions = expectationOf(spec, result);
  const { failures } = assertExpected(spec, expected, result);
  const disputed = disputedValues(result);
  const isLeftOut = (field: string): boolean => assertions.records?.some((row) => !(field in row)) === true;
  const isComplete =
    Object.keys(assertions).every((key) => key in expected || (key === "outcome" && assertions.records)) &&
    (expected.records?.length ?? 0) === (assertions.records?.length ?? 0) &&
    (expected.records ?? []).every((row) =>
      Object.keys(spec.fields).every((field) => field in row || isLeftOut(field)),
    );
  if (isComplete && failures.length === 0 && disputed.length === 0) return undefined;

  const text = updateExpectedText(file?.text ?? "", assertions, earlierRows(spec, expected, result));
  rewriteTextFile(tree, fixture.expectedPath, text);
  const overruled = [...failures.map(({ message }) => message), unexplainedFailure(expected, result) ?? []].flat();
  return { file: fixture.expectedPath, created: !fixture.hasExpected, overruled, disputed };
}

/** Once written, these are settled for their fixture, though the monitor would hold them. */
function disputedValues({ records }: PageResult): string[] {
  return records.flatMap(({ valid, data, provenance }) =>
    Object.entries(provenance).flatMap(([field, { verified, reason }]) =>
      valid && verified === "disputed" && data[field] !== null ? `${quote(field)} is disputed: ${reason}` : [],
    ),
  );
}

function earlierRows(spec: Spec, expected: Expected, result: PageResult): (EarlierRow | undefined)[] {
  const records = result.records.filter(({ valid }) => valid);
  const rows = new Map(pairRows(spec, expected, records).map(([row, record]) => [record, row]));
  return records.map((record) => {
    const row = rows.get(record);
    return row && { index: row[0], states: (field, value) => statesValue(spec, expected, row[1], field, value) };
  });
}
