import type { Diagnostic } from "./diagnostic.ts";

export interface InitFile {
  /** From `cwd`. */
  path: string;
  /** `extended`: lines were added at its end. */
  action: "created" | "extended" | "kept";
}

export interface InitReport {
  files: InitFile[];
  /** What is left to do by hand. */
  diagnostics: Diagnostic[];
}
