import { type Command, Option } from "commander";
import { type Diagnostic, isError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { byImportance } from "../report/check-summary.ts";
import { color, noColor, type Paint, safe, safeJson } from "../report/terminal.ts";

export type OutputFormat = "text" | "json";

export const EXIT = { fine: 0, findings: 1, couldNotRun: 2 } as const;

const SLIPS: DiagnosticCode[] = ["usage", "conflicting-options", "unknown-spec", "unknown-code", "folder-not-found"];

export function formatOption(): Option {
  return new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
}

/** Adds a command that ends its help with examples. */
export function addCommand(program: Command, usage: string, summary: string, examples: string[]): Command {
  const lines = examples.map((example) => `  $ sitespec ${example}`).join("\n");
  return program.command(usage).description(summary).addHelpText("after", `\nExamples:\n${lines}`);
}

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && stream.hasColors() ? color : noColor;
}

export function print(text: string): void {
  if (text) process.stdout.write(`${text}\n`);
}

/** Progress and remarks, which stay out of piped results. */
export function remark(text: string): void {
  if (text) process.stderr.write(`${text}\n`);
}

export function remarkFetch(url: string): void {
  remark(`fetching ${safe(url)}`);
}

/** Prints a command's result, and sets the exit code. */
export function report<Result>(
  format: OutputFormat,
  result: Result,
  render: (result: Result, paint: Paint) => string,
  hasFindings = false,
): void {
  print(format === "json" ? safeJson(result, 2) : render(result, paintFor(process.stdout)));
  if (!hasFindings) return;
  process.exitCode = EXIT.findings;
  if (format === "text") pointToExplanation((result as { diagnostics?: Diagnostic[] }).diagnostics ?? []);
}

/** Once for a command that fails, however many its errors. A slip on the command line needs no more than its help. */
export function pointToExplanation(diagnostics: Diagnostic[]): void {
  const first = byImportance(diagnostics).find((one) => isError(one) && !SLIPS.includes(one.code));
  if (first) remark(paintFor(process.stderr)("dim", `For more, run \`sitespec explain ${first.code}\`.`));
}
