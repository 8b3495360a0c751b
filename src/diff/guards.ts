// For each key that protects the data or the shop: which changes weaken it. `check` warns the reviewer of those.

import { canonicalJson } from "../model/canonical.ts";
import { valueAt } from "../model/collections.ts";
import { BUILT_IN_LIMITS, CONFIG_DEFAULTS, concurrencyOf, intervalOf } from "../spec/defaults.ts";
import type { SourceRules } from "../spec/source-format.ts";
import type { Field } from "../spec/spec.ts";

/** Given a key's two values, and the two fields, specs or configs that have it. */
type Loosens<Owner = unknown> = (before: unknown, after: unknown, owners: [before: Owner, after: Owner]) => boolean;

/** By the key's dotted path. */
export type Guards<Owner> = Record<string, Loosens<Owner>>;

/** `unset` is what leaving the key out amounts to. Keys that `resolveSpec` fills in need none. */
const raised =
  (unset?: number | boolean) =>
  (before: unknown, after: unknown): boolean =>
    Number(after ?? unset) > Number(before ?? unset);
const lowered =
  (unset?: number | boolean) =>
  (before: unknown, after: unknown): boolean =>
    Number(after ?? unset) < Number(before ?? unset);
const changed = (before: unknown, after: unknown): boolean =>
  canonicalJson(before ?? null) !== canonicalJson(after ?? null);
const dropped = (before: unknown, after: unknown): boolean => before !== undefined && changed(before, after);
const lostEntry = (before: unknown = [], after: unknown = []): boolean =>
  [before].flat().some((entry) => ![after].flat().includes(entry));
const gainedEntry = (before: unknown, after: unknown): boolean => lostEntry(after, before);
const widened = (before: unknown, after: unknown): boolean =>
  before !== undefined && (after === undefined || gainedEntry(before, after));

/** A limit that replaces a built-in rule. Removing it always loosens, since that rule accepts explanations. */
const limitRaised =
  (builtIn: number) =>
  (before: unknown, after: unknown): boolean =>
    after === undefined ? before !== undefined : raised(builtIn)(before, after);

const tolerance = (check: unknown): number => (check ? Number(valueAt(check, ["tolerance"]) ?? 0) : Infinity);

const fasterPace: Loosens<{ source?: SourceRules }> = (before, after, [was, now]) =>
  changed(before, after) && intervalOf(now.source) < intervalOf(was.source);

export const FIELD_GUARDS: Guards<Field> = {
  required: (before, after) => Boolean(before) && after !== true && changed(before, after),
  verify: lowered(true),
  role: changed,
  cross_check: (before, after) => before !== undefined && tolerance(after) > tolerance(before),
  "validation.min": lowered(-Infinity),
  "validation.max": raised(Infinity),
  "validation.enum": widened,
  "validation.pattern": dropped,
  "validation.max_delta_vs_snapshot": (before, after, [{ type }]) =>
    limitRaised(type === "money" ? BUILT_IN_LIMITS.fall : Infinity)(before, after),
};

export const SPEC_GUARDS: Guards<{ source?: SourceRules }> = {
  "page.role": (before, after) => before === "listing" && after === "product",
  "page.require": lostEntry,
  "page.denied": lostEntry,
  "page.gone": lostEntry,
  "page.empty": gainedEntry,
  "drift.window": raised(),
  "drift.min_primary_rate": lowered(),
  "drift.max_age_hours": raised(BUILT_IN_LIMITS.maxAgeHours),
  "source.allow.schemes": widened,
  "source.allow.hosts": (before, after) => gainedEntry(before, after) || widened(before, after),
  "source.allow.paths": widened,
  "source.max_rpm": fasterPace,
  "source.min_interval_s": fasterPace,
  "source.concurrency": (before, after, [was, now]) =>
    changed(before, after) && concurrencyOf(now.source) > concurrencyOf(was.source),
  "source.next": (before, after) => before !== undefined && after === undefined,
  "source.proxy_env": changed,
  "source.keep_evidence": raised(false),
  "source.plugin_secrets": gainedEntry,
  plugin: (before, after) => after !== undefined && changed(before, after),
  "gate.max_rejected_rate": limitRaised(BUILT_IN_LIMITS.untrustedPages),
  "gate.max_failed_page_rate": limitRaised(BUILT_IN_LIMITS.untrustedPages),
  "gate.max_record_drop": raised(1),
  "gate.max_identity_change": limitRaised(BUILT_IN_LIMITS.newIdentities),
};

export const CONFIG_GUARDS: Guards<object> = {
  "fixtures.minimum": lowered(CONFIG_DEFAULTS.minimumFixtures),
  "fixtures.below_minimum": (before, after) => before === "error" && after !== "error",
  "fetch.allow_private_addresses": raised(false),
  watchlist: dropped,
  folders: changed,
};
