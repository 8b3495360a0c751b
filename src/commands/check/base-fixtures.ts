import { lostAssertions } from "../../diff/lost-assertions.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DiagnosticCode } from "../../model/diagnostic-code.ts";
import type { Fixture } from "../../model/fixture.ts";
import type { PageInput } from "../../model/page.ts";
import { quote } from "../../model/text.ts";
import { readExpectation } from "../../repo/fixtures.ts";
import { digestOf, tryReadFixture } from "../../repo/page-digests.ts";
import { type Expected, isListing } from "../../spec/expected-format.ts";
import type { ReplayTask } from "../replay/task.ts";
import type { Change } from "./change.ts";

export interface BaseFixtures {
  /** Pages that the change deletes or edits, as the base had them. */
  replays: Required<Pick<ReplayTask, "fixture" | "stored">>[];
  diagnostics: Diagnostic[];
}

/** Closes the side door of changing a fixture together with the rules that it would have caught. */
export function touchedFixtures(
  change: Change,
  baseName: string,
  fixtures: Fixture[],
  rulesChanged: boolean,
): BaseFixtures {
  const { base, candidate, paths } = change;
  const byName = new Map(fixtures.map((fixture) => [fixture.name, fixture]));
  const touched = base
    .fixtures(baseName)
    .filter(
      ({ name, path, expectedPath }) => paths.has(path) || paths.has(expectedPath) || byName.get(name)?.path !== path,
    );
  base.tree.preload(touched.map(({ path }) => path));

  let added: Map<string | undefined, Fixture> | undefined;
  const movedTo = (page: PageInput | undefined): Fixture | undefined => {
    added ??= new Map(
      fixtures
        .filter(({ path }) => paths.has(path))
        .map((fixture) => [digestOf(tryReadFixture(candidate.tree, fixture, {})), fixture]),
    );
    return page && added.get(digestOf(page));
  };

  const found: BaseFixtures = { replays: [], diagnostics: [] };
  for (const old of touched) {
    const { expected: was } = readExpectation(base.tree, old);
    if (was.retired) continue;
    const kept = byName.get(old.name);
    const hasSameBytes = kept?.path === old.path && !paths.has(old.path);
    const twin = hasSameBytes ? kept : movedTo(tryReadFixture(base.tree, old, was));
    const heir = kept ?? twin;
    const now = heir ? readExpectation(candidate.tree, heir).expected : {};
    found.diagnostics.push(...callOut(old, heir, was, now));

    // Saying where a page came from, which a new `url` field needs, takes nothing away from it.
    const asItWas = { ...was, url: was.url ?? now.url };
    const readsAlike =
      twin === heir &&
      twin &&
      asItWas.url === now.url &&
      was.content_type === now.content_type &&
      isListing(was) === isListing(now);
    if (readsAlike || now.retired || !rulesChanged) continue;
    const page = tryReadFixture(base.tree, old, asItWas);
    if (page)
      found.replays.push({
        fixture: heir ?? { ...old, hasExpected: false },
        stored: { page, listing: isListing(was) },
      });
    else found.diagnostics.push(unreadableOnBase(old));
  }
  return found;
}

function callOut(old: Fixture, heir: Fixture | undefined, was: Expected, now: Expected): Diagnostic[] {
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

function unreadableOnBase({ name, path }: Fixture): Diagnostic {
  const message = `the base's copy of ${quote(name)} is a Git LFS pointer or is damaged, so it cannot be replayed`;
  return {
    code: "base-fixture-unreadable",
    severity: "error",
    message,
    help: "change the fixture and the rules in separate pull requests",
    file: path,
  };
}
