import { mapValues } from "../model/collections.ts";
import { type Alert, type AlertKind, causeKey, type DriftState } from "../model/drift.ts";

/** What publishing the blocked run settles. */
const SETTLED: AlertKind[] = ["value_shift", "invalid_pages", "record_count", "gate_blocked", "stale"];
/** A shop may really have shrunk, withdrawn products, or stopped showing something. */
const ACCEPTABLE: AlertKind[] = ["invalid_pages", "record_count", "null_rate"];

export interface Confirmation {
  /** The latest run was blocked, and is now published. */
  published: boolean;
  /** The values that are still held. */
  held: { field: string }[];
  /** What the user named. The key of an acceptable alert among them declares its change the new normal. */
  ids: string[];
}

/** The ids, such as `record_count` and `null_rate:brand`, that `confirm` takes besides those of records. */
export function acceptableIds(state: DriftState | undefined): string[] {
  return state?.alerts.filter(({ kind }) => ACCEPTABLE.includes(kind)).map(causeKey) ?? [];
}

/** The state after `confirm`: a person has answered some alerts, so they close at once. */
export function confirmDrift(state: DriftState, { published, held, ids }: Confirmation): DriftState {
  const accepted = new Set(acceptableIds(state).filter((id) => ids.includes(id)));
  const isAnswered = (alert: Alert): boolean =>
    accepted.has(causeKey(alert)) ||
    (published && SETTLED.includes(alert.kind)) ||
    (alert.kind === "values_held" && !held.some(({ field }) => field === alert.field));
  const last = state.runs.at(-1);
  const { records: _records, ...uncounted } = state.baseline;
  const baseline = published || accepted.has("record_count") ? uncounted : state.baseline;
  const showsGonePages = state.streaks.invalid_pages?.bad || acceptableIds(state).includes("invalid_pages");
  const relearnsRates = accepted.has("invalid_pages") || (published && showsGonePages);
  return {
    ...state,
    ...(published && last && { publishedAt: last.at, runs: state.runs.with(-1, { ...last, published }) }),
    alerts: state.alerts.filter((alert) => !isAnswered(alert)),
    baseline: relearnsRates ? { ...baseline, runs: 0 } : baseline,
    fields: mapValues(state.fields, (drift, field) => {
      const { filled: _filled, ...unlearnt } = drift;
      return accepted.has(causeKey({ kind: "null_rate", field })) ? unlearnt : drift;
    }),
  };
}
