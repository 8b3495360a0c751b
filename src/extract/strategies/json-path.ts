import type { JSONPathEnvironment, JSONPathNode, JSONPathQuery, JSONValue } from "json-p3";
import { LIMITS, OverLimitError } from "../../model/limits.ts";
import { library } from "../../model/on-demand.ts";
import { isItem } from "../../product/declared/item.ts";
import type { Embedded } from "../../product/embedded/embedded.ts";
import { DATA_TOO_DEEP } from "../../product/embedded/json-value.ts";
import { type Holder, holdersIn, isHolder, member } from "../../product/embedded/linked-data.ts";
import type { DataStep } from "../../product/match.ts";
import { compileOption } from "../option-error.ts";

/** The values other than null that a path finds. `a.b` is short for `$.a.b`. */
export function compileQuery(path: string): (document: Embedded) => Iterable<unknown> {
  const nodesIn = compileNodes(path);
  return function* (document) {
    for (const { value } of nodesIn(document)) yield value;
  };
}

/** The objects that lead to a node, the innermost first. Lists are passed over, and so is all that `..` skipped. */
export function trailOf({ root, location }: JSONPathNode): DataStep[] {
  const trail: DataStep[] = [];
  let item: unknown = root;
  for (const step of location as (string | number | Holder)[]) {
    if (isItem(item) && typeof step === "string") trail.unshift({ item, key: step });
    item = isHolder(step) ? step : member(item, step);
  }
  return trail;
}

/** As `compileQuery`, with the place of each value. */
export function compileNodes(path: string): (document: Embedded) => Iterable<JSONPathNode> {
  const rooted = fromRoot(path);
  const compile = (maxRecursionDepth: number): JSONPathQuery =>
    new (engine().JSONPathEnvironment)({ maxRecursionDepth }).compile(rooted);
  const forTrees = compileOption(
    "path",
    "invalid-path",
    "write a JSONPath such as `$.product.price` or `$['@graph'][0].sku`",
    () => compile(LIMITS.pageDepth),
  );
  let forGraphs: JSONPathQuery | undefined;
  return function* ({ value: root, linked }) {
    // In a graph, each product may link to a related one without end. That is not nesting, so the depth limit is
    // lifted.
    if (linked) forGraphs ??= compile(Number.POSITIVE_INFINITY);
    const query = (linked && forGraphs) || forTrees;
    try {
      for (const node of query.lazyQuery(root as JSONValue))
        if (node.value !== null && node.value !== undefined) yield node;
    } catch (error) {
      throw error instanceof RangeError ? new OverLimitError(DATA_TOO_DEEP) : error;
    }
  };
}

/** The path cut after each of its steps, from `$` to the whole. */
export function beginningsOf(path: string): string[] {
  const steps = engine()
    .compile(fromRoot(path))
    .segments.map((segment) => segment.toString());
  return ["$", ...steps.map((_step, index) => `$${steps.slice(0, index + 1).join("")}`)];
}

function fromRoot(path: string): string {
  return path.startsWith("$") ? path : `$${path.startsWith("[") ? "" : "."}${path}`;
}

let isPatched = false;

/** json-p3, with a `..` that enters each object once. Its own would never leave a cycle. The package is pinned for this. */
function engine(): typeof import("json-p3") {
  const stock = library("json-p3");
  if (isPatched) return stock;
  isPatched = true;
  const descendantSegment = Object.getPrototypeOf(stock.compile("$..a").segments[0]);
  descendantSegment.visit = function* (this: { environment: JSONPathEnvironment }, { value, root }: JSONPathNode) {
    for (const [holder, depth] of holdersIn(value)) {
      if (depth > this.environment.maxRecursionDepth) throw new OverLimitError(DATA_TOO_DEEP);
      // The keys that led here are not kept, so for `trailOf` the location starts with the object itself.
      yield new stock.JSONPathNode(holder as JSONValue, [holder as never], root);
    }
  };
  return stock;
}
