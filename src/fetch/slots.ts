/** A host is slow when it answers this many times later than at its best, and by more than noise. */
const SLOW = { factor: 2, marginMs: 150 };
/** The weight of the latest answer in the running average. */
const SMOOTHING = 0.3;
/** How many good answers earn one more request in flight. */
const RECOVERY = { slow: 5, throttled: 20 };

/** How a request ended: with a page after so many milliseconds, well but without one, under strain, or in a way that tells nothing. */
export type Ending = number | "answered" | "throttled" | undefined;

/** The requests in flight to one host. Their number halves when it slows down or throttles, and grows back one by one. */
export class Slots {
  #most = Number.POSITIVE_INFINITY;
  #limit = Number.POSITIVE_INFINITY;
  #taken = 0;
  readonly #waiting = new Set<() => void>();
  /** Counts the halvings. A request that began before the latest says nothing of whether that helped, and is ignored. */
  #cuts = 0;
  /** Good answers until the next slot comes back. */
  #toRecover = 0;
  #recovery = RECOVERY.slow;
  #averageMs: number | undefined;
  #bestMs = Number.POSITIVE_INFINITY;

  get limit(): number {
    return this.#limit;
  }

  /** The lowest number that anyone asks for holds for all. */
  capAt(most: number): void {
    this.#most = Math.min(this.#most, most);
    this.#limit = Math.min(this.#limit, most);
  }

  /** First come, first served. Gives the function that frees the slot. */
  async take(signal: AbortSignal): Promise<(ending: Ending) => void> {
    signal.throwIfAborted();
    if (this.#taken < this.#limit) this.#taken++;
    else await this.#wait(signal);
    const cuts = this.#cuts;
    return (ending) => {
      if (cuts === this.#cuts && ending !== undefined) this.#learn(ending);
      this.#taken--;
      for (const admit of this.#waiting) {
        if (this.#taken >= this.#limit) break;
        admit();
      }
    };
  }

  #wait(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(admit);
        reject(signal.reason);
      };
      const admit = (): void => {
        this.#waiting.delete(admit);
        signal.removeEventListener("abort", leave);
        this.#taken++;
        resolve();
      };
      this.#waiting.add(admit);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  #learn(ending: NonNullable<Ending>): void {
    if (ending === "throttled") this.#cut(RECOVERY.throttled);
    else if (ending !== "answered" && this.#isSlow(ending)) this.#cut(RECOVERY.slow);
    else if (--this.#toRecover <= 0 && this.#limit < this.#most) {
      this.#limit++;
      this.#toRecover = this.#recovery;
    }
  }

  #isSlow(milliseconds: number): boolean {
    const average = this.#averageMs ?? milliseconds;
    this.#averageMs = average + (milliseconds - average) * SMOOTHING;
    // With one request in flight, slowness is not of our making: the host, or these pages, are like that.
    this.#bestMs = this.#limit === 1 ? this.#averageMs : Math.min(this.#bestMs, this.#averageMs);
    return Math.min(milliseconds, this.#averageMs) > this.#bestMs * SLOW.factor + SLOW.marginMs;
  }

  #cut(recovery: number): void {
    this.#limit = Math.max(1, Math.floor(this.#limit / 2));
    this.#toRecover = this.#recovery = recovery;
    this.#averageMs = undefined;
    this.#cuts++;
  }
}
