import type { Command } from "commander";
import { addCommand, formatOption, report } from "./output.ts";

export function addStartingCommands(program: Command): void {
  addCommand(program, "init [folder]", "lay out a spec repository with its workflows; overwrites nothing", [
    "init --action acme/sitespec@v0",
    "init pricing --forks",
  ])
    .option("--action <owner/repo@ref>", "where the workflows find the Action")
    .option("--runner <labels>", "run the monitor on your own runner, as in self-hosted,linux")
    .option("--forks", "also write the workflow that comments on pull requests from forks")
    .addOption(formatOption())
    .action(async (cwd, { format, ...options }) => {
      const { init } = await import("../commands/init.ts");
      const { renderInit } = await import("../report/init-terminal.ts");
      report(format, await init({ cwd, ...options }), renderInit);
    });
}
