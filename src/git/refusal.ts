// Git's own words for a failure.
import { quote, withoutLogins } from "../model/text.ts";
import type { GitResult } from "./run.ts";

const PATH_LINE = /^path: (.+?)(?::\d+)?$/;
/** Of push protection's two screens of text: the kind of secret, where it is, and the link that lets it through. */
const TELLING = /^error:|^—+ .+ —+$|^path: |unblock-secret/;

/** Without any credentials in an address. */
export function gitSaid(result: GitResult): string {
  const lines = linesOf(result);
  const shown = refusedPaths(result).length > 0 ? lines.filter((line) => TELLING.test(line)) : lines;
  return quote(shown.map((line) => line.replace(/^—+ | —+$/g, "")).join("; "), 1200);
}

/** The files for whose content the host refused a push. */
export function refusedPaths(result: GitResult): string[] {
  return [...new Set(linesOf(result).flatMap((line) => PATH_LINE.exec(line)?.[1] ?? []))];
}

/** The push arrived, and a hook or a rule turned it down. */
export function wasDeclined({ stderr }: GitResult): boolean {
  return stderr.includes("[remote rejected]");
}

function linesOf({ stderr }: GitResult): string[] {
  return withoutLogins(stderr)
    .split("\n")
    .map((line) => line.replace(/^remote:/, "").trim())
    .filter(Boolean);
}
