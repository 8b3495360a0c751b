// The smallest pages and specs that the monitor's tests and benchmarks need.
export const css = (selector: string, more = {}) => ({ strategies: [{ type: "css", selector }], ...more });

export const range = (length: number) => Array.from({ length }, (_, index) => index + 1);

export const product = (sku: string, price: string | number, more = "") =>
  `<main><b>${sku}</b><i>${price}</i>${more}</main>`;

export const listing = (products: string[], next?: string) =>
  `<div>${products.join("")}</div>${next ? `<a rel="next" href="${next}">more</a>` : ""}`;

export const LISTING = { records: { each: "main" }, page: { require: ["div"] } };
/** For a listing that is long only to make many records. Verifying its prices would take most of the time. */
export const LONG_LISTING = {
  ...LISTING,
  fields: { sku: css("b"), price: css("i", { required: true, verify: false }) },
};
export const NEXT = { next: { selector: "a[rel=next]" } };

/** `count` product pages: /p/1 sells S1 at 11, and so on. */
export const productRoutes = (count: number) =>
  Object.fromEntries(range(count).map((n) => [`/p/${n}`, product(`S${n}`, 10 + n)]));

export function specText(urls: string[], { source = {}, ...rules } = {}) {
  return JSON.stringify({
    version: "1.0.0",
    site: "shop.example",
    page: { require: ["main"] },
    identity: ["sku"],
    fields: { sku: css("b"), price: css("i", { required: true }) },
    source: { ...(urls.length > 0 && { urls }), min_interval_s: 0, ...source },
    ...rules,
  });
}
