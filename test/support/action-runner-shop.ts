import { startShop } from "./shop-server.ts";

/** `redesigned`: only the fallback finds the price. `broken`: nothing does. */
type Look = "healthy" | "redesigned" | "broken";

export function productPage(index: number, { price = 10 + index, look = "healthy" as Look } = {}) {
  const name = `Hammer ${index}`;
  const data = JSON.stringify({ "@type": "Product", name, offers: { price: price.toFixed(2), priceCurrency: "USD" } });
  const shown = `<span class="${look === "healthy" ? "price" : "amount"}">$${price.toFixed(2)}</span>`;
  const offer = look === "broken" ? "<p>Ask us</p>" : `${shown}<script type="application/ld+json">${data}</script>`;
  return `<!doctype html><title>${name}</title><main><h1>${name}</h1>${offer}</main>`;
}

/** A loopback shop, with the spec that monitors it. */
export async function watchedShop(products = 6) {
  const shop = await startShop();
  const paths = Array.from({ length: products }, (_, index) => `/p/${index}`);
  const show = (look: Look) => {
    for (const [index, path] of paths.entries()) shop.routes[path] = productPage(index, { look });
  };
  show("healthy");
  const spec = `version: "1.0.0"
site: shop.example
changelog:
  - "1.0.0: first"
fields:
  price:
    required: true
    strategies:
      - { type: css, selector: span.price }
      - { type: ld+json, path: offers.price }
source:
  urls: ${JSON.stringify(paths.map(shop.url))}
  min_interval_s: 0
`;
  return { ...shop, spec, show };
}
