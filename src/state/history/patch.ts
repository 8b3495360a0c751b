// Differences between two JSON objects, which can be applied in order, or undone in reverse order.
import { isObject } from "../../model/canonical.ts";

export type Path = string[];

/** Undefined stands for a key that is absent. */
export interface KeyChange {
  path: Path;
  from: unknown;
  to: unknown;
}

export function diff(from: unknown, to: unknown, path: Path = [], found: KeyChange[] = []): KeyChange[] {
  if (from === to) return found;
  if (isObject(from) && isObject(to)) {
    for (const key of Object.keys({ ...from, ...to })) diff(own(from, key), own(to, key), [...path, key], found);
    return found;
  }
  // A field's provenance that comes or goes is written in two parts: its raw text, and the rest, which most records
  // share and the log therefore stores once.
  const common = from === undefined ? withoutRaw(to) : to === undefined ? withoutRaw(from) : undefined;
  if (common) return diff(common, to, path, diff(from, common, path, found));
  if (JSON.stringify(from) !== JSON.stringify(to)) found.push({ path, from, to });
  return found;
}

function withoutRaw(value: unknown): object | undefined {
  return isObject(value) && value.raw !== undefined ? { ...value, raw: undefined } : undefined;
}

/** A copy with one value replaced. It shares all that is off the path, so neither may be altered in place. */
export function withValue<Root>(root: Root, path: Path, value: unknown, depth = 0): Root {
  const key = path[depth] as string;
  const parent = root as Record<string, unknown>;
  const child = depth === path.length - 1 ? value : withValue(parent[key], path, value, depth + 1);
  if (child !== undefined) return { ...root, [key]: child };
  const { [key]: _absent, ...rest } = parent;
  return rest as Root;
}

/** A column of a team's sheet may well be called `constructor`. */
function own(object: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}
