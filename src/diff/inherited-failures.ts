import type { SpecCheck } from "../model/check.ts";
import { groupBy } from "../model/collections.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { plural, quote } from "../model/text.ts";

/** These count fixtures, and so mean nothing without their spec's name. */
const ABOUT_FIXTURES: DiagnosticCode[] = [
  "records-regressed",
  "records-changed",
  "records-disputed",
  "primary-never-wins",
];

/**
 * All specs' diagnostics. A failure of an inherited rule points at the parent's file, where those of many children
 * look like one. So each such failure is given once, and says which specs have it.
 */
export function withInheritedFailures(
  specs: { summary: Pick<SpecCheck, "name" | "file">; diagnostics: Diagnostic[] }[],
): Diagnostic[] {
  const all = specs.flatMap(({ summary, diagnostics }) =>
    diagnostics.map((diagnostic) => ({ spec: summary, diagnostic })),
  );
  const alike = groupBy(all, ({ diagnostic: { code, file, line, column, message } }) =>
    [code, file, line, column, message].join("\0"),
  );
  return Array.from(alike.values(), (same) => {
    const [{ spec, diagnostic }] = same;
    const isInherited = same.some((one) => one.spec.file !== diagnostic.file);
    if (!isInherited || !ABOUT_FIXTURES.includes(diagnostic.code)) return diagnostic;
    const others = new Set(same.map((one) => one.spec.name)).size - 1;
    const alsoIn = others > 0 ? `, and in ${plural(others, "other spec")}` : "";
    return { ...diagnostic, message: `${diagnostic.message}, in ${quote(spec.name)}${alsoIn}` };
  });
}
