import valid from "semver/functions/valid.js";
import { canonicalJson } from "../model/canonical.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { type Finding, place } from "../spec/finding.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { resolveSpec, whyDisabled } from "../spec/spec.ts";
import { loosenedRules, newSecrets } from "./loosened.ts";
import { meaningOf } from "./meaning.ts";
import { hunksOf } from "./patch.ts";
import type { SpecChange } from "./spec-change.ts";
import { versionFindings } from "./versions.ts";

/** What the change to a spec's text calls for, before any page is read. */
export function judgeRules({ before, after }: SpecChange): Diagnostic[] {
  if (!after) {
    const message = `the spec ${quote(before?.name)} is deleted: the site will no longer be monitored`;
    return [
      { code: "spec-deleted", severity: "warning", message, help: "make sure that this is meant", file: before?.path },
    ];
  }
  if (!after.spec) return [];
  const findings = [...renaming(before, after), ...pausing(before, after)];
  if (before && !before.spec) {
    const message = "the spec is broken on the base, so only the expected files can judge this change";
    findings.push({
      code: "base-broken",
      severity: "warning",
      message,
      help: "read the rule change with care",
      at: ["version"],
    });
  }
  findings.push(...versionProblems({ before, after }));
  findings.push(...(before?.spec ? loosenedRules(before.spec, after.spec) : newSecrets(undefined, after.spec)));
  return place(findings, after.locate);
}

/** The problems that `sitespec bump` would fix. */
export function versionProblems({ before, after }: SpecChange): Finding[] {
  const history = before?.own && valid(before.own.version) ? before.own : undefined;
  if (!after?.spec || (before && !history)) return [];
  const changesMeaning = !before || ownMeaning(before) !== ownMeaning(after);
  return [...versionFindings({ before: history, after: after.spec, beforeSpec: before?.spec, changesMeaning })];
}

function renaming(before: LoadedSpec | undefined, { name, own }: LoadedSpec): Finding[] {
  const former = own?.renamed_from?.normalize("NFC");
  if (before && before.name !== name) {
    const message = `the spec ${quote(before.name)} is renamed to ${quote(name)}`;
    const help = `its history starts afresh, unless you add ${quote(`renamed_from: ${before.name}`)}`;
    return former === before.name
      ? [
          {
            code: "spec-renamed",
            severity: "notice",
            message: `${message}, and keeps its history`,
            help: "`renamed_from` can go once the monitor has run",
            at: ["renamed_from"],
          },
        ]
      : [{ code: "spec-renamed", severity: "warning", message, help, at: ["site"] }];
  }
  if (former === undefined || former === before?.own?.renamed_from?.normalize("NFC")) return [];
  const message = `${quote(name)} takes over the history of ${quote(former)}, which this change does not rename`;
  const help = "check the name; it has no effect once the spec has state of its own";
  return [{ code: "spec-renamed", severity: "warning", message, help, at: ["renamed_from"] }];
}

function pausing(before: LoadedSpec | undefined, { name, own }: LoadedSpec): Finding[] {
  const [was, now] = [whyDisabled(before?.own), whyDisabled(own)];
  if ((was === undefined) === (now === undefined)) return [];
  if (now === undefined)
    return [
      {
        code: "spec-enabled",
        severity: "notice",
        message: `${quote(name)} will be fetched again; it was disabled: ${quote(was)}`,
        help: "make sure that this no longer holds",
        at: ["site"],
      },
    ];
  const message = `${quote(name)} is disabled: it will not be fetched, and its records will be stale`;
  return [
    { code: "spec-disabled", severity: "warning", message, help: "make sure that this is meant", at: ["disabled"] },
  ];
}

/** What the spec's own file means, apart from its parent's. A parent's change needs no new version of its children. */
function ownMeaning({ name, own, spec }: LoadedSpec): string | undefined {
  if (!own) return undefined;
  const pluginFiles = own.plugin === undefined ? undefined : spec?.pluginFiles;
  // In a child, a default that is spelled out overrides the parent's setting.
  const overrides = own.extends === undefined ? [] : [own.engine, own.drift, own.page?.role];
  return meaningOf({ ...resolveSpec(name, own), pluginFiles }) + canonicalJson(overrides);
}

/** The change to the spec's text and its plugin's. */
export function rulePatch({ before, after }: SpecChange): string {
  if (!after?.file) return "";
  const [was = {}, now = {}] = [before, after].map((loaded) => loaded?.spec?.pluginFiles);
  const plugins = Object.keys({ ...was, ...now })
    .filter((path) => was[path] !== now[path])
    .map((path) => `+++ ${path}\n${hunksOf(was[path] ?? "", now[path] ?? "")}`);
  return [hunksOf(before?.file?.text ?? "", after.file.text), ...plugins].filter(Boolean).join("\n");
}
