// What a crawl needs to know of the site's earlier runs. The records themselves are not kept in memory while it goes on.

import { pageKey } from "../crawl/redirect.ts";
import { isListing } from "../crawl/targets.ts";
import type { Conditional, Target, Visit } from "../model/run.ts";
import type { KnownPage, KnownPages, Publication, SiteStore } from "../model/store.ts";
import { askedConditionally, publicationName, stillKnown } from "./known-pages.ts";
import { sourcePages } from "./readings.ts";

export class SitePast {
  readonly publication: Publication | undefined;
  readonly knownPages: KnownPages | undefined;
  readonly #site: SiteStore;
  readonly #conditional: Map<string, KnownPage>;
  /** Whether each page's record is present. */
  #pages: Map<string, boolean> | undefined;

  /** Without `key`, which names the spec's rules and sitespec's version, no page is asked for conditionally. */
  constructor(site: SiteStore, key: string | undefined, now: string) {
    this.#site = site;
    this.publication = site.publication();
    this.knownPages = key === undefined ? undefined : stillKnown(site.knownPages(), key, this.publication);
    this.#conditional = askedConditionally(this.knownPages, now);
  }

  validatorsOf(target: Target): Conditional | undefined {
    const known =
      this.#conditional.size === 0 || isListing(target) ? undefined : this.#conditional.get(pageKey(target.url));
    if (!known || !this.publication) return undefined;
    const { url, etag, lastModified, ids } = known;
    return { validators: { url, etag, lastModified }, unchanged: { ids, since: publicationName(this.publication) } };
  }

  /** Whether an interrupted run's visit still holds. Its 304 does only while the same records are published. */
  vouchesFor({ unchanged }: Visit): boolean {
    return !unchanged || (this.publication !== undefined && unchanged.since === publicationName(this.publication));
  }

  hadRecord(url: string): boolean {
    return this.#recordPages().has(pageKey(url));
  }

  /** The pages of the records that were not missing in the last run. */
  presentPages(): string[] {
    return [...this.#recordPages()].filter(([, isPresent]) => isPresent).map(([page]) => page);
  }

  #recordPages(): Map<string, boolean> {
    if (this.#pages) return this.#pages;
    this.#pages = new Map();
    for (const record of this.#site.records())
      for (const page of sourcePages(record)) this.#pages.set(page, this.#pages.get(page) || !record.missingSince);
    return this.#pages;
  }
}
