import type * as js from "acorn";
import { builtInOf, constructed } from "./js-built-ins.ts";
import { parseNumber } from "./json-text.ts";
import { isHolder, member, put } from "./linked-data.ts";

/** What a format knows of the names and calls in its data. */
export interface Dialect {
  variables?: Record<string, unknown>;
  /** The value of `….method(…)`, or undefined where that is not known. */
  call?(method: string, values: unknown[]): unknown;
  /** `() => data` stands for the data. */
  readsThunks?: boolean;
}

type Variables = Map<string, unknown>;
type Expression = js.Expression | js.SpreadElement | js.Pattern | js.Super | js.PrivateIdentifier;

/** Follows a syntax tree once. It has no loops and no functions as values, so its time grows as the source does. */
export class SyntaxReader {
  hasCode = false;
  linked = false;
  readonly #dialect: Dialect;
  #copiesLeft: number;

  constructor(dialect: Dialect, sourceLength: number) {
    this.#dialect = dialect;
    this.#copiesLeft = sourceLength * 4;
  }

  read(node: Expression | null | undefined, variables: Variables): unknown {
    const value = node ? this.#known(node, variables) : null;
    if (value === undefined) this.hasCode = true;
    return value ?? null;
  }

  #known(node: Expression, variables: Variables): unknown {
    switch (node.type) {
      case "Literal":
        return literalOf(node);
      case "TemplateLiteral":
        return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
      case "Identifier":
        return /^(undefined|NaN|Infinity)$/.test(node.name) ? null : variables.get(node.name);
      case "ParenthesizedExpression":
        return this.#known(node.expression, variables);
      case "UnaryExpression":
        return unaryOf(node.operator, this.#known(node.argument, variables));
      case "ArrayExpression":
        return node.elements.map((element) => this.read(element, variables));
      case "ObjectExpression":
        return this.#object(node, variables);
      case "MemberExpression":
        return member(this.#known(node.object, variables), this.#key(node.property, node.computed, variables) ?? "");
      case "NewExpression":
        return constructed(nameOf(node.callee), this.#copied([this.read(node.arguments[0], variables)])[0]);
      case "CallExpression":
        return this.#call(node, variables);
      case "ArrowFunctionExpression":
        return this.#dialect.readsThunks ? this.#apply(node, []) : undefined;
      default:
        return undefined;
    }
  }

  #object({ properties }: js.ObjectExpression, variables: Variables): object {
    const object = {};
    for (const property of properties) {
      if (property.type === "SpreadElement") this.hasCode = true;
      else put(object, this.#key(property.key, property.computed, variables), this.read(property.value, variables));
    }
    return object;
  }

  #key(node: Expression, computed: boolean, variables: Variables): string | number | undefined {
    const key = node.type === "Identifier" && !computed ? node.name : this.#known(node, variables);
    return typeof key === "string" || typeof key === "number" ? key : undefined;
  }

  #call(node: js.CallExpression, variables: Variables): unknown {
    const callee = node.callee.type === "ParenthesizedExpression" ? node.callee.expression : node.callee;
    const values = node.arguments.map((argument) => this.read(argument, variables));
    if (callee.type === "FunctionExpression" || callee.type === "ArrowFunctionExpression")
      return node.arguments.some(({ type }) => type === "SpreadElement") ? undefined : this.#apply(callee, values);
    const method = callee.type === "MemberExpression" ? nameOf(callee.property) : "";
    if (callee.type !== "MemberExpression" || (method !== "add" && method !== "set"))
      return this.#dialect.call?.(method, values) ?? builtInOf(nameOf(callee), this.#copied(values));
    // A Set is an array here, and a Map an object.
    const collection = this.#known(callee.object, variables);
    if (!isHolder(collection) || Array.isArray(collection) !== (method === "add")) return undefined;
    if (Array.isArray(collection)) collection.push(values[0] ?? null);
    else put(collection, values[0], values[1]);
    return collection;
  }

  /** Built-ins copy their arguments, so a short source that names one large value again and again could fill the memory. */
  #copied(values: unknown[]): unknown[] {
    for (const value of values)
      this.#copiesLeft -= typeof value === "string" ? value.length : isHolder(value) ? Object.keys(value).length : 0;
    if (this.#copiesLeft < 0) throw new RangeError("the data is far larger than its source");
    return values;
  }

  /** A function that is called on the spot, and only puts its arguments in place: `(function(a){return {price:a}}(5))`. */
  #apply({ params, body, async, generator }: js.Function, values: unknown[]): unknown {
    if (async || generator) return undefined;
    this.linked = true;
    const variables: Variables = new Map([["arguments", values]]);
    for (const [index, parameter] of params.entries()) bind(parameter, values[index], variables);
    if (body.type !== "BlockStatement") return this.#known(body, variables);
    for (const statement of body.body) {
      if (statement.type === "ReturnStatement") return this.read(statement.argument, variables);
      if (!this.#follow(statement, variables)) break;
    }
    return undefined;
  }

  /** False for a statement that could change the data in a way that only running it would show. */
  #follow(statement: js.Statement, variables: Variables): boolean {
    if (statement.type === "VariableDeclaration") {
      for (const { id, init } of statement.declarations) bind(id, this.read(init, variables), variables);
      return true;
    }
    if (statement.type !== "ExpressionStatement") return statement.type === "EmptyStatement";
    const { expression } = statement;
    const steps = expression.type === "SequenceExpression" ? expression.expressions : [expression];
    return steps.every((step) =>
      step.type === "AssignmentExpression" ? this.#assign(step, variables) : this.#known(step, variables) !== undefined,
    );
  }

  #assign({ left, operator, right }: js.AssignmentExpression, variables: Variables): boolean {
    if (operator !== "=") return false;
    const value = this.read(right, variables);
    if (left.type !== "MemberExpression") {
      bind(left, value, variables);
      return left.type === "Identifier";
    }
    const holder = this.read(left.object, variables);
    const key = this.#key(left.property, left.computed, variables);
    if (isHolder(holder)) put(holder, key, value);
    return key !== undefined;
  }
}

function bind(target: js.Pattern | null, value: unknown, variables: Variables): void {
  if (target?.type === "Identifier") variables.set(target.name, value ?? null);
  if (target?.type === "ArrayPattern")
    for (const [index, element] of target.elements.entries()) bind(element, member(value, index), variables);
}

function literalOf({ value, raw = "", regex }: js.Literal): unknown {
  if (typeof value === "bigint") return String(value);
  // To JavaScript `020` is 16, which is not what the shop meant.
  if (typeof value === "number") return /^0\d/.test(raw) ? null : parseNumber(raw.replaceAll("_", ""));
  return regex ? null : value;
}

function unaryOf(operator: js.UnaryOperator, value: unknown): unknown {
  if (operator === "void") return null;
  if (operator === "-" && typeof value === "string" && /^\d{16}/.test(value)) return `-${value}`;
  if (typeof value !== "number") return undefined;
  return operator === "-" ? -value : operator === "!" ? !value : undefined;
}

/** `a` or `a.b`; empty for anything longer. */
function nameOf(node: Expression): string {
  if (node.type === "Identifier") return node.name;
  const isPlain = node.type === "MemberExpression" && node.object.type === "Identifier" && !node.computed;
  return isPlain ? `${nameOf(node.object)}.${nameOf(node.property)}` : "";
}
