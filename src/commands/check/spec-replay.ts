import { assertExpected, unexplainedFailure } from "../../diff/assertions.ts";
import { diffPage, worstFirst } from "../../diff/differences.ts";
import { meaningOf } from "../../diff/meaning.ts";
import { failingDifferences } from "../../diff/verdict.ts";
import { deadPrimaries, haveWinsChanged, WinCounter } from "../../diff/wins.ts";
import { type Difference, failsCheck, type SpecCheck } from "../../model/check.ts";
import { groupBy } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DiagnosticCode } from "../../model/diagnostic-code.ts";
import type { Fixture } from "../../model/fixture.ts";
import type { PageResult } from "../../model/page.ts";
import { compareText, plural, quote } from "../../model/text.ts";
import { pageCount } from "../../repo/source-plan.ts";
import { CONFIG_DEFAULTS } from "../../spec/defaults.ts";
import { type Finding, place } from "../../spec/finding.ts";
import type { LoadedSpec } from "../../spec/loaded-spec.ts";
import type { Spec } from "../../spec/spec.ts";
import { captureHelp, missingFixtures } from "../replay/coverage.ts";
import { placeInExpected, type ReplayJob } from "../replay/replay.ts";
import type { Replayed } from "../replay/task.ts";
import { touchedFixtures } from "./base-fixtures.ts";
import type { Change } from "./change.ts";

/** One spec's fixtures through the base's rules and the candidate's: run its `jobs`, then ask for the `result`. */
export class SpecReplay {
  readonly jobs: ReplayJob[];
  readonly #change: Change;
  readonly #spec: Spec;
  /** Undefined where there is nothing to compare with, or nothing that could differ. */
  readonly #baseSpec: Spec | undefined;
  readonly #isNew: boolean;
  readonly #wins: WinCounter;
  readonly #baseWins: WinCounter | undefined;
  readonly #diagnostics: Diagnostic[];
  readonly #differences: Difference[][] = [];
  readonly #distinctPages = new Set<string | undefined>();
  readonly #counts = { fixtures: 0, records: 0, unreadable: 0 };

  constructor(change: Change, spec: Spec, before: LoadedSpec | undefined) {
    const rulesOf = (one: Spec): string => meaningOf(one) + one.listedOrigins?.join();
    this.#change = change;
    this.#spec = spec;
    this.#baseSpec = before?.spec && rulesOf(before.spec) !== rulesOf(spec) ? before.spec : undefined;
    this.#isNew = !before?.spec;
    this.#wins = new WinCounter(spec);
    this.#baseWins = this.#baseSpec && new WinCounter(this.#baseSpec);

    const fixtures = change.candidate.fixtures(spec.name);
    const touched = before && touchedFixtures(change, before.name, fixtures, this.#baseSpec !== undefined);
    const specs = this.#baseSpec ? [this.#baseSpec, spec] : [spec];
    this.#diagnostics = touched?.diagnostics ?? [];
    this.jobs = [
      ...fixtures.map((fixture): ReplayJob => ({ fixture, specs, done: (replayed) => this.#judge(fixture, replayed) })),
      ...(touched?.replays ?? []).map(
        (task): ReplayJob => ({ ...task, specs, done: (replayed) => this.#judgeAsOnBase(replayed) }),
      ),
    ];
  }

  result(): Pick<SpecCheck, "fixtures" | "records" | "differences" | "wins" | "winsChanged"> & {
    diagnostics: Diagnostic[];
  } {
    const { fixtures, records } = this.#counts;
    const { wins } = this.#wins;
    const differences = this.#differences
      .flat()
      .sort(
        (a, b) => worstFirst(a, b) || compareText(a.fixture, b.fixture) || Number(!!a.asOnBase) - Number(!!b.asOnBase),
      );
    const findings = [
      ...this.#coverage(),
      ...failingDifferences(this.#spec.name, differences, fixtures),
      ...deadPrimaries(this.#baseWins?.wins ?? [], wins),
    ];
    const diagnostics = [...place(findings, this.#change.candidate.load(this.#spec.name).locate), ...this.#diagnostics];
    const isEdited = this.#change.paths.has(this.#change.candidate.load(this.#spec.name).path);
    const winsChanged = this.#baseWins ? haveWinsChanged(this.#baseWins.wins, wins, isEdited) : this.#isNew;
    return { fixtures, records, differences, wins, winsChanged, diagnostics };
  }

  #judge(fixture: Fixture, replayed: Replayed): void {
    const { expected, results, fingerprint } = replayed;
    if (!expected.retired) this.#counts.fixtures++;
    const { differences, failures } = this.#compare(replayed);
    const result = results.at(-1);
    if (!result) return;
    this.#differences.push(differences);
    this.#distinctPages.add(fingerprint);
    this.#counts.records += result.records.filter(({ valid }) => valid).length;
    this.#wins.count(result);
    this.#baseWins?.count(results[0] as PageResult);

    // A failed assertion that the diff already shows is not said twice.
    const shown = new Set(differences.filter(failsCheck).map(({ field }) => field));
    const unshown = failures.filter(
      ({ code, field }) => code !== "expectation-failed" || (field ? !shown.has(field) : shown.size === 0),
    );
    this.#diagnostics.push(...placeInExpected(this.#change.candidate.tree, fixture, unshown));
    const failure = unexplainedFailure(expected, result);
    if (failure) this.#counts.unreadable++;
    if (failure && shown.size === 0 && replayed.diagnostics.length === 0)
      this.#warn(fixture, "fixture-unreadable", failure, "mend the spec, or state the result in an expected file");
    const conflict = conflictingIdentity(result);
    if (conflict)
      this.#warn(
        fixture,
        "identity-conflict",
        `two different records share the identity ${quote(conflict)}`,
        "the monitor would block this site: choose an `identity` that tells them apart",
      );
  }

  #judgeAsOnBase(replayed: Replayed): void {
    this.#differences.push(
      this.#compare(replayed).differences.map((difference) => ({ ...difference, asOnBase: true })),
    );
  }

  #compare({ expected, results, diagnostics }: Replayed): {
    differences: Difference[];
    failures: (Finding & { field?: string })[];
  } {
    this.#diagnostics.push(...diagnostics);
    const [was, now] = [results[0], results.at(-1)];
    if (!was || !now) return { differences: [], failures: [] };
    const assertion = assertExpected(this.#spec, expected, now);
    const before = this.#baseSpec && { spec: this.#baseSpec, result: was };
    return {
      differences: before ? diffPage({ before, after: { spec: this.#spec, result: now }, expected, assertion }) : [],
      failures: assertion.failures,
    };
  }

  #coverage(): Finding[] {
    const { name } = this.#spec;
    const { fixtures, records, unreadable } = this.#counts;
    if (fixtures === 0) return missingFixtures(this.#change.candidate, name);
    const findings: Finding[] = [];
    if (records === 0 && unreadable > 0 && !this.#differences.flat().some(failsCheck)) {
      findings.push({
        code: "no-records",
        message: "the spec reads no valid record from any fixture",
        help: "see why with `sitespec extract --explain`",
        at: ["fields"],
      });
    }
    const { minimum: wanted = CONFIG_DEFAULTS.minimumFixtures, below_minimum: severity = "warning" } =
      this.#change.base.config.fixtures ?? {};
    const minimum = Math.min(wanted, pageCount(this.#change.candidate, this.#spec) ?? wanted);
    if (this.#distinctPages.size < minimum) {
      const message = `${quote(name)} has ${plural(this.#distinctPages.size, "distinct page")}; ${minimum < wanted ? `its source has ${minimum}` : `${minimum} or more make a replay worth trusting`}`;
      findings.push({
        code: "too-few-fixtures",
        severity,
        message,
        help: captureHelp(this.#change.candidate, name),
        at: ["version"],
      });
    }
    return findings;
  }

  #warn(fixture: Fixture, code: DiagnosticCode, message: string, help: string): void {
    this.#diagnostics.push({ code, severity: "warning", message, help, file: fixture.path });
  }
}

function conflictingIdentity({ records }: PageResult): string | null | undefined {
  const byIdentity = groupBy(
    records.filter(({ valid }) => valid),
    ({ id }) => id,
  );
  return [...byIdentity].find(([, [first, ...others]]) => others.some(({ hash }) => hash !== first.hash))?.[0];
}
