// The words by which drafting tells a good name for a rule from a poor one.

/** These say how an element looks or what state it is in, not what it is. */
export const LAYOUT_OR_STATE =
  /[:[\]/!@]|on-?sale|with-|^(is|has|u|col|[mp][trblxyse]?|[wh]|d|bg|gap|font|text|flex|grid|items|justify|align|leading|border|rounded|float|pull|fs|fw|hidden|visible|btn|img|list-un\w+|display|position|truncate|basis|aspect|overflow)(-|$)|^(row|col|flex|grid|block|inline|relative|absolute|container|wrapper|inner|clear|clearfix|left|right|center|bold|small|large|hidden|active|selected|open|first|last|odd|even|show|toggle|back|lazy\w*|sale|instock|simple|radius|icon|inline-\w+|\w+-font|(order|shrink|grow|transition|heading|title)-(\d+|opacity))$/i;

/** Other words that markup uses for the commonest fields. */
export const SYNONYMS = [
  ["name", "title", "headline", "heading"],
  ["author", "byline", "creator"],
  ["sku", "mpn", "articlenumber", "itemnumber", "itemno", "artikelnummer", "productcode"],
  ["gtin", "ean", "upc", "isbn", "barcode"],
  ["brand", "manufacturer", "vendor"],
  ["availability", "avail", "stock", "instock", "inventory"],
  ["image", "img", "photo"],
  ["price", "preis", "prix", "precio", "prezzo", "preco", "prijs", "pris", "cena"],
];

/** For `page.require`. */
export const CONTENT_WORDS = "product pdp detail item article listing results catalog category".split(" ");
/** A marker with one of these tells which store or currency a page is of. */
export const CHOICE_WORDS = new Set(
  "store branch location postcode zip region country market currency locale lang language selected".split(" "),
);
/** `.product-type-simple` and `#product-music` name one of a shop's templates. */
export const ONE_TEMPLATE = /type|simple|general|variable|configurable|bundle|template|layout|cat(egory)?[-_]|stock/i;
export const OUTCOME_WORDS = {
  empty: /empty|no ?(results|products|items|hits)|zero/,
  gone: /gone|not ?found|removed|discontinued|error|missing|closed|unavailable/,
  denied: /log ?in|sign ?in|consent|captcha|challenge|denied|blocked|wall/,
};

/** In a field's name, these tell its type. */
export const CODE_WORDS = new Set(
  "id sku mpn gtin ean upc isbn asin code number no zip postcode phone model name title".split(" "),
);
export const MONEY_WORDS = new Set("price msrp rrp cost fee amount shipping tax".split(" "));
