import type { InitReport } from "../model/init.ts";
import { renderDiagnostics } from "./diagnostics.ts";
import { type Paint, safe, table } from "./terminal.ts";

const NEXT_STEPS = [
  ["sitespec test", "replay the archived pages"],
  ["sitespec monitor --stored --dry-run", "a monitor run on those pages, with no network"],
  ["sitespec new <name> <URL…>", "draft a spec for a real shop"],
];

export function renderInit({ files, diagnostics }: InitReport, paint: Paint): string {
  const rows = files.map(({ action, path }) => [paint(action === "kept" ? "dim" : "green", action), safe(path)]);
  return [
    table(rows),
    renderDiagnostics(diagnostics, paint),
    `Next, in the folder that holds sitespec.yml:\n${table(NEXT_STEPS, "  ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
