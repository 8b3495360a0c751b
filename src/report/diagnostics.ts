import type { Diagnostic } from "../model/diagnostic.ts";
import { plural } from "../model/text.ts";
import { type Paint, safe } from "./terminal.ts";

const COLORS = { error: "red", warning: "yellow", notice: "cyan" } as const;
const FRAME_WIDTH = 140;

export function renderDiagnostics(diagnostics: Diagnostic[], paint: Paint): string {
  return diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, paint)).join("\n\n");
}

/** "2 errors, 1 warning", or "no problems". */
export function countDiagnostics(diagnostics: Diagnostic[]): string {
  const counts = (["error", "warning"] as const).map(
    (kind) => [diagnostics.filter(({ severity }) => severity === kind).length, kind] as const,
  );
  return (
    counts
      .filter(([count]) => count > 0)
      .map(([count, kind]) => plural(count, kind))
      .join(", ") || "no problems"
  );
}

function renderDiagnostic(diagnostic: Diagnostic, paint: Paint): string {
  const { severity, code, message, help, file, line, column, sourceLine } = diagnostic;
  const gutter = " ".repeat(String(line ?? 0).length);
  const lines = [`${paint([COLORS[severity], "bold"], `${severity}[${safe(code)}]`)}: ${safe(message)}`];
  if (file) lines.push(`${gutter}${paint("dim", "-->")} ${safe([file, line, column].filter(Boolean).join(":"))}`);
  if (sourceLine && column) {
    const from = column > FRAME_WIDTH - 20 ? column - 20 : 0;
    const underline = "^".repeat(
      Math.min((diagnostic.endColumn ?? column + 1) - column, FRAME_WIDTH + from - column + 1),
    );
    lines.push(`${paint("dim", `${line} |`)} ${safe(sourceLine.slice(from, from + FRAME_WIDTH))}`);
    lines.push(`${paint("dim", `${gutter} |`)} ${" ".repeat(column - 1 - from)}${paint(COLORS[severity], underline)}`);
  }
  if (help) lines.push(`${gutter} ${paint("dim", "=")} help: ${safe(help)}`);
  return lines.join("\n");
}
