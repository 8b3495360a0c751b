import { describe, expect, test } from "vitest";
import { extractWith, pageOf } from "../../../test/support/extract.ts";
import { autoData, jsonLd, productPage, recordOf } from "../../../test/support/product-pages.ts";
import { viewOf } from "../view.ts";

const tag = (text) => `<span class="price">${text}</span>`;
const rolesIn = (body, options = {}) =>
  viewOf({ page: pageOf(productPage(body, options)) })
    .amounts()
    .map(({ value, role }) => `${value} ${role}`);

describe("an amount that is not the price", () => {
  test.each([
    ["reference", `<p>Lowest price in the last 30 days: ${tag("€45.00")}</p>`],
    ["reference", `<p>Niedrigster Gesamtpreis der letzten 30 Tage: ${tag("45,00 €")}</p>`],
    ["reference", `<div><div>Prezzo più basso negli ultimi 30 giorni</div>${tag("45,00 €")}</div>`],
    ["reference", `<p>${tag("45,00 zł")} najniższa cena z 30 dni przed obniżką</p>`],
    ["reference", `<p>Lägsta pris senaste 30 dagarna ${tag("45 kr")}</p>`],
    ["reference", `<p>30-Tage-Bestpreis: <s>45,00 €</s></p>`],
    ["reference", `<p>Prix le plus bas des 30 derniers jours : ${tag("45,00 €")}</p>`],
    ["member", `<p>${tag("£45.00")} Clubcard Price</p>`],
    ["member", `<p>Medlemspris ${tag("45:-")}</p>`],
    ["member", `<div><div>${tag("45,00 €")}</div><div>für Mitglieder</div></div>`],
    ["member", `<p>Precio socios: ${tag("45,00 €")}</p>`],
    ["member", `<p>${tag("45,00 Kč")} s kartou</p>`],
    ["member", `<p>${tag("45,00 €")} avec la carte de fidélité</p>`],
    ["member", `<p class="loyalty-price">$45.00</p>`],
    ["member", `<p>Subscribe &amp; save: ${tag("$45.00")}</p>`],
    ["instalment", `<p>or 4 interest-free payments of ${tag("$45.00")} with Shop Pay</p>`],
    ["instalment", `<p>oder 12 Raten à ${tag("45,00 €")}</p>`],
    ["instalment", `<div><span>Od</span> ${tag("45,00 zł")} <span>miesięcznie</span></div>`],
    ["instalment", `<p>Delbetala från ${tag("45 kr")}/mån</p>`],
    ["instalment", `<p>em até 10x de ${tag("R$ 45,00")} sem juros</p>`],
    ["instalment", `<p>ou payez en 3 fois ${tag("45,00 €")}</p>`],
    ["instalment", `<p>${tag("45,00 €")} al mese</p>`],
    ["used", `<p>Gebraucht ab ${tag("45,00 €")}</p>`],
    ["used", `<p>Refurbished: ${tag("$45.00")}</p>`],
    ["unit", `<p>(${tag("45,00 €")} / kg)</p>`],
    ["unit", `<p>Grundpreis: ${tag("45,00 €")}</p>`],
    ["tier", `<p>10 or more ${tag("$45.00")}</p>`],
    ["fee", `<p>Free shipping over ${tag("$45")}</p>`],
    ["fee", `<p>Livraison offerte dès ${tag("45 €")}</p>`],
    ["fee", `<p>Versandkostenfrei ab ${tag("45 €")}</p>`],
    ["fee", `<p>zzgl. ${tag("45,00 €")} Versand</p>`],
    ["saving", `<p>Du sparst ${tag("45,00 €")}</p>`],
    ["saving", `<p>${tag("-$45.00")}</p>`],
    ["net", `<p>${tag("£45.00")} ex. VAT</p>`],
    ["net", `<p>Cena bez DPH: ${tag("45,00 €")}</p>`],
  ])("is %s in %s", (role, line) => {
    const price = `<p>${tag("49,99 €")}</p>`;
    expect(rolesIn(line + price)).toEqual([`45 ${role}`, "49.99 current"]);
    expect(rolesIn(price + line)).toEqual(["49.99 current", `45 ${role}`]);
    expect(autoData(productPage(line + price))).toMatchObject({ price: "49.99", list_price: null });
  });

  test.each([
    ["£45.00 Member price £49.99", ["45 member", "49.99 current"]],
    ["£49.99 Member price £45.00", ["49.99 current", "45 member"]],
    ["£41.66 ex VAT £49.99 inc VAT", ["41.66 net", "49.99 current"]],
    ["netto 41,66 € brutto 49,99 €", ["41.66 net", "49.99 current"]],
    ["£41.66 (£49.99 inc VAT)", ["41.66 net", "49.99 current"]],
    ["$60.00 RRP Now $49.99", ["60 former", "49.99 current"]],
    ["49,99 € statt 60,00 €", ["49.99 current", "60 former"]],
    ["49,99 – 60,00 €", ["49.99 current", "60 reference"]],
    ["$49.99 Shipping $4.99", ["49.99 current", "4.99 fee"]],
    ["Members $45.00 Non-members $49.99", ["45 member", "49.99 current"]],
  ])("shares the words of %s", (text, roles) => {
    expect(rolesIn(`<p class="price">${text}</p>`)).toEqual(roles);
  });
});

test.each([
  `${tag("$49.99")} <span>Shipping calculated at checkout</span>`,
  `${tag("$49.99")} <span>Members save 10%</span>`,
  `${tag("49,99 €")} <small>inkl. MwSt. zzgl. Versand</small>`,
  `<div><p>Lowest price guarantee</p>${tag("$49.99")}</div>`,
  `<div><p>30 days to return</p>${tag("$49.99")}</div>`,
  `<div><p>Free delivery</p>${tag("$49.99")}</div>`,
  `<div><p>Save 20%</p>${tag("$49.99")}</div>`,
  `<div><p>Extra large</p>${tag("$49.99")}</div>`,
  `<div><p>Delivery in 2 days</p>${tag("$49.99")}</div>`,
  `<div><a href="/brands/bolt"><img src="b.png">Bolt</a>${tag("$49.99")}</div>`,
  `<aside>${tag("$49.99")}<button>Add to cart</button></aside>`,
  `<p class="hidden md:block text-base price">$49.99</p>`,
  `<p>${tag("£49.99")} ex. VAT</p>`,
  `<p class="price">$49.99 <span><i>–</i>40<i>%</i></span></p>`,
])("the price stays the price in %s", (body) => {
  expect(rolesIn(body)).toEqual(["49.99 current"]);
});

describe("the list price", () => {
  test.each([
    '<span class="prix-barre">60,00 €</span> <span class="prix">49,99 €</span>',
    '<span class="precio-antes">60,00 €</span><br><span class="precio">49,99 €</span>',
    '<style>.x1{color:grey;text-decoration:line-through}</style><p>Ours <b class="x0">$49.99</b></p><p>Theirs <b class="x1">$60.00</b></p>',
    '<b class="normalprice">$60.00</b> <b class="special-price">$55.00</b><br><b class="sale-price">Sale: $49.99</b>',
  ])("is read from %s", (body) => {
    expect(autoData(productPage(body))).toMatchObject({ price: "49.99", list_price: "60.00" });
  });

  test.each([
    [
      "a range's top",
      `<p class="price">$49.99 to $60.00<span class="sr-only">Price range: $49.99 through $60.00</span></p>`,
    ],
    ["a multipack's", `${tag("$49.99")}<ul><li>Pack of 3 <s>$149.97</s> <b>$129.00</b></li></ul>`],
    [
      "an unselected option's",
      `${tag("$49.99")}<div><input type="radio" id="a" checked><label for="a">1× $49.99</label><input type="radio" id="b"><label for="b">Duo <del>$99.98</del> $89.00</label></div>`,
    ],
    ["another product's", `${tag("$49.99")}<div class="cross-sell"><del>$60.00</del> $55.00</div>`],
    ["a hidden one", `<del class="d-none">$60.00</del>${tag("$49.99")}`],
  ])("is not %s", (_name, body) => {
    expect(autoData(productPage(body))).toMatchObject({ price: "49.99", list_price: null });
  });
});

test.each([
  "<table><tr><th>Quantity<th>Price<tr><td>1<td>$49.99<tr><td>10<td>$45.00<tr><td>50<td>$40.00</table>",
  "<table><tr><td>1–9<td>49,99 €<tr><td>10–49<td>45,00 €<tr><td>50+<td>40,00 €</table>",
  "<table><tr><th>Aantal<th>1<th>10<th>50<tr><th>Prijs<td>€ 49,99<td>€ 45,00<td>€ 40,00</table>",
  `<ul><li>ab 1 Stück ${tag("49,99 €")}<li>ab 10 Stück ${tag("45,00 €")}<li>ab 50 Stück ${tag("40,00 €")}</ul>`,
])("the price of one is read from the tiers %s", (body) => {
  expect(autoData(productPage(body))).toMatchObject({ price: "49.99", list_price: null });
});

test("a shop that declares its net price, and adds the gross one in brackets, sells by the net price", () => {
  const body = '<p class="price">£41.66 <small>ex. VAT (£49.99 inc. VAT)</small></p>';
  expect(autoData(productPage(body, { head: jsonLd({ offers: { price: 41.66 } }) })).price).toBe("41.66");
  expect(autoData(productPage(body)).price).toBe("49.99");
});

describe("another product's amount", () => {
  const card = (name, price) => `<li><a href="/p/${name}">${name}</a> ${tag(price)}</li>`;
  test.each([
    ...["cross-sell", "up-sells", "also-bought", "sponsored", "accessories", "sidebar"].map(
      (name) => `<div class="${name}">${tag("$4.50")}</div>`,
    ),
    `<ul>${card("Saw", "$4.50")}${card("Rasp", "$6.00")}</ul>`,
    `<section><h2>Das könnte Ihnen auch gefallen</h2><p>Säge ${tag("4,50 €")}</p></section>`,
    `<h3>Produits similaires</h3><div>Scie ${tag("4,50 €")}</div>`,
    `<div><a href="/p/saw"><img src="s.jpg"></a><a href="/p/saw">Fine hand saw</a>${tag("$4.50")}</div>`,
  ])("is not taken where the product has no price: %s", (other) => {
    const soldOut = '<p class="stock">Currently unavailable</p>';
    expect(autoData(productPage(soldOut, { before: other, button: "" }))).toMatchObject({
      price: null,
      availability: "out_of_stock",
    });
    expect(autoData(productPage(soldOut + other, { button: "" })).price).toBeNull();
  });
});

test("what React streams last is read where it will stand", () => {
  const body = `<!--$?--><template id="B:3"></template><p>…</p><!--/$--><p>${"A fine tool. ".repeat(200)}</p><p>Bits for ${tag("$7.95")}</p>`;
  const streamed = `<div hidden id="S:3"><b>$49.99</b><button>Add to cart</button></div></body>`;
  expect(autoData(productPage(body, { button: "" }).replace("</body>", streamed))).toMatchObject({
    price: "49.99",
    availability: "in_stock",
  });
});

test("a code beside the shown price is its currency, whatever the data declares", () => {
  const head = jsonLd({ offers: { price: 35, priceCurrency: "USD" } });
  for (const body of [tag("$49.99 AUD"), `<p>${tag("$49.99")} <abbr>AUD</abbr></p>`, tag("AUD $49.99")])
    expect(autoData(productPage(body, { head }))).toMatchObject({ price: "49.99", currency: "AUD" });
});

describe.each(["COLLECTION 05 TOP TRF", "Glass 12 CUP coffee maker"])("%s", (name) => {
  const read = (strategy, prices, declared) => {
    const html = `<title>${name}</title>${jsonLd({ name, offers: { price: declared } })}<h1>${name}</h1><div>${prices}</div><button>Add to cart</button>`;
    return recordOf({ price: [strategy, { type: "auto" }] }, html).data.price;
  };

  test("is no price in another currency, which would hide the real one's role", () => {
    const prices = `<div>ab 5 Stück ${tag("10.95 EUR")}</div>${tag("12.95 EUR")}`;
    expect(read({ type: "css", selector: ".price" }, prices, 12.95)).toBe("12.95");
  });

  test("does not let data that lags behind the page pass", () => {
    expect([null, "11.95"]).toContain(read({ type: "ld+json", path: "offers.price" }, tag("11.95 EUR"), 12.95));
  });
});

test("a struck amount gives way to the price in its own tag, though another tag has another former price", () => {
  const box = `<div><del><b class="box">$66.75</b></del> <b class="box">$53.75</b></div>`;
  const words = `<p>${"Sold and sent by the maker. ".repeat(10)}</p>`;
  const body = `<div><del>$88.99</del> ${tag("$53.75")}</div><p>${"Cordless and light. ".repeat(4)}</p><p>${tag("$65.27")}</p><button>Add to cart</button>${words}${box}`;
  expect(recordOf({ price: { type: "css", selector: ".box" } }, productPage(body)).data.price).toBe("53.75");
});

describe("a selector whose text holds several numbers", () => {
  const read = (text, field = "price") => {
    const { data, errors } = recordOf(
      { [field]: { type: "css", selector: "#p" } },
      productPage(`<p id="p">${text}</p>`),
    );
    return data[field] ?? errors[0]?.category;
  };
  test.each([
    "3 Farben ab 49,99 €",
    "12 offers from $49.99",
    "New (7) from $49.99",
    "4色 ¥49.99",
    "Was $60.00 Now $49.99",
    "Antes 60,00 € Ahora 49,99 €",
    "2 kg bag, was £60, now £49.99",
    "$49.99 Save $10.01",
    "49,99 € (9,99 €/kg)",
    '<span class="price-old">$60.00</span> <span>$49.99</span>',
  ])("reads the price of %s", (text) => {
    expect(read(text)).toBe("49.99");
  });

  test("reads the former price for `list_price`", () => {
    expect(read("Was $60.00 Now $49.99", "list_price")).toBe("60.00");
  });

  test.each([
    "2 for $5",
    "10 to 20 €",
    "$10 - $20",
    "49 statt 59 €",
    "<span>599</span> <span>499 kr</span>",
    "<span>599</span>&nbsp;<span>499 kr</span>",
    "<span>1</span> <span>299 kr</span>",
    "Small $10 Large $20",
  ])("refuses %s", (text) => {
    expect(read(text)).toBe("ambiguous_value");
  });

  test("joins thousands whose space has an element of its own", () => {
    expect(read("<span>1</span><span>&nbsp;</span><span>299</span> kr")).toBe("1299.00");
  });
});

test("`explain` lists the amounts that `auto` saw, and says why none won", () => {
  const body = `<p>Small ${tag("$10.00")}</p><p>Large ${tag("$20.00")}</p><p class="ship">Shipping: $4.00</p>`;
  const { explanation } = extractWith(
    { fields: { price: { strategies: [{ type: "auto" }] } } },
    productPage(body),
    {},
    { explain: true },
  );
  expect(explanation[0].price[0].seen).toEqual([
    "10.00  current, at `span.price`",
    "20.00  current, at `span.price`",
    "4.00  fee, at `p.ship`; is a fee or a threshold (`shipping`)",
    "25.00  current, at `footer`; is in the site's header, menu or footer",
    "no value: 10.00 and 20.00 have about as much in their favour",
  ]);
});

test("the higher of two amounts is a former price where a saving is their difference", () => {
  const body = "<p>Our offer <b>$99.95</b> against <b>$114.95</b></p><p>You save $15.00</p>";
  expect(rolesIn(body)).toEqual(["99.95 current", "114.95 former", "15 saving"]);
});

test.each([
  ['<i class="normalprice">$49.99</i> <i class="specialPrice">$39.99</i>', "39.99"],
  ["$29.99 <i>Sale: $26.99</i>", "26.99"],
  ['<i class="normalprice">$39.99</i> <i class="specialPrice">$30.00</i><br><i>Sale: $27.00</i>', "27.00"],
  ["<i>$29.99</i> <i>$26.99</i>", null],
])("a selector for all of %s reads %s", (amounts, price) => {
  const page = productPage(`<p id="prices">${amounts}</p>`);
  expect(recordOf({ price: { type: "css", selector: "#prices" } }, page).data.price).toBe(price);
});
