import type { Element } from "domhandler";
import { prevElementSibling } from "domutils";
import { remember } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import { compileSelector } from "../../page/selector.ts";
import type { Scope } from "../../product/scope.ts";
import { holdsOnlyOwnProduct } from "../../product/shown/grids.ts";
import { viewOf } from "../../product/view.ts";
import { ancestorsOf, isSameKind, positionOf, rootOf } from "../nodes.ts";
import { NAME, SELECTOR } from "../weights.ts";
import { byCost } from "./candidate.ts";
import { type ElementName, namesFor } from "./names.ts";

export interface Selection {
  selector: string;
  cost: number;
  /** It relies on where the element stands, so it reads something else when the element is absent. */
  isPositional: boolean;
}

/** `among` is a shorter selector whose matches include this one's: filtering those is quicker than a new search. */
type Draft = Selection & { among: string; isInBuyBox?: boolean };

const MAX_NAMED = 8;
const MAX_POSITIONAL = 3;
const MAX_TRIED = 32;
const MAX_ANCHORS = 6;
const ENOUGH_MATCHES = 8;
/** Nobody would count among more, and `:nth-of-type` takes quadratic time in a long list. */
const MAX_SIBLINGS = 300;

/** CSS selectors whose first match within the scope is this element. */
export function selectorsFor(element: Element, scope: Scope, attribute?: string): Selection[] {
  if (element === scope.element) return [{ selector: ":scope", cost: SELECTOR.ownElement, isPositional: false }];
  const firsts = (drafts: Draft[], count: number): Selection[] => {
    const found: Selection[] = [];
    for (const draft of drafts.sort(byCost).slice(0, MAX_TRIED)) {
      if (draft.cost >= (found[count - 1]?.cost ?? Infinity)) break;
      const selection = asFirstMatch(draft, element, scope, attribute);
      if (selection) found.push(selection);
      found.sort(byCost);
    }
    return found.slice(0, count);
  };
  const drafts = namedDrafts(element, namesFor(element, attribute), scope);
  // Always try selectors under the buy box too: the nearer ancestors' names often recur in the cards of related
  // products.
  const named = [
    ...firsts(drafts, MAX_NAMED),
    ...firsts(
      drafts.filter(({ isInBuyBox }) => isInBuyBox),
      MAX_POSITIONAL,
    ),
  ];
  const isNamedWell = named.some(({ cost, isPositional }) => cost <= NAME.meaningful && !isPositional);
  return isNamedWell ? named : [...named, ...firsts(positionalDrafts(element, scope), MAX_POSITIONAL)];
}

/** The selector's matches within the scope, found once. */
export function matchesOf(selector: string, scope: Scope): Element[] {
  const root = rootOf(scope);
  const bySelector = remember(
    scope.page.memo("suggest matches", () => new Map()),
    root,
    () => new Map(),
  );
  return remember(bySelector, selector, () =>
    scope.element ? compileSelector(selector).all(root) : scope.page.all(compileSelector(selector)),
  );
}

/** The cost of a name under an ancestor's. */
export function pairCost(own: ElementName, anchor: ElementName): number {
  const least = own.cost >= NAME.generated ? own.cost : 0;
  return Math.max(SELECTOR.pairShare * (own.cost + anchor.cost), least, anchor.cost) + SELECTOR.ancestor;
}

function namedDrafts(element: Element, names: ElementName[], scope: Scope): Draft[] {
  const plain = names.filter(({ css }) => !/^(div|span|p)\./.test(css));
  const own = [...plain.slice(0, 4), ...plain.slice(4).filter(({ css }) => css === element.name)];

  const anchors = ancestorsOf(element, rootOf(scope))
    .flatMap((ancestor, distance) =>
      anchorsOf(ancestor).map((anchor) => ({
        ...anchor,
        distance,
        isInBuyBox: holdsOnlyOwnProduct(viewOf(scope), ancestor),
      })),
    )
    .slice(0, MAX_TRIED);
  return own.flatMap((name) => {
    const { css, cost } = name;
    return [
      { selector: css, among: css, cost, isPositional: cost > NAME.meaningful && css === element.name },
      ...anchors.map((anchor) => ({
        selector: `${anchor.css} ${anchor.distance === 0 && css === element.name ? "> " : ""}${css}`,
        among: css,
        isInBuyBox: anchor.isInBuyBox,
        cost:
          pairCost(name, anchor) +
          anchor.distance * (cost > NAME.meaningful ? SELECTOR.perLevelToBareTag : SELECTOR.perLevel),
        isPositional: cost > NAME.meaningful && (anchor.distance > 1 || /^(p|div|span|li|td)$/.test(css)),
      })),
    ];
  });
}

export function anchorsOf(element: Element): ElementName[] {
  return namesFor(element)
    .filter(({ css, cost }) =>
      css === element.name ? cost <= NAME.meaningful || /^h\d$/.test(css) : !/^\w+\./.test(css),
    )
    .slice(0, 3);
}

/** Paths down from an ancestor that has a name, or from the neighbour of an element that has one. */
function positionalDrafts(element: Element, scope: Scope): Draft[] {
  const drafts: Draft[] = [];
  const add = (selector: string, cost: number): void =>
    void drafts.push({ selector, among: element.name, cost, isPositional: true });
  let path = "";
  let cost = SELECTOR.path;
  for (const level of [element, ...ancestorsOf(element, rootOf(scope))]) {
    if (!/^[a-z][\w-]*$/.test(level.name)) break;
    const neighbour = prevElementSibling(level);
    for (const anchor of neighbour ? anchorsOf(neighbour) : [])
      add(`${anchor.css} + ${level.name}${path}`, cost + anchor.cost / 2);
    for (const anchor of path ? anchorsOf(level) : []) add(anchor.css + path, cost + anchor.cost / 2);

    if ((level.parent?.children.length ?? 0) > MAX_SIBLINGS) break;
    const isOnly = level.parent?.children.filter((other) => isSameKind(other, level)).length === 1;
    const step = isOnly ? level.name : `${level.name}:nth-of-type(${positionOf(level)})`;
    cost += isOnly ? SELECTOR.perOnlyChild : SELECTOR.perCountedChild;
    if (level.name === "body" || level.name === "head") add(step + path, cost + SELECTOR.perCountedChild);
    path = ` > ${step}${path}`;
    if (level.parent === scope.element) add(`:scope${path}`, cost);
    if (drafts.length > MAX_ANCHORS * 2) break;
  }
  return drafts;
}

/** A selector that also matches other text works only while this element comes first, and costs more. */
function asFirstMatch(draft: Draft, element: Element, scope: Scope, attribute?: string): Selection | undefined {
  const { among, isInBuyBox: _scoped, ...selection } = draft;
  const matches = draft.selector.startsWith(":scope") ? matchesOf(draft.selector, scope) : [];
  if (matches.length === 0) {
    const selector = compileSelector(draft.selector);
    for (const other of matchesOf(among, scope)) {
      if (selector.matches(other)) matches.push(other);
      if (matches.length >= ENOUGH_MATCHES || (matches[0] ?? element) !== element) break;
    }
  }
  if (matches[0] !== element) return undefined;
  const textOf = (one: Element): string | undefined => (attribute ? one.attribs[attribute] : elementText(one).trim());
  const others = matches.slice(1).filter((other) => textOf(other) !== textOf(element)).length;
  if (others === 0) return selection;
  return { ...selection, cost: draft.cost + SELECTOR.notUnique + others * SELECTOR.perOtherMatch, isPositional: true };
}
