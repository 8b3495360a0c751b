// From a home page to all of a shop's products, by the source that takes the fewest requests.

import { isHome } from "../../crawl/redirect.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { CatalogueSource } from "../../model/draft.ts";
import { quote } from "../../model/text.ts";
import { listsVariants } from "../../spec/defaults.ts";
import type { SpecFile } from "../../spec/format.ts";
import { kindOfPage } from "../draft/pages.ts";
import { fromFeed } from "./feed.ts";
import type { CatalogueSearch, FoundPages } from "./found.ts";
import { fromListings } from "./listings.ts";
import type { NewRequest } from "./request.ts";
import type { Shop } from "./shop.ts";
import { fromSitemap } from "./sitemap.ts";

const SITEMAP = /\.xml(\.gz)?$/i;

/** Undefined where the URL is an ordinary page to draft from, and not a home page or a sitemap. */
export async function findCatalogue(shop: Shop, url: string, request: NewRequest): Promise<FoundPages | undefined> {
  const sitemap = SITEMAP.test(new URL(url).pathname) ? url : undefined;
  const { pages, failed } = await shop.fetch([sitemap ? new URL("/", url).href : url]);
  const [home] = pages;
  if (!home && !sitemap) return { pages, failed };
  const kind = home && kindOfPage(home);
  const isNamed = sitemap !== undefined || request.source !== undefined;
  if (!isNamed && (kind === "wall" || (!isHome(url) && (kind !== "other" || request.examples?.length))))
    return undefined;

  const homeUrl = (!sitemap && home?.page.input.url) || new URL("/", url).href;
  const attempts: Record<CatalogueSource, () => Promise<CatalogueSearch> | undefined> = {
    feed: () => home && fromFeed(shop, home.page, homeUrl, request.locale),
    sitemap: () => fromSitemap(shop, home?.page, homeUrl, sitemap),
    listings: () => home && fromListings(shop, home, homeUrl),
  };
  const passedOver: { source: CatalogueSource; reason: string }[] = [];
  for (const source of sitemap ? (["sitemap"] as const) : sourcesFor(request, shop.inherited)) {
    const attempt = await attempts[source]();
    if (attempt && "summary" in attempt)
      return { ...attempt, catalogue: { source, summary: attempt.summary, passedOver } };
    if (attempt) passedOver.push({ source, reason: attempt.reason });
  }
  // A shop of one product may sell it on its home page.
  if (!isNamed && (kind === "product" || !isHome(url) || request.examples?.length)) return undefined;
  throw new SitespecError({
    code: "no-catalogue",
    message: `no products were found from ${quote(url, 300)}: ${passedOver.map(({ source, reason }) => `${source}: ${reason}`).join("; ")}`,
    help: "give the URLs of a few product pages, and of a category; where scripts fill in the price, name its element too, as in `--render .price`",
  });
}

/** The sources to try. A feed fixes the fields and variants, so it cannot honour `--example`; a parent's rules fit only its own kind. */
function sourcesFor({ source, examples = [], variants }: NewRequest, parent?: SpecFile): CatalogueSource[] {
  if (source) return [source];
  if (parent?.source?.follow) return ["listings"];
  if (parent?.records && !listsVariants(parent))
    return typeof parent.records.each === "string" ? ["listings"] : ["feed"];
  return parent || examples.length > 0 || variants === false
    ? ["sitemap", "listings"]
    : ["feed", "sitemap", "listings"];
}
