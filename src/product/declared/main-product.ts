import { groupBy, remember } from "../../model/collections.ts";
import type { Page } from "../../page/page.ts";
import { keepHighest } from "../highest.ts";
import { addressMatch, titleMatch, wordsOf } from "../page-identity.ts";
import { viewOf } from "../view.ts";
import type { Graph, Mention } from "./graph.ts";
import { type Item, ownValues, textOf, typesOf } from "./item.ts";
import { CONTESTED, offersOf } from "./offers.ts";

const PRODUCT_TYPES = /^((individual|some)?products?(group|model|collection)?|vehicle|car|motorcycle)$/;
/** Through these properties, a page mentions products that it is not about. */
const ASIDES = /^(is(related|similar)to|is\w+for|itemlistelement|hasvariant|haspart|mentions|hasoffercatalog)$/;

/** A product, or anything else that is on offer, such as a book. */
export function isProduct(item: Item): boolean {
  const types = typesOf(item);
  if (types.some((type) => PRODUCT_TYPES.test(type))) return true;
  const isHolder = types.some((type) => /offer|organization|business|store|site|page/.test(type));
  return !isHolder && ownValues(item, "offers").length > 0;
}

/** The product that the page is about. Undefined where it has none, or several that are equally plausible. */
export function mainProductOf(graph: Graph, page: Page): Item | undefined {
  const products = page.memo("main products", () => new Map<Graph, unknown>());
  return remember(products, graph, () => mainProduct(graph, page));
}

function mainProduct(graph: Graph, page: Page): Item | undefined {
  const { candidates, declared } = findCandidates(graph, page);
  if (candidates.length < 2) return candidates[0];
  if (isOneProduct(candidates)) return merge(graph, page, candidates);

  // Each sign narrows the candidates that the earlier ones have left.
  const signs: ((item: Item) => number)[] = [
    (item) => Number(declared.has(item)),
    (item) => Number(addressScore(graph, page, item) >= 0),
    (item) => Math.max(0, addressScore(graph, page, item)),
    (item) => titleMatch(page, nameOf(item)),
    // A review widget describes the product again, often under another name, but with neither offer nor SKU.
    (item) => Number(isForSale(item) || skuOf(item) !== undefined),
  ];
  const best = signs.reduce((left, sign) => keepHighest(left, sign), candidates);
  const [winner] = best as [Item];
  if (isOneProduct(best)) {
    const echoes = candidates.filter((item) => !isForSale(item) || !best.some(isForSale));
    const described = [...new Set([...best, ...echoes.filter((item) => isOneProduct([winner, item]))])];
    return merge(graph, page, isOneProduct(described) ? described : best);
  }
  const areVariants = nameOf(winner) !== "" && best.every((item) => nameOf(item) === nameOf(winner));
  return areVariants ? { "@type": "ProductGroup", name: ownValues(winner, "name"), hasVariant: best } : undefined;
}

function findCandidates(graph: Graph, page: Page): { candidates: Item[]; declared: Set<Item> } {
  const products = new Map<Item, Item>();
  const declared = new Set<Item>();
  const asides = new Set<Item>();
  const within = new Map<Mention | undefined, "product" | "list">();
  for (const mention of graph.mentions) {
    const { parent, property = "" } = mention;
    const item = graph.resolve(mention.item);
    const place = within.get(parent) ?? (ASIDES.test(property) ? "list" : undefined);
    const product = isProduct(item);
    if (place || product) within.set(mention, place ?? "product");
    if (!product) continue;
    if (ASIDES.test(property) || place === "list") asides.add(item);
    if (place) continue;
    if (property === "mainentity") declared.add(item);
    const sold = property === "itemoffered" && !isForSale(item) ? { ...item, offers: parent?.item } : undefined;
    products.set(item, sold ?? products.get(item) ?? item);
  }
  // A list may also name the product that the page is about.
  const isOwn = (item: Item): boolean => addressScore(graph, page, item) > 0 && titleMatch(page, nameOf(item)) > 0;
  const found = [...products].filter(([item]) => declared.has(item) || !asides.has(item)).map(([, item]) => item);
  return { candidates: joinVariants(graph, found.length > 0 ? found : [...asides].filter(isOwn)), declared };
}

/** Products that say `isVariantOf` become the `hasVariant` of their group. */
function joinVariants(graph: Graph, products: Item[]): Item[] {
  const byGroup = groupBy(products, (item) => graph.items(item, "isVariantOf")[0]);
  const loose = (byGroup.get(undefined) ?? []).filter((item) => !byGroup.has(item));
  const joined = [...byGroup].flatMap(([group, variants]): Item[] => {
    if (!group) return [];
    // One variant alone is the page's subject, and takes from its group only what it lacks.
    const { hasVariant: _variants, offers: _offers, ...shared } = group;
    return variants.length === 1 ? [{ ...shared, ...variants[0] }] : [{ ...group, hasVariant: variants }];
  });
  return [...loose, ...joined];
}

function addressScore(graph: Graph, page: Page, item: Item): number {
  const holders = [item, ...graph.items(item, "offers")];
  const urls = holders.flatMap((holder) => textOf(ownValues(holder, "url")) ?? []);
  const id = textOf(ownValues(item, "@id"));
  const scores = urls.map((url) => addressMatch(page, url));
  // An `@id` need not be an address, so it counts only in favour.
  if (id !== undefined && addressMatch(page, id) > 0) scores.push(1);
  return scores.length === 0 ? 0 : scores.reduce((a, b) => Math.max(a, b));
}

/** Whether these are descriptions of one product, as when a theme and a plugin each write their own. */
function isOneProduct(items: Item[]): boolean {
  const distinct = (read: (item: Item) => string | undefined): number => new Set(items.map(read).filter(Boolean)).size;
  if (distinct(skuOf) > 1) return false;
  const shared = (read: (item: Item) => string | undefined): boolean => items.every(read) && distinct(read) === 1;
  const named = items.every((item) => nameOf(item) || !isForSale(item)) && distinct(nameOf) <= 1;
  return named || shared(skuOf) || shared((item) => textOf(ownValues(item, "@id")));
}

/**
 * Merges several descriptions of one product, the fullest prevailing. If their lowest prices differ, all their offers
 * are kept, and the price that the page shows decides.
 */
function merge(graph: Graph, page: Page, descriptions: Item[]): Item {
  const ranked = descriptions.map((item) => {
    const prices = offersOf({ graph, view: viewOf({ page }) }, item).flatMap(({ price }) => price ?? []);
    const lowest = prices.reduce((low, price) => Math.min(low, price), Number.POSITIVE_INFINITY);
    return { item, lowest, rank: Object.keys(item).length + (prices.length > 0 ? 1000 : 0) };
  });
  ranked.sort((a, b) => a.rank - b.rank);
  const merged = Object.fromEntries(ranked.flatMap(({ item }) => Object.entries(item)));
  if (new Set(ranked.map(({ lowest }) => lowest).filter(Number.isFinite)).size < 2) return merged;
  const all = (property: string): unknown[] => ranked.toReversed().flatMap(({ item }) => ownValues(item, property));
  return { ...merged, offers: all("offers"), hasVariant: all("hasVariant"), [CONTESTED]: true };
}

function isForSale(item: Item): boolean {
  return ownValues(item, "offers").length > 0 || ownValues(item, "hasVariant").length > 0;
}

function nameOf(item: Item): string {
  return wordsOf(textOf(ownValues(item, "name")) ?? "");
}

function skuOf(item: Item): string | undefined {
  return textOf(ownValues(item, "sku"));
}
