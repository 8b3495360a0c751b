import { setOutput } from "@actions/core";
import { type ConfirmArguments, parseConfirmArguments } from "../cli/confirm-arguments.ts";
import { pausingOnSignals } from "../cli/signals.ts";
import { confirmNamed } from "../commands/confirm.ts";
import { monitor } from "../commands/monitor.ts";
import { tellHooksIfAble } from "../commands/notify.ts";
import { withState } from "../commands/with-state.ts";
import { Checkout } from "../git/merge-target.ts";
import { PartialClone } from "../git/partial-clone.ts";
import { isError, SitespecError } from "../model/diagnostic.ts";
import type { Decision, MonitorEvent } from "../model/run.ts";
import { DEFAULT_STATE_BRANCH } from "../model/state-flag.ts";
import { plural } from "../model/text.ts";
import { findRoot, openRepository, selectSpecs } from "../repo/open.ts";
import { checkOutFixtures, inputsAmongFixtures } from "../repo/sparse.ts";
import { renderDiagnostics } from "../report/diagnostics.ts";
import { blockProblem, confirmationSummary, monitorSummary, siteProblems } from "../report/job-summary.ts";
import { renderMonitor } from "../report/monitor-terminal.ts";
import { deliveryLines } from "../report/notify-terminal.ts";
import { renderConfirm } from "../report/records-terminal.ts";
import { noColor } from "../report/terminal.ts";
import type { OpenState } from "../state/open-state.ts";
import { flag, invalidInput, minutes, text, words } from "./inputs.ts";
import { runIssues } from "./issues.ts";
import { type ActionVerdict, log, outputFolder, outputReport, summarize } from "./output.ts";
import type { Workflow } from "./workflow.ts";

/** What every step of a scheduled run works on. */
export interface Scheduled {
  cwd: string;
  state: OpenState;
  dryRun: boolean;
}

/** `mode: monitor`, and `mode: issues`, which is the same job without the fetching. */
export async function runMonitor(workflow: Workflow, { fetches }: { fetches: boolean }): Promise<ActionVerdict> {
  const { cwd, credentials } = workflow;
  const confirmation = confirmInput();
  const repairPulls = flag("repair-prs", false);
  const dryRun =
    flag("dry-run", false) || confirmation?.options.dryRun === true || !(await workflow.isOnDefaultBranch());
  if (!dryRun) await refuseOutdatedRerun(workflow);
  await (await PartialClone.open(findRoot(cwd), credentials)).checkOut(inputsAmongFixtures(openRepository(cwd)));
  // Issues follow the stored state, which a dry run's findings do not reach.
  const filesIssues = !fetches || (flag("issues", true) && text("shard") === undefined && !dryRun);
  const options = { cwd, credentials, stateBranch: text("state-branch") ?? true, leaveIn: outputFolder() };

  const work = async (state: OpenState, signal: AbortSignal): Promise<boolean> => {
    const run = { cwd, state, dryRun };
    const isBlocked = confirmation
      ? await confirmValues(workflow, run, confirmation)
      : fetches && (await monitorSites(workflow, run, signal));
    // `monitor` tells the hooks itself. This covers what shards have read, and what a person has confirmed.
    if ((confirmation || !fetches) && !dryRun && !signal.aborted) await tellHooks(workflow, run);
    // A cancelled job has seconds left, and the next run files its issues.
    const problems = filesIssues && !signal.aborted ? await runIssues(workflow, run, { repairPulls }) : [];
    workflow.report(problems);
    return isBlocked || problems.some(isError);
  };
  // `monitor` fetches the state of its own sites. Other jobs get every site's, since their later steps may export it.
  const need = { sites: fetches && !confirmation ? [] : undefined };
  const failed = await pausingOnSignals(
    (signal) => withState(options, dryRun ? "preview" : "write", (state) => work(state, signal), need),
    log,
  );
  setOutput("state", options.leaveIn);
  return failed ? "fail" : "pass";
}

async function tellHooks(workflow: Workflow, { cwd, state }: Scheduled): Promise<void> {
  const { deliveries, diagnostics } = await tellHooksIfAble(openRepository(cwd), state);
  for (const line of deliveryLines(deliveries)) log(line);
  workflow.report(diagnostics);
}

/** A re-run keeps its commit. Its specs would undo later fixes, and close the issues of sites added since. */
async function refuseOutdatedRerun({ attempt, cwd, credentials, sha, ref }: Workflow): Promise<void> {
  if (attempt === 1 || !(await (await Checkout.open(cwd, credentials)).isBehind(sha, ref))) return;
  throw new SitespecError({
    code: "outdated-rerun",
    message: `this re-run has the specs of commit ${sha.slice(0, 7)}, and the branch has moved on; nothing was changed`,
    help: "start a new run with `Run workflow` on the workflow's page",
  });
}

/** Whether the job is to fail. */
async function monitorSites(workflow: Workflow, run: Scheduled, signal: AbortSignal): Promise<boolean> {
  const failOnBlocked = flag("fail-on-blocked", true);
  const [specs, stored] = [words("specs"), flag("stored", false)];
  if (stored) {
    const { repository, names } = selectSpecs(run.cwd, specs);
    await checkOutFixtures(repository, names, workflow.credentials);
  }
  const report = await monitor({
    ...run,
    signal,
    specs,
    shard: text("shard"),
    notify: text("shard") === undefined,
    stored,
    deadline: new Date(performance.timeOrigin + minutes("time-limit", 330) * 60_000),
    runId: `${workflow.id}-${workflow.attempt}`,
    onEvent: logProgress,
  });
  log(renderMonitor(report, noColor));
  // Save before reporting anything as published, and before any call to GitHub's API can fail the job.
  await run.state.save(`Monitor ${plural(report.sites.length, "site")} in run ${workflow.id}`);
  workflow.report([...(report.warnings ?? []), ...run.state.takeWarnings()]);
  const named = (wanted: Decision): string[] =>
    report.sites.filter(({ decision }) => decision === wanted).map(({ name }) => name);
  for (const decision of ["published", "blocked", "paused"] as const) setOutput(decision, named(decision));
  outputReport(report);
  await summarize(monitorSummary(report));
  workflow.report(siteProblems(report, failOnBlocked ? "error" : "warning"));
  return failOnBlocked && named("blocked").length > 0;
}

function logProgress(event: MonitorEvent): void {
  if (event.event === "site_finished") log(`${event.site}: ${event.decision}, ${plural(event.counts.pages, "page")}`);
  if (event.event === "save_problem") log(renderDiagnostics([{ ...event, severity: "warning" }], noColor));
}

/** The arguments of `sitespec confirm`, or the whole command as a drift issue shows it. */
function confirmInput(): ConfirmArguments | undefined {
  const given = words("confirm");
  if (given.length === 0) return undefined;
  if (text("shard") !== undefined) throw invalidInput("shard", "give `confirm` to the job with `mode: issues` only");
  const parsed = parseConfirmArguments(given.slice(given[0] === "sitespec" && given[1] === "confirm" ? 2 : 0));
  if (typeof parsed === "string")
    throw invalidInput("confirm", `${parsed}; write \`<spec> <id…>\` or \`<spec…> --all\``);
  const { state, stateBranch } = parsed.options;
  const isOtherBranch =
    typeof stateBranch === "string" && stateBranch !== (text("state-branch") ?? DEFAULT_STATE_BRANCH);
  if (state !== undefined || isOtherBranch)
    throw invalidInput("confirm", "it names other state than this job's, which is the input `state-branch`");
  return parsed;
}

/** Whether the job is to fail. */
async function confirmValues(
  workflow: Workflow,
  run: Scheduled,
  { words, options }: ConfirmArguments,
): Promise<boolean> {
  const failOnBlocked = flag("fail-on-blocked", true);
  const result = await confirmNamed(words, { ...run, all: options.all, run: options.run });
  await run.state.save(`Confirm held values in run ${workflow.id}`);
  const outcome = renderConfirm(result);
  outputReport(result);
  log(outcome);
  await summarize(confirmationSummary(outcome));
  const severity = failOnBlocked ? "error" : "warning";
  const problems = [result]
    .flat()
    .flatMap(({ spec, stillBlocked: [block] }) => (block ? blockProblem(spec, block, severity) : []));
  workflow.report(problems);
  return problems.some(isError);
}
