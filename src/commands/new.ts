import { typedHeaders } from "../fetch/typed-headers.ts";
import type { DraftReport } from "../model/draft.ts";
import { fixturePages } from "../repo/example-pages.ts";
import { openRepository } from "../repo/open.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { variantsIn } from "../suggest/draft/variants.ts";
import { findCatalogue } from "../suggest/shop/catalogue.ts";
import { draftShop } from "../suggest/shop/draft-shop.ts";
import type { FoundPages } from "../suggest/shop/found.ts";
import { checkRequest, type NewRequest, typedExamples } from "../suggest/shop/request.ts";
import { placeholderSite, siteNamedBy, unknownSite } from "../suggest/shop/site.ts";
import { openFetchers } from "./fetchers.ts";
import { parentOf } from "./new/parent.ts";
import { ShopVisit } from "./new/shop-visit.ts";
import { writeDraft } from "./new/write-draft.ts";
import type { JobOptions } from "./options.ts";

export interface NewOptions extends JobOptions, NewRequest {
  /** Hears of each URL before it is fetched. */
  onFetch?(url: string): void;
}

/** Drafts `schemas/<name>.yml` from a home page, or from URLs and the fixtures already there. It overwrites nothing. */
export async function newSpec(options: NewOptions): Promise<DraftReport> {
  const { cwd, name, urls = [], locale, listing, onFetch } = options;
  const repository = openRepository(cwd);
  checkRequest(options, repository.specFiles, repository.fixtureFolder(name));
  const [typed, headers, parent] = [
    typedExamples(options),
    typedHeaders(options.headers),
    parentOf(repository, options),
  ];
  const render = options.render === undefined ? undefined : { wait_for: options.render };
  await checkOutFixtures(repository, [name]);
  const stored = fixturePages(repository, name).filter(({ expected }) => !expected.retired);
  const knownSite = options.site ?? siteNamedBy(urls, stored);
  const site = knownSite ?? placeholderSite(name);
  const unstored = urls.filter((url) => !stored.some(({ expected }) => expected.url === url));

  const fetchers = openFetchers(repository, { typedUrls: urls });
  const shop = new ShopVisit(repository, fetchers, { name, site, urls, headers, render, parent, onFetch });
  let found: FoundPages;
  try {
    const [only] = urls.length === 1 && listing === undefined && !render ? unstored : [];
    found = (only && (await findCatalogue(shop, only, options))) || { ...(await shop.fetch(unstored)), listing };
  } finally {
    await fetchers.close();
  }
  const hasVariants = (): boolean => typed.length === 0 && found.pages.some((one) => variantsIn(one).length > 0);
  const variants = options.variants ?? (found.catalogue !== undefined && hasVariants());
  const report = writeDraft(repository, name, await draftShop(shop, found, { stored, typed, locale, variants }), found);
  const linted = openRepository(cwd).load(name).diagnostics;
  return {
    ...report,
    diagnostics: [...linted, ...(knownSite ? [] : [unknownSite(report.file)]), ...report.diagnostics],
  };
}
