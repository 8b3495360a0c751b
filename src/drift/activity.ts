import type { FieldType } from "../model/record.ts";
import type { Activity, PriceHistory, RecentChange } from "../model/status.ts";
import type { Change } from "../model/store.ts";
import { truncate } from "../model/text.ts";

const MAX_POINTS = 24;

/** Boils a site's change log, oldest first, down to its latest `limit` changes and price histories. */
export function summariseChanges(log: Iterable<Change>, types: Record<string, FieldType>, limit: number): Activity {
  const fieldOf = (type: FieldType): string | undefined => Object.keys(types).find((name) => types[name] === type);
  const priceField = types.price === "money" ? "price" : fieldOf("money");
  const currencyField = fieldOf("currency");
  const latest: Change[] = [];
  // Set anew on each move, so that the map's order is that of the last moves.
  const histories = new Map<string, PriceHistory>();

  for (const change of log) {
    if (latest.push(change) > limit) latest.shift();
    const { id, at, data, kind } = change;
    if (kind === "removed") histories.delete(id);
    if (priceField === undefined || kind === "removed") continue;
    const price = data[priceField]?.toString() ?? null;
    const known = histories.get(id);
    const currency = data[currencyField ?? ""]?.toString() ?? known?.currency;
    const points = known && known.currency === currency ? known.points : [];
    if ((points.at(-1)?.price ?? null) === price) continue;
    histories.delete(id);
    histories.set(id, { ...labelled(change), currency, points: [...points, { at, price }].slice(-MAX_POINTS) });
  }
  const moved = [...histories.values()].filter(({ points }) => points.length > 1);
  return {
    changes: latest.reverse().flatMap(describe).slice(0, limit),
    prices: (moved.length > 0 ? moved : [...histories.values()]).slice(-limit).reverse(),
  };
}

function labelled({ id, url, data }: Change): Pick<RecentChange, "label" | "url"> {
  return { label: truncate(String(data.title ?? data.name ?? id.replace(/^https?:\/\//, "")), 80), url };
}

function describe(change: Change): RecentChange[] {
  const { at, kind, data, before = {}, held } = change;
  const common = { ...labelled(change), at };
  const fields: RecentChange[] = held
    ? Object.entries(held.data)
        .filter(([field, value]) => value !== data[field])
        .map(([field, after]) => ({ ...common, what: `${field} (held)`, before: data[field], after }))
    : Object.entries(before).map(([field, value]) => ({ ...common, what: field, before: value, after: data[field] }));
  return fields.length > 0 ? fields : [{ ...common, what: kind.replace("_", " ") }];
}
