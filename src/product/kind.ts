// What kind of page this is.
import { type Item, ownValues, textOf } from "./declared/item.ts";
import { type DeclaredProduct, declaredProducts } from "./declared/products.ts";
import { notFoundSign, readsAsNotFound } from "./not-found.ts";
import { titleMatch } from "./page-identity.ts";
import { contentsOf } from "./shown/contents.ts";
import { hasListingControls, isOnCard } from "./shown/grids.ts";
import { PLAINLY_SHOWN } from "./shown/price.ts";
import type { ProductView } from "./view.ts";
import { detectWall } from "./walls.ts";

export type PageKind = "product" | "listing" | "not-found" | "wall" | "other";

/** A page with this many cards and little else is a listing, even if they are marked as recommendations. */
const MANY_CARDS = 16;
const PAGE_OF_CARDS = 8;

export function kindOf(view: ProductView): PageKind {
  const { page } = view;
  if (detectWall(page)) return "wall";
  if (isNotFound(view)) return "not-found";
  const [price] = view.prices();
  const { state, basis, statement, button } = view.stock();
  const isPlain = price !== undefined && price.prominence >= PLAINLY_SHOWN && !isOnCard(view, price.amount.element);
  if (isPlain && state) return "product";
  // A listing may name an amount of its own, in a filter or a banner, but has no buy button for it.
  const own = view.grids().filter(({ isAside }) => !isAside);
  if (own.some(({ cards }) => cards.length >= PAGE_OF_CARDS) && hasListingControls(view)) return "listing";
  const isStated = basis === "statement" && !isOnCard(view, statement?.element);
  const isSold =
    button &&
    !isOnCard(view, button) &&
    own.every(({ cards }) => cards.length < PAGE_OF_CARDS) &&
    !hasListingControls(view);
  const isOwn = (): boolean => ownProducts(view).some(({ offers }) => offers.some(({ isSummary }) => !isSummary));
  // Only the main grid counts. Reviews also form a grid, but rank below the recommendations of a product's page.
  const [main] = view.grids();
  if (main && !main.isAside && !isPlain && !isStated && !isSold && !isOwn()) return "listing";
  if (ownProducts(view).length > 0 || state || price) return "product";
  const cards = main?.cards ?? [];
  const length = cards.reduce((sum, card) => sum + contentsOf(page, card).length, 0);
  return cards.length >= MANY_CARDS && length > ownTextLength(view) ? "listing" : "other";
}

function ownTextLength(view: ProductView): number {
  return view.text().runs.reduce((sum, { text }) => sum + text.length, 0);
}

/** Cheaper than `kindOf`, which also looks for grids. */
export function isNotFound(view: ProductView): boolean {
  return notFoundSign(view.page) !== undefined || (ownProducts(view).length === 0 && readsAsNotFound(view));
}

function ownProducts(view: ProductView): DeclaredProduct[] {
  return declaredProducts(view).filter(({ product }) => !isNamedOtherwise(view, product));
}

/**
 * Whether a declared product is not what the page is about: a listing may mark up its first product, or one that it
 * features.
 */
function isNamedOtherwise(view: ProductView, product: Item): boolean {
  const name = textOf(ownValues(product, "name"));
  return name !== undefined && titleMatch(view.page, name) === 0 && view.grids().some(({ isAside }) => !isAside);
}
