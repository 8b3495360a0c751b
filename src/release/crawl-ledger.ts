import { pageKey } from "../crawl/redirect.ts";
import { isListing, targetKey } from "../crawl/targets.ts";
import type { Target, Visit } from "../model/run.ts";
import type { PartialRun } from "./facts.ts";
import { isValidPage } from "./visits.ts";

/** A page that the checkpoint has. */
interface Done {
  /** Its line there. */
  position: number;
  /** For a page of an earlier run, what the crawler needs to go on from it. For any other, its outcome alone. */
  brief: Visit;
}

/** A page of the site as it is planned today, with what its listing made of it. */
interface Planned {
  target: Target;
  key: string;
  patch?: Partial<Visit>;
}

/** The visits that a site's runs have stored so far, in the order in which they ended. */
interface StoredVisits {
  /** When the first of those runs began. */
  at: string;
  visits(): Iterable<Visit>;
}

/** Which of a site's pages are planned, read and published, over the runs that it takes to read them all. */
export class CrawlLedger {
  /** How many validated pages were taken over from an interrupted run. */
  readonly resumed: number;
  readonly #checkpoint: StoredVisits;
  readonly #at: string;
  /** By page and not by position, so that editing the list of URLs loses no page that was read. */
  readonly #done = new Map<string, Done>();
  #lines = 0;
  #planned: Planned[] = [];

  /** `at` is when this run began. A stored visit that `isStillGood` refuses is read again. */
  constructor(checkpoint: StoredVisits, at: string, isStillGood: (visit: Visit) => boolean) {
    this.#checkpoint = checkpoint;
    this.#at = at;
    for (const visit of checkpoint.visits()) {
      const position = this.#lines++;
      if (isStillGood(visit)) this.#done.set(targetKey(visit), { position, brief: briefOf(visit) });
    }
    this.resumed = [...this.#done.values()].filter(({ brief }) => isValidPage(brief)).length;
  }

  get pagesDone(): number {
    return this.#done.size;
  }

  recall(target: Target): Visit | undefined {
    return this.#done.get(targetKey(target))?.brief;
  }

  /** Call once for each visit that is appended to the checkpoint. */
  add({ url, kind, outcome, retries, isBare }: Visit): void {
    const brief = { url, kind, outcome, retries, isBare, at: this.#at, records: [] };
    this.#done.set(targetKey(brief), { position: this.#lines++, brief });
  }

  /** Sets the site's pages as they are today, and returns the product pages that are still to be read. */
  plan(pages: Omit<Planned, "key">[]): Target[] {
    const keys = new Set<string>();
    this.#planned = pages
      .map((page) => ({ ...page, key: targetKey(page.target) }))
      .filter(({ key }) => !keys.has(key) && keys.add(key));
    return this.#unread();
  }

  /** Product pages that are read, and wait to be published. There are none before the listings are whole. */
  get unpublishedProducts(): number {
    return this.#unpublished().filter(({ target }) => !isListing(target)).length;
  }

  get validPages(): number {
    return this.#planned.filter((page) => this.#isValid(page)).length;
  }

  get pagesLeft(): number {
    return this.#unread().length;
  }

  /** Data is as old as the first run that read any of it. */
  get readAt(): string {
    const holdsRecords = ({ target: { kind } }: Planned): boolean => kind !== "links" && kind !== "sitemap";
    const times = this.#unpublished()
      .filter(holdsRecords)
      .map(({ key }) => this.#done.get(key)?.brief.at ?? this.#checkpoint.at);
    return [...new Set(times)].sort()[0] ?? this.#at;
  }

  /** Undefined where `visits` are all of the site's pages. */
  get part(): PartialRun | undefined {
    const others = this.#planned.filter(({ key }) => this.#done.get(key)?.brief.isPublished || !this.#done.has(key));
    if (others.length === 0) return undefined;
    const earlier = others.filter(
      (page) => !isListing(page.target) && this.#isValid(page) && !this.#done.get(page.key)?.brief.isBare,
    );
    return { unread: others.map(({ target }) => pageKey(target.url)), earlierPages: earlier.length };
  }

  /** Those that are not yet published, in the plan's order, so that no verdict depends on which page answered first. */
  *visits(): Generator<Visit> {
    const pages = this.#unpublished();
    const turns = new Map(pages.map(({ key }, turn) => [this.#done.get(key)?.position, turn]));
    const early = new Map<number | undefined, Visit>();
    let [position, turn] = [0, 0];
    for (const visit of this.#checkpoint.visits()) {
      const own = turns.get(position++);
      if (own !== undefined) early.set(own, visit);
      for (let next = early.get(turn); next; next = early.get(turn)) {
        const { target, patch } = pages[turn] ?? {};
        early.delete(turn++);
        yield { ...next, columns: undefined, isRow: undefined, continued: undefined, ...target, ...patch };
      }
    }
  }

  /** What the next run must know to go on, once the pages so far are published. */
  progress(): Visit[] {
    const published = new Map<string, Visit>();
    for (const visit of this.#checkpoint.visits()) {
      const { url, kind, outcome, retries, isBare } = visit;
      const kept = isListing(visit) ? briefOf(visit) : { url, kind, outcome, retries, isBare, records: [] };
      if (outcome !== "host_backed_off") published.set(targetKey(visit), { ...kept, isPublished: true });
    }
    return this.#planned.flatMap(({ key }) => published.get(key) ?? []);
  }

  #unpublished(): Planned[] {
    return this.#planned.filter(({ key }) => this.#done.has(key) && !this.#done.get(key)?.brief.isPublished);
  }

  #isValid({ key, patch }: Planned): boolean {
    const brief = this.#done.get(key)?.brief;
    return brief !== undefined && isValidPage({ ...brief, ...patch });
  }

  #unread(): Target[] {
    return this.#planned
      .filter(({ target, key }) => !isListing(target) && !this.#done.has(key))
      .map(({ target }) => target);
  }
}

/** The visit with only what `Chain` needs to find a listing's end: each record's identity and price. */
function briefOf(visit: Visit): Visit {
  const records = isListing(visit)
    ? visit.records.map((record) => ({
        ...record,
        data: { price: record.data.price ?? null },
        provenance: {},
        errors: [],
      }))
    : [];
  return { ...visit, records };
}
