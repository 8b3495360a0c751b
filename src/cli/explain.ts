import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { addCommand, paintFor, print } from "./output.ts";

export function addExplainCommand(program: Command): void {
  addCommand(program, "explain <code>", "say what a diagnostic's code means, and what to do", [
    "explain unknown-key",
  ]).action(async (code: string) => {
    const [{ inPackage }, { DIAGNOSTICS_PAGE, renderExplanation }] = await Promise.all([
      import("../repo/package.ts"),
      import("../report/explanation.ts"),
    ]);
    const page = readFileSync(inPackage(DIAGNOSTICS_PAGE), "utf8");
    print(renderExplanation(page, code, inPackage, paintFor(process.stdout)));
  });
}
