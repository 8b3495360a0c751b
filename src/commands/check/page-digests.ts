import { sha256 } from "../../model/canonical.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { PageInput } from "../../model/page.ts";
import { type Fixture, readFixture } from "../../repo/fixtures.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Tree } from "../../repo/tree.ts";
import type { Expected } from "../../spec/expected-format.ts";

/** What lets a spec's pages be recognised under other names. */
export function pageDigests(repository: Repository, name: string): string[] {
  return repository.fixtures(name).flatMap((fixture) => digest(tryRead(repository.tree, fixture, {})) ?? []);
}

export function tryRead(tree: Tree, fixture: Fixture, expected: Expected): PageInput | undefined {
  try {
    return readFixture(tree, fixture, expected);
  } catch (error) {
    if (error instanceof SitespecError) return undefined;
    throw error;
  }
}

export function digest(page: PageInput | undefined): string | undefined {
  return page && sha256(page.bytes);
}
