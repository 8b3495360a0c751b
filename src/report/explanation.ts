// Where a diagnostic's code is explained: its entry in the manual, for a terminal and as a link.
import { SitespecError } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import type { Paint } from "./terminal.ts";

/** From the package's root. */
export const DIAGNOSTICS_PAGE = "docs/reference/diagnostics.md";

const LINK = /\[([^\]]+)\]\(([^)]+)\)/g;

/** The Markdown under each code's heading. */
export function entriesOf(page: string): Map<string, string> {
  const sections = page.replaceAll("\r\n", "\n").matchAll(/^### (\S+)\n(.*?)(?=^##|(?!.))/gms);
  return new Map(Array.from(sections, ([, code = "", entry = ""]) => [code, entry.trim()]));
}

/** One entry as plain text. A terminal has no links, so the pages that it links to follow it, as `locate` names them. */
export function renderExplanation(page: string, code: string, locate: (path: string) => string, paint: Paint): string {
  const entries = entriesOf(page);
  const entry = entries.get(code);
  if (entry === undefined)
    throw new SitespecError({
      code: "unknown-code",
      message: `there is no diagnostic with the code ${quote(code)}`,
      help: suggestChoice(code, [...entries.keys()]),
    });
  const [words = "", example] = entry.split(/\n+```\w*\n?/);
  const linked = Array.from(words.matchAll(LINK), ([, , target = ""]) => {
    const { pathname, hash } = new URL(target, `file:///${DIAGNOSTICS_PAGE}`);
    return pathname.slice(1) + hash;
  });
  return [
    paint("bold", code),
    words.replace(LINK, "$1"),
    example?.replace(/^-.*/gm, (line) => paint("red", line)).replace(/^\+.*/gm, (line) => paint("green", line)),
    linked.map((path) => `See ${locate(path)}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
