import type { IssueReport } from "../model/issue.ts";
import { DRY_RUN, safe } from "./terminal.ts";

export function issueLines({ incidents, sites }: IssueReport): string[] {
  return [...incidents, ...sites]
    .flatMap(({ name, action, url = "", pullRequestUrl }) => [
      `Issue for ${name}: ${action} ${url}`,
      ...(pullRequestUrl ? [`Pull request for ${name}: ${pullRequestUrl}`] : []),
    ])
    .map(safe);
}

export function renderIssues(report: IssueReport, dryRun = false): string {
  const lines = issueLines(report);
  if (lines.length > 0) return [...lines, ...(dryRun ? [DRY_RUN] : [])].join("\n");
  // Where GitHub or a site's state could not be read, nobody knows that all is well.
  return report.diagnostics.length > 0 ? "No issue was changed." : "No site has an alert or an open issue.";
}
