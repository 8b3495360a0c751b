import { unexplainedFailure } from "../../diff/assertions.ts";
import type { PageResult } from "../../model/page.ts";
import type { Expected } from "../../spec/expected-format.ts";
import { expectationOf } from "../../spec/expected-text.ts";
import type { Spec } from "../../spec/spec.ts";

/** An expected file states only what there is reason to believe: `repair` takes it as the truth. */
export function assertionsFor(
  spec: Spec,
  result: PageResult,
  isSuspect: boolean,
): { expected: Expected; unasserted?: string } {
  const unasserted =
    unexplainedFailure({}, result) ?? (isSuspect ? "the monitor kept it as a sign of trouble" : undefined);
  if (unasserted) return { expected: result.follow ? { listing: true } : {}, unasserted };
  const { records, ...expected } = expectationOf(spec, result);
  // That a strategy found nothing does not show that there is nothing.
  const found = records?.map((record) =>
    Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null)),
  );
  return { expected: { ...expected, records: found } };
}
