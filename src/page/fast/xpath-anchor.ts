// Most expressions start `//span[@class='price']`. Finding that element first spares parsing and walking the whole page.
import { Document, type Element } from "domhandler";
import { anywhere, type Clue, tagClue, textClue } from "./clues.ts";
import type { Query } from "./search.ts";
import { completed } from "./tree.ts";
import { type Expression, engine, evaluate, operands, partsOf, type Step } from "./xpath-engine.ts";
import { NODE_TYPE, XPathNode, xpathView } from "./xpath-nodes.ts";

/**
 * The first step of an expression, as a search for one element. If it finds none, the result is that for a blank page.
 */
export interface Anchor extends Query {
  /** The expression looks only inside the element that is found, so the rest of the page need not be parsed. */
  holdsAnswer: boolean;
}

export const BLANK = new Document([]);

const DOWNWARD = ["ATTRIBUTE", "CHILD", "DESCENDANT", "DESCENDANTORSELF", "SELF"] as const;
/** Given a node set, these read its first node. */
const OF_FIRST_NODE = /^(string|normalize-space|number)$/;
const LOOKS_OUTSIDE = /^(id|lang)$/;

export function anchorOf(expression: Expression): Anchor | undefined {
  const path = pathOf(expression);
  const step = path?.locationPath?.steps[0];
  if (!path || step?.axis !== engine().Step.DESCENDANT || step.predicates.some(isPositional)) return undefined;
  const name = step.nodeTest.localName;
  if (name === undefined && step.nodeTest !== engine().NodeTest.nameTestAny) return undefined;

  const onAttributes = step.predicates.flatMap(conjuncts).filter(readsOnlyAttributes);
  const [clue = name === undefined ? anywhere : tagClue(name)] = onAttributes.flatMap((test) => valueClue(test) ?? []);
  const holdsAnswer = staysInside(path);
  const test = (element: Element): boolean => {
    const node = new XPathNode(element, NODE_TYPE.element, element.name, 0, null);
    if (!step.nodeTest.matches(node) || !onAttributes.every((each) => evaluate(each, node).booleanValue()))
      return false;
    return !holdsAnswer || evaluate(path, xpathView(completed(element))).booleanValue();
  };
  // Without a name or an attribute to go by, each level of the page would be searched again.
  return name === undefined && onAttributes.length === 0 ? undefined : { clue, test, holdsAnswer };
}

export function isPositional(predicate: Expression): boolean {
  const usesPosition = (part: Expression): boolean =>
    part.functionName === "position" || part.functionName === "last" || operands(part).some(usesPosition);
  return usesPosition(predicate) || evaluate(predicate, xpathView(BLANK)) instanceof engine().XNumber;
}

/** The package wraps literals, calls and parentheses in paths without steps. */
export function unwrap(expression: Expression): Expression {
  const { filter, filterPredicates, locationPath } = expression;
  return filter && !filterPredicates?.length && !locationPath ? unwrap(filter) : expression;
}

/** The absolute path whose first node settles the expression's value. */
function pathOf(wrapped: Expression): Expression | undefined {
  const expression = unwrap(wrapped);
  const [argument] = expression.arguments ?? [];
  if (argument && OF_FIRST_NODE.test(expression.functionName ?? "")) return pathOf(argument);
  return !expression.filter && expression.locationPath?.absolute ? expression : undefined;
}

function conjuncts(wrapped: Expression): Expression[] {
  const expression = unwrap(wrapped);
  return expression.constructor === engine().AndOperation ? operands(expression).flatMap(conjuncts) : [expression];
}

function staysInside(expression: Expression): boolean {
  const isDownward =
    expression.locationPath?.steps.every(({ axis }) => DOWNWARD.some((name) => engine().Step[name] === axis)) ?? true;
  const parts = partsOf(expression);
  return (
    isDownward &&
    !LOOKS_OUTSIDE.test(expression.functionName ?? "") &&
    parts.every((part) => !part.locationPath?.absolute && staysInside(part))
  );
}

function isAttribute({ filter, locationPath }: Expression): boolean {
  const isPlain = ({ axis, predicates }: Step): boolean => axis === engine().Step.ATTRIBUTE && predicates.length === 0;
  return !filter && locationPath?.absolute === false && locationPath.steps.every(isPlain);
}

function readsOnlyAttributes(expression: Expression): boolean {
  if (expression.locationPath) return isAttribute(expression);
  // Without an argument, a function reads the element's text.
  if (expression.arguments?.length === 0 || LOOKS_OUTSIDE.test(expression.functionName ?? "")) return false;
  return partsOf(expression).every(readsOnlyAttributes);
}

/** For `@a = 'text'`, `contains(@a, 'text')` and the like. */
function valueClue(test: Expression): Clue | undefined {
  const [value, literal] = operands(test).map(unwrap);
  const isEqual = test.constructor === engine().EqualsOperation;
  const text = literal?.str;
  const attribute = value && attributeBehind(value);
  if (!attribute || text === undefined) return undefined;
  if (!isEqual && test.functionName !== "contains" && test.functionName !== "starts-with") return undefined;
  return textClue(text.trim(), { wordOf: isEqual || /^ .* $/.test(text) ? attribute.nodeTest.localName : undefined });
}

/** The step to the attribute whose value this is, at most with other spaces. */
function attributeBehind(value: Expression): Step | undefined {
  if (value.functionName !== "normalize-space" && value.functionName !== "concat")
    return isAttribute(value) ? value.locationPath?.steps[0] : undefined;
  const [only, ...others] = operands(value)
    .map(unwrap)
    .filter(({ str }) => str !== " ");
  return only && others.length === 0 ? attributeBehind(only) : undefined;
}
