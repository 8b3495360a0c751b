import { feedObjection, productsToCheck } from "../../crawl/catalogue/feed-check.ts";
import { type Feed, feedsOf } from "../../crawl/catalogue/feeds.ts";
import type { UnusedPage } from "../../model/draft.ts";
import type { RecordData } from "../../model/record.ts";
import { plural } from "../../model/text.ts";
import type { Page } from "../../page/page.ts";
import { guessLocale, shownCurrency } from "../../product/locale.ts";
import { viewOf } from "../../product/view.ts";
import type { FieldRules, SpecFile } from "../../spec/format.ts";
import { withQuery } from "../../spec/request.ts";
import { UNKNOWN_CURRENCY } from "../draft/draft.ts";
import { type ExamplePage, pagesOf } from "../example.ts";
import type { CatalogueSearch } from "./found.ts";
import type { Shop } from "./shop.ts";

const PAGES_OF_KINDS = 20;

export async function fromFeed(shop: Shop, home: Page, homeUrl: string, locale?: string): Promise<CatalogueSearch> {
  let reason = "the shop offers none that sitespec knows";
  for (const feed of feedsOf(home, homeUrl)) {
    const { pages, refusal } = await firstPages(shop, feed);
    if (pages.length > 0) return checked(shop, feed, pages, locale);
    if (refusal?.category === "robots_disallowed") reason = `${feed.name}: ${refusal.reason}`;
  }
  return { reason };
}

/** The first page of each of the feed's lists. None where a list that it needs cannot be read, or all are empty. */
async function firstPages(shop: Shop, feed: Feed): Promise<{ pages: ExamplePage[]; refusal?: UnusedPage }> {
  const pages: ExamplePage[] = [];
  const ids = new Set<unknown>();
  for await (const { url, isOptional } of listsOf(shop, feed)) {
    const reply = await shop.probe(url);
    const records = "expected" in reply ? await recordsIn(shop, feed, [reply]) : undefined;
    if (!records && !isOptional) return { pages: [], refusal: "reason" in reply ? reply : undefined };
    // A shop that ignores a list's filter gives the same products again.
    const isWorthIt = records?.length ? records.some(({ id }) => !ids.has(id)) : !isOptional;
    if ("expected" in reply && isWorthIt) pages.push(reply);
    for (const { id } of records ?? []) ids.add(id);
  }
  return { pages: ids.size > 0 ? pages : [] };
}

/** Plugins add kinds of product, such as bundles and subscriptions, and each has a list of its own. */
async function* listsOf(shop: Shop, { lists, kinds }: Feed): AsyncGenerator<Feed["lists"][number]> {
  yield* lists;
  if (!kinds) return;
  const urls = new Set<string>();
  for (let page = 1; page <= PAGES_OF_KINDS; page++) {
    const reply = await shop.probe(withQuery(kinds.url, "page", String(page)));
    if ("reason" in reply || !reply.page.includes('"type"')) break;
    for (const url of kinds.listsIn(reply.page)) urls.add(url);
  }
  for (const url of urls) if (!lists.some((list) => list.url === url)) yield { url, isOptional: true };
}

async function checked(shop: Shop, feed: Feed, pages: ExamplePage[], locale?: string): Promise<CatalogueSearch> {
  const products = productsToCheck((await recordsIn(shop, feed, pages)) ?? []);
  const fetched = pagesOf((await shop.fetch(products.map(({ url }) => url))).pages);
  const { site } = shop.options;
  const auto: FieldRules = { strategies: [{ type: "auto" }] };
  const shown = { locale: locale ?? guessLocale(fetched, site), fields: { price: auto, currency: auto } };
  const spec = shop.resolve({ version: "0.0.0", site, ...shown });
  const comparisons = [];
  for (const product of products) {
    const page = fetched.find(({ input }) => input.source === product.url);
    const [record] = page ? (await shop.read(spec, page)).records : [];
    const currency = record?.data.currency ?? (page && shownCurrency(viewOf({ page }, spec.locale))) ?? null;
    if (record) comparisons.push({ product, shown: { price: record.data.price ?? null, currency } });
  }
  const objection = feedObjection(comparisons, products.length);
  if (objection) return { reason: `${feed.name}: ${objection}` };

  const agreeing = comparisons.filter(({ shown }) => shown.price);
  const [currency] = agreeing.flatMap(({ shown }) => shown.currency ?? []).map(String);
  const rules = feedFile(shop, feed, pages, currency);
  return {
    pages,
    failed: [],
    rules,
    source: rules.source,
    summary: `${feed.name}, whose prices agree with ${plural(agreeing.length, "product page")}`,
    diagnostics: rules.fields?.currency ? [] : [UNKNOWN_CURRENCY],
  };
}

/** Undefined where a page is not of this feed. */
async function recordsIn(shop: Shop, feed: Feed, pages: ExamplePage[]): Promise<RecordData[] | undefined> {
  const spec = shop.resolve(feedFile(shop, feed, pages));
  const results = await Promise.all(pages.map(({ page }) => shop.read(spec, page)));
  const records = results.flatMap(({ records }) => records.filter(({ valid }) => valid).map(({ data }) => data));
  return records.length > 0 || results.every(({ outcome }) => outcome === "empty") ? records : undefined;
}

function feedFile(shop: Shop, feed: Feed, pages: ExamplePage[], currency?: string): SpecFile {
  const { next, ...rules } = feed.rules(pagesOf(pages), currency);
  const urls = pages.map(({ page }) => page.input.source);
  return { version: "1.0.0", site: shop.options.site, ...rules, source: { urls, next } };
}
