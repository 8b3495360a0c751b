import type { Alert, Cause, Streak } from "../model/drift.ts";
import type { DriftFinding, RuleContext } from "./rule.ts";
import { ruleFor } from "./rules.ts";

/** Each relapse doubles the clear runs that close an alert, up to this many times. */
const MAX_DOUBLINGS = 3;
const RUNS_TO_FORGET = 30;

interface Standing {
  alert?: Alert;
  streak?: Streak;
}

/** Moves one cause on by one run. */
export function advanceCause(
  context: RuleContext,
  { alert, streak = {} }: Standing,
  found?: Cause & DriftFinding,
): Standing {
  if (alert) return advanceAlert(context, alert, streak, found);
  const { closings } = streak;
  if (found) {
    const bad = { runs: (streak.bad?.runs ?? 0) + 1, since: streak.bad?.since ?? context.at };
    if (bad.runs < found.patience) return { streak: { bad, ...(closings && { closings }) } };
    return { alert: alertOf(context, found, found.since ?? bad.since), ...(closings && { streak: { closings } }) };
  }
  const clean = (streak.clean ?? 0) + 1;
  return closings && clean < RUNS_TO_FORGET ? { streak: { clean, closings } } : {};
}

function advanceAlert(context: RuleContext, alert: Alert, streak: Streak, found?: Cause & DriftFinding): Standing {
  const { isClear, clearRuns } = ruleFor(alert.kind);
  const { closings = 0 } = streak;
  if (!isClear(context, alert))
    return {
      alert: found ? alertOf(context, found, alert.since) : alert,
      ...(closings > 0 && { streak: { closings } }),
    };
  if (clearRuns === undefined) return {};
  const clean = (streak.clean ?? 0) + 1;
  return clean < clearRuns * 2 ** Math.min(closings, MAX_DOUBLINGS)
    ? { alert, streak: { ...streak, clean } }
    : { streak: { closings: closings + 1 } };
}

function alertOf({ at }: RuleContext, { patience: _patience, ...found }: Cause & DriftFinding, since: string): Alert {
  return { ...found, since, seenAt: at };
}
