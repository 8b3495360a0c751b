import { groupBy } from "../model/collections.ts";

/**
 * Pairs two lists by identity. Where the lists are equally long, what is left pairs by position, so that a changed
 * identity shows as one changed value rather than a record lost and another found.
 */
export function pairUp<Left, Right>(
  left: Left[],
  right: Right[],
  leftId: (item: Left) => string | null,
  rightId: (item: Right) => string | null,
): [Left | undefined, Right | undefined][] {
  const waiting = groupBy([...right.entries()].reverse(), ([, item]) => rightId(item));
  const partners = left.map((item) => {
    const id = leftId(item);
    return id === null ? undefined : waiting.get(id)?.pop()?.[0];
  });
  const taken = new Set(partners);
  const free = [...right.keys()].filter((index) => !taken.has(index)).reverse();
  const pairs = left.map((item, index): [Left, Right | undefined] => {
    const partner = partners[index] ?? (left.length === right.length ? free.pop() : undefined);
    return [item, partner === undefined ? undefined : right[partner]];
  });
  return [...pairs, ...free.reverse().map((index): [undefined, Right | undefined] => [undefined, right[index]])];
}
