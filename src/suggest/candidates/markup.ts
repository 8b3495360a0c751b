import { type Element, isTag, isText, type ParentNode, type Text } from "domhandler";
import { elementMatch, isMachineAttribute } from "../../product/match.ts";
import { memoIn, type Scope } from "../../product/scope.ts";
import { isShown, rootOf } from "../nodes.ts";
import type { Trial } from "../trial.ts";
import { PLACE } from "../weights.ts";
import type { CostedStrategy, Place } from "./candidate.ts";
import { selectorsFor } from "./selectors.ts";
import { xpathsFor } from "./xpath.ts";

export type MarkupPlace = Place & Required<Pick<Place, "node">>;

const READABLE_ATTRIBUTE = /^(content|value|datetime|title|alt|aria-label|href|src|class|data-[\w-]+)$/;
const MAX_TEXT = 5000;
const MAX_PRICE_TEXT = 200;

/** Every element's text, every text that stands beside other content, and every attribute that may hold a value. */
export function markupPlaces(scope: Scope, { type }: Pick<Trial, "type">): MarkupPlace[] {
  if (scope.data !== undefined && !scope.element) return [];
  const [limit, sign] = type === "money" ? [MAX_PRICE_TEXT, /\d/] : [MAX_TEXT, /./];
  const places: MarkupPlace[] = [];

  /** Returns the text under `parent`, cut short, so that none is built for a whole section of the page. */
  const collect = (parent: ParentNode): string => {
    const children = parent.children.filter(isShown);
    // As a `for` loop in a recursive function, this sends Node 20 into a cycle of deoptimisation on long menus.
    const rough = children.reduce((before, child) => {
      const own = isText(child) ? child.data.trim() : collect(child);
      if (isText(child) && children.length > 1 && sign.test(own)) places.push(placeAt(scope, child, child.data));
      return before.length > limit ? before : before + own;
    }, "");
    if (!isTag(parent)) return rough;
    if (rough.length <= limit && sign.test(rough) && !isBareWrapper(parent, children))
      places.push(placeAt(scope, parent, elementMatch(parent, undefined, type)?.text ?? ""));
    for (const [attribute, text] of Object.entries(parent.attribs))
      if (text.length <= MAX_TEXT && READABLE_ATTRIBUTE.test(attribute) && sign.test(text))
        places.push(placeAt(scope, parent, text, attribute));
    return rough;
  };
  return memoIn(scope, `markup places ${limit}`, () => {
    collect(rootOf(scope));
    return places;
  });
}

export function placeAt(scope: Scope, node: Element | Text, text: string, attribute?: string): MarkupPlace {
  const isInHead = isTag(node) && /^(meta|link|title)$/.test(node.name);
  const source = isInHead ? "head" : attribute ? "attribute" : "text";
  const isCaption = isInHead || /^(title|alt|aria-label|class)$/.test(attribute ?? "");
  const extra = isCaption ? PLACE.caption : /^(href|src|)$/.test(attribute ?? "") ? 0 : PLACE.attribute;
  const rules = (): CostedStrategy[] => [
    ...(isTag(node) ? selectorsFor(node, scope, attribute) : []).map(
      ({ selector, cost, isPositional }): CostedStrategy => ({
        strategy: { type: "css", selector, ...(attribute && { attribute }) },
        cost: cost + extra,
        isPositional,
      }),
    ),
    ...(source === "text" ? xpathsFor(node, scope) : []),
  ];
  return { text, source, node, attribute, machine: attribute !== undefined && isMachineAttribute(attribute), rules };
}

function isBareWrapper(element: Element, [only, ...others]: (Element | Text)[]): boolean {
  const isBare =
    /^(div|span|font|b|html|body|head|tbody|tr)$/.test(element.name) && Object.keys(element.attribs).length === 0;
  return isBare && only !== undefined && isTag(only) && others.length === 0;
}
