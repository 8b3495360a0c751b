import type { Sample } from "../model/drift.ts";
import type { Value } from "../model/record.ts";
import { truncate } from "../model/text.ts";

export const MAX_SAMPLES = 5;

/** How often a run saw something, with the first few examples. */
export class Sightings {
  count = 0;
  readonly samples: Sample[] = [];

  /** The example is made only if it is kept. */
  add(sample: () => Sample): void {
    if (this.count++ < MAX_SAMPLES) this.samples.push(bounded(sample()));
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
