import type { Page } from "../../page/page.ts";
import type { Graph } from "../../product/declared/graph.ts";
import { firstMatch, type Item, isItem, termOf, textOf, typesOf } from "../../product/declared/item.ts";
import { isProduct, mainProductOf } from "../../product/declared/main-product.ts";
import { offersOf } from "../../product/declared/offers.ts";
import type { Syntax } from "../../product/declared/syntax.ts";
import type { Match } from "../../product/match.ts";
import { chooseOffer } from "../../product/offers/choose.ts";
import type { Scope } from "../../product/scope.ts";
import { viewOf } from "../../product/view.ts";
import type { Strategy } from "../../spec/format.ts";
import { OptionError } from "../option-error.ts";
import type { FieldContext, Finder } from "../strategy.ts";
import { compileItemPath, type PathStep, type Walk, walkPath } from "./item-path.ts";

export function compileItemField(syntax: Syntax, { path, "@type": type }: Strategy, field: FieldContext): Finder {
  if (path === undefined) {
    throw new OptionError("type", {
      code: "missing-key",
      message: "this strategy needs a `path`",
      help: "add one, such as `path: offers.price`",
    });
  }
  const steps = compileItemPath(path);
  const toCurrency: PathStep[] = [...steps.slice(0, -1), { property: "priceCurrency" }];
  const read = (walk: Walk, start: unknown[]): Match | undefined => {
    const values = walkPath(walk, start, steps);
    const match = firstMatch(values, field.type) ?? (values.length > 0 ? { text: "" } : undefined);
    return match && field.type === "money" ? { ...match, currency: textOf(walkPath(walk, start, toCurrency)) } : match;
  };
  const readGraph = (walk: Walk): Match | undefined => {
    if (steps[0] && !("property" in steps[0])) return read(walk, itemsOfType(walk.graph, type));
    const main = mainItemOfType(walk, type);
    if (main || isProductType(type)) return read(walk, [main]);
    const matches = itemsOfType(walk.graph, type).flatMap((item) => read(walk, [item]) ?? []);
    return new Set(matches.map(({ text }) => text.trim())).size === 1 ? matches[0] : undefined;
  };

  return (scope) => {
    const { graph, intact } = syntax.graphs(scope);
    const walk = { graph, view: viewOf(scope, field.locale) };
    const own = syntax.ownItem(scope);
    if (isItem(own) && (type === undefined || hasType(own, type))) {
      const match = read(walk, [own]);
      return match && scope.repaired ? { ...match, repaired: true } : match;
    }
    if (scope.data !== undefined) return undefined;
    const match = readGraph(walk);
    return match && intact && readGraph({ ...walk, graph: intact })?.text !== match.text
      ? { ...match, repaired: true }
      : match;
  };
}

export function compileItemEach(syntax: Syntax, { path, "@type": type }: Strategy): (page: Page) => Scope[] {
  const steps = path === undefined ? [] : compileItemPath(path);
  const list = (graph: Graph, page: Page): unknown[] =>
    walkPath({ graph, view: viewOf({ page }), every: true }, listStart(graph, page, type, steps[0]), steps);
  /** For each record, the item that has the path's last property. */
  const holdersOf = (graph: Graph, page: Page): Map<unknown, Scope[]> => {
    const walk = { graph, view: viewOf({ page }), every: true };
    const last = steps.findLastIndex((step) => "property" in step);
    const holders = last < 0 ? [] : walkPath(walk, listStart(graph, page, type, steps[0]), steps.slice(0, last));
    return new Map(
      holders.flatMap((holder) => {
        const parents = [syntax.scopeOf(page, holder) ?? []].flat();
        return walkPath(walk, [holder], steps.slice(last)).map((value) => [value, parents]);
      }),
    );
  };
  return (page) => {
    const { graph, intact } = syntax.graphs({ page });
    const values = list(graph, page);
    const repaired = intact !== undefined && list(intact, page).length !== values.length;
    let holders: Map<unknown, Scope[]> | undefined;
    const scopes = values.flatMap((value) => {
      const parents = (): Scope[] => {
        holders ??= holdersOf(graph, page);
        return holders.get(value) ?? [];
      };
      const scope = syntax.scopeOf(page, value);
      return scope ? { ...scope, parents } : [];
    });
    return repaired ? scopes.map((scope) => ({ ...scope, repaired })) : scopes;
  };
}

/** The main product or its chosen offer, where either is of the type. */
function mainItemOfType(walk: Walk, type: string | undefined): Item | undefined {
  const product = mainProductOf(walk.graph, walk.view.page);
  if (!product || type === undefined || isProductType(type) || typesOf(product).includes(termOf(type))) return product;
  return termOf(type) === "offer" ? chooseOffer(walk.view, offersOf(walk, product))?.offer.item : undefined;
}

function listStart(graph: Graph, page: Page, type: string | undefined, first: PathStep | undefined): unknown[] {
  const property = first && "property" in first ? first.property : undefined;
  if (type === undefined && property === "itemListElement") return itemsOfType(graph, "ItemList");
  return type === undefined && property !== undefined ? [mainProductOf(graph, page)] : itemsOfType(graph, type);
}

function itemsOfType(graph: Graph, type: string | undefined): Item[] {
  const items = new Set(graph.mentions.map(({ item }) => graph.resolve(item)));
  return [...items].filter((item) => hasType(item, type));
}

function isProductType(type: string | undefined): boolean {
  return type === undefined || termOf(type) === "product";
}

/** Everything is a `Thing`, even an item that names no type. */
function hasType(item: Item, type: string | undefined): boolean {
  if (type === undefined) return isProduct(item);
  return termOf(type) === "thing" || typesOf(item).includes(termOf(type));
}
