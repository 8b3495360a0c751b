import { type Command, Option } from "commander";
import type { PageResult, UnfetchedPage } from "../model/page.ts";
import { safeJson } from "../report/terminal.ts";
import { addCommand, EXIT, formatOption, type OutputFormat, paintFor, print, report } from "./output.ts";

const BASE_OPTION = ["--base <ref>", "the branch that the change is for (default: the default branch)"] as const;

export function addReviewingCommands(program: Command): void {
  addCommand(program, "lint [spec...]", "check specs against the JSON Schema and for meaning", [
    "lint",
    "lint shop --format json",
  ])
    .addOption(formatOption())
    .action(async (specs: string[], { format }: { format: OutputFormat }) => {
      const [{ lint }, { renderLint }] = await Promise.all([
        import("../commands/lint.ts"),
        import("../report/review-terminal.ts"),
      ]);
      const result = await lint({ specs });
      report(format, result, renderLint, result.verdict === "fail");
    });

  addCommand(program, "extract <spec> <page...>", "read records from files, fixtures or URLs", [
    "extract shop drill.html --explain",
    "extract shop https://shop.example/p/drill --format json",
  ])
    .option("--explain", "show what every strategy matched, and why it won or lost")
    .option("--url <url>", "where the files came from")
    .option("--listing", "read the links of source.follow instead of records")
    .addOption(formatOption())
    .action(runExtract);

  addCommand(program, "test [spec...]", "replay fixtures against their expected files", ["test", "test shop"])
    .addOption(formatOption())
    .action(async (specs: string[], { format }: { format: OutputFormat }) => {
      const [{ test }, { renderTest }] = await Promise.all([
        import("../commands/test.ts"),
        import("../report/review-terminal.ts"),
      ]);
      const result = await test({ specs });
      report(format, result, renderTest, result.verdict === "fail");
    });

  addCommand(program, "check", "run the pull-request check on the working tree", [
    "check",
    "check --base origin/main --format markdown",
  ])
    .option(...BASE_OPTION)
    .addOption(formatOption().choices(["text", "json", "markdown"]))
    .action(runCheck);

  addCommand(program, "accept [spec...]", "write today's results to the expected files", ["accept shop"])
    .addOption(formatOption())
    .action(async (specs: string[], { format }: { format: OutputFormat }) => {
      const [{ accept }, { renderAccept }] = await Promise.all([
        import("../commands/accept.ts"),
        import("../report/review-terminal.ts"),
      ]);
      const result = await accept({ specs });
      report(format, result, renderAccept, result.diagnostics.length > 0);
    });

  addCommand(program, "bump [spec]", "raise the version by the right size and add the changelog line", [
    'bump shop -m "read the sale price first"',
    'bump -m "slow down"   # every spec that changed',
  ])
    .requiredOption("-m, --message <text>", "what changed")
    .option(...BASE_OPTION)
    .addOption(new Option("--size <size>", "override the size").choices(["major", "minor", "patch"]))
    .addOption(formatOption())
    .action(async (spec: string | undefined, { format, ...options }: { format: OutputFormat; message: string }) => {
      const [{ bump }, { renderBump }] = await Promise.all([
        import("../commands/bump.ts"),
        import("../report/review-terminal.ts"),
      ]);
      report(format, await (spec === undefined ? bump(options) : bump({ spec, ...options })), renderBump);
    });
}

async function runExtract(
  spec: string,
  pages: string[],
  { format, ...options }: { format: OutputFormat },
): Promise<void> {
  const [{ extract }, { renderPage }] = await Promise.all([
    import("../commands/extract.ts"),
    import("../report/extract-terminal.ts"),
  ]);
  const onPage = (page: PageResult | UnfetchedPage): void =>
    print(format === "json" ? safeJson(page) : renderPage(page, paintFor(process.stdout)));
  const results = await extract({ spec, pages, ...options, onPage });
  const reads = ({ outcome, records }: PageResult | UnfetchedPage): boolean =>
    (outcome === "ok" || outcome === "empty") && records.every(({ valid }) => valid);
  if (!results.every(reads)) process.exitCode = EXIT.findings;
}

async function runCheck({ format, base }: { format: OutputFormat | "markdown"; base?: string }): Promise<void> {
  const [{ check }, { renderCheck }] = await Promise.all([
    import("../commands/check.ts"),
    import("../report/check-terminal.ts"),
  ]);
  const result = await check({ base });
  const markdown =
    format === "markdown" &&
    (await import("../report/check-markdown.ts")).renderCheckMarkdown(result, { maxLength: 65_000 });
  report(
    format === "json" ? "json" : "text",
    result,
    markdown ? () => markdown : renderCheck,
    result.verdict === "fail",
  );
}
