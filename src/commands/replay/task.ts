import { crc32 } from "node:zlib";
import type { Replayed } from "../../diff/replayed.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { Fixture } from "../../model/fixture.ts";
import { LIMITS } from "../../model/limits.ts";
import type { PageInput, PageResult } from "../../model/page.ts";
import { Page } from "../../page/page.ts";
import { readExpectation, readFixture } from "../../repo/fixtures.ts";
import { DiskTree } from "../../repo/tree.ts";
import type { TaskRunner } from "../../runner/pool.ts";
import { startReading } from "../../runner/read-page.ts";
import { readOptionsOf } from "../../spec/expected-format.ts";
import type { Spec } from "../../spec/spec.ts";

export interface ReplayTask {
  fixture: Fixture;
  specs: Spec[];
  /** Stands in for the page on disk. */
  stored?: { page: PageInput; listing: boolean };
  /** As in `ReadOptions`. */
  overrule?: boolean;
}

/** Reads one fixture once, and puts it through each spec. */
export const replayRunner: TaskRunner<string, ReplayTask, Replayed> = (root) => {
  const tree = new DiskTree(root);
  // Fresh memory for each page would cost more than reading it. Nothing of a page outlives its task.
  const scratch = Buffer.allocUnsafeSlow(LIMITS.pageBytes);
  return ({ fixture, specs, stored, overrule }) => {
    const { expected, diagnostics } = readExpectation(tree, fixture);
    if ((expected.retired && !stored) || diagnostics.length > 0) return { expected, results: [], diagnostics };
    try {
      const page = new Page(stored?.page ?? readFixture(tree, fixture, expected, scratch));
      const fingerprint = `${page.input.bytes.length}:${crc32(page.input.bytes)}`;
      const replayed = (results: PageResult[]): Replayed => ({ expected, results, fingerprint, diagnostics });
      const results = specs.map((spec) =>
        startReading(spec, page, { ...readOptionsOf(expected), ...(stored && { listing: stored.listing }), overrule }),
      );
      return results.some((result) => result instanceof Promise)
        ? Promise.all(results).then(replayed)
        : replayed(results as PageResult[]);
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
