import { remember } from "../../../model/collections.ts";
import type { ExportedRecord } from "../../../model/exported.ts";
import type { Point, UnknownPeriod } from "../../../model/history.ts";
import type { PricePoint } from "../../../model/status-page.ts";
import { priceText } from "./fields.ts";

/** All records of a site share their runs' times, and parsing a date is slow. */
const parsedTimes = new Map<string, number>();
const MOST_PARSED = 10_000;

function secondsOf(at: string): number {
  if (parsedTimes.size > MOST_PARSED) parsedTimes.clear();
  return remember(parsedTimes, at, () => Math.floor(Date.parse(at) / 1000));
}

/**
 * A record's line in the chart. `points` have its price and currency, `unknown` the times when its whole site went
 * unread. A price in another currency than today's is told, and not drawn.
 */
export function priceHistory(
  points: Point[],
  unknown: UnknownPeriod[],
  currency: string | null,
  { status, seenAt }: Pick<ExportedRecord, "status" | "seenAt">,
): PricePoint[] {
  const read = points.map((point) => pricePoint(point, currency)).sort(byTime);
  const unread = [...unknown, ...(status === "stale" && seenAt ? [{ from: seenAt, to: null }] : [])];
  const breaks = unread.flatMap(({ from, to }): PricePoint[] => {
    const [start, end] = [secondsOf(from) + 1, to === null ? undefined : secondsOf(to)];
    const stood = read.findLast(([time]) => time < start);
    if (!stood || stood[1] === null || (end !== undefined && end <= start)) return [];
    const isSameAfter = end !== undefined && !read.some(([time]) => time >= start && time <= end);
    return [[start, null, "unknown"], ...(isSameAfter ? [[end, stood[1]] as PricePoint] : [])];
  });
  const all = breaks.length > 0 ? [...read, ...breaks].sort(byTime) : read;
  return all.filter(([, price, why], place) => price !== all[place - 1]?.[1] || why !== all[place - 1]?.[2]);
}

function byTime([a]: PricePoint, [b]: PricePoint): number {
  return a - b;
}

function pricePoint({ at, status, values: [value, then = null] }: Point, currency: string | null): PricePoint {
  const [time, price] = [secondsOf(at), priceText(value)];
  if (status !== "seen") return [time, null, status?.replace("_", " ") ?? "removed"];
  if (price === undefined) return [time, null, "no price"];
  return then === null || currency === null || then === currency ? [time, price] : [time, null, `${price} ${then}`];
}
