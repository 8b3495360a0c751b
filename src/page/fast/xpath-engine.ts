// The internals of the `xpath` package that we rely on. It is pinned for that reason.
import { library } from "../../model/on-demand.ts";
import type { XPathNode } from "./xpath-nodes.ts";

export interface Step {
  axis: number;
  nodeTest: { localName?: string; prefix?: string | null; matches(node: XPathNode): boolean };
  predicates: Expression[];
}

/** A node of the syntax tree: an operation, a call, a variable, a path or a literal. */
export interface Expression {
  lhs?: Expression;
  rhs?: Expression;
  functionName?: string;
  arguments?: Expression[];
  variable?: string;
  /** The text of a string literal. */
  str?: string;
  filter?: Expression;
  filterPredicates?: Expression[];
  locationPath?: { absolute: boolean; steps: Step[] };
  evaluate(context: Context): Value;
}

interface Value {
  stringValue(): string;
  booleanValue(): boolean;
}

interface NodeSet extends Value {
  nodes: XPathNode[];
  size: number;
  addArray(nodes: XPathNode[]): void;
  toArray(): XPathNode[];
  first(): XPathNode | null;
}

interface Context {
  contextNode: XPathNode;
  contextPosition: number;
  contextSize: number;
}

type Class<Instance> = { new (...parameters: unknown[]): Instance; prototype: Instance };

interface Engine {
  parse(source: string): { expression: { expression: Expression } };
  XPathContext: Class<Context>;
  XNodeSet: Class<NodeSet>;
  XNumber: Class<Value & { num: number }>;
  AndOperation: Class<Expression>;
  EqualsOperation: Class<Expression>;
  FunctionResolver: Class<{ getFunction(name: string, namespace: string): unknown }>;
  NamespaceResolver: Class<unknown>;
  VariableResolver: Class<unknown>;
  Step: Record<"ATTRIBUTE" | "CHILD" | "DESCENDANT" | "DESCENDANTORSELF" | "NAMESPACE" | "SELF", number>;
  NodeTest: Record<"nodeTest" | "nameTestAny", Step["nodeTest"]>;
  PathExpr: { applySteps(steps: Step[], context: Context, nodes: XPathNode[]): XPathNode[] };
}

let loaded: (Engine & { functions: InstanceType<Engine["FunctionResolver"]>; resolvers: unknown[] }) | undefined;

export function engine(): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  const stock = library("xpath") as unknown as Engine;
  makeNodeSetsLinear(stock);
  const functions = new stock.FunctionResolver();
  loaded = { ...stock, functions, resolvers: [new stock.VariableResolver(), new stock.NamespaceResolver(), functions] };
  return loaded;
}

const distinct = (nodes: XPathNode[]): XPathNode[] => (nodes.length > 1 ? [...new Set(nodes)] : nodes);

/** The package's node sets take quadratic time to fill, and it keeps duplicates from one step to the next. */
function makeNodeSetsLinear({ XNodeSet, PathExpr }: Engine): void {
  const nodeSet = XNodeSet.prototype;
  nodeSet.addArray = function (nodes) {
    this.nodes = distinct(this.size === 0 ? nodes : this.nodes.concat(nodes));
    this.size = this.nodes.length;
  };
  nodeSet.toArray = function () {
    return this.nodes.toSorted((one, other) => one.order - other.order);
  };
  nodeSet.first = function () {
    return this.size === 0 ? null : this.nodes.reduce((first, node) => (node.order < first.order ? node : first));
  };
  const { applySteps } = PathExpr;
  PathExpr.applySteps = (steps, context, nodes) =>
    steps.reduce((found, step) => distinct(applySteps([step], context, found)), nodes);
}

export function operands({ lhs, rhs, filter, arguments: parameters = [] }: Expression): Expression[] {
  return [lhs, rhs, filter, ...parameters].filter((part) => part !== undefined && part !== null);
}

/** Operands and predicates. */
export function partsOf(expression: Expression): Expression[] {
  const { filterPredicates, locationPath } = expression;
  const stepPredicates = locationPath?.steps.flatMap((step) => step.predicates);
  return [...operands(expression), ...(filterPredicates ?? []), ...(stepPredicates ?? [])];
}

export function evaluate(expression: Expression, node: XPathNode): Value {
  const { XPathContext, resolvers } = engine();
  const context = new XPathContext(...resolvers);
  context.contextNode = node;
  context.contextPosition = 1;
  context.contextSize = 1;
  return expression.evaluate(context);
}
