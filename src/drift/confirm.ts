import { mapValues } from "../model/collections.ts";
import { type Alert, type AlertKind, causeKey, type DriftState } from "../model/drift.ts";
import type { HeldValue, Hold } from "../model/run.ts";
import { NEXT_PAGE } from "./rules/record-count.ts";
import { ruleFor } from "./rules.ts";

/** What publishing the blocked run settles. */
const SETTLED: AlertKind[] = ["invalid_pages", "record_count", "gate_blocked", "stale"];
const HOLD_ALERTS: Partial<Record<AlertKind, Hold["cause"]>> = {
  disputed: "disputed",
  value_shift: "shift",
  values_held: "move",
};

export interface Confirmation {
  /** The latest run was blocked, and is now published. */
  published: boolean;
  /** The values that still wait for a person. */
  waiting: Pick<HeldValue, "field" | "cause">[];
  /** What the user named. The key of an acceptable alert among them declares its change the new normal. */
  ids: string[];
}

/** The ids, such as `record_count` and `null_rate:brand`, that `confirm` takes besides those of records. */
export function acceptableIds(state: DriftState | undefined): string[] {
  return state?.alerts.filter(({ kind }) => ruleFor(kind).steps.includes("accept")).map(causeKey) ?? [];
}

/** The state after `confirm`: a person has answered some alerts, so they close at once. */
export function confirmDrift(state: DriftState, { published, waiting, ids }: Confirmation): DriftState {
  const accepted = new Set(acceptableIds(state).filter((id) => ids.includes(id)));
  const last = state.runs.at(-1);
  // While the site stays blocked, the values that its alerts speak of are in a run that nobody has confirmed.
  const isReleased = ({ kind, field }: Alert): boolean =>
    HOLD_ALERTS[kind] !== undefined &&
    (published || last?.published === true || kind === "values_held") &&
    !waiting.some((value) => value.field === field && value.cause === HOLD_ALERTS[kind]);
  const isAnswered = (alert: Alert): boolean =>
    accepted.has(causeKey(alert)) ||
    (published && SETTLED.includes(alert.kind) && alert.subject === undefined) ||
    isReleased(alert);

  const baseline = { ...state.baseline };
  if (published || accepted.has("record_count")) delete baseline.records;
  if (accepted.has(causeKey({ kind: "record_count", subject: NEXT_PAGE }))) delete baseline.unfollowed;
  const showsGonePages = state.streaks.invalid_pages?.bad || acceptableIds(state).includes("invalid_pages");
  if (accepted.has("invalid_pages") || (published && showsGonePages)) baseline.runs = 0;
  return {
    ...state,
    ...(published && last && { publishedAt: last.at, runs: state.runs.with(-1, { ...last, published }) }),
    alerts: state.alerts.filter((alert) => !isAnswered(alert)),
    baseline,
    fields: mapValues(state.fields, (drift, field) => {
      const { filled: _filled, ...unlearnt } = drift;
      return accepted.has(causeKey({ kind: "null_rate", field })) ? unlearnt : drift;
    }),
  };
}
