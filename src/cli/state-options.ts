import { type Command, Option } from "commander";

/** Adds the options that `withState` reads: `state` and `stateBranch`. */
export function addStateOptions(command: Command): Command {
  return command
    .addOption(new Option("--state <dir>", "the state folder (default: .sitespec/)").conflicts("stateBranch"))
    .option("--state-branch [name]", "use the Action's branch of origin instead (default name: sitespec-state)");
}
