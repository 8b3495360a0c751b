import { quote } from "../model/text.ts";
import { compileOption, OptionError } from "./option-error.ts";

// JavaScript reads some of these without complaint, as something else: `\Z` is the letter Z.
const PYTHON_ONLY: [syntax: RegExp, remedy: string][] = [
  [/\(\?P</, "write `(?<name>…)`"],
  [/\(\?P=/, "write `\\k<name>`"],
  [/\(\?[aiLmsux]+\)/, "patterns take no flags: write `[Pp]rice` for either case, and `[\\s\\S]` for any character"],
  [/\(\?#/, "move the comment out of the pattern"],
  [/\(\?>|[*+?}]\+/, "drop the possessive or atomic form"],
  [/\\A/, "write `^`"],
  [/\\[Zz]/, "write `$`"],
  [/\{,\d+\}/, "write `{0,n}`"],
];

/** Compiles a spec's regular expression. `\p{…}` switches Unicode mode on; otherwise loose escapes such as `\"` work. */
export function compilePattern(source: string, flags = "", option = "pattern"): RegExp {
  const syntax = source.replace(/\\[pP]\{[^}]*\}|\\[^AZz]|\[(?:\\.|[^\]\\])*\]/gs, "_");
  for (const [pythonOnly, help] of PYTHON_ONLY) {
    const found = pythonOnly.exec(syntax);
    if (found)
      throw new OptionError(option, {
        code: "python-regex",
        message: `${quote(found[0])} is Python's syntax; patterns are JavaScript's`,
        help,
      });
  }
  const mode = /\\[pP]\{/.test(source) ? "u" : "";
  return compileOption(
    option,
    "invalid-regex",
    "escape literal `(`, `[`, `*`, `+` and `?` with a backslash",
    () => new RegExp(source, flags + mode),
  );
}

/** A pattern that narrows text to its group 1. */
export function compileCapture(source: string): RegExp {
  const pattern = compilePattern(source, "d");
  if (new RegExp(`|${source}`, pattern.flags).exec("")?.length === 1) {
    throw new OptionError("pattern", {
      code: "regex-without-group",
      message: "`pattern` has no group",
      help: "put parentheses around the part to read, as in `(\\d+)`",
    });
  }
  return pattern;
}
