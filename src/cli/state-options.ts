import { type Command, Option } from "commander";
import { shellWord } from "../model/text.ts";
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
  { state, stateBranch }: { state?: unknown; stateBranch?: string | boolean },
): typeof render {
  const named = (option: string, value: unknown): string =>
    typeof value === "string" ? `${option} ${shellWord(value)}` : option;
  const flag = stateBranch ? named("--state-branch", stateBranch) : state !== undefined && named("--state", state);
  return (result, paint) => {
    const text = render(result, paint);
    const suggests = flag && /`sitespec (confirm|export|repair|monitor|status)/.test(text);
    return suggests ? `${text}\n${safe(`End the commands above with \`${flag}\`.`)}` : text;
  };
}
