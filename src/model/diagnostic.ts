import type { DiagnosticCode } from "./diagnostic-code.ts";
import { compareText, messageOf, quote } from "./text.ts";

export type Severity = "error" | "warning" | "notice";

/** A place in a user's file. Lines and columns count from 1. */
export interface Location {
  file?: string;
  line?: number;
  column?: number;
  endColumn?: number;
  /** The text of that line, for the code frame. */
  sourceLine?: string;
}

/** One finding, rendered for every surface. Backticks in `message` and `help` mark code: see `quote`. */
export interface Diagnostic extends Location {
  /**
   * Stable, and an anchor in docs/reference/diagnostics.md. Later releases may add codes.
   * @asType string
   */
  code: DiagnosticCode;
  severity: Severity;
  message: string;
  /** The remedy. */
  help?: string;
}

/** A job could not run, for a reason that the user can mend. Shown without a stack trace. */
export class SitespecError extends Error {
  override readonly name = "SitespecError";
  readonly diagnostics: Diagnostic[];

  constructor(problem: Omit<Diagnostic, "severity"> | Diagnostic[]) {
    const diagnostics: Diagnostic[] = Array.isArray(problem) ? problem : [{ ...problem, severity: "error" }];
    super(diagnostics.map((diagnostic) => diagnostic.message).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** Why something could not run. What is neither a `SitespecError` nor the system's refusal is a fault of ours. */
export function toDiagnostics(thrown: unknown): Diagnostic[] {
  if (thrown instanceof SitespecError) return thrown.diagnostics;
  const said = quote(messageOf(thrown), 400);
  if (isSystemError(thrown))
    return [
      {
        code: "file-error",
        severity: "error",
        message: `a file could not be used: ${said}`,
        help: "check disk space and permissions, and run again",
      },
    ];
  return [
    {
      code: "unexpected-error",
      severity: "error",
      message: `sitespec failed unexpectedly: ${said}`,
      help: "please report this",
    },
  ];
}

/** Whether something that was thrown is a fault of ours, whose stack is worth showing. */
export function isBug(thrown: unknown): boolean {
  return !(thrown instanceof SitespecError || isSystemError(thrown));
}

function isSystemError(thrown: unknown): boolean {
  return thrown instanceof Error && "syscall" in thrown;
}

export function asWarnings(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, severity: "warning" }));
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** In file order, each problem once. */
export function sortDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  const unique = new Map(diagnostics.map((one) => [[one.file, one.line, one.column, one.message].join("\0"), one]));
  return [...unique.values()].sort(
    (a, b) =>
      compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
}
