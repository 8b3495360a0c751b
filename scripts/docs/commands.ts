import { createProgram } from "../../src/cli/main.ts";
import { code, table } from "./markdown.ts";

/** A table of the commands, and then what `--help` prints for each. */
export function commandHelp(): string {
  const { commands } = createProgram();
  const rows = commands.map((command) => [`[${code(command.name())}](#${command.name()})`, command.description()]);
  const sections = commands.map((command) => `### ${command.name()}\n\n\`\`\`text\n${helpOf(command)}\n\`\`\``);
  return [table(["Command", "Job"], rows), ...sections].join("\n\n");
}

function helpOf(command): string {
  let help = "";
  command.configureOutput({
    writeOut: (text) => {
      help += text;
    },
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.helpOption(false).outputHelp();
  return help.trim();
}
