// Frameworks send graphs: one object may stand in many places, and even inside itself.
import { LIMITS } from "../../model/limits.ts";

/** An object or an array. */
export type Holder = Record<string | number, unknown>;

/** A sparse array may claim billions of members, and whoever walks it would count them all. */
const MAX_GAP = 64;
/** A tree may repeat as many values as its graph has, and this many more. */
const SPARE_REPEATS = 10_000;
/** When repeats are counted, a string counts as one value for each so many characters. */
const CHARACTERS_PER_VALUE = 256;

const tables = new WeakSet<object>();

export function isHolder(value: unknown): value is Holder {
  return typeof value === "object" && value !== null;
}

/** `holder[key]` for a key that a page chose: nothing inherited is found. */
export function member(holder: unknown, key: string | number): unknown {
  return isHolder(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** `holder[key] = value` for a key that a page chose. */
export function put(holder: object, key: unknown, value: unknown): void {
  if ((typeof key !== "string" && typeof key !== "number") || key === "__proto__") return;
  if (Array.isArray(holder) && !(/^\d+$/.test(String(key)) && Number(key) <= holder.length + MAX_GAP)) return;
  (holder as Holder)[key] = value ?? null;
}

/**
 * Each object and array under `root` once, in the order of a depth-first search. The members of a table, such as
 * Apollo's cache, come in the table's order, whatever links lead to them sooner.
 */
export function* holdersIn(root: unknown, seen = new Set<unknown>()): Generator<[holder: Holder, depth: number]> {
  const pending: [Holder, number][] = isHolder(root) ? [[root, 1]] : [];
  const tabled = new Set<unknown>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [holder, depth] = next;
    if (seen.has(holder)) continue;
    seen.add(holder);
    yield next;
    const isTable = tables.has(holder);
    for (const child of Object.values(holder).reverse()) {
      if (!isHolder(child) || tabled.has(child)) continue;
      if (isTable) tabled.add(child);
      pending.push([child, depth + 1]);
    }
  }
}

export function markAsTable(holder: Holder): void {
  tables.add(holder);
}

/** One object of the graph, at one place of the tree. */
interface Place {
  original: Holder;
  copy: Holder;
  parent?: Place;
  depth: number;
}

/**
 * Copies a graph into a tree that is safe to walk. Each object appears at its place nearest to the root, and again at
 * its other links until the budget of repeats runs out. Further links, and cycles, become null.
 */
export function asTree(root: unknown): unknown {
  if (!isHolder(root)) return root;
  const sizes = new Map<unknown, number>();
  let repeatsLeft = SPARE_REPEATS;
  for (const [holder] of holdersIn(root)) {
    const size = Object.keys(holder).length + 1;
    sizes.set(holder, size);
    repeatsLeft += size;
  }
  const seen = new Set<unknown>([root]);
  const places: Place[] = [];
  const copyOf = (original: Holder, parent: Place | undefined): Holder => {
    const copy = (Array.isArray(original) ? [] : {}) as Holder;
    places.push({ original, copy, parent, depth: (parent?.depth ?? 0) + 1 });
    return copy;
  };
  const valueAt = (parent: Place, value: unknown): unknown => {
    const size = typeof value === "string" ? Math.floor(value.length / CHARACTERS_PER_VALUE) : sizes.get(value);
    if (!size) return value;
    const isRepeat = seen.has(value);
    if (parent.depth >= LIMITS.pageDepth || (isRepeat && (size > repeatsLeft || isInside(parent, value)))) return null;
    if (isRepeat) repeatsLeft -= size;
    seen.add(value);
    return isHolder(value) ? copyOf(value, parent) : value;
  };
  const tree = copyOf(root, undefined);
  for (const place of places)
    for (const key of Object.keys(place.original))
      if (key !== "__proto__") place.copy[key] = valueAt(place, place.original[key]);
  return tree;
}

function isInside(start: Place, value: unknown): boolean {
  for (let place: Place | undefined = start; place; place = place.parent) if (place.original === value) return true;
  return false;
}
