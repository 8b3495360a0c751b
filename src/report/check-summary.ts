// What the terminal and the pull-request comment both say of a check.

import { type CheckReport, type Difference, failsCheck, type SpecCheck } from "../model/check.ts";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, isError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { plural, quote } from "../model/text.ts";

export interface DifferenceGroup extends Difference {
  /** Every fixture with this same change. */
  fixtures: string[];
  records: number;
  /** The values differ from record to record, and do not matter: only the winner changed. */
  mixed: boolean;
}

const NAMED_UNCHANGED = 3;
/** Of the twins that an edit affects alike, so many show how. */
const SHOWN_ALIKE = 3;
const LEADING_CODES: DiagnosticCode[] = [
  "records-regressed",
  "records-changed",
  "records-disputed",
  "primary-never-wins",
];

/** Errors first, and among them those about records. */
export function byImportance(diagnostics: Diagnostic[]): Diagnostic[] {
  const rank = (one: Diagnostic): number =>
    !isError(one) ? 9 : LEADING_CODES.includes(one.code) ? LEADING_CODES.indexOf(one.code) : 8;
  return diagnostics.toSorted((a, b) => rank(a) - rank(b));
}

/** The verdict in one sentence; backticks mark code. */
export function headline({ verdict, diagnostics, specs }: CheckReport): string {
  const [worst, ...others] = byImportance(diagnostics).filter(isError);
  if (verdict === "fail")
    return `${worst?.message ?? "the check failed"}${others.length > 0 ? ` (and ${plural(others.length, "other problem")})` : ""}`;
  if (specs.length === 0) return "no spec is affected";
  const fixtures = specs.reduce((sum, spec) => sum + spec.fixtures, 0);
  const changed = specs.reduce((sum, spec) => sum + changedFixtures(spec), 0);
  const warnings = diagnostics.length > 0 ? `, with ${plural(diagnostics.length, "warning")}` : "";
  if (specs.every(({ from }) => from === null))
    return `${plural(
      specs.reduce((sum, spec) => sum + spec.records, 0),
      "record",
    )} read from ${plural(fixtures, "fixture")}${warnings}`;
  return changed === 0
    ? `no record changes on ${plural(fixtures, "fixture")}${warnings}`
    : `records change on ${changed} of ${plural(fixtures, "fixture")}, none without approval${warnings}`;
}

/**
 * Splits the specs into those worth a section of their own, and a few sentences on the rest: twins of a parent that
 * changed, whose records did not, or that break as others do. Backticks in `summary` mark code.
 */
export function foldSpecs(specs: SpecCheck[]): { shown: SpecCheck[]; summary: string } {
  const untouched = specs.filter(({ patch, from, to }) => !patch && from === to);
  const same = untouched.filter(({ differences, winsChanged }) => differences.length === 0 && !winsChanged?.length);
  const failing = same.filter(({ hasErrors }) => hasErrors);
  const unproven = same.filter(({ hasErrors, fixtures }) => !hasErrors && fixtures === 0);
  const proven = same.filter(({ hasErrors, fixtures }) => !hasErrors && fixtures > 0);
  const rewon = untouched
    .filter(
      ({ hasErrors, differences }) =>
        !hasErrors && differences.length > 0 && differences.every(({ kind }) => kind === "strategy"),
    )
    .slice(SHOWN_ALIKE);
  // An accepted change passes the check, so only the reviewer stands in its way, and it is never folded.
  const broken = untouched.filter(
    ({ differences }) =>
      differences.some(failsCheck) && differences.every((one) => failsCheck(one) || one.kind === "strategy"),
  );
  const brokenAlike = [...groupBy(broken, damageOf).values()].flatMap((alike) => alike.slice(SHOWN_ALIKE));
  const fixtures = proven.reduce((sum, spec) => sum + spec.fixtures, 0);
  const sentences = [
    brokenAlike.length > 0 && `The same fields fail in the same way for ${firstNames(brokenAlike)}.`,
    rewon.length > 0 && `Another strategy also reads the same values for ${firstNames(rewon)}.`,
    proven.length > 0 && `Nothing changes on the ${plural(fixtures, "fixture")} of ${firstNames(proven)}.`,
    unproven.length > 0 && `There are no fixtures to replay for ${firstNames(unproven)}.`,
    failing.length > 0 && `The errors below affect ${firstNames(failing)}.`,
  ];
  const folded = new Set([...same, ...rewon, ...brokenAlike]);
  return { shown: specs.filter((spec) => !folded.has(spec)), summary: sentences.filter(Boolean).join(" ") };
}

/** Which fields fail, and how, whatever their values. */
function damageOf({ differences }: SpecCheck): string {
  return [...new Set(differences.filter(failsCheck).map(({ field, kind }) => `${field} ${kind}`))].sort().join();
}

/** Findings that only repeat, for further specs, what a few others say: too few fixtures, or one inherited rule's failure. */
export function repeatedFindings(diagnostics: Diagnostic[]): Set<Diagnostic> {
  const routine = diagnostics.filter((one) => !isError(one) && one.code === "too-few-fixtures");
  const ofRules = groupBy(
    diagnostics.filter(({ code }) => LEADING_CODES.includes(code)),
    ({ code, file, line, column }) => [code, file, line, column].join(),
  );
  return new Set([routine, ...ofRules.values()].flatMap((alike) => alike.slice(SHOWN_ALIKE)));
}

function firstNames(specs: SpecCheck[]): string {
  const names = specs.slice(0, NAMED_UNCHANGED).map(({ name }) => quote(name));
  return names.join(", ") + (specs.length > names.length ? ` and ${specs.length - names.length} more` : "");
}

/** Accepting is an approval, and must not read as routine. */
export function nextLabel({ nextStep }: CheckReport): string {
  return nextStep === "accept" ? "If these changes are right" : "Next";
}

export function versionChange({ from, to }: SpecCheck): string {
  if (from === null || to === null) return from === null ? `new, ${to}` : `deleted, was ${from}`;
  return from === to ? to : `${from || "?"} → ${to || "?"}`;
}

export function replaySummary(spec: SpecCheck): string {
  if (spec.fixtures === 0) return "nothing replayed";
  const unchanged = spec.from === null ? "" : `, ${spec.fixtures - changedFixtures(spec)} unchanged`;
  return `${plural(spec.fixtures, "fixture")}, ${plural(spec.records, "record")}${unchanged}`;
}

/** Identical changes as one row each, in the order given. */
export function groupDifferences(differences: Difference[]): DifferenceGroup[] {
  const groups = groupBy(differences, ({ fixture: _fixture, record: _record, before, after, ...rest }) =>
    JSON.stringify(rest.kind === "strategy" ? rest : { before, after, ...rest }),
  );
  return [...groups.values()].map((group) => ({
    ...group[0],
    fixtures: [...new Set(group.map(({ fixture }) => fixture))],
    records: group.length,
    mixed: group.some(({ after }) => after !== group[0].after),
  }));
}

export function kindLabel(difference: Difference): string {
  const needsApproval = difference.kind === "regressed" || difference.kind === "changed";
  return needsApproval && !failsCheck(difference) ? `${difference.kind}, accepted` : difference.kind;
}

export function winnerChange({ strategyBefore = "none", strategyAfter = "none", field }: Difference): string {
  if (field.startsWith("(")) return "";
  return strategyBefore === strategyAfter ? strategyAfter : `${strategyBefore} → ${strategyAfter}`;
}

/** A record's identity is worth a column only where a page has several. */
export function namesRecords({ records, fixtures, differences }: SpecCheck): boolean {
  const recordsPerPage = [
    ...groupBy(
      differences.filter(({ record }) => record !== null),
      ({ fixture }) => fixture,
    ).values(),
  ];
  return (
    records > fixtures ||
    recordsPerPage.some(([first, ...others]) => others.some(({ record }) => record !== first.record))
  );
}

function changedFixtures({ differences }: SpecCheck): number {
  return new Set(
    differences.filter(({ kind, asOnBase }) => kind !== "strategy" && !asOnBase).map(({ fixture }) => fixture),
  ).size;
}

export function changedWins({ wins, winsChanged = [], fixtures }: SpecCheck): SpecCheck["wins"] {
  return fixtures > 0 ? wins.filter(({ field }) => winsChanged.includes(field)) : [];
}
