import { assertExpected, unexplainedFailure } from "../diff/assertions.ts";
import { compileEach, eachStrategy } from "../extract/compile.ts";
import { mapValues } from "../model/collections.ts";
import type { PageResult, ReadOptions } from "../model/page.ts";
import type { RecordData } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { changedPages } from "../product/changed-pages.ts";
import { isMarkup } from "../product/markup.ts";
import type { Scope } from "../product/scope.ts";
import { viewOf } from "../product/view.ts";
import type { Expected } from "../spec/expected-format.ts";
import type { Spec } from "../spec/spec.ts";

export interface ExamplePage {
  page: Page;
  expected: Expected;
  /** The monitor fetched it lately; a fixture may be of any age. */
  isLive?: boolean;
}

/** One record of a page, and what is known of it. */
export interface Example {
  page: Page;
  position: number;
  /** A field that is absent is unknown; null says that it has no value. */
  values: RecordData;
  /** The fields whose values a person stated. Those stand even where verification disputes them. */
  stated?: string[];
  /** The spec reads it well already, so a new strategy may find nothing here. */
  isSettled?: boolean;
}

/** The extractor, as commands run it. */
export type PageReader = (spec: Spec, page: Page, options?: ReadOptions) => Promise<PageResult>;

export function scopesOf({ records }: Pick<Spec, "records">, page: Page): Scope[] {
  return records ? compileEach(eachStrategy(records.each))(page) : [{ page }];
}

export function scopeOf(spec: Spec, { page, position }: Example): Scope {
  const scope = scopesOf(spec, page)[position];
  if (!scope) throw new Error(`an example is record ${position + 1} of a page that has fewer`);
  return scope;
}

/** Copies of the examples after a sale, a sell-out and the like. */
export function changedExamples(spec: Spec, examples: Example[]): Example[] {
  const originals = examples
    .filter((one) => isMarkup(one.page) && scopeOf(spec, one).data === undefined)
    .map((one) => ({ ...one, view: viewOf(scopeOf(spec, one), spec.locale) }));
  return changedPages(originals)
    .map(({ original: { position }, page, values }) => ({ page, position, values }))
    .filter(({ page, position }) => position < scopesOf(spec, page).length);
}

export function pagesOf(examples: ExamplePage[]): Page[] {
  return examples.map(({ page }) => page);
}

export function holdsRecords({ expected }: ExamplePage): boolean {
  return (expected.outcome ?? "ok") === "ok";
}

/** As they were written, not yet in a normal form. */
export function statedRecords({ expected }: ExamplePage): RecordData[] {
  return (expected.records ?? []).map((row) =>
    mapValues(row, (value) => (value === null || value === "" ? null : String(value))),
  );
}

/** Why `sitespec test` would fail this result; undefined where it would pass. */
export function pageFailure(spec: Spec, expected: Expected, result: PageResult): string | undefined {
  return assertExpected(spec, expected, result).failures[0]?.message ?? unexplainedFailure(expected, result);
}
