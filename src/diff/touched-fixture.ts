// A change could hide a regression by editing or deleting the fixture that would show it.

import type { Diagnostic } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import type { Fixture } from "../model/fixture.ts";
import { quote } from "../model/text.ts";
import { type Expected, isListing } from "../spec/expected-format.ts";
import { lostAssertions } from "./lost-assertions.ts";

/** A fixture of the base that the change edits, moves or deletes. */
export interface TouchedFixture {
  old: Fixture;
  was: Expected;
  /** The fixture that has its name now, or else its bytes. Absent where it is deleted. */
  heir?: Fixture;
  now: Expected;
  hasSameBytes: boolean;
}

/**
 * How to read the base's copy of the page, where replaying the heir would not show what the new rules do to it.
 * Undefined where it would, or where the fixture is openly retired.
 */
export function baseReadingOf({ was, now, hasSameBytes }: TouchedFixture): Expected | undefined {
  // A new `url` field needs the page's URL, so adding one does not count as an edit.
  const reading = { ...was, url: was.url ?? now.url };
  const readsAlike =
    hasSameBytes &&
    reading.url === now.url &&
    was.content_type === now.content_type &&
    isListing(was) === isListing(now);
  return readsAlike || now.retired ? undefined : reading;
}

/** A warning where the change leaves the page checked less, or not at all. */
export function lostChecks({ old, heir, was, now }: TouchedFixture): Diagnostic[] {
  const lost = lostAssertions(was, now);
  const unasserted = lost.length > 0 ? `; no longer asserted: ${lost.join(", ")}` : "";
  const warning = (code: DiagnosticCode, what: string, file: string): Diagnostic[] => [
    {
      code,
      severity: "warning",
      message: `${quote(old.name)} ${what}${unasserted}`,
      help: "make sure that this is meant",
      file,
    },
  ];
  if (!heir) return warning("fixture-deleted", "is deleted", old.path);
  if (now.retired) return warning("fixture-retired", "is retired", heir.expectedPath);
  return lost.length > 0 ? warning("assertions-removed", "is checked less", heir.expectedPath) : [];
}

export function unreadableOnBase({ name, path }: Fixture): Diagnostic {
  const message = `the base's copy of ${quote(name)} is a Git LFS pointer or is damaged, so it cannot be replayed`;
  return {
    code: "base-fixture-unreadable",
    severity: "error",
    message,
    help: "change the fixture and the rules in separate pull requests",
    file: path,
  };
}
