import type { Diagnostic } from "../model/diagnostic.ts";
import { code, message } from "../report/markdown.ts";

const MAX_PROBLEMS = 20;

export function problemList(diagnostics: Diagnostic[]): string {
  const lines = diagnostics.slice(0, MAX_PROBLEMS).map((diagnostic) => {
    const place = diagnostic.file ? `${code([diagnostic.file, diagnostic.line].filter(Boolean).join(":"))}: ` : "";
    return `- ${place}${message(diagnostic.message)}${diagnostic.help ? `<br>**Help:** ${message(diagnostic.help)}` : ""}`;
  });
  const more = diagnostics.length - lines.length;
  return [...lines, ...(more > 0 ? [`- and ${more} more, in the log`] : [])].join("\n");
}

export function couldNotRun(diagnostics: Diagnostic[]): string {
  return `### ❌ sitespec could not run\n\n${problemList(diagnostics)}`;
}
