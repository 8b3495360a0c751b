import type { Sample } from "../model/drift.ts";
import type { Value } from "../model/record.ts";
import { truncate } from "../model/text.ts";

export const MAX_SAMPLES = 5;

/** How often a run saw something, with the first few examples. */
export class Sightings {
  count = 0;
  readonly samples: Sample[] = [];

  /** Says whether the example was kept. It is made only then. */
  add(sample: () => Sample): boolean {
    this.count++;
    if (this.samples.length === MAX_SAMPLES) return false;
    this.samples.push(bounded(sample()));
    return true;
  }
}

export function bounded({ url, id, lastGood, now, note }: Sample): Sample {
  const short = (value: Value): Value => (typeof value === "string" ? truncate(value, 120) : value);
  return {
    url: truncate(url, 1000),
    ...(id !== undefined && id !== url && { id: truncate(id, 1000) }),
    ...(lastGood !== undefined && { lastGood: short(lastGood) }),
    ...(now !== undefined && { now: short(now) }),
    ...(note !== undefined && { note: truncate(note, 300) }),
  };
}
