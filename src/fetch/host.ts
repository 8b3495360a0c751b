import { setTimeout as sleep } from "node:timers/promises";
import type { FetchFailureCategory } from "../model/fetch.ts";
import { quote } from "../model/text.ts";
import { abortable } from "./abortable.ts";
import { type FailureDetails, FetchError } from "./failure.ts";

/** A host is left alone after five refused pages in a row, or ten that it could not serve. */
const STRIKES: Partial<Record<FetchFailureCategory, number>> = {
  denied: 2,
  rate_limited: 2,
  server_error: 1,
  timeout: 1,
  connection: 1,
};
const MAX_STRIKES = 10;

/** One host's pace and patience, shared by every spec of a run that asks it for pages. */
export class Host {
  readonly #name: string;
  #intervalMs = 0;
  #lastSentAt = -Infinity;
  #pausedUntil = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #strikes = 0;
  #leftAlone: FetchError | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  get intervalMs(): number {
    return this.#intervalMs;
  }

  /** The strictest pace that anyone asks for holds for all. */
  slowTo(intervalMs: number): void {
    this.#intervalMs = Math.max(this.#intervalMs, intervalMs);
  }

  pause(milliseconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + milliseconds);
  }

  /** Other specs on this host see no failure but this one, so it carries the last one's status and marker. */
  leaveAlone(reason: string, { status, marker }: FailureDetails = {}): void {
    const message = `${quote(this.#name)} is left alone for this run: ${reason}`;
    this.#leftAlone ??= new FetchError("host_backed_off", message, { status, marker });
  }

  /** Notes how a page ended, after its retries. */
  record(failure?: FetchError): void {
    if (!failure || failure.category === "gone") this.#strikes = 0;
    else this.#strikes += STRIKES[failure.category] ?? 0;
    if (this.#strikes >= MAX_STRIKES)
      this.leaveAlone(`page after page failed, the last with: ${failure?.message}`, failure?.details);
  }

  /** Resolves when a request may go, first come first served. An unpaced request only waits out a Retry-After. */
  async turn(signal: AbortSignal, paced: boolean): Promise<void> {
    if (!paced || this.#intervalMs === 0) return this.#waitUntil(() => this.#pausedUntil, signal);
    const mine = this.#queue.then(async () => {
      await this.#waitUntil(() => Math.max(this.#pausedUntil, this.#lastSentAt + this.#intervalMs), signal);
      this.sent();
    });
    this.#queue = mine.catch(() => {});
    return abortable(mine, signal);
  }

  /** The gap counts from when a request leaves, which is later than its turn where it had to connect first. */
  readonly sent = (): void => {
    this.#lastSentAt = performance.now();
  };

  async #waitUntil(readyAt: () => number, signal: AbortSignal): Promise<void> {
    for (;;) {
      signal.throwIfAborted();
      if (this.#leftAlone) throw this.#leftAlone;
      const wait = readyAt() - performance.now();
      if (wait <= 0) return;
      await sleep(Math.min(Math.ceil(wait), 60_000), undefined, { signal });
    }
  }
}
