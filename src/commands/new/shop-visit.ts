// One shop, while it has no spec yet.

import type { SitemapSurvey } from "../../crawl/catalogue/sitemap-survey.ts";
import { pageKey } from "../../crawl/redirect.ts";
import type { CrawlOptions } from "../../fetch/crawler.ts";
import type { UnusedPage } from "../../model/draft.ts";
import type { FetchedPage, Fetcher } from "../../model/fetch.ts";
import { Page } from "../../page/page.ts";
import { redactPage } from "../../page/redact.ts";
import type { Repository } from "../../repo/repository.ts";
import { readPage } from "../../runner/read-page.ts";
import type { SpecFile } from "../../spec/format.ts";
import { inherit, resolveSpec, type Spec } from "../../spec/spec.ts";
import type { ExamplePage } from "../../suggest/example.ts";
import type { FetchedExamples, Shop, ShopOptions } from "../../suggest/shop/shop.ts";
import { namedPages, surveySitemaps } from "../crawl/sample.ts";
import { readTarget } from "../crawl/visit.ts";
import type { Fetchers } from "../fetchers.ts";

export class ShopVisit implements Shop {
  readonly options: ShopOptions;
  readonly inherited: SpecFile | undefined;
  readonly read = readPage;
  readonly #fetcher: Fetcher;
  readonly #repository: Repository;
  readonly #origins: string[];
  readonly #spec: Spec;
  readonly #known = new Map<string, ExamplePage | UnusedPage>();

  constructor(repository: Repository, fetchers: Fetchers, options: ShopOptions) {
    const { site, urls, headers, render, parent } = options;
    this.options = options;
    this.#repository = repository;
    this.#origins = [...new Set(urls.map((url) => new URL(url).origin))];
    this.inherited = parent?.own && (parent.inherited ? inherit(parent.own, parent.inherited) : parent.own);
    const spec = this.resolve(
      { version: "0.0.0", site, source: { urls, ...(headers && { headers }), ...(render && { render }) } },
      true,
    );
    // Pages are fetched with the parent's request settings, but without its rules, which may not fit this shop.
    const source = { ...spec.source, follow: undefined, next: undefined };
    this.#spec = { ...spec, page: undefined, records: undefined, identity: undefined, fields: {}, source };
    this.#fetcher = fetchers.for(this.#spec);
  }

  resolve(file: SpecFile, isTwin = file.extends !== undefined): Spec {
    const { name, parent } = this.options;
    const spec = resolveSpec(name, file, isTwin ? this.inherited : undefined, this.#repository.config.defaults);
    return { ...spec, listedOrigins: this.#origins, ...(isTwin && { pluginFiles: parent?.spec?.pluginFiles }) };
  }

  async fetch(urls: string[]): Promise<FetchedExamples> {
    const wanted = [...new Map(urls.map((url) => [pageKey(url), url]))];
    const targets = wanted
      .filter(([key]) => !this.#known.has(key))
      .map(([, url]) => ({ url, kind: "followed" as const }));
    // The crawler must hear of walls and missing pages. Looking for those on the example itself parses a page only once.
    const examples = new Map<string, ExamplePage>();
    const read: CrawlOptions["read"] = (target, fetched) => {
      const example = exampleOf(fetched.page);
      examples.set(target.url, example);
      return readTarget(
        this.#spec,
        target,
        fetched,
        () => false,
        (spec, _input, options) => readPage(spec, example.page, options),
      );
    };
    for (const { visit } of await namedPages(this.#spec, this.#fetcher, targets, this.options.onFetch, read)) {
      const { url, outcome, failure, page } = visit;
      // A browser that waited in vain has the page, but the spec would fail on it in every run.
      const isReady = !this.options.render || outcome !== "selector_drift";
      const isUsable = page !== undefined && isReady && (outcome !== "gone" || pageKey(page.url) === pageKey(url));
      const example = isUsable ? examples.get(url) : undefined;
      this.#known.set(pageKey(url), example ?? { page: url, reason: failure?.message ?? outcome, category: outcome });
    }
    const results = wanted.flatMap(([key]) => this.#known.get(key) ?? []);
    return { pages: results.filter((one) => "expected" in one), failed: results.filter((one) => "reason" in one) };
  }

  surveySitemaps(url: string): Promise<SitemapSurvey> {
    return surveySitemaps(this.#fetcher, url, this.options.onFetch);
  }

  async probe(url: string): Promise<ExamplePage | UnusedPage> {
    this.options.onFetch?.(url);
    const reply = await this.#fetcher.fetch(url, { once: true });
    return reply.ok
      ? exampleOf(reply.page)
      : { page: url, reason: reply.failure.message, category: reply.failure.category };
  }
}

/** A draft is made from the bytes that will be archived, so that it reads its own fixtures. */
function exampleOf(page: FetchedPage): ExamplePage {
  return { page: new Page({ ...page, bytes: redactPage(page.bytes).bytes }), expected: {} };
}
