import type { DriftState, ShiftSignature, ValueShift } from "../model/drift.ts";
import type { Value } from "../model/record.ts";
import type { RunTally } from "./tally.ts";

/** Ordinary price changes go on between the run that showed a shift and the run after its confirmation. */
const FACTOR_SLACK = 1.25;

/** Ask before the gate decides: a shift that is not `confirmed` blocks publishing. */
export function findShifts(tally: RunTally, state: DriftState | undefined): ValueShift[] {
  const confirmed = state?.shifts.filter((known) => known.confirmed) ?? [];
  return [...tally.moves.values()].flatMap((moves) => {
    const shift = moves.shift();
    return shift ? [{ ...shift, confirmed: confirmed.some((known) => matches(known, shift)) }] : [];
  });
}

/** Whether one record's move is part of a confirmed shift, so that the delta rule need not hold it. */
export function isReleased(shifts: ValueShift[], field: string, before: Value, after: Value): boolean {
  const move = { field, to: after, factor: Number(after) / Number(before) };
  return shifts.some((shift) => shift.confirmed && matches(shift, move));
}

/** What `confirm` can release next. A blocked run that could not see a shift does not withdraw its confirmation. */
export function rememberShifts(previous: DriftState["shifts"], seen: ValueShift[]): DriftState["shifts"] {
  const unseen = previous.filter((known) => !seen.some(({ field }) => field === known.field));
  return [...unseen, ...seen.map(({ message: _message, samples: _samples, ...signature }) => signature)];
}

function matches(known: ShiftSignature, move: ShiftSignature): boolean {
  if (known.field !== move.field) return false;
  if (known.factor === undefined) return known.to === move.to;
  const gap = (move.factor ?? 0) / known.factor;
  return gap >= 1 / FACTOR_SLACK && gap <= FACTOR_SLACK;
}
