import { SitespecError } from "../model/diagnostic.ts";
import { Page } from "../page/page.ts";
import type { ExamplePage } from "../suggest/example.ts";
import { readExpectation, readFixture } from "./fixtures.ts";
import type { Repository } from "./repository.ts";

/** A spec's fixtures with their expected files. */
export function fixturePages(repository: Repository, name: string): ExamplePage[] {
  return repository.fixtures(name).map((fixture) => {
    const { expected, diagnostics } = readExpectation(repository.tree, fixture);
    if (diagnostics.length > 0) throw new SitespecError(diagnostics);
    return { page: new Page(readFixture(repository.tree, fixture, expected)), expected };
  });
}
