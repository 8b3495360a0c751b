import { stringify } from "yaml";

export const TOOLS = [
  { slug: "drill", name: "Cordless Drill", price: "49.99", sku: "D-1001" },
  { slug: "saw", name: "Japanese Saw", price: "24.50", sku: "S-2002" },
  { slug: "lathe", name: "Wood Lathe", price: "899.00", sku: "L-3003" },
  { slug: "clamp", name: "Bar Clamp", price: "12.75", sku: "C-4004" },
];

export function urlOf({ slug }) {
  return `https://shop.example/p/${slug}`;
}

export function htmlPage(body: string, head = "") {
  return `<!doctype html><html lang="en-GB"><head><title>Shop</title>${head}</head><body>
    <nav><a href="/">Home</a> <span>Free delivery over £60.00</span></nav>${body}<footer>Shop Ltd</footer></body></html>`;
}

export function jsonLd({ name, price }) {
  const product = { "@type": "Product", name, offers: { price, priceCurrency: "GBP" } };
  return `<script type="application/ld+json">${JSON.stringify(product)}</script>`;
}

export function oldLayout({ name, price, sku }, head = "") {
  return htmlPage(
    `<main class="product"><h1 class="title">${name}</h1><p>Our price</p><span class="price">£${price}</span>
    <button>Add to basket</button><table><tr><th>Weight</th><td>2 kg</td></tr><tr><th>Code</th><td>${sku}</td></tr></table></main>`,
    head,
  );
}

/** `prices` replaces the markup of the price. */
export function newLayout({ name, price, sku }, { head = "", prices = `<span class="amount">£${price}</span>` } = {}) {
  return htmlPage(
    `<main class="pdp"><div><h1 class="title">${name}</h1></div><p>Our price</p><div class="box">${prices}</div>
    <button>Add to basket</button><table><tr><th>Code</th><td>${sku}</td></tr></table></main>`,
    head,
  );
}

export function listing(tools, [list, card, price, next]: string[], nextUrl?: string) {
  const cards = tools.map(
    (tool) =>
      `<li class="${card}"><h2><a href="/p/${tool.slug}">${tool.name}</a></h2><b class="${price}">£${tool.price}</b></li>`,
  );
  const pager = nextUrl ? `<div class="pager"><a class="${next}" href="${nextUrl}">Next</a></div>` : "";
  return htmlPage(`<main><h1>Tools</h1><ul class="${list}">${cards.join("")}</ul>${pager}</main>`);
}

/** A fixture of the spec `shop`, as files for a workspace. */
export function fixture(name: string, html: string, expected?) {
  return {
    [`fixtures/shop/${name}.html`]: html,
    ...(expected && { [`fixtures/shop/${name}.expected.yml`]: stringify(expected) }),
  };
}

/** A fixture for each tool. `make` gives its page and expected file. */
export function fixtures(prefix: string, make, tools = TOOLS) {
  return Object.assign(
    {},
    ...tools.map((tool, index) => fixture(prefix + tool.slug, ...(make(tool, index) as [string, object]))),
  );
}
