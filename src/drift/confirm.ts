import { mapValues } from "../model/collections.ts";
import { type Alert, type AlertKind, causeKey, type DriftState } from "../model/drift.ts";

/** The alerts whose change may be real, so that a person can declare it the new normal. */
const CONFIRMABLE: AlertKind[] = ["value_shift", "null_rate", "record_count"];

/**
 * Applies `confirm`. `all` releases the shifts that runs have shown, and nothing else; an id that is an alert's key,
 * such as `record_count` or `null_rate:brand`, makes the next published run that alert's baseline.
 */
export function confirmDrift(
  state: DriftState,
  { all, ids }: { all: boolean; ids: string[] },
): { state: DriftState; confirmed: Alert[] } {
  const confirmed = state.alerts.filter(
    (alert) =>
      CONFIRMABLE.includes(alert.kind) && (ids.includes(causeKey(alert)) || (all && alert.kind === "value_shift")),
  );
  const has = (kind: AlertKind, field?: string): boolean =>
    confirmed.some((alert) => alert.kind === kind && alert.field === field);
  const { records: _records, ...uncounted } = state.baseline;
  return {
    confirmed,
    state: {
      ...state,
      // A shift's alert stays until a run has published it.
      alerts: state.alerts.filter((alert) => alert.kind === "value_shift" || !confirmed.includes(alert)),
      shifts: state.shifts.map((shift) => (has("value_shift", shift.field) ? { ...shift, confirmed: true } : shift)),
      baseline: has("record_count") ? uncounted : state.baseline,
      fields: mapValues(state.fields, (drift, field) => {
        const { filled: _filled, ...unlearnt } = drift;
        return has("null_rate", field) ? unlearnt : drift;
      }),
    },
  };
}
