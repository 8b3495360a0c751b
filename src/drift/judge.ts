import { mapValues } from "../model/collections.ts";
import { type Alert, type AlertKind, causeKey, type DriftSettings, type DriftState } from "../model/drift.ts";
import type { JudgedRun } from "../model/facts.ts";
import { compareText, truncate } from "../model/text.ts";
import { fieldOf, type Spec } from "../spec/spec.ts";
import { isStale } from "./age.ts";
import { learn } from "./baseline.ts";
import { advanceCause } from "./hysteresis.ts";
import type { RuleContext } from "./rule.ts";
import { UNPUBLISHED_RUNS } from "./rules/stale.ts";
import { ALERT_KINDS, ruleFor } from "./rules.ts";
import { advanceField, extendHistory, fingerprint, HISTORY_RUNS } from "./window.ts";

function noState(startedAt: string): DriftState {
  return { startedAt, runs: [], alerts: [], fields: {}, baseline: { runs: 0, rates: {} }, streaks: {} };
}

/** Judges a finished run, published or blocked. */
export function judgeDrift(spec: Spec, run: JudgedRun, previous: DriftState = noState(run.at)): DriftState {
  const context: RuleContext = { ...run, spec, state: withRun(previous, spec, run) };
  const findings = ALERT_KINDS.flatMap((kind) =>
    ruleFor(kind)
      .find(context)
      .map((finding) => ({ kind, ...finding })),
  );
  const found = new Map(findings.map((finding) => [causeKey(finding), finding]));
  const open = new Map(context.state.alerts.map((alert) => [causeKey(alert), alert]));

  const keys = [...new Set([...found.keys(), ...open.keys(), ...Object.keys(previous.streaks)])].sort(compareText);
  const standings = keys.map((key) => ({
    key,
    ...advanceCause(context, { alert: open.get(key), streak: previous.streaks[key] }, found.get(key)),
  }));
  const alerts = standings
    .flatMap(({ alert }) => alert ?? [])
    .sort((a, b) => ALERT_KINDS.indexOf(a.kind) - ALERT_KINDS.indexOf(b.kind));
  const stillOpen = new Set(alerts.map(causeKey));

  const state: DriftState = {
    ...context.state,
    ...(run.gate.published && learn(context, new Set([...found.keys(), ...stillOpen]))),
    alerts,
    streaks: Object.fromEntries(standings.flatMap(({ key, streak }) => (streak ? [[key, streak]] : []))),
  };
  state.fields = mapValues(state.fields, (drift, field) => {
    const key = causeKey({ kind: "fallback_rate", field });
    const { mended: _mended, ...rest } = drift;
    return open.has(key) && !stillOpen.has(key) ? { ...rest, window: "" } : drift;
  });
  return state;
}

/** Records a run that could not start, as with a broken spec. That does not pass by itself, so it alerts at once. */
export function judgeNotRun(at: string, reason: string, previous: DriftState = noState(at)): DriftState {
  return withUnfinishedRun(previous, at, "gate_blocked", truncate(`the site could not run: ${reason}`, 600));
}

/** Records a run that reached its deadline. A large site may need several, so only stale data makes that an alert. */
export function judgePaused(at: string, settings: DriftSettings | undefined, previous = noState(at)): DriftState {
  const { bad: before, ...streak } = previous.streaks.stale ?? {};
  const bad = { runs: (before?.runs ?? 0) + 1, since: before?.since ?? at };
  const state = { ...previous, streaks: { ...previous.streaks, stale: { ...streak, bad } } };
  if (bad.runs < UNPUBLISHED_RUNS || !isStale(state, settings, at)) return state;
  return withUnfinishedRun(
    state,
    at,
    "stale",
    `the last ${bad.runs} runs reached their deadline before the site's last page`,
  );
}

function withUnfinishedRun(previous: DriftState, at: string, kind: AlertKind, message: string): DriftState {
  const since = previous.alerts.find((alert) => alert.kind === kind)?.since ?? at;
  const alert: Alert = { kind, since, seenAt: at, message, samples: [] };
  return {
    ...previous,
    runs: [...previous.runs, { at, published: false }].slice(-HISTORY_RUNS),
    alerts: [...previous.alerts.filter((other) => other.kind !== kind), alert],
    fields: mapValues(previous.fields, (drift) => ({ ...drift, history: extendHistory(drift.history) })),
  };
}

/** Adds the run to the history, and forgets what the spec no longer has. */
function withRun(previous: DriftState, spec: Spec, { facts, gate, at }: JudgedRun): DriftState {
  const alerts = previous.alerts.filter(({ field }) => field === undefined || facts.fields.has(field));
  const fields = [...facts.fields].map(([name, { count }]) => {
    const alerting = alerts.some(({ kind, field }) => kind === "fallback_rate" && field === name);
    return [name, advanceField(spec, fieldOf(spec, name), previous.fields[name], count, alerting)];
  });
  const sources = fingerprint([spec.source?.urls, spec.source?.urls_file]);
  const { records: _records, unfollowed: _unfollowed, ...uncounted } = previous.baseline;
  return {
    ...previous,
    runs: [...previous.runs, { at, published: gate.published }].slice(-HISTORY_RUNS),
    ...(gate.published && { publishedAt: at }),
    maxAgeHours: spec.drift.max_age_hours,
    alerts,
    fields: Object.fromEntries(fields),
    baseline: previous.baseline.sources === sources ? previous.baseline : { ...uncounted, sources },
  };
}
