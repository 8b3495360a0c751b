import { sha256 } from "../model/canonical.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Fixture } from "../model/fixture.ts";
import type { PageInput } from "../model/page.ts";
import type { Expected } from "../spec/expected-format.ts";
import { readFixture } from "./fixtures.ts";
import type { Repository } from "./repository.ts";
import type { FileTree } from "./tree.ts";

/** What lets a spec's pages be recognised under other names. */
export function pageDigests(repository: Repository, name: string): string[] {
  return repository.fixtures(name).flatMap((fixture) => digestOf(tryReadFixture(repository.tree, fixture, {})) ?? []);
}

export function tryReadFixture(tree: FileTree, fixture: Fixture, expected: Expected): PageInput | undefined {
  try {
    return readFixture(tree, fixture, expected);
  } catch (error) {
    if (error instanceof SitespecError) return undefined;
    throw error;
  }
}

export function digestOf(page: PageInput | undefined): string | undefined {
  return page && sha256(page.bytes);
}
