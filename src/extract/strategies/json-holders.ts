// For `scope: parent`: the object that holds each record that a JSONPath finds.
import type { Embedded } from "../../product/embedded/embedded.ts";
import { type Holder, holdersIn, isHolder } from "../../product/embedded/linked-data.ts";
import { beginningsOf, compileQuery } from "./json-path.ts";

/** GraphQL wraps a list as `{ edges: [{ node }] }` or `{ nodes: [] }`. */
const WRAPPING_KEYS = ["edges", "node", "nodes"];

/** Nothing is worked out until a holder is asked for. */
export function compileHolders(path: string): (document: Embedded) => (record: unknown) => unknown {
  let steps: ReturnType<typeof compileQuery>[] | undefined;
  return (document) => {
    let holders: Map<unknown, Holder | undefined> | undefined;
    return (record) => {
      steps ??= beginningsOf(path).map(compileQuery);
      // An object may be linked from several others. Its holder is the one that the path went through. With `..` that
      // is unknown, so the first one counts.
      holders ??= holdersAmong(
        path.includes("..")
          ? Array.from(holdersIn(document.value), ([holder]) => holder)
          : steps.flatMap((step) => [...step(document)].filter(isHolder)),
      );
      return holders.get(record);
    };
  };
}

/**
 * Maps each child to its holder. A list or a wrapper is skipped in favour of its own holder, so `passed` must come
 * outermost first.
 */
function holdersAmong(passed: Holder[]): Map<unknown, Holder | undefined> {
  const holders = new Map<unknown, Holder | undefined>();
  for (const holder of passed) {
    for (const [key, child] of Object.entries(holder)) {
      const isWrapper = Array.isArray(holder) || (WRAPPING_KEYS.includes(key) && holders.has(holder));
      if (isHolder(child) && !holders.has(child)) holders.set(child, isWrapper ? holders.get(holder) : holder);
    }
  }
  return holders;
}
