import { setOutput } from "@actions/core";
import { folderPrefix } from "../git/merge-target.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { findRoot } from "../repo/open.ts";
import { renderDiagnostics } from "../report/diagnostics.ts";
import { couldNotRun } from "../report/job-summary.ts";
import { noColor } from "../report/terminal.ts";
import { choice } from "./inputs.ts";
import { type ActionVerdict, annotate, diagnosticsOf, log, summarize } from "./output.ts";
import { Workflow } from "./workflow.ts";

const MODES = {
  check: async (workflow: Workflow) => (await import("./check.ts")).runCheck(workflow),
  comment: async (workflow: Workflow) => (await import("./comment.ts")).runComment(workflow),
  monitor: async (workflow: Workflow) => (await import("./monitor.ts")).runMonitor(workflow, { fetches: true }),
  issues: async (workflow: Workflow) => (await import("./monitor.ts")).runMonitor(workflow, { fetches: false }),
};

type Mode = keyof typeof MODES;

const MODE_OF_EVENT: Record<string, Mode> = {
  pull_request: "check",
  merge_group: "check",
  schedule: "monitor",
  workflow_dispatch: "monitor",
  workflow_run: "comment",
};

const EXIT_CODES: Record<ActionVerdict, number> = { pass: 0, fail: 1, error: 2 };

/** Runs the step that the environment describes, and sets the process's exit code. */
export async function main(): Promise<void> {
  const workflow = new Workflow();
  const verdict = await run(workflow);
  annotate(workflow.diagnostics, await specsPrefix(workflow).catch(() => ""));
  setOutput("verdict", verdict);
  process.exitCode = EXIT_CODES[verdict];
}

function modeOf({ event }: Workflow): Mode {
  const chosen = choice("mode", ["auto", ...(Object.keys(MODES) as Mode[])], "auto");
  const mode = chosen === "auto" ? MODE_OF_EVENT[event] : chosen;
  if (event === "pull_request_target") {
    throw new SitespecError({
      code: "unsafe-event",
      message: "on `pull_request_target`, a pull request's plugins would run with this repository's secrets",
      help: "use `pull_request`; `sitespec init --forks` adds a workflow that comments for forks",
    });
  }
  if (!mode) {
    throw new SitespecError({
      code: "unknown-event",
      message: `there is no default mode for the event ${quote(event)}`,
      help: "set the input `mode` to `check` or `monitor`",
    });
  }
  return mode;
}

async function run(workflow: Workflow): Promise<ActionVerdict> {
  try {
    return await MODES[modeOf(workflow)](workflow);
  } catch (error) {
    const diagnostics = diagnosticsOf(error);
    log(renderDiagnostics(diagnostics, noColor));
    workflow.diagnostics.unshift(...diagnostics);
    await summarize(couldNotRun(diagnostics));
    return "error";
  }
}

async function specsPrefix({ cwd }: Workflow): Promise<string> {
  return folderPrefix(findRoot(cwd));
}
