import { checkWith } from "../commands/check.ts";
import { Checkout } from "../git/merge-target.ts";
import { isFailure } from "../github/failure.ts";
import type { CheckReport } from "../model/check.ts";
import { asWarnings, SitespecError } from "../model/diagnostic.ts";
import { findRoot } from "../repo/open.ts";
import { renderCheckMarkdown } from "../report/check-markdown.ts";
import { byImportance } from "../report/check-summary.ts";
import { renderCheck } from "../report/check-terminal.ts";
import { couldNotRun } from "../report/job-summary.ts";
import { noColor } from "../report/terminal.ts";
import { type CheckedPull, postComment, postReport } from "./comment.ts";
import { flag, invalidInput, text } from "./inputs.ts";
import {
  type ActionVerdict,
  diagnosticsOf,
  diagnosticsUrl,
  log,
  MAX_SUMMARY_LENGTH,
  outputReport,
  summarize,
} from "./output.ts";
import type { Workflow } from "./workflow.ts";

export async function runCheck(workflow: Workflow): Promise<ActionVerdict> {
  const pull = workflow.payload.pull_request;
  const checked =
    pull && flag("comment", true) ? { pull: pull.number, headSha: pull.head.sha, runId: workflow.id } : undefined;
  const report = await checkChange(workflow).catch(async (error) => {
    // An earlier commit's "pass" must not stand.
    const diagnostics = diagnosticsOf(error);
    outputReport({ verdict: "fail", base: "", diagnostics, specs: [] } satisfies CheckReport);
    await tryToComment(workflow, checked, (target) =>
      postComment(workflow, target, () => couldNotRun(diagnostics), true),
    );
    throw new SitespecError(diagnostics);
  });
  outputReport(report);
  log(renderCheck(report, noColor));
  await summarize(renderCheckMarkdown(report, { maxLength: MAX_SUMMARY_LENGTH, diagnosticsUrl: diagnosticsUrl() }));
  await tryToComment(workflow, checked, (target) => postReport(workflow, target, report));
  workflow.report(byImportance(report.diagnostics));
  return report.verdict;
}

async function checkChange(workflow: Workflow): Promise<CheckReport> {
  const cwd = findRoot(workflow.cwd);
  return checkWith(workflow.credentials, {
    cwd,
    base: await findBase(workflow, await Checkout.open(cwd, workflow.credentials)),
  });
}

async function findBase({ payload }: Workflow, checkout: Checkout): Promise<string> {
  const given = text("base");
  if (given) return checkout.commit(given);
  if (payload.pull_request) return checkout.baseOfPull(payload.pull_request.head.sha, payload.pull_request.base);
  const commit = await checkout.beforePush(payload.merge_group?.base_sha ?? payload.before);
  if (commit) return commit;
  throw invalidInput("base", "this event names no base: give a branch or a commit");
}

/** The verdict stands without the comment. */
async function tryToComment(
  workflow: Workflow,
  checked: CheckedPull | undefined,
  post: (target: CheckedPull) => Promise<void>,
): Promise<void> {
  try {
    if (checked) await post(checked);
  } catch (error) {
    const forks = "; a fork's token is always read-only, so see `sitespec init --forks`";
    workflow.report(
      asWarnings(diagnosticsOf(error)).map((warning) => ({
        ...warning,
        message: `the report is in the job summary, but not in a comment. ${warning.message}`,
        help: isFailure(error, "permission")
          ? `give the job the permission \`pull-requests: write\`${forks}`
          : warning.help,
      })),
    );
  }
}
