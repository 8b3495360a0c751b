import { baseReadingOf, lostChecks, unreadableOnBase } from "../../diff/touched-fixture.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Fixture } from "../../model/fixture.ts";
import type { PageInput } from "../../model/page.ts";
import { readExpectation } from "../../repo/fixtures.ts";
import { digestOf, tryReadFixture } from "../../repo/page-digests.ts";
import { isListing } from "../../spec/expected-format.ts";
import type { ReplayTask } from "../replay/task.ts";
import type { RepositoryChange } from "./change.ts";

export interface BaseFixtures {
  /** Pages that the change deletes or edits, as the base had them. */
  replays: Required<Pick<ReplayTask, "fixture" | "stored">>[];
  diagnostics: Diagnostic[];
}

/** Reads the base's side of the fixtures that the change touches, so that editing one cannot hide a regression. */
export function touchedFixtures(
  change: RepositoryChange,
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
    const isPageUntouched = kept?.path === old.path && !paths.has(old.path);
    const twin = isPageUntouched ? kept : movedTo(tryReadFixture(base.tree, old, was));
    const heir = kept ?? twin;
    const now = heir ? readExpectation(candidate.tree, heir).expected : {};
    const fixture = { old, was, heir, now, hasSameBytes: twin !== undefined && twin === heir };
    found.diagnostics.push(...lostChecks(fixture));

    const reading = rulesChanged && baseReadingOf(fixture);
    if (!reading) continue;
    const page = tryReadFixture(base.tree, old, reading);
    if (page)
      found.replays.push({
        fixture: heir ?? { ...old, hasExpected: false },
        stored: { page, listing: isListing(was) },
      });
    else found.diagnostics.push(unreadableOnBase(old));
  }
  return found;
}
