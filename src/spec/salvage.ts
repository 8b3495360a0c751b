import { isObject } from "../model/canonical.ts";
import { setAt } from "../model/collections.ts";
import type { SpecFile } from "./format.ts";
import { pathOf, type SchemaError } from "./schema-errors.ts";
import type { KeyPath } from "./yaml-file.ts";

/**
 * The parts of a spec that do fit the schema, so that lint can report its other problems in the same run.
 * A broken strategy leaves a placeholder, so that the later ones keep their positions.
 */
export function salvageSpec(data: unknown, errors: SchemaError[]): SpecFile | undefined {
  if (!isObject(data)) return undefined;
  const spec = structuredClone(data);
  for (const error of errors) {
    if (["additionalProperties", "if", "anyOf"].includes(error.keyword)) continue;
    const path = pathOf(error);
    const inField = path[0] === "fields" && path.length > 1;
    if (inField && path.length === 2) setAt(spec, path, {});
    else if (inField && path[2] === "strategies" && path.length > 3) setAt(spec, path.slice(0, 4), { type: "" });
    else setAt(spec, enclosingOption(path, inField), undefined);
  }
  return { version: "", site: "", ...spec };
}

/** Whether this stands in for a strategy that does not fit the schema. */
export function isPlaceholder({ type }: { type: string }): boolean {
  return type === "";
}

function enclosingOption(path: KeyPath, inField: boolean): KeyPath {
  if (inField) return path.slice(0, path[2] === "validation" ? 4 : 3);
  return path.slice(0, path[0] === "source" || path[0] === "page" ? 2 : 1);
}
