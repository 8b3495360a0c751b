import { bounded, MAX_SAMPLES, type Sample } from "../model/drift.ts";
import type { CauseOccurrences } from "../model/facts.ts";

export class OccurrenceTally implements CauseOccurrences {
  count = 0;
  readonly samples: Sample[] = [];
  readonly missingSince: string[] = [];

  /** The example is made only if it is kept. */
  add(sample: () => Sample, missingSince?: string): void {
    if (this.count++ < MAX_SAMPLES) this.samples.push(bounded(sample()));
    if (missingSince !== undefined) this.missingSince.push(missingSince);
  }
}
