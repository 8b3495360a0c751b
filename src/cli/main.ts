// Commands import their jobs when they run, so that start-up loads only what is used.

import { Command, CommanderError } from "commander";
import { isBug, SitespecError, toDiagnostics } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { TOOL_VERSION } from "../model/version.ts";
import { renderDiagnostics } from "../report/diagnostics.ts";
import { safeJson } from "../report/terminal.ts";
import { addAuthoringCommands } from "./authoring.ts";
import { addCaptureCommand } from "./capture.ts";
import { addDemoCommand } from "./demo.ts";
import { addExplainCommand } from "./explain.ts";
import { addIssuesCommand } from "./issues.ts";
import { addMonitoringCommands } from "./monitoring.ts";
import { EXIT, paintFor, pointToExplanation, print, remark } from "./output.ts";
import { addReviewingCommands } from "./reviewing.ts";
import { addStartingCommands } from "./starting.ts";
import { addStatusCommands } from "./status.ts";

/** Runs the command that `args` name. It prints to the process's streams, and sets its exit code. */
export async function main(args: string[]): Promise<void> {
  let wantsJson = false;
  const program = createProgram().hook("preAction", (root, command) => {
    wantsJson = command.opts().format === "json";
    changeFolder(root.opts().cwd);
  });
  await program.parseAsync(args, { from: "user" }).catch((error) => fail(error, wantsJson));
}

export function createProgram(): Command {
  const program = new Command("sitespec")
    .description("Versioned extraction rules: record diffs on pull requests, a release gate on a schedule.")
    .version(TOOL_VERSION)
    .option("-C, --cwd <folder>", "run as if started in this folder")
    .showHelpAfterError("(add --help for usage and examples)")
    .addHelpText(
      "after",
      "\nExample:\n  $ sitespec demo\n\nExit codes: 0 fine, 1 findings or a blocked site, 2 could not run.",
    )
    .exitOverride();

  addDemoCommand(program.commandsGroup("Start:"));
  addStartingCommands(program);
  addExplainCommand(program);
  addReviewingCommands(program.commandsGroup("Edit and review specs:"));
  addAuthoringCommands(program.commandsGroup("Add and mend sites:"));
  addCaptureCommand(program);
  addMonitoringCommands(program.commandsGroup("Monitor and use the data:"));
  addIssuesCommand(program);
  addStatusCommands(program);
  return program;
}

function changeFolder(folder: string | undefined): void {
  try {
    if (folder !== undefined) process.chdir(folder);
  } catch {
    throw new SitespecError({
      code: "folder-not-found",
      message: `${quote(folder)} is not a folder`,
      help: "check the path after `-C`",
    });
  }
}

export function fail(error: unknown, wantsJson = false): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
  if (error instanceof CommanderError) return;
  const diagnostics = toDiagnostics(error);
  remark(renderDiagnostics(diagnostics, paintFor(process.stderr)));
  if (error instanceof Error && isBug(error)) remark(error.stack ?? "");
  if (wantsJson) print(safeJson({ diagnostics }));
  else pointToExplanation(diagnostics);
}
