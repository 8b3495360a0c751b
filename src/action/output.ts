// All that the Action prints goes through here: the runner obeys commands that it finds in the log.

import { mkdtempSync, writeFileSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { error, info, notice, setOutput, warning } from "@actions/core";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, isBug, toDiagnostics } from "../model/diagnostic.ts";
import { truncate } from "../model/text.ts";
import { DIAGNOSTICS_PAGE } from "../report/explanation.ts";
import { safe, safeJson } from "../report/terminal.ts";

/** In bytes. GitHub drops a summary of more than 1 MiB. */
export const MAX_SUMMARY_LENGTH = 1_000_000;

const ANNOTATE = { error, warning, notice };
const ANNOTATIONS_PER_SEVERITY = 10;

export type ActionVerdict = "pass" | "fail" | "error";

/** The manual's page of diagnostics, in the very release that the workflow names. An Action run from a path has none. */
export function diagnosticsUrl(): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_ACTION_REPOSITORY: repository, GITHUB_ACTION_REF: ref } = process.env;
  return server && repository && ref ? `${server}/${repository}/blob/${encodeURI(ref)}/${DIAGNOSTICS_PAGE}` : undefined;
}

export function log(text: string): void {
  if (text) info(text.split("\n").map(safe).join("\n"));
}

export async function summarize(markdown: string): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path) await appendFile(path, `${markdown}\n\n`);
}

/** A new folder that later steps of the job can read. */
export function outputFolder(): string {
  return mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "sitespec-"));
}

export function outputReport(report: unknown): void {
  const path = join(outputFolder(), "report.json");
  writeFileSync(path, `${safeJson(report, 2)}\n`);
  setOutput("report", path);
}

/**
 * GitHub shows ten annotations of each severity, so every file gets its first before any gets a second.
 * `prefix` is the spec repository's path in the git repository.
 */
export function annotate(diagnostics: Diagnostic[], prefix: string): void {
  const manual = diagnosticsUrl();
  for (const [severity, alike] of groupBy(diagnostics, ({ severity }) => severity)) {
    const ranked = [...groupBy(alike, ({ file }) => file).values()]
      .flatMap((ofFile) => ofFile.map((diagnostic, rank) => ({ diagnostic, rank })))
      .sort((a, b) => a.rank - b.rank);
    for (const { diagnostic } of ranked.slice(0, ANNOTATIONS_PER_SEVERITY)) {
      const { code, message, help, file, line, column, endColumn } = diagnostic;
      const lines = [truncate(message, 3000)];
      if (help) lines.push(`help: ${truncate(help, 1000)}`);
      if (manual) lines.push(`more: ${manual}#${code}`);
      ANNOTATE[severity](lines.map(safe).join("\n"), {
        title: `sitespec: ${safe(code)}`,
        file: file && safe(posix.join(prefix, file)),
        startLine: line,
        endLine: line,
        startColumn: column,
        endColumn,
      });
    }
  }
}

/** Why something could not run. A fault of ours also leaves its stack in the log. */
export function diagnosticsOf(thrown: unknown): Diagnostic[] {
  if (thrown instanceof Error && isBug(thrown)) log(thrown.stack ?? "");
  return toDiagnostics(thrown);
}
