import type { Diagnostic } from "../model/diagnostic.ts";
import type { YamlFile } from "./yaml-file.ts";

const STRAYS: [found: RegExp, message: string, help: string][] = [
  [/^```/m, "the file holds a Markdown code fence", "remove the lines that start with three backticks"],
  [/^ *\t[ \t]*[^\s#]/m, "this line is indented with a tab, which YAML does not allow", "indent with spaces"],
  [
    /(?<=^ *|^ *-|^[ -]*[\w"]+:)\u00a0/m,
    "this is a no-break space, as text copied from a web page often has",
    "replace each with an ordinary space",
  ],
  [/(?<=^[ -]*[\w"]+: +)[“”„‘’]/m, "this is a typographic quote, as word processors write", "use straight quotes"],
];

/**
 * Finds a character that came in by pasting, which YAML would report confusingly or on another line. Only for files
 * with errors.
 */
export function strayCharacter(file: YamlFile): Diagnostic | undefined {
  for (const [pattern, message, help] of STRAYS) {
    const found = pattern.exec(file.text);
    if (found) return { code: "yaml-syntax", severity: "error", message, help, ...file.at(found.index) };
  }
  return undefined;
}
