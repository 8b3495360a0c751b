import { canonicalJson } from "../model/canonical.ts";
import { GATE_DEFAULTS } from "../model/gate.ts";
import { quote } from "../model/text.ts";
import type { Finding } from "../spec/finding.ts";
import type { CrossCheck } from "../spec/format.ts";
import type { Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import { addedEntries } from "./versions.ts";

type Loosens = (before: unknown, after: unknown) => boolean;

const raised =
  (unset: number): Loosens =>
  (before, after) =>
    Number(after ?? unset) > Number(before ?? unset);
const lowered =
  (unset: number): Loosens =>
  (before, after) =>
    Number(after ?? unset) < Number(before ?? unset);
const changed: Loosens = (before, after) => canonicalJson(before ?? null) !== canonicalJson(after ?? null);
const dropped: Loosens = (before, after) => before !== undefined && changed(before, after);
const lostEntry: Loosens = (before = [], after = []) =>
  (before as unknown[]).some((entry) => !(after as unknown[]).includes(entry));
const gainedEntry: Loosens = (before, after) => lostEntry(after, before);
const widened: Loosens = (before, after) => before !== undefined && (after === undefined || gainedEntry(before, after));

const tolerance = (check: unknown): number => (check ? ((check as CrossCheck).tolerance ?? 0) : Infinity);

const FIELD_GUARDS: Record<string, Loosens> = {
  required: (before, after) => Boolean(before) && after !== true && changed(before, after),
  cross_check: (before, after) => before !== undefined && tolerance(after) > tolerance(before),
  "validation.min": lowered(-Infinity),
  "validation.max": raised(Infinity),
  "validation.enum": widened,
  "validation.pattern": dropped,
  "validation.max_delta_vs_snapshot": raised(Infinity),
};

const SPEC_GUARDS: Record<string, Loosens> = {
  "page.require": lostEntry,
  "page.denied": lostEntry,
  "page.gone": lostEntry,
  "page.empty": gainedEntry,
  "drift.window": raised(200),
  "drift.min_primary_rate": lowered(0.85),
  "source.allow.schemes": widened,
  "source.allow.hosts": (before, after) => gainedEntry(before, after) || widened(before, after),
  "source.allow.paths": widened,
  "source.max_rpm": raised(60),
  "source.min_interval_s": lowered(1),
  "source.next": (before, after) => before !== undefined && after === undefined,
  "source.proxy_env": changed,
  "source.keep_evidence": raised(0),
  "source.plugin_secrets": gainedEntry,
  plugin: (before, after) => after !== undefined && changed(before, after),
};

const CONFIG_GUARDS: Record<string, Loosens> = {
  "fixtures.minimum": lowered(30),
  "fixtures.below_minimum": (before, after) => before === "error" && after !== "error",
  "fetch.allow_private_addresses": raised(0),
  folders: changed,
};

/** Guards that the change weakens. No replay can show these, so they are called out for the reviewer. */
export function loosenedRules(before: Spec, after: Spec): Finding[] {
  const gate = Object.fromEntries(Object.entries(GATE_DEFAULTS).map(([key, unset]) => [`gate.${key}`, raised(unset)]));
  const fields = Object.keys(after.fields).filter((name) => before.fields[name]);
  return [
    ...fields.flatMap((name) => weakened(FIELD_GUARDS, before, after, ["fields", name])),
    ...weakened({ ...SPEC_GUARDS, ...gate }, before, after, []),
    ...newOrigins(before, after),
    ...newSecrets(before, after),
  ];
}

export function loosenedConfig(before: object, after: object): Finding[] {
  return weakened(CONFIG_GUARDS, before, after, []);
}

function weakened(guards: Record<string, Loosens>, before: object, after: object, under: KeyPath): Finding[] {
  const show = (value: unknown): string => (value === undefined ? "unset" : quote(JSON.stringify(value)));
  return Object.entries(guards).flatMap(([key, loosens]) => {
    const at = [...under, ...key.split(".")];
    const [was, now] = [before, after].map((root) =>
      at.reduce<unknown>((node, step) => (node as Record<string, unknown> | undefined)?.[step], root),
    );
    return loosens(was, now) ? [callOut(`${quote(at.join("."))} is loosened: ${show(was)} → ${show(now)}`, at)] : [];
  });
}

function newOrigins(before: Spec, after: Spec): Finding[] {
  const origins = ({ source, listedOrigins = [] }: Spec): string[] => [
    ...(source?.urls ?? []).map((url) => URL.parse(url)?.origin ?? url),
    ...listedOrigins,
  ];
  const isOwn = (origin: string): boolean => origin.endsWith(`//${after.site}`) || origin.endsWith(`.${after.site}`);
  return addedEntries(origins(before), [...new Set(origins(after))])
    .filter((origin) => !isOwn(origin))
    .map((origin) => callOut(`the monitor will now fetch from ${quote(origin)}`, ["source"]));
}

/** Secrets that this site did not get before: all of them, for a new spec or another `site`. */
export function newSecrets(before: Spec | undefined, after: Spec): Finding[] {
  const secrets = ({ source }: Spec): string[] =>
    Object.values(source?.headers ?? {}).flatMap((value) => (typeof value === "object" ? value.env : []));
  return addedEntries(before?.site === after.site ? secrets(before) : [], secrets(after)).map((name) =>
    callOut(`the secret ${quote(name)} will now be sent to ${quote(after.site)}`, ["source", "headers"]),
  );
}

function callOut(message: string, at: KeyPath): Finding {
  return { code: "rule-loosened", severity: "warning", message, help: "make sure that this is meant", at };
}
