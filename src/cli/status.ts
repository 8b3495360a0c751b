import type { Command } from "commander";
import { addCommand, formatOption, report } from "./output.ts";
import { addStateOptions, withStateHint } from "./state-options.ts";

export function addStatusCommands(program: Command): void {
  const command = addCommand(program, "status [spec...]", "show each site's health and data age, worst first", [
    "status",
    "status --state-branch",
    "status --state-branch --html public",
  ]);
  addStateOptions(command)
    .option("--html <dir>", "also write a page of products, changes and sites, fit for GitHub Pages, to <dir>")
    .addOption(formatOption())
    .action(async (specs: string[], { format, ...options }) => {
      const [{ status }, { renderStatus }] = await Promise.all([
        import("../commands/status.ts"),
        import("../report/status/terminal.ts"),
      ]);
      const result = await status({ ...options, specs });
      // A site's `next` has the option already, but the help that a run stored with a block cannot.
      const hasBlocks = result.sites.some(({ blocks }) => blocks.length > 0);
      report(format, result, withStateHint(renderStatus, options, hasBlocks));
    });
}
