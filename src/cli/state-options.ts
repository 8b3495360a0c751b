import { type Command, Option } from "commander";
import type { StateLocation } from "../model/state-flag.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { type Paint, safe } from "../report/terminal.ts";

/** Adds the options that `withState` reads: `state` and `stateBranch`. */
export function addStateOptions(command: Command): Command {
  return command
    .addOption(new Option("--state <dir>", "the state folder (default: .sitespec/)").conflicts("stateBranch"))
    .option("--state-branch [name]", "use the Action's branch of origin instead (default name: sitespec-state)");
}

/** Where a report suggests commands, adds the option without which they would act on the default state. */
export function withStateHint<Result>(
  render: (result: Result, paint: Paint) => string,
  options: StateLocation,
  suggestsCommands: boolean,
): typeof render {
  const flag = suggestsCommands && stateFlagOf(options).trim();
  return (result, paint) =>
    render(result, paint) + (flag ? `\n${safe(`Commands for this state need \`${flag}\`.`)}` : "");
}
