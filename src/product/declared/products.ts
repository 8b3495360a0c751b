// The page's own product, as each syntax declares it.
import type { Element } from "domhandler";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { ancestry } from "../names.ts";
import { type ChosenOffer, chooseOffer } from "../offers/choose.ts";
import type { Offer } from "../offers/offer.ts";
import { addressMatch, titleMatch } from "../page-identity.ts";
import type { ProductView } from "../view.ts";
import type { Graph } from "./graph.ts";
import { type Item, ownValues, textOf, typesOf } from "./item.ts";
import { jsonLd } from "./json-ld.ts";
import { mainProductOf } from "./main-product.ts";
import { microdata } from "./microdata.ts";
import { offersOf } from "./offers.ts";
import type { Syntax, SyntaxName } from "./syntax.ts";

export interface DeclaredProduct {
  source: SyntaxName;
  graph: Graph;
  product: Item;
  offers: Offer[];
  /** Not a getter: one in an object literal keeps the whole page alive until a full collection. */
  choice(): ChosenOffer | undefined;
  /** It is from a JSON block that had to be repaired. */
  repaired: boolean;
}

export function declaredProducts(view: ProductView): DeclaredProduct[] {
  return [jsonLd, microdata].flatMap((syntax) => declaredProduct(view, syntax) ?? []);
}

export function declaredProduct(view: ProductView, syntax: Syntax): DeclaredProduct | undefined {
  const source = syntax.name;
  return view.once(source, () => {
    const { page } = view;
    const { graph, intact } = syntax.graphs({ page });
    const product = mainProductOf(graph, page) ?? loneOffer(graph);
    if (!product || isElsewhere(page, product)) return undefined;
    const offers = offersOf({ graph, view }, product);
    return {
      source,
      graph,
      product,
      offers,
      choice: () => view.once(`${source} offer`, () => chooseOffer(view, offers)),
      repaired: intact !== undefined && !mainProductOf(intact, page),
    };
  });
}

/** Themes put `itemprop` outside the product's `itemscope`, or have none. One that the page has only once still counts. */
export function strayProperty(page: Page, name: string): Element | undefined {
  const [element, other] = page.all(compileSelector(`[itemprop="${name}"]`));
  const isInProduct = (own: Element): boolean =>
    ancestry(own).some(({ attribs }) => /product/i.test(attribs.itemtype ?? ""));
  return element && !other && !isInProduct(element) ? element : undefined;
}

/** Some pages mark up their one offer, and no product. */
function loneOffer(graph: Graph): Item | undefined {
  const offers = graph.mentions.filter(({ item }) => typesOf(item).some((type) => /^(aggregate)?offer$/.test(type)));
  return offers.length === 1 && !offers[0]?.parent ? { offers: offers[0]?.item } : undefined;
}

/** The only product that a page marks up may be one that it recommends. */
function isElsewhere(page: Page, product: Item): boolean {
  const [url, name] = ["url", "name"].map((property) => textOf(ownValues(product, property)));
  return url !== undefined && name !== undefined && addressMatch(page, url) < 0 && titleMatch(page, name) === 0;
}
