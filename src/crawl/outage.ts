// Pages that failed because their host was down wait here, to be tried again before the run is over.

/** In units of `fetch.backoff_s`. Together they outlast a restart or a deployment. */
const WAITS = [5, 15, 30, 60];
/** So many failures in a row, with no answer since, are the host's and not the pages'. */
const FAILURES_OF_AN_OUTAGE = 3;

export interface PostponedPage<Page> {
  page: Page;
  /** Its failure would block the site. */
  isVital: boolean;
  /** The host has answered another page since this one failed, so one more failure is the page's own. */
  hostHasAnswered?: boolean;
}

export class Outage<Page> {
  #waiting: PostponedPage<Page>[] = [];
  /** Those from this position on have failed since the host last answered. */
  #unanswered = 0;
  #rounds = 0;
  #hasEverAnswered = false;

  get isOver(): boolean {
    return this.#waiting.length === 0;
  }

  noteAnswer(): void {
    for (const waiting of this.#waiting.slice(this.#unanswered)) waiting.hostHasAnswered = true;
    this.#unanswered = this.#waiting.length;
    this.#hasEverAnswered = true;
    this.#rounds = 0;
  }

  add(waiting: PostponedPage<Page>): void {
    this.#waiting.push(waiting);
  }

  /** How long to wait before the next round of tries, in units of `fetch.backoff_s`. Undefined where it is time to give up. */
  nextWait(): number | undefined {
    const unanswered = this.#waiting.slice(this.#unanswered);
    if (unanswered.length === 0) return 0;
    // Wait only once for a site that has not answered at all in this run: it is likely to stay down.
    const isSure = unanswered.length >= FAILURES_OF_AN_OUTAGE || unanswered.some(({ isVital }) => isVital);
    return (isSure && this.#hasEverAnswered ? WAITS : WAITS.slice(0, 1))[this.#rounds++];
  }

  /** The latest failures first: those are the least likely to be the page's own fault. */
  takeAll(): PostponedPage<Page>[] {
    const all = this.#waiting.toReversed();
    this.#waiting = [];
    this.#unanswered = 0;
    return all;
  }
}
