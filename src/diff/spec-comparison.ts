import { type Difference, failsCheck, type SpecCheck } from "../model/check.ts";
import { groupBy } from "../model/collections.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import type { Fixture } from "../model/fixture.ts";
import type { PageResult } from "../model/page.ts";
import { compareText, quote } from "../model/text.ts";
import type { Finding } from "../spec/finding.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import type { Spec } from "../spec/spec.ts";
import { assertExpected, unexplainedFailure } from "./assertions.ts";
import { diffPage, worstFirst } from "./differences.ts";
import { meaningOf } from "./meaning.ts";
import type { Replayed } from "./replayed.ts";
import { failingDifferences } from "./verdict.ts";
import { deadPrimaries, fieldsWithOtherWins, WinCounter } from "./wins.ts";

/** What the fixtures of one spec show. */
export interface Compared extends Pick<SpecCheck, "fixtures" | "records" | "differences" | "wins" | "winsChanged"> {
  /** About the spec itself. */
  findings: Finding[];
  /** About single fixtures. */
  diagnostics: Diagnostic[];
  distinctPages: number;
}

/** Compares what the base's rules and the candidate's read: `add` each fixture's results, then ask for the `result`. */
export class SpecComparison {
  /** What each fixture is to be read with: the base's spec, where that could read otherwise, and then the candidate's. */
  readonly specs: Spec[];
  readonly #spec: Spec;
  /** Undefined where there is nothing to compare with, or nothing that could differ. */
  readonly #baseSpec: Spec | undefined;
  readonly #isNew: boolean;
  readonly #wins: WinCounter;
  readonly #baseWins: WinCounter | undefined;
  readonly #diagnostics: Diagnostic[] = [];
  readonly #differences: Difference[][] = [];
  readonly #distinctPages = new Set<string | undefined>();
  readonly #counts = { fixtures: 0, records: 0, unreadable: 0 };

  constructor(spec: Spec, before: LoadedSpec | undefined) {
    const rulesOf = (one: Spec): string => meaningOf(one) + one.listedOrigins?.join();
    this.#spec = spec;
    this.#baseSpec = before?.spec && rulesOf(before.spec) !== rulesOf(spec) ? before.spec : undefined;
    this.#isNew = !before?.spec;
    this.#wins = new WinCounter(spec);
    this.#baseWins = this.#baseSpec && new WinCounter(this.#baseSpec);
    this.specs = this.#baseSpec ? [this.#baseSpec, spec] : [spec];
  }

  get rulesChanged(): boolean {
    return this.#baseSpec !== undefined;
  }

  /** `isEdited`: the change touches the spec's own file, and not only a parent's. */
  result(isEdited: boolean): Compared {
    const { fixtures, records } = this.#counts;
    const { wins } = this.#wins;
    const differences = this.#differences
      .flat()
      .sort(
        (a, b) => worstFirst(a, b) || compareText(a.fixture, b.fixture) || Number(!!a.asOnBase) - Number(!!b.asOnBase),
      );
    const findings = [
      ...this.#noRecords(),
      ...failingDifferences(this.#spec.name, differences, fixtures),
      ...deadPrimaries(this.#baseWins?.wins ?? [], wins),
    ];
    const winsChanged = fieldsWithOtherWins(
      this.#baseWins?.wins ?? (this.#isNew ? [] : wins),
      wins,
      isEdited || this.#isNew,
    );
    return {
      fixtures,
      records,
      differences,
      wins,
      winsChanged,
      findings,
      diagnostics: this.#diagnostics,
      distinctPages: this.#distinctPages.size,
    };
  }

  /** Returns the failed assertions that no difference shows already, for the caller to place in the expected file. */
  add(fixture: Fixture, replayed: Replayed): Finding[] {
    const { expected, results, fingerprint } = replayed;
    if (!expected.retired) this.#counts.fixtures++;
    const { differences, failures } = this.#compare(replayed);
    const result = results.at(-1);
    if (!result) return [];
    this.#differences.push(differences);
    this.#distinctPages.add(fingerprint);
    this.#counts.records += result.records.filter(({ valid }) => valid).length;
    this.#wins.count(result);
    if (results[0]) this.#baseWins?.count(results[0]);

    const shown = new Set(differences.filter(failsCheck).map(({ field }) => field));
    const unshown = failures.filter(
      ({ code, field }) => code !== "expectation-failed" || (field ? !shown.has(field) : shown.size === 0),
    );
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
        "the monitor would publish neither: choose an `identity` that tells them apart",
      );
    return unshown;
  }

  /** For the base's copy of a page that the change edits or deletes. */
  addAsOnBase(replayed: Replayed): void {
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

  #noRecords(): Finding[] {
    const { records, unreadable } = this.#counts;
    if (records > 0 || unreadable === 0 || this.#differences.flat().some(failsCheck)) return [];
    const message = "the spec reads no valid record from any fixture";
    return [{ code: "no-records", message, help: "see why with `sitespec extract --explain`", at: ["fields"] }];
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
