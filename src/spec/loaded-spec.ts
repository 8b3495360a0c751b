import { type Diagnostic, isError, type Location, SitespecError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import type { SpecFile } from "./format.ts";
import type { ListedRow } from "./source-plan.ts";
import type { Spec } from "./spec.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

export interface LoadedSpec {
  name: string;
  path: string;
  /** Absent where the file cannot be read. */
  file?: YamlFile;
  /** As much of the file itself, without its parent, as fits the schema. */
  own?: SpecFile;
  /** Its parents, merged. */
  inherited?: SpecFile;
  /** The spec as far as it could be resolved, even if it cannot be run. */
  resolved?: Spec;
  /** The rows of `source.urls_file`, where that could be read. */
  listed?: ListedRow[];
  /** Present where the spec can be run. */
  spec?: Spec;
  /** Everything that lint has to say of it. */
  diagnostics: Diagnostic[];
  /** Where a part of the spec is written: in its own file, else in the nearest parent's that has it. */
  locate(path: KeyPath, part?: "key" | "value"): Location;
}

/** The spec, or an error with what stops it from running. */
export function requireSpec(loaded: LoadedSpec): Spec {
  if (!loaded.spec) throw new SitespecError(loaded.diagnostics.filter(preventsRunning));
  return loaded.spec;
}

/** A spec that can be run, with the file that it was read from. */
export function requireEditable(loaded: LoadedSpec): { spec: Spec; file: YamlFile } {
  const spec = requireSpec(loaded);
  if (!loaded.file) throw new Error("a spec that loads has a file");
  return { spec, file: loaded.file };
}

/** Errors that fail lint, but leave no doubt about what the spec reads. */
const HARMLESS_TO_RUN = new Set<DiagnosticCode>([
  "changelog-mismatch",
  "invalid-changelog",
  "duplicate-strategy",
  "unreachable-strategy",
]);

export function preventsRunning(diagnostic: Diagnostic): boolean {
  return isError(diagnostic) && !HARMLESS_TO_RUN.has(diagnostic.code);
}
