import { groupBy } from "../model/collections.ts";
import type { Snapshot, StagedRecord, StagedRun, StoredRecord } from "../model/store.ts";
import { hasData } from "./known-values.ts";

/** A record of this run, and what is published of the same product. */
export interface Pair {
  record: StagedRecord;
  /** The published record of the same identity, even if it has only ever been held. */
  own?: StoredRecord;
  /** The product's last good values: its own, else those that it had under another identity. */
  good?: StoredRecord;
}

type Named = Pick<StoredRecord, "url" | "data">;

/** A redesign that breaks a price may well break the identity too. The price must not then pass as a new product's. */
export function pairWithPublished(previous: Snapshot | undefined, { records, fields, identity }: StagedRun): Pair[] {
  const pairs = records.map((record): Pair => {
    const own = previous?.records.get(record.id);
    return { record, own, good: own && hasData(own) ? own : undefined };
  });
  if (!previous || pairs.every(({ good }) => good)) return pairs;

  const ids = new Set(records.map(({ id }) => id));
  const missing = [...previous.records.values()].filter((old) => !ids.has(old.id) && hasData(old));
  const texts = Object.keys(fields).filter((field) => fields[field] === "text" && !identity?.includes(field));
  const byUrl = ({ url }: Named): string => url;
  const byText = ({ data }: Named): string => texts.flatMap((field) => data[field] ?? []).join("\n");
  for (const keyOf of missing.length > 0 ? [byUrl, byText] : []) {
    const before = groupBy(missing, keyOf);
    for (const [key, [pair, ...others]] of groupBy(pairs, ({ record }) => keyOf(record))) {
      const [old, ...rivals] = before.get(key) ?? [];
      if (key !== "" && others.length === 0 && rivals.length === 0) pair.good ??= old;
    }
  }
  return pairs;
}
