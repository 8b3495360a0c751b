import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import type { DemoStep } from "../model/demo.ts";
import { addCommand, formatOption, type OutputFormat, paintFor, print, report } from "./output.ts";

export function addDemoCommand(program: Command): void {
  addCommand(program, "demo", "the whole loop, offline, on built-in shops", ["demo", "demo --keep"])
    .option("--keep", "leave the scratch repositories in place, to try commands in")
    .option("--html <dir>", "write the status page here (default: a new temporary folder)")
    .addOption(formatOption())
    .action(async ({ format, ...options }: { format: OutputFormat; keep?: boolean; html?: string }) => {
      const [{ demo }, { renderDemoStep, renderEnding }] = await Promise.all([
        import("../demo/demo.ts"),
        import("../report/demo-terminal.ts"),
      ]);
      let number = 0;
      const onStep = (step: DemoStep): void => print(renderDemoStep(step, ++number, paintFor(process.stdout)));
      report(format, await demo({ ...options, onStep: format === "text" ? onStep : undefined }), (result) =>
        renderEnding(result, pathToFileURL(result.page).href),
      );
    });
}
