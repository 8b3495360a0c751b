import { crc32 } from "node:zlib";
import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { PageInput, PageResult } from "../../model/page.ts";
import { Page } from "../../page/page.ts";
import { type Fixture, readExpectation, readFixture } from "../../repo/fixtures.ts";
import { DiskTree } from "../../repo/tree.ts";
import type { TaskRunner } from "../../runner/pool.ts";
import { readPage } from "../../runner/read-page.ts";
import { type Expected, isListing } from "../../spec/expected-format.ts";
import type { Spec } from "../../spec/spec.ts";

export interface ReplayTask {
  fixture: Fixture;
  specs: Spec[];
  /** Stands in for the page on disk. */
  stored?: { page: PageInput; listing: boolean };
}

export interface Replayed {
  expected: Expected;
  /** One for each spec. None for a retired fixture, or where `diagnostics` says why. */
  results: PageResult[];
  /** Equal for pages with equal bytes. */
  fingerprint?: string;
  diagnostics: Diagnostic[];
}

/** Reads one fixture once, and puts it through each spec. */
export const replayRunner: TaskRunner<string, ReplayTask, Replayed> = (root) => {
  const tree = new DiskTree(root);
  return async ({ fixture, specs, stored }) => {
    const { expected, diagnostics } = readExpectation(tree, fixture);
    if ((expected.retired && !stored) || diagnostics.length > 0) return { expected, results: [], diagnostics };
    try {
      const page = new Page(stored?.page ?? readFixture(tree, fixture, expected));
      const results: PageResult[] = [];
      for (const spec of specs)
        results.push(await readPage(spec, page, { listing: stored?.listing ?? isListing(expected) }));
      return { expected, results, fingerprint: `${page.input.bytes.length}:${crc32(page.input.bytes)}`, diagnostics };
    } catch (error) {
      if (!(error instanceof SitespecError)) throw error;
      return {
        expected,
        results: [],
        diagnostics: error.diagnostics.map((problem) => ({ file: fixture.path, ...problem })),
      };
    }
  };
};
