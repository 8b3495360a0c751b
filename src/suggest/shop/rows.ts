// Which of a sheet's rows a shop's spec is drafted from.

import { pageKey } from "../../crawl/redirect.ts";
import { spread } from "../../crawl/targets.ts";
import { groupBy } from "../../model/collections.ts";
import type { PageKind } from "../../product/kind.ts";
import type { ListedRow } from "../../spec/source-plan.ts";
import { kindOfPage } from "../draft/pages.ts";
import { meansVariant } from "../draft/variants.ts";
import type { ExamplePage } from "../example.ts";
import type { FoundPages } from "./found.ts";
import type { Shop } from "./shop.ts";

const ROWS_SAMPLED = 20;

const MIN_PAGES = 3;

const NOT_A_PRODUCT: Record<PageKind, string> = {
  product: "",
  listing: "it lists several products",
  "not-found": "it says that the product was not found",
  wall: "the page is a wall",
  other: "it shows no product",
};

/** Fetches a varied sample. Dead rows and category pages are set aside, unless the sheet has only categories of this shop. */
export async function sampleRows(shop: Shop, rows: ListedRow[]): Promise<FoundPages> {
  const pages = [...groupBy(rows, ({ url }) => pageKey(url)).values()];
  // Rows that share a page are likely to be its variants.
  const shared = pages.filter((same) => same.length > 1).slice(0, MIN_PAGES);
  // So are the few rows that fill a column, or have a parameter, which the others lack.
  const kinds = [...groupBy(pages, ([row]) => shapeOf(row)).values()].sort((a, b) => a.length - b.length);
  const unusual = kinds.flatMap((same) => same.slice(0, 2)).slice(0, ROWS_SAMPLED / 2);
  const chosen = [...new Set([...shared, ...(kinds.length > 1 ? unusual : [])])];
  const others = pages.filter((same) => !chosen.includes(same));
  const urls = [...chosen, ...spread(others, ROWS_SAMPLED - chosen.length)].map(([{ url }]) => url);
  let fetched = await shop.fetch(urls);
  const ofKind = (kind: PageKind): ExamplePage[] => fetched.pages.filter((one) => kindOfPage(one) === kind);
  if (ofKind("product").length < MIN_PAGES) {
    const rest = pages.map(([{ url }]) => url).filter((url) => !urls.includes(url));
    fetched = await shop.fetch([...urls, ...spread(rest, ROWS_SAMPLED)]);
  }
  const kind = (["product", "listing"] as const).find((one) => ofKind(one).length > 0) ?? "other";
  const odd = fetched.pages
    .filter((one) => kindOfPage(one) !== kind)
    .map((one) => ({ page: one.page.input.source, reason: NOT_A_PRODUCT[kindOfPage(one)] }));
  return { pages: ofKind(kind), failed: [...fetched.failed, ...odd], listing: kind === "listing", source: {} };
}

function shapeOf({ url, columns }: ListedRow): string {
  const filled = Object.keys(columns).filter((column) => columns[column] !== "");
  return [...filled, ...new URL(pageKey(url)).searchParams.keys()].join();
}

/** Whether any row stands for one variant of its page, so that the spec needs a record for each variant. */
export function namesVariants(rows: ListedRow[], pages: ExamplePage[]): boolean {
  const byPage = groupBy(rows, ({ url }) => pageKey(url));
  return pages.some((one) => byPage.get(pageKey(one.page.input.source))?.some((row) => meansVariant(row, one)));
}
