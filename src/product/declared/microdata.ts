import { Element, isTag, type ParentNode } from "domhandler";
import { OverLimitError } from "../../model/limits.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { memoIn } from "../scope.ts";
import { Graph } from "./graph.ts";
import { type Item, isItem } from "./item.ts";
import type { Syntax } from "./syntax.ts";

const SCOPES = compileSelector("[itemscope], [itemtype]");
const IDS = compileSelector("[id]");
/** A symbol, so that it is no property of the item, yet survives the copies that offers and merges make. */
const ELEMENT = Symbol("element");
/** `itemref` lets every item of a page claim every element of it. */
const MAX_VISITS = 2_000_000;

export const microdata: Syntax = {
  name: "microdata",
  graphs: (scope) =>
    memoIn(scope, "microdata", () => {
      const items = itemsOf(scope.page);
      const { element: root } = scope;
      const elements = root ? [root, ...SCOPES.all(root)].filter((element) => items.has(element)) : [...items.keys()];
      const owned = new Set(elements.flatMap((element) => Object.values(items.get(element) as Item).flat()));
      const all = elements.map((element) => items.get(element));
      const roots = all.filter((item) => !owned.has(item));
      return { graph: new Graph("microdata", roots.length > 0 ? roots : all.slice(0, 1)) };
    }),
  ownItem({ page, element }) {
    if (!element) return undefined;
    const own = recordItems(page).get(element);
    return own ?? itemsOf(page).get(element) ?? looseItem(page, element);
  },
  scopeOf(page, value) {
    const element = isItem(value) ? elementOf(value) : value;
    if (!(element instanceof Element)) return undefined;
    // An offer's own element lacks what it takes from the `AggregateOffer` around it.
    if (isItem(value)) recordItems(page).set(element, value);
    return { page, element };
  },
};

export function elementOf(item: Item): Element | undefined {
  return (item as { [ELEMENT]?: Element })[ELEMENT];
}

function recordItems(page: Page): Map<Element, Item> {
  return page.memo("microdata records", () => new Map());
}

function itemsOf(page: Page): Map<Element, Item> {
  return page.memo("microdata items", () => {
    const elements = page.all(SCOPES).filter(isScope);
    const items = new Map(elements.map((element) => [element, emptyItem(element)]));
    const budget = { visits: MAX_VISITS };
    for (const [element, item] of items) addProperties(item, propertyElements(page, element, budget), items);
    return items;
  });
}

/** The properties inside a record's element where that is no item itself, and holds none. */
function looseItem(page: Page, element: Element): Item | undefined {
  return memoIn({ page, element }, "loose microdata", () => {
    if (microdata.graphs({ page, element }).graph.roots.some((item) => !elementOf(item)?.attribs.itemprop)) return;
    return addProperties(emptyItem(element), propertyElements(page, element, { visits: MAX_VISITS }), itemsOf(page));
  });
}

/** Authors forget `itemscope` beside `itemtype`, but they also put `itemtype` on plain values. */
function isScope({ attribs, children }: Element): boolean {
  return attribs.itemscope !== undefined || (attribs.itemtype !== undefined && children.some(isTag));
}

function emptyItem(element: Element): Item {
  const { itemtype, itemid } = element.attribs;
  return Object.assign(Object.create(null), {
    [ELEMENT]: element,
    ...(itemtype && { "@type": tokensOf(itemtype) }),
    ...(itemid && { "@id": itemid.trim() }),
  });
}

function addProperties(item: Item, elements: Element[], items: Map<Element, Item>): Item {
  for (const element of elements) {
    for (const name of tokensOf(element.attribs.itemprop).filter((token) => !token.startsWith("@"))) {
      item[name] ??= [];
      (item[name] as unknown[]).push(items.get(element) ?? element);
    }
  }
  // `<span itemprop="brand" itemscope>Acme</span>` has nothing but its text.
  if (elements.length === 0) item["@value"] = elementOf(item);
  return item;
}

function propertyElements(page: Page, root: Element, budget: { visits: number }): Element[] {
  const references = new Set(tokensOf(root.attribs.itemref).flatMap((id) => elementsById(page).get(id) ?? []));
  const pending = [...childElements(root), ...references].reverse();
  const visited = new Set([root]);
  const found: Element[] = [];
  for (let element = pending.pop(); element; element = pending.pop()) {
    if (--budget.visits < 0) throw new OverLimitError("the page's `itemref` attributes repeat too many elements");
    if (visited.has(element)) continue;
    visited.add(element);
    if (element.attribs.itemprop) found.push(element);
    // Some themes declare the whole item again on a part of it, and refer to that part.
    if (isScope(element) && (element.attribs.itemprop || !references.has(element))) continue;
    for (const child of childElements(element).reverse()) pending.push(child);
  }
  return found;
}

function elementsById(page: Page): Map<string | undefined, Element> {
  return page.memo(
    "elements by id",
    () =>
      new Map(
        page
          .all(IDS)
          .toReversed()
          .map((element) => [element.attribs.id, element]),
      ),
  );
}

function childElements(parent: ParentNode): Element[] {
  return parent.children.filter(isTag);
}

function tokensOf(attribute: string | undefined): string[] {
  return attribute?.match(/\S+/g) ?? [];
}
