import type { AcceptReport } from "../model/check.ts";
import type { PageResult } from "../model/page.ts";
import { quote } from "../model/text.ts";
import type { Expected } from "../spec/expected-format.ts";
import { type EarlierRow, expectationOf, updateExpectedText } from "../spec/expected-text.ts";
import type { Spec } from "../spec/spec.ts";
import { assertExpected, pairRows, statesValue, unexplainedFailure } from "./assertions.ts";

export interface Acceptance extends Pick<AcceptReport["written"][number], "overruled" | "disputed"> {
  /** The expected file's new text. */
  text: string;
}

/** What `accept` writes for one page. Undefined where the expected file, whose text is `before`, already says it all. */
export function planAcceptance(
  spec: Spec,
  expected: Expected,
  before: string,
  result: PageResult,
): Acceptance | undefined {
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

  const text = updateExpectedText(before, assertions, earlierRows(spec, expected, result));
  const overruled = [...failures.map(({ message }) => message), unexplainedFailure(expected, result) ?? []].flat();
  return { text, overruled, disputed };
}

/** The monitor would hold these values, but once an expected file states them, they count as right for that fixture. */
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
