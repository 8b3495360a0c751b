import { quote } from "../../model/text.ts";
import { BLANK, isPositional } from "./xpath-anchor.ts";
import { type Expression, engine, evaluate, partsOf, type Step } from "./xpath-engine.ts";
import { NODE_TYPE, type XPathNode, xpathView } from "./xpath-nodes.ts";

/** Refuses what the package would only refuse on reaching it in some page, and fits each step to HTML. */
export function prepare(expression: Expression): void {
  const { functionName, variable, locationPath } = expression;
  if (variable !== undefined) throw new Error(`there are no variables, such as ${quote(`$${variable}`)}`);
  if (functionName !== undefined && !engine().functions.getFunction(functionName, ""))
    throw new Error(`${quote(`${functionName}()`)} is not an XPath 1.0 function`);
  for (const part of partsOf(expression)) prepare(part);
  if (locationPath) locationPath.steps = mergeDescents(locationPath.steps.map(forHtml));
  // A wrong number or type of arguments shows on any page.
  evaluate(expression, xpathView(BLANK));
}

/** Names match in any case and any namespace. */
function forHtml(step: Step): Step {
  const { localName: name, prefix } = step.nodeTest;

  if (step.axis === engine().Step.NAMESPACE) throw new Error("HTML has no `namespace` axis");
  if (prefix)
    throw new Error(
      `HTML has no namespace prefixes, such as ${quote(prefix)}; for a name with a colon, test \`name()\``,
    );
  if (name === undefined) return step;
  const type = step.axis === engine().Step.ATTRIBUTE ? NODE_TYPE.attribute : NODE_TYPE.element;
  const lower = name.toLowerCase();
  const matches = ({ nodeType, nodeName }: XPathNode): boolean =>
    nodeType === type && nodeName.length === lower.length && (nodeName === lower || nodeName.toLowerCase() === lower);
  return { ...step, nodeTest: { localName: lower, matches } };
}

/** `//x[…]` asks every node for its children. `descendant::x[…]` is one walk, and the same unless position counts. */
function mergeDescents(steps: Step[]): Step[] {
  const merged: Step[] = [];
  for (const step of steps) {
    const last = merged.at(-1);
    const descends =
      last?.axis === engine().Step.DESCENDANTORSELF &&
      last.nodeTest === engine().NodeTest.nodeTest &&
      last.predicates.length === 0;
    if (descends && step.axis === engine().Step.CHILD && !step.predicates.some(isPositional))
      merged[merged.length - 1] = { ...step, axis: engine().Step.DESCENDANT };
    else merged.push(step);
  }
  return merged;
}
