/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));
}

/** The cached value for `key`, made on first use. */
export function remember<Key, Value>(cache: Map<Key, unknown>, key: Key, make: () => Value): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const made = make();
  cache.set(key, made);
  return made;
}

/** `choices.includes(value)`, where a mistyped choice does not compile. */
export function isOneOf<Choice extends string | undefined>(value: Choice, ...choices: NoInfer<Choice>[]): boolean {
  return choices.includes(value);
}

/** `Object.entries` for a table that has no keys but those of its type. */
export function tableEntries<Key extends string, Value>(table: Partial<Record<Key, Value>>): [Key, Value][] {
  return Object.entries(table) as [Key, Value][];
}

/** What stands at `path` in nested objects and arrays; undefined where the path leads nowhere. */
export function valueAt(root: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce(
    (node, key) => (typeof node === "object" && node !== null ? Reflect.get(node, key) : undefined),
    root,
  );
}

/** Replaces what stands at `path`, or with undefined deletes it. Does nothing where its parent is missing. */
export function setAt(root: unknown, path: readonly (string | number)[], value: unknown): void {
  const [parent, key] = [valueAt(root, path.slice(0, -1)), path.at(-1)];
  if (key === undefined || typeof parent !== "object" || parent === null) return;
  if (value === undefined) Reflect.deleteProperty(parent, key);
  else Reflect.set(parent, key, value);
}
