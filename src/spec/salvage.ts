import { isObject } from "../model/canonical.ts";
import type { SpecFile } from "./format.ts";
import { pathOf, type SchemaError } from "./schema-errors.ts";
import type { KeyPath } from "./yaml-file.ts";

/**
 * The parts of a spec that do fit the schema, so that lint can report its other problems in the same run.
 * A broken strategy keeps its place, with an empty `type`.
 */
export function salvageSpec(data: unknown, errors: SchemaError[]): SpecFile | undefined {
  if (!isObject(data)) return undefined;
  const spec = structuredClone(data);
  for (const error of errors) {
    if (["additionalProperties", "if", "anyOf"].includes(error.keyword)) continue;
    const path = pathOf(error);
    const inField = path[0] === "fields" && path.length > 1;
    if (inField && path.length === 2) replace(spec, path, {});
    else if (inField && path[2] === "strategies" && path.length > 3) replace(spec, path.slice(0, 4), { type: "" });
    else replace(spec, enclosingOption(path, inField), undefined);
  }
  return { version: "", site: "", ...spec };
}

function enclosingOption(path: KeyPath, inField: boolean): KeyPath {
  if (inField) return path.slice(0, path[2] === "validation" ? 4 : 3);
  return path.slice(0, path[0] === "source" || path[0] === "page" ? 2 : 1);
}

function replace(root: unknown, path: KeyPath, value: unknown): void {
  const parent = path.slice(0, -1).reduce((node, step) => (node as Record<string, unknown> | undefined)?.[step], root);
  const key = path.at(-1);
  if (key === undefined || typeof parent !== "object" || parent === null) return;
  if (value === undefined) Reflect.deleteProperty(parent, key);
  else Reflect.set(parent, key, value);
}
