// The catalogue feeds that shop software offers to anyone, and the rules that read them. See docs/reference/feeds.md.

import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import type { FieldRules, SpecFile, Strategy } from "../../spec/format.ts";
import type { NextPage } from "../../spec/source-format.ts";
import { STOCK_FLAGS } from "../../values/availability.ts";
import { resolveUrl } from "../../values/url.ts";
import { folderOf } from "./editions.ts";

export interface Feed {
  name: string;
  /** Each is paged by itself. One that `isOptional` is left out while it is empty. */
  lists: { url: string; isOptional?: true }[];
  /** Where the shop has more kinds of product than `lists` has: a list that shows them, and a kind's own list. */
  kinds?: { url: string; listsIn(reply: Page): string[] };
  /** `replies` are the first pages of the lists, and `currency` is what the shop's pages show. */
  rules(replies: Page[], currency?: string): Pick<SpecFile, "records" | "identity" | "fields"> & { next: NextPage };
}

const WORDPRESS_API = compileSelector('link[rel="https://api.w.org/"]');
const WOO_PAGE_SIZE = 100;
const BACKORDER_FLAG: Strategy["map"] = { true: "backorder" };

/** A page does not always reveal its shop software, so every feed is tried. The likelier comes first. */
export function feedsOf(home: Page, homeUrl: string): Feed[] {
  const feeds = [shopify(homeUrl), wooCommerce(home, homeUrl)];
  return home.includes("wp-content") || home.includes("woocommerce") ? feeds.reverse() : feeds;
}

function shopify(homeUrl: string): Feed {
  // A market's own folder, such as `/en-ca/`, has a feed in that market's currency.
  const base = folderOf(homeUrl);
  return {
    name: "Shopify's products.json",
    lists: [{ url: `${base.href}products.json?limit=250` }],
    rules: (_replies, currency) => ({
      records: { each: { type: "json", path: "$.products[*].variants[*]" } },
      identity: ["id"],
      fields: {
        id: json("id"),
        sku: json("sku"),
        title: json("title", { scope: "parent" }),
        variant: json("title"),
        url: json("handle", { scope: "parent", template: `${base.pathname}products/{}` }),
        price: { required: true, ...json("price") },
        list_price: json("compare_at_price"),
        ...(currency && { currency: { strategies: [{ type: "const", value: currency }] } }),
        availability: json("available", { map: STOCK_FLAGS }),
      },
      next: { param: "page", max_pages: 100 },
    }),
  };
}

function wooCommerce(home: Page, homeUrl: string): Feed {
  // Without pretty permalinks the root is `/index.php?rest_route=/`.
  const root =
    resolveUrl(home.first(WORDPRESS_API)?.attribs.href ?? "javascript:", homeUrl)?.href ??
    `${folderOf(homeUrl).href}wp-json/`;
  const products = `${root}wc/store/v1/products${root.includes("?") ? "&" : "?"}`;
  const urlOf = (type: string): string => `${products}type=${type}&per_page=${WOO_PAGE_SIZE}&orderby=id&order=asc`;
  return {
    name: "WooCommerce's Store API",
    lists: [{ url: urlOf("simple") }, { url: urlOf("variation") }, { url: urlOf("external"), isOptional: true }],
    kinds: {
      url: `${products}_fields=type&per_page=${WOO_PAGE_SIZE}`,
      // A variable or grouped product has no price of its own.
      listsIn: ({ text }) =>
        [...text.matchAll(/"type":\s*"(?!variable|grouped)([\w-]+)"/g)].map(([, type = ""]) => urlOf(type)),
    },
    rules(replies) {
      const [, digit = "2"] = replies.map(({ text }) => /"currency_minor_unit":\s*(\d)/.exec(text)).find(Boolean) ?? [];
      const decimals = Number(digit);
      const units = decimals === 0 ? {} : { scale: Number(`1e-${decimals}`) };
      const isFull = ({ text }: Page): boolean => text.split('"currency_minor_unit"').length > WOO_PAGE_SIZE;
      // Some proxies drop the header, and the list would seem to end after one page.
      const hasLinks = replies.every((reply) => !isFull(reply) || reply.input.nextLink !== undefined);
      return {
        records: { each: { type: "json", path: "$[*]" } },
        identity: ["id"],
        fields: {
          id: json("id"),
          sku: json("sku"),
          title: { strategies: [{ type: "ld+json", path: "name" }] },
          variant: json("variation"),
          url: json("permalink"),
          price: { required: true, ...json("prices.price", units) },
          list_price: json("prices.regular_price", units),
          decimals: {
            type: "integer",
            required: true,
            ...json("prices.currency_minor_unit"),
            validation: { enum: [decimals] },
          },
          currency: json("prices.currency_code"),
          availability: {
            strategies: [
              { type: "json", path: "is_on_backorder", map: BACKORDER_FLAG },
              { type: "json", path: "is_in_stock", map: STOCK_FLAGS, primary: true },
            ],
          },
        },
        next: { ...(hasLinks ? { header: "Link" } : { param: "page" }), max_pages: 200 },
      };
    },
  };
}

function json(path: string, options: Partial<Strategy> = {}): FieldRules {
  return { strategies: [{ type: "json", path, ...options }] };
}
