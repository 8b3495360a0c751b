import type { DemoReport, DemoResult, DemoStep } from "../model/demo.ts";
import { renderRepair } from "./authoring-terminal.ts";
import { renderCheck } from "./check-terminal.ts";
import { renderMonitor } from "./monitor-terminal.ts";
import { renderStatus } from "./status/terminal.ts";
import type { Paint } from "./terminal.ts";
import { safe } from "./terminal.ts";

export function renderDemoStep(step: DemoStep, number: number, paint: Paint): string {
  const output = [step.command && paint("dim", `$ ${step.command}`), renderResult(step, paint)]
    .filter(Boolean)
    .join("\n");
  return `${paint(["bold", "cyan"], `${number}. ${step.story}`)}\n\n${output.replace(/^(?=.)/gm, "   ")}\n`;
}

function renderResult(result: DemoResult, paint: Paint): string {
  if ("check" in result) return renderCheck(result.check, paint);
  if ("monitor" in result) return renderMonitor(result.monitor, paint);
  if ("repair" in result) return renderRepair(result.repair, paint);
  if ("hook" in result) return result.hook.text;
  if ("status" in result) return renderStatus(result.status, paint);
  return `${paint("bold", result.issue.title)}\n\n${result.issue.body}`;
}

export function renderEnding({ folder, market }: DemoReport, pageUrl: string): string {
  return [
    `Open the page: ${pageUrl}`,
    folder && `The first repository is in ${safe(folder)}, and that of the five shops in ${safe(market)}`,
    "Start your own with `sitespec init`.",
  ]
    .filter(Boolean)
    .join("\n");
}
