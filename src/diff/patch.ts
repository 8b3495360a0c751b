import { structuredPatch } from "diff";

// Diffing is quadratic where two texts have little in common.
const MAX_EDITED_LINES = 1000;

/** Unified diff hunks, without file headers. */
export function hunksOf(before: string, after: string): string {
  const unixLines = (text: string): string => text.replaceAll("\r\n", "\n").replace(/([^\n])$/, "$1\n");
  const patch = structuredPatch("", "", unixLines(before), unixLines(after), "", "", {
    context: 2,
    maxEditLength: MAX_EDITED_LINES,
  });
  if (!patch) return `@@ more than ${MAX_EDITED_LINES} lines changed @@`;
  return patch.hunks
    .map((hunk) =>
      [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines].join("\n"),
    )
    .join("\n");
}
