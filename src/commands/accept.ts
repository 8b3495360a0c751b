import { planAcceptance } from "../diff/acceptance.ts";
import type { AcceptReport } from "../model/check.ts";
import { sortDiagnostics } from "../model/diagnostic.ts";
import { compareText } from "../model/text.ts";
import { readExpectation } from "../repo/fixtures.ts";
import { selectSpecs } from "../repo/open.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { rewriteTextFile } from "../repo/text-file.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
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
        const { expected, file } = readExpectation(repository.tree, fixture);
        const acceptance = planAcceptance(spec, expected, file?.text ?? "", result);
        if (!acceptance) return void report.unchanged++;
        const { text, ...remarks } = acceptance;
        rewriteTextFile(repository.tree, fixture.expectedPath, text);
        report.written.push({ file: fixture.expectedPath, created: !fixture.hasExpected, ...remarks });
      },
    }));
  });
  await replay(repository.tree.root, jobs);
  report.written.sort((a, b) => compareText(a.file, b.file));
  return { ...report, diagnostics: sortDiagnostics(report.diagnostics) };
}
