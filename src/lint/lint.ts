import type { Diagnostic, Location } from "../model/diagnostic.ts";
import type { Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import type { LintRule } from "./rule.ts";

const rules: LintRule[] = [];

/** What is wrong with a spec beyond its JSON Schema. */
export function lintSpec(spec: Spec, locate: (at: KeyPath, part?: "key") => Location, whole = true): Diagnostic[] {
  const findings = rules.flatMap((rule) => [...rule(spec, whole)]);
  return findings.map(({ at, part, severity = "error", code, ...words }) => ({
    code,
    severity,
    ...words,
    ...locate(at, part),
  }));
}
