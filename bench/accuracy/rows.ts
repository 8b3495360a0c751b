// Every measure of accuracy, with the bounds that the tests hold it to. Raise a bound with its figure.
import { measureAuto, measureModern } from "./auto.ts";
import { measurePlainDisputes } from "./disputes.ts";
import { measureDraftedShops } from "./drafted-shops.ts";
import { measureDrafts } from "./drafts.ts";
import { measureEncodings } from "./encodings.ts";
import { measureFaults } from "./faults.ts";
import { historyPages, shopPages, stockPages } from "./labelled-pages.ts";
import { measureListings } from "./listings.ts";
import { measureMonitoring } from "./monitoring.ts";
import { measurePrices } from "./prices.ts";
import { measureProducts } from "./products.ts";
import { measureHistory, measureRedesigns, measureSeeded } from "./repairs.ts";
import { measureStructuredData } from "./structured-data.ts";
import { measureWalls } from "./walls.ts";

interface Measure {
  figures: Record<string, number>;
  /** What went wrong, a line each. */
  notes: string[];
}

interface Row {
  about: string;
  measure(): Measure | Promise<Measure>;
  atLeast: Record<string, number>;
  atMost?: Record<string, number>;
}

const NONE_WRONG = { "price wrong": 0, "currency wrong": 0, "availability wrong": 0, "sku wrong": 0 };

export const ROWS: Record<string, Row> = {
  prices: {
    about: "price strings, with no locale",
    measure: measurePrices,
    atLeast: { right: 480 },
    atMost: { wrong: 0 },
  },
  products: {
    about:
      "auto on Zyte's benchmark; * corrects eight labels that read thousands as decimals, or give the price without tax",
    measure: measureProducts,
    atLeast: {
      "price F1": 0.886,
      precision: 0.892,
      "SKU F1": 0.936,
      "sold out F1": 0.8,
      "price F1*": 0.993,
      "precision*": 1,
    },
  },
  modern: {
    about: "auto on present-day shops",
    measure: () => measureModern(false),
    atLeast: { "price right": 34, "currency right": 28, "availability right": 29, "sku right": 18 },
    atMost: NONE_WRONG,
  },
  "modern-held-out": {
    about: "auto on the present-day shops that were set aside",
    measure: () => measureModern(true),
    atLeast: { "price right": 22, "currency right": 17, "availability right": 17, "sku right": 12 },
    atMost: NONE_WRONG,
  },
  shops: {
    about: "auto on OpenCart, WooCommerce and Zen Cart",
    measure: () => measureAuto(shopPages()),
    atLeast: {
      "price right": 395,
      "list_price right": 395,
      "currency right": 148,
      "availability right": 391,
      "sku right": 391,
    },
    atMost: NONE_WRONG,
  },
  stock: {
    about: "auto on retailers' pages in and out of stock",
    measure: () => measureAuto(stockPages()),
    atLeast: { "price right": 11, "availability right": 18 },
    atMost: { "availability wrong": 0 },
  },
  "retail-history": {
    about: "auto across retailers' redesigns",
    measure: () => measureAuto(historyPages()),
    atLeast: { "price right": 28, "currency right": 29 },
  },
  faults: {
    about: "small pages that are easy to misread",
    measure: measureFaults,
    atLeast: { right: 46 },
  },
  "false-disputes": {
    about: "product pages on which a right value is disputed, of any plain strategy that reads it",
    measure: measurePlainDisputes,
    atLeast: { pages: 822 },
    atMost: { disputed: 1 },
  },
  monitoring: {
    about: "the monitor on a few real pages that change from day to day; bench/monitoring.ts runs them all",
    measure: () => measureMonitoring(1, { shops: 4 }),
    atLeast: { runs: 230 },
    atMost: { wrong: 0, "withheld in trade": 0 },
  },
  walls: {
    about: "every file of the corpus, of which three are walls",
    measure: measureWalls,
    atLeast: { found: 3 },
    atMost: { mistaken: 0 },
  },
  "structured-data": {
    about: "JSON-LD and microdata values that some path reads",
    measure: measureStructuredData,
    atLeast: { reachable: 3162 },
  },
  encodings: { about: "html5lib's encoding cases", measure: measureEncodings, atLeast: { right: 82 } },
  swde: {
    about: "new from three labelled pages a site, scored on the rest",
    measure: measureDrafts,
    atLeast: { right: 482 },
  },
  listings: {
    about: "new from one saved listing a shop: the count, the first prices and links, and the next page",
    measure: measureListings,
    atLeast: { right: 14, "currency right": 14 },
    atMost: { "currency wrong": 0 },
  },
  "drafted-shops": {
    about: "new from up to three pages a shop with nothing stated, scored on all of its pages",
    measure: measureDraftedShops,
    atLeast: { pages: 495, "unseen prices right": 342 },
    atMost: { "falsely disputed": 1, "wrong values": 1 },
  },
  redesigns: {
    about: "repair of fields across real redesigns",
    measure: measureRedesigns,
    atLeast: { right: 46, "survivors untouched": 66, "survivors unharmed": 72 },
    atMost: { wrong: 0 },
  },
  "redesigns-backwards": {
    about: "repair of every field across the same redesigns, from the later page to the earlier",
    measure: () => measureRedesigns({ backwards: true }),
    atLeast: { right: 110 },
    atMost: { wrong: 2 },
  },
  "seeded-redesigns": {
    about: "repair from five pages of a seeded redesign, scored on the rest",
    measure: measureSeeded,
    atLeast: { right: 2411 },
    atMost: { wrong: 0 },
  },
  "repair-history": {
    about: "repair of prices across retailers' redesigns",
    measure: measureHistory,
    atLeast: { right: 10 },
  },
};

/** The bounds that these figures break. A figure that is missing breaks its bound. */
export function breaches({ atLeast, atMost = {} }: Row, figures: Measure["figures"]) {
  const tell =
    (words: string) =>
    ([name, bound]) =>
      `${name} is ${figures[name]}, and must be ${words} ${bound}`;
  return [
    ...Object.entries(atLeast)
      .filter(([name, bound]) => !(figures[name] >= bound))
      .map(tell("at least")),
    ...Object.entries(atMost)
      .filter(([name, bound]) => !(figures[name] <= bound))
      .map(tell("at most")),
  ];
}
