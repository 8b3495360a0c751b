import { canonicalJson } from "../model/canonical.ts";
import { type Difference, type DifferenceKind, failsCheck } from "../model/check.ts";
import { isOneOf } from "../model/collections.ts";
import type { PageResult } from "../model/page.ts";
import { type ExtractedRecord, strategyLabel, type Value } from "../model/record.ts";
import { plural } from "../model/text.ts";
import type { Expected } from "../spec/expected-format.ts";
import type { Spec } from "../spec/spec.ts";
import { type Assertion, statesFollow, statesNext, statesValue } from "./assertions.ts";
import { pairUp } from "./pair.ts";

export interface SpecResult {
  spec: Spec;
  result: PageResult;
}

/** One page through both specs, with what the candidate's expected file says of it. */
export interface PageComparison {
  before: SpecResult;
  after: SpecResult;
  expected: Expected;
  assertion: Assertion;
}

type PageDifference = Omit<Difference, "fixture">;

const WORST_FIRST: DifferenceKind[] = ["regressed", "changed", "disputed", "removed", "fixed", "added", "strategy"];

export function worstFirst(a: Difference, b: Difference): number {
  return Number(failsCheck(b)) - Number(failsCheck(a)) || WORST_FIRST.indexOf(a.kind) - WORST_FIRST.indexOf(b.kind);
}

export function diffPage(comparison: PageComparison): Difference[] {
  const { before, after } = comparison;
  const records =
    after.result.outcome === "ok"
      ? pairUp(
          before.result.records,
          after.result.records,
          ({ id }) => id,
          ({ id }) => id,
        )
      : [];
  const found = [
    ...diffOutcome(comparison),
    ...diffLinks(comparison),
    ...records.flatMap(([was, now]) => diffRecord(comparison, was, now)),
  ];
  return found.map((difference) => ({ fixture: after.result.source, ...difference }));
}

function diffOutcome({
  before: { result: was },
  after: { result: now },
  expected,
  assertion,
}: PageComparison): PageDifference[] {
  if (was.outcome === now.outcome) return [];
  const wasBroken = isOneOf(was.outcome, "selector_drift", "cut_short", "over_limit", "plugin_error");
  const kind = was.outcome === "ok" ? "regressed" : wasBroken && now.outcome === "ok" ? "fixed" : "changed";
  const accepted = expected.outcome === now.outcome || assertion.rows !== undefined;
  return [
    { record: null, field: "(page)", kind, before: was.outcome, after: now.outcome, accepted, reason: now.reason },
  ];
}

function diffLinks({ before: { result: was }, after: { result: now }, expected }: PageComparison): PageDifference[] {
  if (was.outcome !== "ok" || now.outcome !== "ok") return [];
  const found: PageDifference[] = [];
  if (was.next !== now.next) {
    found.push({
      record: null,
      field: "(next)",
      ...change(was.next ?? null, now.next ?? null),
      accepted: statesNext(expected, now),
    });
  }
  const [had, has] = [new Set(was.follow), new Set(now.follow)];
  const [lost, gained] = [[...had].filter((link) => !has.has(link)), [...has].filter((link) => !had.has(link))];
  if (lost.length + gained.length > 0) {
    const kind = lost.length > 0 ? "regressed" : had.size > 0 ? "changed" : "fixed";
    const reason = `${lost.length} lost, ${gained.length} new`;
    found.push({
      record: null,
      field: "(follow)",
      kind,
      before: plural(had.size, "link"),
      after: plural(has.size, "link"),
      accepted: statesFollow(expected, now),
      reason,
    });
  }
  return found;
}

function diffRecord(
  comparison: PageComparison,
  was: ExtractedRecord | undefined,
  now: ExtractedRecord | undefined,
): PageDifference[] {
  const counted = comparison.assertion.rows !== undefined;
  if (was?.valid && !now)
    return [{ record: was.id, field: "(record)", kind: "regressed", before: was.id, after: null, accepted: counted }];
  if (!now || (!was?.valid && !now.valid)) return [];
  if (was?.valid) return now.valid ? diffFields(comparison, was, now) : nowRejected(comparison, was, now);
  if (!was && comparison.before.result.records.some(({ valid }) => valid)) {
    return [{ record: now.id, field: "(record)", kind: "changed", before: null, after: now.id, accepted: counted }];
  }
  // Nothing of this record was published before, so each value that differs is one that now reads.
  const fields = Object.keys(now.data).filter((field) => now.data[field] !== (was?.data[field] ?? null));
  if (fields.length === 0)
    return [{ record: now.id, field: "(record)", kind: "fixed", before: null, after: now.id, accepted: counted }];
  return fields.map((field) => ({ ...fieldDifference(comparison, field, was, now), kind: "fixed" }));
}

function diffFields(comparison: PageComparison, was: ExtractedRecord, now: ExtractedRecord): PageDifference[] {
  return Object.keys({ ...was.data, ...now.data }).flatMap((field): PageDifference[] => {
    const kind = !(field in was.data) ? "added" : !(field in now.data) ? "removed" : undefined;
    if ((was.data[field] ?? null) !== (now.data[field] ?? null))
      return [{ ...fieldDifference(comparison, field, was, now), ...(kind && { kind }) }];
    const dispute = newDispute(field, was, now);
    // The value holds only because verification caught the mistake, which the monitor would report as drift.
    if (dispute)
      return [
        {
          ...fieldDifference(comparison, field, was, now),
          kind: "disputed",
          after: now.provenance[field]?.read ?? null,
          accepted: false,
        },
      ];
    return hasAnotherWinner(comparison, field, was, now)
      ? [{ ...fieldDifference(comparison, field, was, now), kind: "strategy" }]
      : [];
  });
}

function nowRejected(comparison: PageComparison, was: ExtractedRecord, now: ExtractedRecord): PageDifference[] {
  const { rows } = comparison.assertion;
  const leftOut = rows !== undefined && !rows.has(now);
  return now.errors.flatMap(({ field: culprit, message }) => {
    const fields = culprit
      ? [culprit]
      : Object.keys(was.data).filter((field) => was.data[field] !== (now.data[field] ?? null));
    return (fields.length > 0 ? fields : ["(record)"]).map((field): PageDifference => {
      const difference = fieldDifference(comparison, field, was, now);
      // If the value was null before too, the expected file's null does not accept losing the record.
      return {
        ...difference,
        kind: "regressed",
        accepted: leftOut || (difference.accepted && difference.before !== null),
        reason: message,
      };
    });
  });
}

function fieldDifference(
  { after, expected, assertion }: PageComparison,
  field: string,
  was: ExtractedRecord | undefined,
  now: ExtractedRecord,
): PageDifference {
  const row = assertion.rows?.get(now);
  const winner = (record?: ExtractedRecord): string | undefined => {
    const provenance = record?.provenance[field];
    return provenance && strategyLabel(provenance);
  };
  return {
    record: was?.id ?? now.id,
    field,
    ...change(was?.data[field] ?? null, now.data[field] ?? null),
    accepted: row !== undefined && statesValue(after.spec, expected, row, field, now.data[field] ?? null),
    strategyBefore: winner(was),
    strategyAfter: winner(now),
    ...newDispute(field, was, now),
  };
}

function newDispute(
  field: string,
  was: ExtractedRecord | undefined,
  now: ExtractedRecord,
): Pick<Difference, "reason" | "role"> | undefined {
  const { reason, role, read } = now.provenance[field] ?? {};
  return reason === undefined || read === was?.provenance[field]?.read ? undefined : { reason, ...(role && { role }) };
}

function change(before: Value, after: Value): Pick<Difference, "kind" | "before" | "after"> {
  return { kind: after === null ? "regressed" : before === null ? "fixed" : "changed", before, after };
}

/** A strategy that was edited in place is the same winner; one that was put ahead of the old winner is not. */
function hasAnotherWinner(
  { before, after }: PageComparison,
  field: string,
  was: ExtractedRecord,
  now: ExtractedRecord,
): boolean {
  const [old, current] = [was.provenance[field], now.provenance[field]];
  if (!old || !current) return false;
  if (old.strategy !== current.strategy || old.type !== current.type) return true;
  const [oldStrategies = [], strategies = []] = [before, after].map(({ spec }) => spec.fields[field]?.strategies);
  if (oldStrategies.length < 2 && strategies.length < 2) return false;
  const oldWinner = canonicalJson(oldStrategies[old.strategy] ?? null);
  return strategies.some(
    (strategy, position) => position !== current.strategy && canonicalJson(strategy) === oldWinner,
  );
}
