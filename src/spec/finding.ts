import type { Diagnostic, Location, Severity } from "../model/diagnostic.ts";
import type { KeyPath } from "./yaml-file.ts";

/** A diagnostic that knows its place by key, and not yet by line. */
export interface Finding extends Pick<Diagnostic, "code" | "message"> {
  help: string;
  at: KeyPath;
  part?: "key";
  /** Default: error. */
  severity?: Severity;
}

export type Locate = (at: KeyPath, part?: "key") => Location;

export function place(findings: Iterable<Finding>, locate: Locate): Diagnostic[] {
  return [...findings].map(({ at, part, severity = "error", code, message, help }) => ({
    code,
    severity,
    message,
    help,
    ...locate(at, part),
  }));
}
