// The fictional shops of the guides. Each has `products` and other state that a scene may change.
const page = (title: string, body: string, head = "") =>
  `<!doctype html><html lang="en-GB"><head><title>${title}</title>${head}</head><body>
<nav><a href="/">Home</a> <a href="/cart">Basket</a></nav>${body}<footer>Free returns</footer></body></html>`;
const declared = (data) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...data })}</script>`;
const json = (data) => ({ body: JSON.stringify(data), headers: { "content-type": "application/json" } });
const offer = ({ price, soldOut = false }, priceCurrency = "GBP") => ({
  "@type": "Offer",
  price,
  priceCurrency,
  availability: `https://schema.org/${soldOut ? "OutOfStock" : "InStock"}`,
});
const stock = ({ soldOut }) =>
  soldOut ? '<p class="stock">Out of stock</p>' : '<p class="stock">In stock</p><button>Add to basket</button>';

const NAMES = {
  drill: "Cordless Drill",
  jigsaw: "Jigsaw",
  sander: "Orbital Sander",
  clamp: "Bar Clamp",
  level: "Spirit Level",
  vice: "Bench Vice",
};

/** The sander is on sale, and the clamp sold out. */
function tools(prefix: string, prices: string) {
  return Object.fromEntries(
    Object.entries(NAMES).map(([slug, name], n) => [
      slug,
      {
        slug,
        name,
        sku: `${prefix}-${4710 + n}`,
        price: prices.split(" ")[n],
        was: slug === "sander" ? "44.00" : undefined,
        soldOut: slug === "clamp",
      },
    ]),
  );
}

const productAt = (products, { pathname }: URL) => products[pathname.replace(/^\/(p|products)\//, "")];

/** Shows its prices and declares them as JSON-LD. It has a sitemap. */
export function boltbarn() {
  const shop = {
    products: tools("BB", "52.00 18.90 35.00 12.75 9.50 64.00"),
    isDown: false,
    site(url: URL) {
      if (url.pathname === "/robots.txt") return { body: `User-agent: *\nSitemap: ${url.origin}/sitemap.xml\n` };
      if (shop.isDown) return { status: 403, body: "Forbidden" };
      if (url.pathname === "/") return page("Boltbarn", "<h1>Tools for every job</h1>");
      if (url.pathname === "/about") return page("About us", "<h1>About us</h1><p>A family firm.</p>");
      if (url.pathname === "/sitemap.xml") {
        const paths = ["/about", ...Object.keys(shop.products).map((slug) => `/p/${slug}`)];
        return `<urlset>${paths.map((path) => `<url><loc>${url.origin}${path}</loc></url>`).join("")}</urlset>`;
      }
      const product = productAt(shop.products, url);
      if (!product) return undefined;
      const { name, sku, price, was } = product;
      return page(
        name,
        `<main class="product"><h1>${name}</h1><div class="buy-box">${was ? `<del class="amount was">£${was}</del> ` : ""}<span class="amount price">£${price}</span>${stock(product)}</div><p>Code: <span class="sku">${sku}</span></p></main>`,
        `<meta property="og:title" content="Voltaro ${name}">${declared({ "@type": "Product", name, sku, offers: offer(product) })}`,
      );
    },
  };
  return shop;
}

/** Declares nothing, so only the visible page speaks for a price. */
export function toolhaus() {
  const shop = {
    products: tools("TH", "49.99 19.00 36.50 11.99 8.99 59.00"),
    isRedesigned: false,
    site(url: URL) {
      const product = productAt(shop.products, url);
      if (!product) return undefined;
      const { name, sku, price, was } = product;
      const now = shop.isRedesigned ? "pdp-price" : "price";
      return page(
        name,
        `<main><h1>${name}</h1><p>${was ? `<del class="was">£${was}</del> ` : ""}<span class="${now}">£${price}</span></p>${stock(product)}<p>Product code: <span class="sku">${sku}</span></p></main>`,
      );
    },
  };
  return shop;
}

/** Has a feed in Shopify's shape. */
export function sawmill(url: URL) {
  const products = tools("SM", "54.00 21.00 39.00 13.00 10.00 66.00");
  if (url.pathname === "/") return page("Sawmill", "<h1>Sawmill</h1>");
  if (url.pathname === "/products.json") {
    const listed = Number(url.searchParams.get("page") ?? 1) > 1 ? [] : Object.values(products);
    return json({
      products: listed.map(({ slug, name, sku, price, was = null, soldOut }, n) => ({
        id: 100 + n,
        handle: slug,
        title: name,
        variants: [{ id: 9000 + n, title: "Default Title", sku, price, compare_at_price: was, available: !soldOut }],
      })),
    });
  }
  const product = productAt(products, url);
  if (!product) return undefined;
  const { name, price, was } = product;
  return page(
    name,
    `<main><h1>${name}</h1>${was ? `<s>£${was}</s> ` : ""}<span class="price">£${price}</span>${stock(product)}</main>`,
  );
}

/** Sells each product in sizes, at a price for each. */
export function workwear(url: URL) {
  const product = productAt(
    {
      jacket: { name: "Work Jacket", code: "WJ", sizes: { M: "59.00", L: "59.00", XXL: "65.00" } },
      gloves: { name: "Rigger Gloves", code: "RG", sizes: { M: "6.50", L: "7.00" } },
    },
    url,
  );
  if (!product) return undefined;
  const { name, code, sizes } = product;
  const hasVariant = Object.entries(sizes).map(([size, price]) => ({
    "@type": "Product",
    sku: `${code}-${size}`,
    size,
    offers: { ...offer({ price, soldOut: `${code}-${size}` === "WJ-L" }), url: `${url.pathname}?size=${size}` },
  }));
  const options = Object.keys(sizes).map((size) => `<option>${size}</option>`);
  return page(
    name,
    `<main><h1>${name}</h1><span class="price">£${sizes[url.searchParams.get("size") ?? "M"]}</span><select name="size">${options.join("")}</select><button>Add to basket</button></main>`,
    declared({ "@type": "ProductGroup", name, productGroupID: code, variesBy: ["size"], hasVariant }),
  );
}

/** Its pages come without prices, which a script fetches. */
export function voltbox(url: URL) {
  const products = tools("VB", "47.50 17.95 34.00 12.00 9.00 61.00");
  const asked = products[url.pathname.replace("/api/products/", "")];
  if (asked) return json({ sku: asked.sku, name: asked.name, price: Number(asked.price), currency: "GBP" });
  const product = productAt(products, url);
  if (!product) return undefined;
  return page(
    product.name,
    `<main><h1>${product.name}</h1><div id="buy-box">Loading…</div></main><script>
fetch("/api/products/${product.slug}").then((reply) => reply.json()).then(({ price }) => {
  document.querySelector("#buy-box").innerHTML = '<span class="price">£' + price.toFixed(2) + "</span><button>Add to basket</button>";
});</script>`,
  );
}

/** Keeps the shopper's store in a cookie. Dublin's prices are in euros. */
export function ferrum(url: URL, { headers }) {
  const [, chosen] = /^\/stores\/(\w+)$/.exec(url.pathname) ?? [];
  if (chosen)
    return { body: page("Your store", "<h1>Saved</h1>"), headers: { "set-cookie": `store=${chosen}; Path=/` } };
  const isDublin = headers.cookie?.includes("store=dublin");
  const product = productAt(tools("FE", isDublin ? "61.00 23.50 41 15 11 75" : "51.00 19.50 35 13 9 63"), url);
  if (!product) return undefined;
  return page(
    product.name,
    `<header>Your store: <b class="store">${isDublin ? "Dublin" : "London"}</b></header><main><h1>${product.name}</h1><span class="price">${isDublin ? "€" : "£"}${product.price}</span>${stock(product)}</main>`,
  );
}
