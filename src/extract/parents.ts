// For `scope: parent`: the elements that hold each record of a page.
import { type Element, isTag } from "domhandler";
import { remember } from "../model/collections.ts";
import { ancestry } from "../product/names.ts";
import type { Scope } from "../product/scope.ts";

/**
 * Gives each record its parents: its ancestors, nearest first, up to the last that holds no other list of records. A
 * variant's row so reaches the title of its own product, and never that of the next one.
 */
export function withElementParents(scopes: Scope[]): Scope[] {
  let listsIn: Map<Element, number> | undefined;
  const known = new Map<Element, Scope[]>();
  return scopes.map((scope) => {
    const list = scope.element && !scope.parents ? ancestry(scope.element, 2)[1] : undefined;
    if (!list) return scope;
    const parents = (): Scope[] => {
      listsIn ??= countLists(scopes);
      const own = ancestry(list).filter((ancestor) => ancestor === list || listsIn?.get(ancestor) === 1);
      // Stop at a card that has siblings of its kind. Those are other products, even if they list no variants today.
      const card = own.findIndex(hasTwin);
      return own.slice(0, card < 0 ? undefined : card + 1).map((element) => ({ page: scope.page, element }));
    };
    return { ...scope, parents: () => remember(known, list, parents) };
  });
}

/** For each element, how many lists of records it is or holds. */
function countLists(scopes: Scope[]): Map<Element, number> {
  // An element's later siblings exist only in the whole tree.
  void scopes[0]?.page.document;
  const counts = new Map<Element, number>();
  for (const list of new Set(scopes.flatMap(({ element }) => (element ? ancestry(element, 2).slice(1) : []))))
    for (const holder of ancestry(list)) counts.set(holder, (counts.get(holder) ?? 0) + 1);
  return counts;
}

function hasTwin(element: Element): boolean {
  const { name, attribs, parent } = element;
  if (!/product|card|item|tile/i.test(attribs.class ?? "") && name !== "article" && name !== "li") return false;
  const kindOf = ({ class: names = "" }: Element["attribs"]): string | undefined => names.trim().split(/\s+/, 1)[0];
  return (parent?.children ?? []).some(
    (other) => other !== element && isTag(other) && other.name === name && kindOf(other.attribs) === kindOf(attribs),
  );
}
