import { valueAt } from "../model/collections.ts";
import { quote } from "../model/text.ts";
import type { Config } from "../spec/config-format.ts";
import { DRIFT_DEFAULTS } from "../spec/defaults.ts";
import type { Finding } from "../spec/finding.ts";
import { ownUrls } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import { CONFIG_GUARDS, FIELD_GUARDS, type Guards, SPEC_GUARDS } from "./guards.ts";
import { withRoleStated } from "./meaning.ts";
import { addedEntries } from "./versions.ts";

/** Guards that the change weakens. No replay can show these, so they are called out for the reviewer. */
export function loosenedRules(before: Spec, after: Spec): Finding[] {
  return [
    ...Object.entries(after.fields).flatMap(([name, field]) => {
      const old = before.fields[name];
      return old ? weakened(FIELD_GUARDS, [old, field], ["fields", name]) : [];
    }),
    ...weakened(SPEC_GUARDS, [withRoleStated(before), withRoleStated(after)], []),
    ...newOrigins(before, after),
    ...newSecrets(before, after),
  ];
}

export function loosenedConfig(before: Config, after: Config): Finding[] {
  const filled = ({ defaults }: Config): object => ({ ...defaults, drift: { ...DRIFT_DEFAULTS, ...defaults?.drift } });
  return [
    ...weakened(CONFIG_GUARDS, [before, after], []),
    ...weakened(SPEC_GUARDS, [filled(before), filled(after)], ["defaults"]),
  ];
}

function weakened<Owner>(guards: Guards<Owner>, owners: [Owner, Owner], under: KeyPath): Finding[] {
  const show = (value: unknown): string => (value === undefined ? "unset" : quote(JSON.stringify(value)));
  return Object.entries(guards).flatMap(([key, loosens]) => {
    const path = key.split(".");
    const [was, now] = owners.map((owner) => valueAt(owner, path));
    const at = [...under, ...path];
    const message = `${quote(at.join("."))} is loosened: ${show(was)} → ${show(now)}`;
    return loosens(was, now, owners) ? [callOut(message, at)] : [];
  });
}

function newOrigins(before: Spec, after: Spec): Finding[] {
  const origins = ({ source, listedOrigins = [] }: Spec): string[] => [
    ...ownUrls({ source }).map((url) => URL.parse(url)?.origin ?? url),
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
