import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CLEAN_ENV, CLI } from "../test/support/workspace.ts";

const REPORT_USAGE = `data:text/javascript,process.on("exit",()=>console.error("usage",JSON.stringify(process.resourceUsage())))`;

/** What one run of the built command costs. The tests' `runNode` is no use here: it turns V8's optimiser off. */
export async function usageOf(command: string, cwd: string) {
  const began = performance.now();
  const args = ["--import", REPORT_USAGE, CLI, ...command.split(" ")];
  const { stderr } = await promisify(execFile)(process.execPath, args, { cwd, env: CLEAN_ENV, maxBuffer: 2 ** 29 });
  const seconds = (performance.now() - began) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(/^usage (.*)/m.exec(stderr)[1]);
  return {
    "wall s": +seconds.toFixed(2),
    "CPU s": +((userCPUTime + systemCPUTime) / 1e6).toFixed(2),
    "peak MB": Math.round(maxRSS / 1024),
  };
}
