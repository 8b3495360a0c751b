import { fileIssues } from "../commands/file-issues.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Scheduled } from "./monitor.ts";
import { log, summarize } from "./output.ts";
import { issueSummary } from "./summary.ts";
import type { Workflow } from "./workflow.ts";

/** Brings the drift issues, and with `repairPulls` their pull requests, into line with the state. */
export async function runIssues(
  workflow: Workflow,
  run: Scheduled,
  _: { repairPulls: boolean },
): Promise<Diagnostic[]> {
  const { github } = workflow;
  const report = await fileIssues({ ...run, github, runUrl: workflow.runUrl() });
  for (const { name, action, url } of [...report.incidents, ...report.sites])
    log(`Issue for ${name}: ${action} ${url ?? ""}`);
  await summarize(issueSummary(report, run.dryRun));
  return report.diagnostics;
}
