import { SitespecError } from "../model/diagnostic.ts";
import type { Moment } from "../model/history.ts";
import { quote } from "../model/text.ts";

const MINUTES: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };
const AGO = /^(\d+(?:\.\d+)?)\s*([mhdw])$/i;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|[+-]\d\d:?\d\d)?)?$/i;
/** No run is called this, and which part is the month depends on who wrote it. */
const OTHER_DATE = /^\d{1,4}([./-])\d{1,2}\1\d{1,4}(?:[T ].*)?$/;

/** What a person means by `24h`, `2027-01-31`, `2027-01-31T06:00+01:00` or a run's id. Times are in UTC by default. */
export function parseMoment(given: string, now: Date): Moment {
  const text = given.trim();
  const [, amount, unit = ""] = AGO.exec(text) ?? [];
  const [, date, clock = "00:00", zone = "Z"] = ISO_TIME.exec(text) ?? [];
  if (text && !amount && !OTHER_DATE.test(text)) return { run: text };
  const time = new Date(
    amount
      ? now.getTime() - Number(amount) * Number(MINUTES[unit.toLowerCase()]) * 60_000
      : `${date}T${clock}${zone.toUpperCase()}`,
  );
  // `Date` would take the 30th of February for a day in March.
  const isReal = !Number.isNaN(time.getTime()) && (!date || new Date(date).toISOString().startsWith(date));
  if (isReal) return { time: time.toISOString() };
  throw new SitespecError({
    code: "invalid-time",
    message: `${quote(given)} is not a time`,
    help: "write it as `24h`, `7d`, `2027-01-31` or `2027-01-31T06:00Z`, or give a run's id",
  });
}

/** A run's default id, such as `20270131T042300Z-a1b2c3`. `parseMoment` does not take it for a time. */
export function runIdAt(time: string, random: Buffer): string {
  return `${time.replace(/[-:]|\.\d+/g, "")}-${random.toString("hex")}`;
}

export function pastMoment(given: string, now: Date): Moment {
  const moment = parseMoment(given, now);
  if (!("time" in moment) || moment.time <= now.toISOString()) return moment;
  throw new SitespecError({
    code: "invalid-time",
    message: `${quote(given)} is in the future`,
    help: "a time without a zone is in UTC; add yours, as in `2027-01-31T06:00+01:00`",
  });
}
