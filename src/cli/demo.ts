import type { Command } from "commander";
import type { DemoReport, DemoStep } from "../model/demo.ts";
import { safe } from "../report/terminal.ts";
import { addCommand, type Format, formatOption, paintFor, print, report } from "./output.ts";

export function addDemoCommand(program: Command): void {
  addCommand(program, "demo", "the whole loop, offline, on a built-in shop", ["demo", "demo --keep"])
    .option("--keep", "leave the scratch repository in place, to try commands in")
    .addOption(formatOption())
    .action(async ({ format, keep }: { format: Format; keep?: boolean }) => {
      const [{ demo }, { renderDemoStep }] = await Promise.all([
        import("../commands/demo.ts"),
        import("../report/demo-terminal.ts"),
      ]);
      let number = 0;
      const onStep = (step: DemoStep): void => print(renderDemoStep(step, ++number, paintFor(process.stdout)));
      report(format, await demo({ keep, onStep: format === "text" ? onStep : undefined }), renderEnding);
    });
}

function renderEnding({ folder }: DemoReport): string {
  return `${folder ? `The repository is in ${safe(folder)}\n` : ""}Start your own with \`sitespec init\`.`;
}
