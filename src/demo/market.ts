// Five fictional tool shops over five weeks, for the demo: their specs, the team's sheet, and each day's pages.
import { sha256 } from "../model/canonical.ts";

export const LAST_DAY = 35;
/** The days of the runs before that. Not every day has one, which keeps the demo short. */
export const EARLIER_RUNS = [0, 8, 15, 22, 28, 33, 34];

/** Each with its price level. */
const SHOPS = { anvilo: 1.06, hammerhof: 1.07, norvatool: 1.08, boltwerk: 1.05, rivetbarn: 1.1 };
type Shop = keyof typeof SHOPS;

const PRODUCTS = [
  { code: "AG-125", name: "Angle grinder 125 mm", brand: "Voltaro", price: 64.9 },
  { code: "BV-100", name: "Bench vice 100 mm", brand: "Eisenhart", price: 44.9 },
  { code: "CS-165", name: "Circular saw 18 V", brand: "Voltaro", price: 149 },
  { code: "CD-18", name: "Cordless drill 18 V, two batteries", brand: "Voltaro", price: 129 },
  { code: "JS-700", name: "Jigsaw 700 W", brand: "Kestrel", price: 79.9 },
  { code: "LM-40", name: "Laser measure 40 m", brand: "Kestrel", price: 54.9 },
  { code: "MS-216", name: "Mitre saw 216 mm", brand: "Voltaro", price: 219 },
  { code: "OS-125", name: "Orbital sander 125 mm", brand: "Kestrel", price: 59.9 },
  { code: "SS-46", name: "Socket set, 46 pieces", brand: "Eisenhart", price: 39.9 },
  { code: "TW-200", name: "Torque wrench 40–200 Nm", brand: "Eisenhart", price: 69.9 },
];
type Product = (typeof PRODUCTS)[number];

const spec = (shop: Shop): string => `version: "1.0.0"
site: ${shop}.example
changelog: ["1.0.0: first rules"]
locale: en-IE
page: { gone: [".withdrawn"] }
identity: [sku]
fields:
  sku: { strategies: [{ type: css, selector: .sku }] }
  title: { strategies: [{ type: css, selector: h1 }] }
  price: { required: true, strategies: [{ type: css, selector: .price }] }
  currency: { strategies: [{ type: css, selector: .price }] }
  availability: { strategies: [{ type: css, selector: .stock }] }
`;

/** From 0 to 1, and the same on every run of the demo. */
function chance(...of: unknown[]): number {
  return Number.parseInt(sha256(of.join(" ")).slice(0, 8), 16) / 2 ** 32;
}

const OFFERS = PRODUCTS.flatMap((product) =>
  (Object.keys(SHOPS) as Shop[])
    .filter((shop) => product.code === "CD-18" || chance("stocks", shop, product.code) < 0.85)
    .map((shop) => ({ shop, product, url: `https://${shop}.example/p/${product.code.toLowerCase()}` })),
);
const fixtureOf = (shop: Shop, { code }: Product): string => `fixtures/${shop}/${code.toLowerCase()}`;

/** The team's repository. The monitor reads a page from the fixture that has its URL. */
export function marketFiles(): Record<string, string> {
  const [unwatched] = PRODUCTS as [Product];
  const rows = [...OFFERS, { product: unwatched, url: "https://newcomer.example/p/ag-125" }].map(
    ({ product: { code, name, brand, price }, url }) => [code, name, brand, `€${price.toFixed(2)}`, url].join(";"),
  );
  return Object.fromEntries([
    ["watchlist.csv", `${["Our SKU;Product;Brand;Our price;URL", ...rows].join("\n")}\n`],
    ...(Object.keys(SHOPS) as Shop[]).map((shop) => [`schemas/${shop}.yml`, spec(shop)]),
    ...OFFERS.map(({ shop, product, url }) => [`${fixtureOf(shop, product)}.expected.yml`, `url: ${url}\n`]),
  ]);
}

export function pagesOn(day: number): Record<string, string> {
  return Object.fromEntries(
    OFFERS.map(({ shop, product }) => [`${fixtureOf(shop, product)}.html`, page(shop, product, day)]),
  );
}

function page(shop: Shop, product: Product, day: number): string {
  const is = (one: Shop, code: string, from: number): boolean => shop === one && product.code === code && day >= from;
  if (shop === "rivetbarn" && day >= LAST_DAY - 1)
    return "<title>Access Denied</title><h1>Access Denied</h1><p>You don't have permission to access this page.</p>";
  if (is("norvatool", "BV-100", LAST_DAY - 20)) return '<main><p class="withdrawn">We no longer sell this.</p></main>';

  let price = usualPrice(shop, product, day);
  if (is("hammerhof", "CD-18", LAST_DAY)) price = 109.99;
  // A slip of the shop's decimal point.
  if (is("anvilo", "JS-700", LAST_DAY)) price /= 10;
  const isSoldOut = is("boltwerk", "CS-165", LAST_DAY - 3) || is("anvilo", "SS-46", LAST_DAY);
  return `<title>${product.name}</title><main>
<h1>${product.brand} ${product.name}</h1><p class="sku">${Math.floor(chance(shop, product.code) * 9e5) + 1e5}</p>
<p class="price">€${price.toFixed(2)}</p><p class="stock">${isSoldOut ? "Out of stock" : "In stock"}</p></main>`;
}

/** A shop sets each price anew about every eight days. */
function usualPrice(shop: Shop, { code, price }: Product, day: number): number {
  let setOn = day;
  while (setOn > 0 && chance("sets", shop, code, setOn) > 1 / 8) setOn--;
  return Math.round(price * (SHOPS[shop] + (chance("price", shop, code, setOn) - 0.5) * 0.18)) - 0.01;
}
