import { setTimeout as sleep } from "node:timers/promises";
import type { FetchFailureCategory } from "../model/fetch.ts";
import { quote } from "../model/text.ts";
import { abortable } from "./abortable.ts";
import type { Reply } from "./exchange.ts";
import { type FailureDetails, FetchError } from "./failure.ts";
import { type Ending, Slots } from "./slots.ts";

/** A host is left alone after five refused pages in a row, or ten that it could not serve. */
const STRIKES: Partial<Record<FetchFailureCategory, number>> = {
  denied: 2,
  rate_limited: 2,
  server_error: 1,
  timeout: 1,
  connection: 1,
};
const MAX_STRIKES = 10;
/** A host that is tried again after an outage gets three pages to show that it is back. */
const STRIKES_ON_TRIAL = MAX_STRIKES - 3;
const THROTTLING = [429, 503];

/** One host's pace and patience, shared by every spec of a run that asks it for pages. */
export class Host {
  readonly slots = new Slots();
  readonly #name: string;
  #intervalMs = 0;
  #lastSentAt = -Infinity;
  #pausedUntil = 0;
  #queue = Promise.resolve();
  #asking = 0;
  #strikes = 0;
  #leftAlone: FetchError | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  /** How long a paced request that is made now may have to wait for its turn. */
  get waitMs(): number {
    return this.#intervalMs * (this.#asking + 1);
  }

  /** The strictest pace that anyone asks for holds for all. */
  slowTo(intervalMs: number): void {
    this.#intervalMs = Math.max(this.#intervalMs, intervalMs);
  }

  pause(milliseconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + milliseconds);
  }

  /** Other specs on this host see no failure but this one, so it carries the last one's status and marker. */
  leaveAlone(reason: string, { status, marker }: FailureDetails = {}, isDown = false): void {
    const message = `${quote(this.#name)} is left alone for this run: ${reason}`;
    this.#leftAlone ??= new FetchError("host_backed_off", message, { status, marker, isDown });
  }

  /** A host that refused us stays left alone. One that was down is asked again. */
  tryAgain(): void {
    if (!this.#leftAlone?.inOutage) return;
    this.#leftAlone = undefined;
    this.#strikes = STRIKES_ON_TRIAL;
  }

  /** Notes how a page ended, after its retries. */
  record(failure?: FetchError): void {
    if (!failure || failure.category === "gone") this.#strikes = 0;
    else this.#strikes += STRIKES[failure.category] ?? 0;
    if (this.#strikes >= MAX_STRIKES)
      this.leaveAlone(
        `page after page failed, the last with: ${failure?.message}`,
        failure?.details,
        failure?.inOutage,
      );
  }

  /**
   * Sends a request in its turn, first come first served. Only the first in line holds a slot while it waits for the
   * pace, so fewer slots take effect at once. An unpaced request only waits out a Retry-After.
   */
  async ask(send: (onSent: () => void) => Promise<Reply>, signal: AbortSignal, paced: boolean): Promise<Reply> {
    if (!paced) return this.#waitUntil(() => this.#pausedUntil, signal).then(() => send(this.#noteSent));
    const [ahead, passTurn] = this.#joinQueue();
    let free: ((ending: Ending) => void) | undefined;
    let ending: Ending;
    this.#asking++;
    try {
      await abortable(ahead, signal);
      free = await this.slots.take(signal);
      await this.#waitUntil(() => Math.max(this.#pausedUntil, this.#lastSentAt + this.#intervalMs), signal);
      const startedAt = this.#noteSent();
      if (this.#intervalMs === 0) passTurn();
      // The gap counts from when a request leaves. Those that had to connect first would else leave together.
      const reply = await send(() => {
        this.#noteSent();
        passTurn();
      });
      ending = endingOf(reply, performance.now() - startedAt);
      return reply;
    } catch (error) {
      if (error instanceof FetchError && error.category === "timeout") ending = "throttled";
      throw error;
    } finally {
      this.#asking--;
      passTurn();
      free?.(ending);
    }
  }

  #joinQueue(): [ahead: Promise<void>, passTurn: () => void] {
    const ahead = this.#queue;
    let passTurn = (): void => {};
    const passed = new Promise<void>((resolve) => {
      passTurn = resolve;
    });
    this.#queue = ahead.then(() => passed);
    return [ahead, passTurn];
  }

  readonly #noteSent = (): number => {
    this.#lastSentAt = performance.now();
    return this.#lastSentAt;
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

/** Only a page's time says how fast the host is: a 304 or a redirect costs it next to nothing. */
function endingOf({ status, url }: Reply, milliseconds: number): Ending {
  if (THROTTLING.includes(status)) return "throttled";
  if (status >= 400 || url.pathname === "/robots.txt") return undefined;
  return status === 200 ? milliseconds : "answered";
}
