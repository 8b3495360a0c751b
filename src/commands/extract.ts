import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SitespecError } from "../model/diagnostic.ts";
import type { PageInput, PageResult, UnfetchedPage } from "../model/page.ts";
import { quote } from "../model/text.ts";
import { describeFixture, readExpectation } from "../repo/fixtures.ts";
import { type DiskRepository, selectSpec } from "../repo/open.ts";
import { readPageFile } from "../repo/page-file.ts";
import { readPage } from "../runner/read-page.ts";
import { isListing } from "../spec/expected-format.ts";
import { requireSpec } from "../spec/loaded-spec.ts";
import { fetchedAs, startsLikeUrl, typedTarget } from "../spec/source-plan.ts";
import { resolveUrl } from "../values/url.ts";
import type { JobOptions } from "./options.ts";

export interface ExtractOptions extends JobOptions {
  /** A name or a path. */
  spec: string;
  /** Each a file, the name of one of the spec's fixtures, a URL, or a page in memory. */
  pages: (string | PageInput)[];
  /** Where the files came from. Default: the `url` of a fixture's expected file. */
  url?: string;
  /** Run every strategy, and say how each did. */
  explain?: boolean;
  /** Read the pages as listings, for the links of `source.follow`. Default: those among `source.urls` are. */
  listing?: boolean;
  /** Gets each result as soon as there is one. */
  onPage?(result: PageResult | UnfetchedPage): void;
}

/** Reads records from pages, in the order given. */
export async function extract(options: ExtractOptions): Promise<(PageResult | UnfetchedPage)[]> {
  const { cwd = ".", pages, url, explain } = options;
  if (url !== undefined && !resolveUrl(url))
    throw new SitespecError({
      code: "invalid-url",
      message: `${quote(url)} is not an http(s) URL`,
      help: "start it with `https://`",
    });
  const { repository, name } = selectSpec(cwd, options.spec);
  const spec = requireSpec(repository.load(name));
  const typedUrls = pages.filter(isUrl);
  const fetchers =
    typedUrls.length > 0 ? (await import("./fetchers.ts")).openFetchers(repository, { typedUrls }) : undefined;
  const fetcher = fetchers?.for(spec);
  const openFile = fileOpener(repository, name, cwd);

  const read = async (page: string | PageInput): Promise<PageResult | UnfetchedPage> => {
    if (typeof page !== "string") return readPage(spec, { url, ...page }, options);
    if (!fetcher || !isUrl(page)) {
      const { input, listing } = openFile(page);
      return readPage(spec, { ...input, url: url ?? input.url }, { explain, listing: options.listing ?? listing });
    }
    const target = typedTarget(spec, page, options.listing);
    const fetched = await fetcher.fetch(page, { as: fetchedAs(target) });
    if (fetched.ok) return readPage(spec, fetched.page, { explain, listing: target.kind === "links" });
    const { category, message } = fetched.failure;
    return { source: page, spec: name, version: spec.version, outcome: category, reason: message, records: [] };
  };

  try {
    const results: (PageResult | UnfetchedPage)[] = [];
    for (const page of pages) {
      const result = await read(page);
      options.onPage?.(result);
      results.push(result);
    }
    return results;
  } finally {
    await fetchers?.close();
  }
}

function isUrl(page: string | PageInput): page is string {
  return typeof page === "string" && startsLikeUrl(page);
}

/** A file that is one of the spec's fixtures is read as its expected file describes it, just as a replay would. */
function fileOpener(
  repository: DiskRepository,
  name: string,
  cwd: string,
): (source: string) => { input: PageInput; listing?: boolean } {
  const { tree } = repository;
  const fixtures = new Map(repository.fixtures(name).map((fixture) => [resolve(tree.root, fixture.path), fixture]));
  return (source) => {
    const asGiven = resolve(cwd, source);
    const asFixture = resolve(tree.root, repository.fixtureFolder(name), source);
    const path = !existsSync(asGiven) && fixtures.has(asFixture) ? asFixture : asGiven;
    const fixture = fixtures.get(path);
    const bytes = readPageFile(fixture ? tree.diskPath(fixture.path) : path, source);
    if (!fixture) return { input: { source, bytes } };
    const { expected, diagnostics } = readExpectation(tree, fixture);
    if (diagnostics.length > 0) throw new SitespecError(diagnostics);
    return { input: { ...describeFixture(fixture, expected), source, bytes }, listing: isListing(expected) };
  };
}
