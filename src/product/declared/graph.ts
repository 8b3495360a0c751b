import { remember } from "../../model/collections.ts";
import { OverLimitError } from "../../model/limits.ts";
import { type Item, isItem, ownValues, termOf } from "./item.ts";
import type { SyntaxName } from "./syntax.ts";

const MAX_REPEATED_VALUES = 1_000_000;

/** One mention of an item: at the top of a block, or as a property of another item. */
export interface Mention {
  item: Item;
  parent?: Mention;
  /** The parent's property, in lower case. */
  property?: string;
}

/** All the items that a page describes in one syntax, with their `@id` links. Nothing here recurses. */
export class Graph {
  readonly syntax: SyntaxName;
  readonly roots: Item[];
  /** In page order, each parent before its children. */
  readonly mentions: Mention[] = [];
  readonly #byId = new Map<unknown, Item>();

  constructor(syntax: SyntaxName, roots: unknown[]) {
    this.syntax = syntax;
    this.roots = roots.flat(3).filter(isItem);
    const visited = new Set<Item>();
    const pending: Mention[] = this.roots.map((item) => ({ item })).reverse();
    for (let mention = pending.pop(); mention; mention = pending.pop()) {
      this.mentions.push(mention);
      if (visited.has(mention.item)) continue;
      visited.add(mention.item);
      this.#register(mention.item);
      for (const child of childrenOf(mention).reverse()) pending.push(child);
    }
    this.#checkLinks();
  }

  /** The item that a bare `{"@id": …}` points to; any other item is itself. */
  resolve(item: Item): Item {
    return (isLink(item) && this.#byId.get(item["@id"])) || item;
  }

  /** A property's values, with links followed. */
  values(item: Item, property: string): unknown[] {
    return ownValues(item, property).map((value) => (isItem(value) ? this.resolve(value) : value));
  }

  items(item: Item, property: string): Item[] {
    return ownValues(item, property).flatMap((value): Item[] =>
      isItem(value) ? [this.resolve(value)] : [this.#byId.get(value)].filter(isItem),
    );
  }

  /** Each link repeats its target for whoever follows it, so a small page could describe an enormous one. */
  #checkLinks(): void {
    const sizes = new Map<Item, unknown>();
    let repeated = 0;
    for (const { item } of this.mentions) {
      const target = this.resolve(item);
      if (target !== item) repeated += remember(sizes, target, () => Object.values(target).flat().length);
    }
    if (repeated > MAX_REPEATED_VALUES) {
      throw new OverLimitError(`the page's \`@id\` links repeat more than the limit of ${MAX_REPEATED_VALUES} values`);
    }
  }

  #register(item: Item): void {
    const id = item["@id"];
    if (typeof id !== "string" || id === "" || isLink(item)) return;
    const known = this.#byId.get(id);
    if (!known || Object.keys(item).length > Object.keys(known).length) this.#byId.set(id, item);
  }
}

function isLink(item: Item): boolean {
  return typeof item["@id"] === "string" && Object.keys(item).every((key) => key === "@id" || key === "@type");
}

function childrenOf(parent: Mention): Mention[] {
  return Object.entries(parent.item).flatMap(([key, value]) => {
    if (typeof value !== "object" || key === "@context") return [];
    const items = [value].flat(3).filter(isItem);
    return items.map((item) => (key === "@graph" ? { item } : { item, parent, property: termOf(key) }));
  });
}
