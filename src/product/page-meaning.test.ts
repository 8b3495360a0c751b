import { describe, expect, test } from "vitest";
import { extractWith, pageOf } from "../../test/support/extract.ts";
import { autoData, jsonLd, PAGE_URL, productPage } from "../../test/support/product-pages.ts";
import { viewOf } from "./view.ts";

const PRICE = '<p class="price">$49.99</p>';
const BUY = "<button>Add to cart</button>";
const DISABLED = "<button disabled>Add to cart</button>";

describe("stock", () => {
  test.each([
    ["<ul><li>Availability: Out Of Stock</li></ul>", BUY, "", "out_of_stock"],
    ["<dl><dt>Verfügbarkeit</dt><dd>Nicht auf Lager</dd></dl>", BUY, "InStock", "out_of_stock"],
    ["<p>Out of stock</p>", BUY, "", "out_of_stock"],
    ["<ul><li><b>0</b> Units in Stock</li></ul>", BUY, "", "out_of_stock"],
    ['<span class="availability">Esaurito</span>', DISABLED, "InStock", "out_of_stock"],
    ["", '<button class="btn" disabled>Sold out</button>', "InStock", "out_of_stock"],
    ['<p class="stock in-stock">Op voorraad</p>', BUY, "OutOfStock", "in_stock"],
    ['<p class="stock">Available on backorder</p>', BUY, "InStock", "backorder"],
    ['<p class="stock">Sur commande</p>', BUY, "PreOrder", "backorder"],
    ["<p>Availability: Pre-Order</p>", BUY, "BackOrder", "preorder"],
    ["", '<button class="btn">Pre-order now</button>', "InStock", "preorder"],
    ["", BUY, "BackOrder", "backorder"],
    ['<p class="stock">Out of stock</p>', "", "Discontinued", "out_of_stock"],
    ['<p class="stock" hidden>In stock</p><p class="stock">Out of stock</p>', BUY, "", "out_of_stock"],
    [
      '<style>.gone{display:none}</style><p class="stock gone">Out of stock</p><p class="stock">In stock</p>',
      BUY,
      "",
      "in_stock",
    ],
    ['<p class="sold-out-message">Sold out</p>', BUY, "InStock", "in_stock"],
    [
      '<p class="msg-in-stock">In stock</p><p class="msg-out-of-stock">Out of stock</p>',
      BUY,
      "OutOfStock",
      "out_of_stock",
    ],
    ["<p>Notify me when <b>in stock</b></p>", "", "", null],
    ['<p class="pickup-availability">Unavailable</p>', BUY, "", "in_stock"],
    ["<p>Availability: 2-3 Days</p>", BUY, "", null],
    ["<p>Availability: 2-3 Days</p>", BUY, "BackOrder", "backorder"],
    ["<dl><dt>Availability</dt><dd>2 to 3 business days</dd></dl>", BUY, "", null],
    ["<dl><dt>Verfügbarkeit:</dt><dd>4–6 Wochen</dd></dl>", BUY, "", null],
    ["<p>Availability:</p><p>30 days to return it</p>", BUY, "", "in_stock"],
  ])("of %j with %j, declared %j, is %s", (body, button, declared, state) => {
    const head = declared && jsonLd({ offers: { price: 49.99, availability: `https://schema.org/${declared}` } });
    expect(autoData(productPage(PRICE + body, { head, button })).availability).toBe(state);
  });
});

test.each([
  ["<li>Product Code: Product 15</li>", "Product 15"],
  ["<li>Model: DVD-RPMK</li>", "DVD-RPMK"],
  ["<p><b>Artikelnummer:</b> 77-104</p>", "77-104"],
  ["<p>Model: Cordless</p>", "40412"],
  ["<p>SKU: N/A</p>", "40412"],
])("the SKU beside %s is %s", (body, sku) => {
  expect(autoData(productPage(PRICE + body), { url: "https://shop.example/index.php?product_id=40412" }).sku).toBe(sku);
});

describe("the kind of a page", () => {
  const card = (name) => `<li><a href="/p/${name}"><img src="x.jpg">${name}</a><span class="price">$5.00</span></li>`;
  const grid = `<ul>${["Saw", "Rasp", "File"].map(card).join("")}</ul>`;
  const page = (title, body) =>
    `<title>${title}</title><p>Free shipping over <b class="price">$50</b></p><main>${body}</main>`;
  const kindOf = (html) => viewOf({ page: pageOf(html, { url: PAGE_URL }) }).kind();
  const outcomeOf = (html, rules = {}) =>
    extractWith({ fields: { price: { strategies: [{ type: "css", selector: ".price" }] } }, ...rules }, html).outcome;

  test.each([
    ["404 Not Found – Acme", ""],
    ["Acme", "<h1>Oops! That page can’t be found.</h1>"],
    ["Acme", "<h1>404</h1>"],
    ["Acme | Fehler 404", ""],
    ["Laden", "<h1>Diese Seite wurde leider nicht gefunden</h1>"],
    ["Boutique - Page introuvable", ""],
    ["Tienda", "<h1>Lo sentimos, página no encontrada</h1>"],
    ["Sklep", "<h1>Nie znaleziono strony</h1>"],
    ["Магазин", "<h1>Ошибка 404. Страница не найдена</h1>"],
    ["店", "<h1>ページが見つかりません</h1>"],
    ["Product not found!", "<h1>Product not found!</h1>"],
    ["Acme", "<h1>Sorry, we couldn't find that page</h1>"],
    ["Acme", "<h1>The page you requested does not exist</h1>"],
  ])("titled %j, with %j, is gone", (title, heading) => {
    expect(kindOf(page(title, heading + grid))).toBe("not-found");
    expect(outcomeOf(page(title, heading + grid))).toBe("gone");
  });

  test.each([
    ["404 Not Found T-shirt", "<h1>404 Not Found T-shirt</h1>"],
    ["Peugeot 404 | Acme", "<h1>Peugeot 404</h1>"],
    ["Hinge - 404 - Acme", "<h1>Hinge</h1>"],
    ["Not Found", `<h1>Not Found</h1>${jsonLd({ name: "Not Found", offers: { price: 49.99 } })}`],
    ["Drill", "<div hidden><h1>Page not found</h1></div><h1>Drill</h1>"],
  ])("titled %j is a product's", (title, heading) => {
    expect(kindOf(page(title, heading + PRICE + BUY))).toBe("product");
  });

  test("is empty, not gone, where the spec's marker says so", () => {
    expect(outcomeOf(page("Search", '<h1 class="none">Nothing found</h1>'), { page: { empty: [".none"] } })).toBe(
      "empty",
    );
  });

  test("is told from its cards, price and wall signs", () => {
    const pages = [
      page("Saws", `<h1>Saws</h1>${grid}`),
      productPage(PRICE + grid),
      page("About", "<h1>About</h1>"),
      "<title>Just a moment</title>",
    ];
    expect(pages.map(kindOf)).toEqual(["listing", "product", "other", "wall"]);
    expect(
      viewOf({ page: pageOf(pages[0]) })
        .cards()
        .map((cards) => cards.length),
    ).toEqual([3]);
  });

  test.each([
    ["Forbidden", '<b class="pris">129:-</b>'],
    ["Access Denied", "<p>Cena: 49,-</p>"],
    ["Just a Moment", "<button>Lägg i varukorgen</button>"],
    ["Forbidden", "<p>Tillfälligt slut</p>"],
  ])("titled %s, with %s, is no wall", (title, body) => {
    expect(kindOf(`<meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`)).not.toBe("wall");
  });
});
