// The files here find a way to all of a shop's products, and draft its spec. They reach the shop only through `Shop`.

import type { SitemapSurvey } from "../../crawl/catalogue/sitemap-survey.ts";
import type { UnusedPage } from "../../model/draft.ts";
import type { SpecFile } from "../../spec/format.ts";
import type { LoadedSpec } from "../../spec/loaded-spec.ts";
import type { SourceRules } from "../../spec/source-format.ts";
import type { Spec } from "../../spec/spec.ts";
import type { ExamplePage, PageReader } from "../example.ts";

export interface ShopOptions {
  name: string;
  site: string;
  /** The URLs that were given. Their origins count as the site's. */
  urls: string[];
  headers?: SourceRules["headers"];
  render?: SourceRules["render"];
  parent?: LoadedSpec;
  onFetch?(url: string): void;
}

export interface FetchedExamples {
  pages: ExamplePage[];
  failed: UnusedPage[];
}

/** A shop that has no spec yet. */
export interface Shop {
  readonly options: ShopOptions;
  /** The parent's rules, with those of its own parents. */
  readonly inherited: SpecFile | undefined;
  readonly read: PageReader;
  /** The spec that the repository would load from this file. */
  resolve(file: SpecFile): Spec;
  /** Gives the pages in this order. No page is asked for twice. */
  fetch(urls: string[]): Promise<FetchedExamples>;
  /** For a page that may well not exist, and so is not worth a retry. */
  probe(url: string): Promise<ExamplePage | UnusedPage>;
  /** Starts from a sitemap's URL, or from a home page's. */
  surveySitemaps(url: string): Promise<SitemapSurvey>;
}
