import { remember } from "../model/collections.ts";
import type { Sample, ValueShift } from "../model/drift.ts";
import type { FieldType, Value } from "../model/record.ts";
import { quote } from "../model/text.ts";
import { Sightings } from "./sightings.ts";

/** Prices more than halve or double together only by mistake; counts and measures move further, and more freely. */
const PRICE_SCALING = { factor: 2.01, records: 3, share: 0.5 };
const MEASURE_SCALING = { factor: 9.5, records: 10, share: 0.8 };
const SCALING: Partial<Record<FieldType, typeof PRICE_SCALING>> = {
  money: PRICE_SCALING,
  number: MEASURE_SCALING,
  integer: MEASURE_SCALING,
};
/** A delivery date or a banner rightly changes on every page at once, so text and dates are not judged. */
const CONVERGING = new Set<FieldType>(["money", "availability", "currency", "boolean"]);
const CONVERGENCE = { records: 5, share: 0.9, manyRecords: 20 };
const MAX_TRACKED_VALUES = 100;
const STEPS_PER_DECADE = 100;

/** How one field's values moved since the last published run, record by record, in bounded memory. */
export class Moves {
  readonly #field: string;
  readonly #type: FieldType;
  #pairs = 0;
  readonly #scaled = { up: new Scaled(), down: new Scaled() };
  readonly #arrivals = new Map<Value, Sightings>();
  readonly #stayed = new Map<Value, number>();
  readonly #departures = new Set<Value>();

  constructor(field: string, type: FieldType) {
    this.#field = field;
    this.#type = type;
  }

  add(before: Value, after: Value, sample: () => Sample): void {
    if (before === null || after === null) return;
    this.#pairs++;
    const limit = SCALING[this.#type]?.factor;
    const ratio = Number(after) / Number(before);
    if (limit && ratio > 0 && Number.isFinite(ratio) && Math.max(ratio, 1 / ratio) >= limit)
      this.#scaled[ratio > 1 ? "up" : "down"].addRatio(ratio, sample);
    if (!CONVERGING.has(this.#type)) return;

    const hasRoom = (seen: Map<Value, unknown>): boolean => seen.has(after) || seen.size < MAX_TRACKED_VALUES;
    if (before === after) {
      if (hasRoom(this.#stayed)) this.#stayed.set(after, (this.#stayed.get(after) ?? 0) + 1);
    } else if (hasRoom(this.#arrivals)) {
      remember(this.#arrivals, after, () => new Sightings()).add(sample);
      if (this.#departures.size < CONVERGENCE.records) this.#departures.add(before);
    }
  }

  shift(): ValueShift | undefined {
    return this.#convergence() ?? this.#scaling();
  }

  /** Nearly every record that had another value now has this one. */
  #convergence(): ValueShift | undefined {
    // The sizes of one product share a price, and change it together.
    if (this.#type === "money" && this.#departures.size < CONVERGENCE.records) return undefined;
    for (const [to, { count, samples }] of this.#arrivals) {
      const others = this.#pairs - (this.#stayed.get(to) ?? 0);
      const enough = Math.max(CONVERGENCE.records, Math.min(this.#pairs / 2, CONVERGENCE.manyRecords));
      if (count < enough || count < others * CONVERGENCE.share) continue;
      const message = `${quote(this.#field)} became ${quote(to)} on ${count} of the ${others} records that had another value`;
      return { field: this.#field, message, samples };
    }
    return undefined;
  }

  #scaling(): ValueShift | undefined {
    const limits = SCALING[this.#type];
    const moved = Object.values(this.#scaled).find(
      ({ count }) => limits && count >= limits.records && count >= this.#pairs * limits.share,
    );
    if (!moved) return undefined;
    const factor = moved.medianRatio();
    const times = Number(Math.max(factor, 1 / factor).toPrecision(2));
    const change = `about ${times} times ${factor > 1 ? "larger" : "smaller"}`;
    const message = `${quote(this.#field)} is ${change} on ${moved.count} of ${this.#pairs} records`;
    return { field: this.#field, message, samples: moved.samples };
  }
}

/** The records that moved far in one direction, with a histogram of how far. */
class Scaled extends Sightings {
  readonly #steps = new Map<number, number>();

  addRatio(ratio: number, sample: () => Sample): void {
    const step = Math.round(Math.log10(ratio) * STEPS_PER_DECADE);
    this.#steps.set(step, (this.#steps.get(step) ?? 0) + 1);
    this.add(sample);
  }

  medianRatio(): number {
    let below = 0;
    const steps = [...this.#steps].sort(([a], [b]) => a - b);
    const [median = 0] =
      steps.find(([, count]) => {
        below += count;
        return below * 2 >= this.count;
      }) ?? [];
    return 10 ** (median / STEPS_PER_DECADE);
  }
}
