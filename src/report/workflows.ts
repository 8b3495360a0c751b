// The workflows that `init` writes, from the templates in templates/workflows/.

import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { quote } from "../model/text.ts";
import { TOOL_VERSION } from "../model/version.ts";

/** No account can have this name, so a workflow that still holds it cannot run a stranger's code. */
const PLACEHOLDER_ACTION = `YOUR_ORG/sitespec@v${TOOL_VERSION.split(".")[0]}`;

const HOSTED_RUNNER = "ubuntu-latest";

export interface WorkflowSettings {
  action: string;
  forks: boolean;
  /** The monitor's `runs-on`, as YAML. */
  runsOn: string;
}

/** Refuses what could not be written into a workflow as it stands. */
export function workflowSettings({
  action = PLACEHOLDER_ACTION,
  forks = false,
  runner,
}: {
  action?: string;
  forks?: boolean;
  runner?: string;
}): WorkflowSettings {
  if (!/^([\w.-]+\/[\w./-]+@[\w./+-]+|\.\/[\w./-]*)$/.test(action)) {
    const message = `${quote(action)} is not the address of an Action`;
    throw new SitespecError({ code: "invalid-action", message, help: "write it as `owner/repo@ref`" });
  }
  return { action, forks, runsOn: runsOnOf(runner) };
}

function runsOnOf(runner: string | undefined): string {
  if (runner === undefined) return HOSTED_RUNNER;
  const labels = runner.split(",").map((label) => label.trim());
  if (labels.every((label) => /^\w[\w.-]*$/.test(label))) return `[${labels.map((label) => `"${label}"`).join(", ")}]`;
  const message = `${quote(runner)} is not a list of runner labels`;
  throw new SitespecError({ code: "invalid-value", message, help: "write it as in `--runner self-hosted,linux`" });
}

/** `fixtures` is the folder that the checkouts leave out, as a sparse-checkout pattern from the git repository's top. */
export function workflowFiles(
  { action, forks, runsOn }: WorkflowSettings,
  template: (path: string) => string,
  folder: string,
  fixtures: string | undefined,
): [path: string, content: string][] {
  const isPinned = /@[0-9a-f]{40}$|^\.\//.test(action);
  const uses = isPinned ? action : `${action} # zizmor: ignore[unpinned-uses] a commit's hash pins it for good`;
  const texts = {
    "spec-check.yml": template("workflows/spec-check.yml") + (forks ? template("workflows/upload-report.part") : ""),
    "spec-monitor.yml": template("workflows/spec-monitor.yml").replace(HOSTED_RUNNER, runsOn),
    ...(forks && { "spec-comment.yml": template("workflows/spec-comment.yml") }),
  };
  return Object.entries(texts).map(([name, text]) => [
    `.github/workflows/${name}`,
    text
      .replace("__ACTION__", uses)
      .replace(/^ +# Fixtures are left out.*?__FIXTURES__.*?\n/ms, (lines) =>
        fixtures === undefined ? "" : lines.replace("__FIXTURES__", () => fixtures),
      )
      .replace(/^(.+)__FOLDER__\n/m, (_line, key) => (folder ? `${key}${JSON.stringify(folder)}\n` : "")),
  ]);
}

/** What `--runner`, `--forks` and the repository's layout put into a workflow. */
const LINES_ASKED_FOR = /runs-on: \[.+|working-directory: .+|name: sitespec-report|sparse-checkout:/g;

/** `actual` is the file as it stands, which `init` never overwrites. */
export function workflowWarnings(file: string, actual: string, wanted: string): Diagnostic[] {
  const warning = (code: DiagnosticCode, message: string, help: string): Diagnostic => ({
    code,
    severity: "warning",
    file,
    message,
    help,
  });
  const warnings: Diagnostic[] = [];
  if (actual.includes(PLACEHOLDER_ACTION)) {
    const help = `replace ${quote(PLACEHOLDER_ACTION)} with the \`owner/repo@ref\` that hosts sitespec`;
    warnings.push(warning("action-not-named", "the workflow cannot run until it names the Action", help));
  }
  const unquoted = (text: string): string => text.replaceAll('"', "");
  const lacking = wanted.match(LINES_ASKED_FOR)?.find((line) => !unquoted(actual).includes(unquoted(line)));
  if (lacking) {
    const help = "edit it, or move it aside and run `sitespec init` again";
    warnings.push(warning("workflow-kept", `the workflow that was there is kept, and lacks ${quote(lacking)}`, help));
  }
  return warnings;
}
