import { type Command, InvalidArgumentError } from "commander";
import { addCommand, formatOption, type OutputFormat, remarkFetch, report } from "./output.ts";
import { addStateOptions } from "./state-options.ts";

export function addCaptureCommand(program: Command): void {
  const examples = [
    "capture shop --count 40",
    "capture shop https://shop.example/p/drill",
    "capture shop --from-drift --state-branch",
  ];
  const command = addCommand(program, "capture <spec> [url...]", "archive pages as fixtures", examples)
    .option("--count <n>", "without URLs: the size of the sample of the spec's own sources (default: 40)", parseCount)
    .option("--listing", "the URLs are listings for source.follow")
    .option("--from-drift", "take the pages that the monitor kept as evidence");
  addStateOptions(command)
    .addOption(formatOption())
    .action(async (spec: string, urls: string[], { format, ...options }: { format: OutputFormat }) => {
      const [{ capture }, { renderCapture }] = await Promise.all([
        import("../commands/capture.ts"),
        import("../report/capture-terminal.ts"),
      ]);
      const result = await capture({ spec, urls, ...options, onFetch: remarkFetch });
      const failures = result.skipped.filter(({ category }) => category !== "duplicate");
      const hasAllThatLive =
        failures.length < result.skipped.length && failures.every(({ category }) => category === "gone");
      // A sample may well meet a dead link; a page that was asked for by name must be had.
      const isSampled = urls.length === 0 && (result.captured.length > 0 || hasAllThatLive);
      report(format, result, renderCapture, failures.length > 0 && !isSampled);
    });
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(text);
}
