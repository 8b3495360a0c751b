// What names in markup say: whether a person wrote them, and whether they speak of a field.

const TOOL_PREFIX = /^(css|sc|jsx|jss|svelte|emotion|astro|ng-tns|_ng\w+)-/;
const LAYOUT_OR_STATE =
  /[:[\]/!@]|^(is|has|u|col|[mp][trblxyse]?|[wh]|d|bg|gap|font|text|flex|grid|items|justify|align|leading|border|rounded|float|pull|fs|fw|hidden|visible)-|^(row|col|flex|grid|block|inline|relative|absolute|container|wrapper|inner|clear|clearfix|left|right|center|bold|small|large|hidden|active|selected|open|first|last|odd|even)$/i;

/** Other words that markup uses for the commonest fields. */
const SYNONYMS = [
  ["name", "title", "headline", "heading"],
  ["author", "byline", "creator"],
  ["sku", "mpn", "articlenumber", "itemnumber", "itemno", "artikelnummer", "productcode"],
  ["gtin", "ean", "upc", "isbn", "barcode"],
  ["brand", "manufacturer", "vendor"],
  ["availability", "avail", "stock", "instock", "inventory"],
  ["image", "img", "photo"],
  ["price", "preis", "prix", "precio", "prezzo", "preco", "prijs", "pris", "cena"],
];

const FORMER_PRICE = new Set(
  "old was list regular original compare strike strikethrough struck crossed through before previous former rrp msrp uvp del".split(
    " ",
  ),
);
const OTHER_AMOUNT = new Set(
  "save saving savings shipping fee excl unit monthly payments instalment instalments installment installments min max low high".split(
    " ",
  ),
);
const OTHER_PRODUCTS =
  "related recommended recommendations recommendation similar carousel recently upsell crosssell".split(" ");
const ELSEWHERE = new Set([
  ...OTHER_PRODUCTS,
  ..."nav aside footer breadcrumb breadcrumbs sidebar menu share social minicart".split(" "),
]);

/** `productPrice__now` is product, price and now. */
export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** A class or id that a build tool made, or that holds a record's number: the next release or page has another. */
export function isGenerated(name: string): boolean {
  const parts = name.split(/[-_:.]+/).filter(Boolean);
  return TOOL_PREFIX.test(name) || parts.some(isRandom) || !wordsOf(name).some((word) => word.length > 2);
}

function isRandom(part: string): boolean {
  const humps = part.match(/[a-z][A-Z]/g)?.length ?? 0;
  const isJumbled = humps >= 2 ? part.length / (humps + 1) < 3 : /^[a-z]{1,2}[A-Z]{2,}[a-z]{1,2}$/.test(part);
  return (
    isJumbled ||
    /\d[A-Z]$|^[a-z]{1,2}[A-Z]{2,}\d/.test(part) ||
    /\d{3}|\d[a-z]+\d|^[a-z]{0,3}\d+[a-z]{2,}$|[a-z]\d+[a-z]{1,3}$/i.test(part) ||
    /[b-df-hj-np-tv-xz]{6}|^[b-df-hj-np-tv-xz]{5}$/.test(part)
  );
}

/** The part of a generated name that a person wrote: `Price_value` of `Price_value__a1B2c`. */
export function stemOf(name: string): string | undefined {
  const [, stem] = /^(.{4,}?[-_]+)[^-_]+$/.exec(name) ?? [];
  return stem !== undefined && !isGenerated(stem) ? stem : undefined;
}

export function isPresentational(className: string): boolean {
  return LAYOUT_OR_STATE.test(className);
}

export function fieldWords(name: string): string[] {
  const own = wordsOf(name);
  return [...new Set([...own, ...SYNONYMS.filter((group) => group.some((word) => own.includes(word))).flat()])];
}

/** Run-together names count: `saleprice` speaks of `price`. */
export function speaksOf(words: readonly string[], wanted: readonly string[]): boolean {
  return words.some((word) => wanted.some((one) => (one.length > 3 ? word.includes(one) : word === one)));
}

export function speaksOfFormerPrice(words: readonly string[]): boolean {
  return words.some((word) => FORMER_PRICE.has(word.replace(/price$/, "")));
}

export function speaksOfOtherAmount(words: readonly string[]): boolean {
  return words.some((word) => OTHER_AMOUNT.has(word));
}

export function speaksOfElsewhere(words: readonly string[]): boolean {
  return words.some((word) => ELSEWHERE.has(word));
}

export function speaksOfOtherProducts(words: readonly string[]): boolean {
  return words.some((word) => OTHER_PRODUCTS.includes(word));
}
