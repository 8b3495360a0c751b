import { once } from "node:events";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Diagnostic, isError } from "../model/diagnostic.ts";
import type { SiteReport } from "../model/run.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { renderDiagnostics } from "../report/diagnostics.ts";
import { addConfirmCommand } from "./confirm-arguments.ts";
import { addCommand, EXIT, formatOption, paintFor, remark, report } from "./output.ts";
import { pausingOnSignals } from "./signals.ts";
import { addStateOptions, withStateHint } from "./state-options.ts";

const NOTHING_PUBLISHED =
  "No records are published. Run `sitespec monitor`, or name other state with `--state` or `--state-branch`.";
const NOTHING_YET = "No records had been published by then. A date alone is the start of that day, in UTC.";

export function addMonitoringCommands(program: Command): void {
  const add = (usage: string, summary: string, examples: string[]): Command =>
    addStateOptions(addCommand(program, usage, summary, examples));

  add("monitor [spec...]", "fetch the live sites, and publish what passes the gate", [
    "monitor",
    "monitor shop --dry-run",
    "monitor --shard 2/4 --deadline 45m --log events.jsonl",
  ])
    .option("--stored", "serve fixtures by their URL, and touch no network")
    .option("--dry-run", "fetch and judge, but change no state")
    .option("--deadline <time>", "pause after this long (90s, 45m, 2h) or at an ISO time", parseDeadline)
    .option("--shard <i/n>", "run only the i-th of n shares of the hosts")
    .option("--no-notify", "leave the hooks' news to a later run, or to `sitespec notify`")
    .option("--log <file>", "append events to this file, as JSON Lines")
    .addOption(formatOption())
    .action(async (specs, { format, ...options }) => {
      const { monitor } = await import("../commands/monitor.ts");
      const { renderMonitor } = await import("../report/monitor-terminal.ts");
      const { showProgress } = await import("./progress.ts");
      const result = await pausingOnSignals(
        (signal) => monitor({ ...options, specs, signal, onEvent: showProgress() }),
        remark,
      );
      const needsAction = result.sites.some(({ blocks, held }) => blocks.length + held.length > 0);
      report(format, result, withStateHint(renderMonitor, options, needsAction));
      remark(renderDiagnostics(result.warnings ?? [], paintFor(process.stderr)));
      process.exitCode = exitCodeOf(result.sites);
    });

  add("notify", "tell the hooks in sitespec.yml what they have not heard yet", ["notify --test", "notify --dry-run"])
    .option("--test", "send each hook a test message")
    .option("--dry-run", "show the messages, and send none")
    .addOption(formatOption())
    .action(async ({ format, ...options }) => {
      const { notify } = await import("../commands/notify.ts");
      const { renderNotify } = await import("../report/notify-terminal.ts");
      const result = await notify(options);
      report(
        format,
        result,
        renderNotify,
        options.test && result.deliveries.some(({ outcome }) => outcome === "failed"),
      );
      remark(renderDiagnostics(result.diagnostics, paintFor(process.stderr)));
    });

  add("export [spec...]", "print the published records, or their changes", [
    "export > prices.jsonl",
    "export shop --format csv --bom > shop.csv",
    "export --changes --since 24h --format csv --columns spec,id,before.price,price",
    "export --at 2027-01-31 --state-branch",
  ])
    .addOption(new Option("--changes", "what changed: by default, in the last run").conflicts("quarantine"))
    .option("--since <when>", "every change since a time (24h, 7d, 2027-01-31) or a run")
    .option("--at <when>", "the records as they were published at that time or run")
    .option("--quarantine", "the last run's failed pages and rejected records")
    .option("--columns <names>", "only these, in this order, separated by commas")
    .addOption(new Option("--format <format>", "how to print them").choices(["jsonl", "csv", "json"]).default("jsonl"))
    .option("--bom", "start a CSV with the mark by which Excel knows UTF-8")
    .action(async (specs, { changes, quarantine, columns: names, ...options }) => {
      const { streamExport } = await import("../commands/export.ts");
      const what = changes ? "changes" : quarantine ? "quarantine" : undefined;
      const columns = names === undefined ? undefined : await parseNames(names);
      const write = (text: string): unknown => process.stdout.write(text) || once(process.stdout, "drain");
      const problems: Diagnostic[] = [];
      const onProblem = (problem: Diagnostic): void => void problems.push(problem);
      const { hasRecords } = await streamExport({ ...options, specs, what, columns, write, onProblem });
      remark(renderDiagnostics(problems, paintFor(process.stderr)));
      if (problems.some(isError)) process.exitCode = EXIT.couldNotRun;
      else if (!hasRecords && !what && options.since === undefined)
        remark(options.at ? NOTHING_YET : NOTHING_PUBLISHED);
    });

  add("history <spec> <id>", "show a record's values over time, each with its evidence", [
    "history shop DRILL-18V",
    "history shop https://shop.example/p/drill --format json",
  ])
    .addOption(formatOption())
    .action(async (spec, id, { format, ...options }) => {
      const { history } = await import("../commands/history.ts");
      const { renderHistory } = await import("../report/records-terminal.ts");
      report(format, await history({ ...options, spec, id }), renderHistory);
    });

  addConfirmCommand(program).action(async (first, others, { format, ...options }) => {
    const { confirmNamed } = await import("../commands/confirm.ts");
    const { renderConfirm } = await import("../report/records-terminal.ts");
    const result = await confirmNamed([first, ...others], options);
    const isBlocked = [result].flat().some(({ stillBlocked }) => stillBlocked.length > 0);
    report(format, result, withStateHint(renderConfirm, options, isBlocked), isBlocked);
  });

  add("restore <spec>", "publish earlier records again, and retract the changes since", [
    "restore shop",
    "restore shop --to 20270131T042300Z-a1b2c3 --dry-run",
    "restore shop --mend",
  ])
    .option("--to <run>", "a run's id, or a time (default: before the last change)")
    .option("--mend", "only make damaged state files whole")
    .option("--dry-run", "only say what would be published")
    .addOption(formatOption())
    .action(async (spec, { format, ...options }) => {
      const { restore } = await import("../commands/restore.ts");
      const { renderRestore } = await import("../report/restore-terminal.ts");
      report(format, await restore({ ...options, spec }), (result) => renderRestore(result, stateFlagOf(options)));
    });

  addCommand(program, "compact", "drop the state branch's git history, and keep all of its files", [
    "compact --dry-run",
    "compact --state-branch eu-state",
  ])
    .option("--state-branch [name]", "the branch of origin (default: sitespec-state)")
    .option("--dry-run", "only check that it is safe")
    .addOption(formatOption())
    .action(async ({ format, ...options }) => {
      const { compact } = await import("../commands/compact.ts");
      const { renderCompact } = await import("../report/restore-terminal.ts");
      report(format, await compact(options), renderCompact);
    });
}

/** One broken spec among others is a finding. State that cannot be used needs a person before any run can help. */
function exitCodeOf(sites: SiteReport[]): number {
  if (!sites.some(({ decision }) => decision === "blocked")) return EXIT.fine;
  const stateFailed = sites.some(({ diagnostics }) => diagnostics.some(({ code }) => /^state-|^file-error/.test(code)));
  return stateFailed || sites.every(({ diagnostics }) => diagnostics.length > 0) ? EXIT.couldNotRun : EXIT.findings;
}

/** One line of CSV, so that a name with a comma can be put in quotes. */
async function parseNames(text: string): Promise<string[]> {
  const { parse } = await import("csv-parse/sync");
  const rows = parse(text, { trim: true, relax_quotes: true, relax_column_count: true, skip_records_with_error: true });
  return rows.flat().filter(Boolean);
}

function parseDeadline(text: string): Date {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)\s*(ms|s|m|h)?$/.exec(text.trim().toLowerCase()) ?? [];
  const milliseconds = Number(amount) * ({ ms: 1, s: 1000, m: 60_000, h: 3_600_000 }[unit] as number);
  const deadline = new Date(/^\d{4}-\d\d-\d\dT/.test(text) ? text : Date.now() + milliseconds);
  if (Number.isNaN(deadline.getTime()))
    throw new InvalidArgumentError("Write it as 90s, 45m, 2h or 2027-01-31T06:00Z.");
  return deadline;
}
