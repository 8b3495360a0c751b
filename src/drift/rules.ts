import { tableEntries } from "../model/collections.ts";
import type { AlertKind, Cause } from "../model/drift.ts";
import { quote } from "../model/text.ts";
import type { DriftRule } from "./rule.ts";
import { denied, unreachable } from "./rules/access.ts";
import { crossCheck } from "./rules/cross-check.ts";
import { disputed } from "./rules/disputed.ts";
import { fallbackRate } from "./rules/fallback-rate.ts";
import { gateBlocked } from "./rules/gate-blocked.ts";
import { invalidPages } from "./rules/invalid-pages.ts";
import { markerMissing } from "./rules/marker-missing.ts";
import { nullRate } from "./rules/null-rate.ts";
import { priceRatio } from "./rules/price-ratio.ts";
import { recordCount } from "./rules/record-count.ts";
import { rejections } from "./rules/rejections.ts";
import { stale } from "./rules/stale.ts";
import { valueShift } from "./rules/value-shift.ts";
import { valuesHeld } from "./rules/values-held.ts";

/** In the order in which alerts are listed: causes before their consequences. */
const driftRules: Record<AlertKind, DriftRule> = {
  disputed,
  value_shift: valueShift,
  marker_missing: markerMissing,
  invalid_pages: invalidPages,
  fallback_rate: fallbackRate,
  rejections,
  cross_check: crossCheck,
  null_rate: nullRate,
  record_count: recordCount,
  denied,
  unreachable,
  values_held: valuesHeld,
  price_ratio: priceRatio,
  gate_blocked: gateBlocked,
  stale,
};

export const ALERT_KINDS = tableEntries(driftRules).map(([kind]) => kind);

/** State that a later release wrote may hold an alert of a rule that this one lacks. That alert closes at the next run. */
export function ruleFor(kind: AlertKind): DriftRule {
  return driftRules[kind] ?? { headline: quote(kind), steps: [], find: () => [], isClear: () => true };
}

/** Backticks mark code. */
export function headline({ kind, field, subject }: Cause): string {
  const ofWholeRecord = subject === "identity_conflict" ? "sharing an identity" : "having no values";
  return ruleFor(kind).headline.replace("%", () => (field === undefined ? ofWholeRecord : quote(field, 60)));
}
