import type { CaptureReport } from "../model/capture.ts";
import { plural, shellWord } from "../model/text.ts";
import { type Paint, safe } from "./terminal.ts";

export function renderCapture({ spec, captured, skipped, goneFile }: CaptureReport, paint: Paint): string {
  const added = captured.map(({ file, redacted, unasserted }) => {
    const notes = [
      redacted > 0 && `${plural(redacted, "token")} redacted`,
      unasserted && `nothing asserted: ${unasserted}`,
    ].filter(Boolean);
    return `${paint("green", "added")}   ${safe(file)}${notes.length > 0 ? ` (${safe(notes.join("; "))})` : ""}`;
  });
  const left = skipped.map(
    ({ url, category, message }) =>
      `${paint(category === "duplicate" ? "dim" : "yellow", "skipped")} ${safe(url)}: ${category === "duplicate" ? "" : `${category}, `}${safe(message)}`,
  );
  const next = captured.some(({ unasserted }) => unasserted)
    ? `Next: sitespec repair ${safe(shellWord(spec))}`
    : "The expected files hold what the spec reads today: check them against the pages before you commit.";
  return [
    ...added,
    ...left,
    ...(goneFile
      ? [`${paint("green", "wrote")}   ${safe(goneFile)}: commit it, and no fixture is asked of pages that are gone`]
      : []),
    `${plural(captured.length, "page")} archived, ${skipped.length} skipped.`,
    ...(captured.length > 0 ? [next] : []),
  ].join("\n");
}
