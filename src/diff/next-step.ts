import type { CheckReport, Difference, DifferenceKind, SpecCheck } from "../model/check.ts";
import { failsCheck } from "../model/check.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { isError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { shellWord } from "../model/text.ts";
import { acceptCommand } from "./assertions.ts";
import { bumpCommand } from "./versions.ts";

/**
 * What to do about one spec's errors; undefined where it has none. A record that changed needs a look before anything
 * routine, such as a bump. `captureCommand` depends on whether the spec names pages, which the caller knows.
 */
export function nextAfterCheck(
  { name, differences }: Pick<SpecCheck, "name" | "differences">,
  diagnostics: Diagnostic[],
  captureCommand: () => string,
): Required<Pick<CheckReport, "next" | "nextStep">> | undefined {
  const codes = new Set(diagnostics.filter(isError).map(({ code }) => code));
  const has = (...wanted: DiagnosticCode[]): boolean => wanted.some((code) => codes.has(code));
  if (codes.size === 0) return undefined;
  const first = (wanted: DifferenceKind): Difference | undefined =>
    differences.find((one) => one.kind === wanted && !one.asOnBase && (failsCheck(one) || wanted === "strategy"));
  const suspect =
    first("regressed") ?? first("disputed") ?? (has("primary-never-wins") ? first("strategy") : undefined);
  if (suspect)
    return { nextStep: "explain", next: `sitespec extract ${shellWord(name)} ${shellWord(suspect.fixture)} --explain` };
  if (first("changed")) return { nextStep: "accept", next: acceptCommand(name) };
  if (has("expectation-failed")) return { nextStep: "test", next: `sitespec test ${shellWord(name)}` };
  if (has("version-not-bumped", "changelog-not-updated", "major-bump-required"))
    return { nextStep: "bump", next: bumpCommand(name) };
  if (has("no-fixtures", "too-few-fixtures")) return { nextStep: "capture", next: captureCommand() };
  return { nextStep: "check", next: "sitespec check" };
}
