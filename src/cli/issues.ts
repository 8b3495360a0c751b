import type { Command } from "commander";
import { isError } from "../model/diagnostic.ts";
import { renderDiagnostics } from "../report/diagnostics.ts";
import { addCommand, formatOption, paintFor, remark, report } from "./output.ts";
import { addStateOptions } from "./state-options.ts";

export function addIssuesCommand(program: Command): void {
  const command = addCommand(program, "issues", "file drift issues on GitHub, with the token in GITHUB_TOKEN", [
    "issues --repo acme/pricing",
    "issues --repo acme/pricing --state-branch --repair-prs",
  ])
    .option("--repo <owner/name>", "the GitHub repository (default: GITHUB_REPOSITORY)")
    .option("--repair-prs", "also open a pull request for each verified repair")
    .option("--dry-run", "say what would be done, and write nothing");
  addStateOptions(command)
    .addOption(formatOption())
    .action(async ({ format, ...options }) => {
      const { issues } = await import("../commands/issues.ts");
      const { renderIssues } = await import("../report/issues-terminal.ts");
      const result = await issues(options);
      report(format, result, () => renderIssues(result, options.dryRun), result.diagnostics.some(isError));
      remark(renderDiagnostics(result.diagnostics, paintFor(process.stderr)));
    });
}
