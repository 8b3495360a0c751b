import { fileIssuesWithRepairs } from "../commands/issues.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { issueLines } from "../report/issues-terminal.ts";
import { issueSummary } from "../report/job-summary.ts";
import type { Scheduled } from "./monitor.ts";
import { log, summarize } from "./output.ts";
import type { Workflow } from "./workflow.ts";

export async function runIssues(
  workflow: Workflow,
  run: Scheduled,
  { repairPulls }: { repairPulls: boolean },
): Promise<Diagnostic[]> {
  const { github, credentials, ref, repositoryUrl } = workflow;
  const pullsInto = repairPulls ? ref.replace(/^refs\/heads\//, "") : undefined;
  const report = await fileIssuesWithRepairs({
    ...run,
    github,
    credentials,
    pullsInto,
    repositoryUrl,
    runUrl: workflow.runUrl(),
  });
  for (const line of issueLines(report)) log(line);
  await summarize(issueSummary(report, run.dryRun));
  return report.diagnostics;
}
