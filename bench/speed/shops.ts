// The benchmark's sites: corpus pages, each with the spec that its author would write.
import { type CheerioAPI, load } from "cheerio";
import { corpusBytes } from "../../test/support/corpus.ts";
import { readWithCheerio } from "./cheerio-rules.mjs";

type Strategy = Record<string, string>;

export interface Rules {
  records?: { each: string };
  identity?: string[];
  fields: Record<string, { type: "text"; strategies: Strategy[] }>;
}

export interface Shop {
  name: string;
  /** The rules on the base branch, and in the pull request. */
  rules: [Rules, Rules];
  /** Every page differs, so that no cache helps. */
  page(index: number): Buffer;
}

const css = (selector: string, attribute?: string) => ({ type: "css", selector, ...(attribute && { attribute }) });
const xpath = (selector: string) => ({ type: "xpath", selector });
const jsonLd = (path: string) => ({ type: "ld+json", path });
const regex = (key: string) => ({ type: "regex-json", pattern: `"${key}": ?"([^"]+)"` });
const field = (...strategies: Strategy[]) => ({ type: "text" as const, strategies });
const distinct = (html: Buffer, index: number) => Buffer.concat([html, Buffer.from(`<!-- page ${index} -->`)]);

function cssRules(price: string, heading: string): Rules {
  return {
    fields: {
      name: field(css(heading), jsonLd("name")),
      price: field(css(price), jsonLd("offers.price"), regex("price")),
      sku: field(jsonLd("sku"), css("[itemprop=sku]"), regex("sku")),
      image: field(css('meta[property="og:image"]', "content"), css("img[itemprop=image]", "src")),
      list_price: field(css(".price--was")),
    },
  };
}

function xpathRules(price: string, heading: string): Rules {
  const [tag, className] = price.split(".");
  return {
    fields: {
      name: field(xpath(heading)),
      price: field(xpath(`//${tag}[contains(concat(' ', normalize-space(@class), ' '), ' ${className} ')]`)),
      sku: field(xpath("//*[@itemprop='sku']"), xpath("//th[normalize-space()='SKU']/following-sibling::td")),
      image: field(xpath("//meta[@property='og:image']/@content")),
      list_price: field(xpath("//span[contains(@class, 'price--was')]")),
    },
  };
}

/** The first `tag.class` whose first match shows the labelled price and little else. */
function priceSelector($: CheerioAPI, price: string): string | undefined {
  const shows = (text: string) => text.trim().length < 30 && text.replace(/\D/g, "") === price.replace(/\D/g, "");
  return $("body [class]")
    .toArray()
    .filter((element) => $(element).find("*").length < 5 && shows($(element).text()))
    .flatMap((element) => (element.attribs.class.match(/\S+/g) ?? []).map((name) => ({ element, name })))
    .filter(({ name }) => /^[a-z][\w-]*$/i.test(name))
    .map(({ element, name }) => ({ element, selector: `${element.name}.${name}` }))
    .find(({ element, selector }) => $(selector)[0] === element)?.selector;
}

const labelled = () =>
  Object.entries<{ url: string; price?: string[] }>(
    JSON.parse(corpusBytes("products", "ground-truth.json").toString()),
  ).map(([id, { url, price }]) => ({
    host: new URL(url).host,
    html: corpusBytes("products", "html", `${id}.html.gz`),
    price: price?.[0],
  }));

/** Twelve sites, spread evenly by page size over those on which the rules find a name and a price. */
export function productShops(): Record<"css" | "xpath", Shop[]> {
  const usable = labelled()
    .flatMap(({ host, html, price }) => {
      const $ = load(html.toString());
      const selector = price && priceSelector($, price);
      const [[record]] = selector ? readWithCheerio($, html.toString(), [cssRules(selector, "h1")]) : [[]];
      return selector && record?.name ? [{ host, html, selector }] : [];
    })
    .filter(({ host }, index, all) => all.findIndex((other) => other.host === host) === index)
    .sort((one, other) => one.html.length - other.html.length);
  const chosen = Array.from({ length: 12 }, (_, index) => usable[Math.floor(((index + 0.5) * usable.length) / 12)]);
  const shops = (rules: typeof cssRules, before: string, after: string): Shop[] =>
    chosen.map(({ html, selector }, shop) => ({
      name: `shop-${shop}`,
      rules: [rules(selector, before), rules(selector, after)],
      page: (index) => distinct(html, index),
    }));
  return { css: shops(cssRules, "h1", "body h1"), xpath: shops(xpathRules, "//h1", "//h1[normalize-space()]") };
}

/** The worst case for stopping early: one spec for all the corpus's pages, so most strategies find nothing. */
export function mismatchedShops(): Shop[] {
  const pages = labelled();
  return Array.from({ length: 12 }, (_, shop) => ({
    name: `shop-${shop}`,
    rules: [cssRules(".price", "h1"), cssRules(".price", "body h1")],
    page: (index) => distinct(pages[(shop * 50 + index) % pages.length].html, shop * 50 + index),
  }));
}

export function listingShop(records: number): Shop {
  const rules = (heading: string): Rules => ({
    records: { each: "article.product" },
    identity: ["sku"],
    fields: {
      name: field(css(heading)),
      price: field(css("span.price"), css("[data-price]", "data-price")),
      sku: field(css("[data-sku]", "data-sku")),
      image: field(css("img", "src")),
      list_price: field(css(".price--was")),
    },
  });
  const card = (id: string, index: number) => `<article class="card product"><a href="/p/${id}" data-sku="${id}">
    <img src="/i/${id}.jpg" alt=""></a><h3 class="title"><a href="/p/${id}">Product ${id}</a></h3>
    <div class="offer"><span class="price">$${index}.99</span><button class="buy">Add to cart</button></div></article>`;
  const page = (number: number) => Array.from({ length: records }, (_, index) => card(`${number}-${index}`, index));
  return {
    name: "shop-0",
    rules: [rules("h3"), rules("h3.title")],
    page: (number) => Buffer.from(`<!doctype html><title>All</title><body><main>${page(number).join("\n")}</main>`),
  };
}

/** Fills a repository with specs that the pull request does not touch. */
export function bystanders(count: number): Shop[] {
  const rules = cssRules("span.price", "h1");
  return Array.from({ length: count }, (_, shop) => ({
    name: `other-${shop}`,
    rules: [rules, rules],
    page: (index) => Buffer.from(`<h1>Product ${shop}-${index}</h1><span class="price">$${index}.99</span>`),
  }));
}
