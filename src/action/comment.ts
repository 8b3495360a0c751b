import { lstatSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import isCheckReport from "#validators/check-report";
import { type CheckComment, keepComment, MAX_COMMENT_LENGTH } from "../github/check-comment.ts";
import type { CheckReport } from "../model/check.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { commentFooter, renderCheckMarkdown } from "../report/check-markdown.ts";
import { invalidInput, text } from "./inputs.ts";
import { type ActionVerdict, diagnosticsUrl, log, MAX_SUMMARY_LENGTH, summarize } from "./output.ts";
import type { Payload, Workflow } from "./workflow.ts";

const MAX_REPORT_MEGABYTES = 50;

export type CheckedPull = Pick<CheckComment, "pull" | "headSha" | "runId">;

/** Posts the report of a check that could not comment itself. The report is a fork's data; nothing of the fork runs. */
export async function runComment(workflow: Workflow): Promise<ActionVerdict> {
  const run = workflow.payload.workflow_run;
  if (!run) throw invalidInput("mode", "`comment` is for the event `workflow_run`");
  const pull = run.event === "pull_request" ? await findPull(workflow, run) : undefined;
  if (pull === undefined) {
    const reason = "No comment: the commit that was checked is not the head of exactly one open pull request.";
    log(reason);
    await summarize(reason);
    return "pass";
  }
  const report = readReport(workflow);
  await summarize(renderCheckMarkdown(report, { maxLength: MAX_SUMMARY_LENGTH, diagnosticsUrl: diagnosticsUrl() }));
  await postReport(workflow, { pull, headSha: run.head_sha, runId: run.id }, report);
  return "pass";
}

export function postReport(workflow: Workflow, checked: CheckedPull, report: CheckReport): Promise<void> {
  const render = (footer: string): string =>
    renderCheckMarkdown(report, { maxLength: MAX_COMMENT_LENGTH, footer, diagnosticsUrl: diagnosticsUrl() });
  return postComment(workflow, checked, render, report.specs.length === 0 && report.diagnostics.length === 0);
}

export async function postComment(
  workflow: Workflow,
  checked: CheckedPull,
  render: (footer: string) => string,
  onlyUpdate: boolean,
): Promise<void> {
  const markdown = render(commentFooter(checked.headSha, workflow.runUrl(checked.runId)));
  const scope = relative(workflow.workspace, workflow.cwd).replaceAll("\\", "/");
  log(`Comment: ${await keepComment(workflow.github, { ...checked, scope, markdown, onlyUpdate })}`);
}

/** The event lists no pull requests for a fork, and the report is not asked: it could name any. */
async function findPull({ github }: Workflow, run: NonNullable<Payload["workflow_run"]>): Promise<number | undefined> {
  const owner = run.head_repository?.full_name.split("/")[0] ?? github.repo.owner;
  const head = `${owner}:${run.head_branch}`;
  const open = await github.paginate(github.rest.pulls.list, { ...github.repo, head, per_page: 100 });
  const matching = open.filter((pull) => pull.head.sha === run.head_sha);
  return matching.length === 1 ? matching[0]?.number : undefined;
}

function readReport({ workspace }: Workflow): CheckReport {
  const help = "upload the check's output `report` as an artifact, download it in this job, and give its path";
  const given = text("report");
  if (!given) throw invalidInput("report", help);
  const refusal = (why: string): SitespecError =>
    new SitespecError({ code: "invalid-report", message: `${quote(given, 300)} ${why}`, help });
  const path = resolve(workspace, given);
  const file = lstatSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw refusal("is not a file");
  if (file.size > MAX_REPORT_MEGABYTES * 2 ** 20) throw refusal(`is over the limit of ${MAX_REPORT_MEGABYTES} MB`);
  let report: unknown;
  try {
    report = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    throw refusal("is not JSON");
  }
  if (!isCheckReport(report)) throw refusal("is not a report of this version of `sitespec check`");
  return report;
}
