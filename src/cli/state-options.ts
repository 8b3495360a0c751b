import { type Command, Option } from "commander";
import type { StateOptions } from "../commands/with-state.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { type Paint, safe } from "../report/terminal.ts";

/** Adds the options that `withState` reads: `state` and `stateBranch`. */
export function addStateOptions(command: Command): Command {
  return command
    .addOption(new Option("--state <dir>", "the state folder (default: .sitespec/)").conflicts("stateBranch"))
    .option("--state-branch [name]", "use the Action's branch of origin instead (default name: sitespec-state)");
}

/** The commands that a report suggests would otherwise act on the default state. */
export function withStateHint<Result>(
  render: (result: Result, paint: Paint) => string,
  options: StateOptions,
): typeof render {
  const flag = stateFlagOf(options).trim();
  return (result, paint) => {
    const text = render(result, paint);
    const suggested = text.match(/`sitespec (confirm|export|repair|monitor|status)[^`]*/g) ?? [];
    const suggests = flag && suggested.some((command) => !command.endsWith(flag));
    return suggests ? `${text}\n${safe(`End the commands above with \`${flag}\`.`)}` : text;
  };
}
