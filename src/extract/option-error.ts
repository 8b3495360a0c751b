import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { messageOf, quote } from "../model/text.ts";
import { compileSelector, type Selector } from "../page/selector.ts";

/** One option of a spec does not compile. Lint reports it at that option's line. */
export class OptionError extends Error {
  readonly option: string;
  readonly code: DiagnosticCode;
  readonly help: string;

  constructor(option: string, problem: { code: DiagnosticCode; message: string; help: string }) {
    super(problem.message);
    this.option = option;
    this.code = problem.code;
    this.help = problem.help;
  }
}

/** Runs a library's compiler on an option, and turns its complaint into an `OptionError`. */
export function compileOption<T>(option: string, code: DiagnosticCode, help: string, compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    throw new OptionError(option, {
      code,
      message: `${quote(option)} does not compile: ${quote(messageOf(error))}`,
      help,
    });
  }
}

export function selectorOption(source: string): Selector {
  return compileOption("selector", "invalid-selector", selectorHelp(source), () => compileSelector(source));
}

function selectorHelp(source: string): string {
  if (/^\(?\.?\//.test(source)) return "this looks like XPath: use `type: xpath`";
  if (source.includes("\u00a0")) return "replace its no-break space with an ordinary one";
  if (/::(text|attr)/.test(source)) return "drop `::text`, and write `attribute:` in place of `::attr()`";
  return "try it in a browser's console with `document.querySelector`";
}
