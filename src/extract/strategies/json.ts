import type { Element } from "domhandler";
import { remember } from "../../model/collections.ts";
import type { Page } from "../../page/page.ts";
import type { Selector } from "../../page/selector.ts";
import { compileDocuments, dataInJson, type Embedded } from "../../product/embedded/embedded.ts";
import { scalarText, withinDepth } from "../../product/embedded/json-value.ts";
import { asTree, isHolder } from "../../product/embedded/linked-data.ts";
import { asScript } from "../../product/embedded/scripts.ts";
import { isMarkup } from "../../product/markup.ts";
import { memoIn, type Scope } from "../../product/scope.ts";
import type { Strategy } from "../../spec/format.ts";
import { selectorOption } from "../option-error.ts";
import { defineStrategy } from "../strategy.ts";
import { compileHolders } from "./json-holders.ts";
import { beginningsOf, compileNodes, compileQuery, trailOf } from "./json-path.ts";

export const json = defineStrategy({
  summary: "A JSONPath (RFC 9535) into a JSON response, or into data that a script holds. No page code is run.",
  needs: ["path"],
  takes: ["selector", "attribute", "variable"],
  reads: ["data", "element"],
  compile(strategy) {
    const nodesIn = compileNodes(strategy.path);
    const documentsIn = compileSource(strategy);
    return (scope) => {
      for (const document of documentsIn(scope)) {
        for (const node of nodesIn(document)) {
          const { value } = node;
          if (!Array.isArray(value) || value.length > 0)
            return {
              text: scalarText(value) ?? "",
              machine: true,
              repaired: document.repaired,
              trail: () => trailOf(node),
            };
        }
      }
      return undefined;
    };
  },
  compileEach(strategy) {
    const query = compileQuery(strategy.path);
    const documentsIn = compileSource(strategy);
    const holdersOf = compileHolders(strategy.path);
    return (page) => {
      const lists: Scope[][] = [];
      for (const document of documentsIn({ page })) {
        const found = document.linked ? withoutRepeats([...query(document)]) : [...query(document)];
        // `$.items` is taken to mean `$.items[*]`.
        const members = found.length === 1 ? found.flat().filter((member) => member !== null) : found;
        const holderOf = holdersOf(document);
        const parents = new Map<unknown, Scope[]>();
        const parentsOf = (holder: unknown): Scope[] =>
          remember(parents, holder, () => (holder === undefined ? [] : [scopeOf(page, holder, document)]));
        lists.push(
          members.map((member) =>
            Object.assign(scopeOf(page, member, document), { parents: () => parentsOf(holderOf(member)) }),
          ),
        );
        // Without a selector, the first document that matches is the only one used: later ones may hold
        // recommendations.
        if (found.length > 0 && strategy.selector === undefined) break;
      }
      return lists.flat();
    };
  },
});

/** Whether the path finds nothing because a list on its way is there, and has no members. */
export function endsOnEmptyList(strategy: Strategy & { path: string }, page: Page): boolean {
  const queries = beginningsOf(strategy.path).map(compileQuery);
  return [...compileSource(strategy)({ page })].some((document) =>
    queries.some((query, step) => {
      const found = [...query(document)];
      // A script may well assign an empty list that has nothing to do with the records.
      const isNamed = step > 0 || !isMarkup(page) || (strategy.variable ?? strategy.selector) !== undefined;
      return isNamed && found.length > 0 && found.every((value) => Array.isArray(value) && value.length === 0);
    }),
  );
}

/** An object that is linked from two places is one record, or one list of them. */
function withoutRepeats(values: unknown[]): unknown[] {
  const seen = new Set<unknown>();
  return values.filter((value) => !isHolder(value) || (!seen.has(value) && seen.add(value)));
}

function scopeOf(page: Page, member: unknown, { linked, repaired }: Embedded): Scope {
  const scope = linked ? new LinkedScope(page, member) : { page, data: withinDepth(member) };
  return Object.assign(scope, repaired && { repaired });
}

/**
 * A record's links may lead to all of the page's data, so its tree is made only for a strategy that needs it. This is a
 * class because a getter in an object literal would keep the whole page alive until a full collection.
 */
class LinkedScope implements Scope {
  readonly page: Page;
  readonly linked: unknown;
  #tree: unknown;

  constructor(page: Page, linked: unknown) {
    this.page = page;
    this.linked = linked;
  }

  get data(): unknown {
    this.#tree ??= asTree(this.linked);
    return this.#tree;
  }
}

function compileSource({ selector: source, attribute, variable }: Strategy): (scope: Scope) => Iterable<Embedded> {
  const selector = source === undefined ? undefined : selectorOption(source);
  const key = `json ${JSON.stringify([source, attribute, variable])}`;
  const inScripts = compileDocuments(
    { variable, chosen: selector && ((scope) => selected(scope, selector).map(asScript)) },
    key,
  );
  return (scope) => {
    if (scope.linked !== undefined) return [{ value: scope.linked, repaired: scope.repaired, linked: true }];
    if (scope.data !== undefined) return [{ value: scope.data, repaired: scope.repaired }];
    if (attribute === undefined) return inScripts(scope);
    return memoIn(scope, key, () =>
      selected(scope, selector).flatMap(({ attribs }) => dataInJson(attribs[attribute.toLowerCase()] ?? "")),
    );
  };
}

function selected({ page, element }: Scope, selector: Selector | undefined): Element[] {
  const inside = selector && (element ? selector.all(element) : page.all(selector));
  const own = element && (!selector || selector.matches(element)) ? [element] : [];
  return [...own, ...(inside ?? [])];
}
