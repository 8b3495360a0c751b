// Decides where a paged listing ends. Shops end one with an empty page, a 404 or a repeat, and each of those may also
// be a failure midway.
import type { PageFailureCategory, Visit } from "../model/run.ts";
import { quote } from "../model/text.ts";
import { isCounted } from "../spec/request.ts";
import type { NextPage } from "../spec/source-format.ts";
import { pageKey } from "./redirect.ts";

export interface ChainStep {
  /** Overrides parts of the visit, as when a 404 turns out to be the listing's normal end. */
  patch?: Partial<Visit>;
  next?: string;
  /** Replaces `patch` if no listing of the site reaches a second page, since the shop may then be ignoring `next.param`. */
  doubt?: Partial<Visit>;
}

/**
 * How a page brings no new record: a marker or an empty list says so, it is a 404, it has no products, or only known
 * ones.
 */
type NoNewRecords = "stated" | "missing" | "blank" | "repeat";

/**
 * `look further`: it is the end unless the page after it has records. `cut`: the listing was cut short, and the page
 * counts as failed.
 */
type Ending = "end" | "look further" | "cut" | "loop";

interface FullPage {
  entries: string[];
  /** The next page that it links to. A counted one has no link. */
  link?: string;
  rest?: Visit["rest"];
}

const CLOSED: Partial<Visit> = {
  outcome: "empty",
  isBare: true,
  failure: undefined,
  records: [],
  follow: undefined,
  unfollowed: undefined,
};
const IGNORED =
  "it repeats the first page, as if the shop ignored `next.param`: check its name, or remove `source.next` if there is only one page";
const FIRST_PAGE = /[?&/](p|pg|paged?)[=/-]?1\/?($|&)/i;

/** The pages of one listing, from its start URL on. */
export class Chain {
  readonly #isCounted: boolean;
  readonly #step: number;
  readonly #maxPages: number;
  readonly #urls = new Set<string>();
  readonly #entries = new Set<string>();
  #pages = 0;
  #largest = 0;
  #last: FullPage | undefined;
  /** Set after a page that brought nothing. If the next page has records, that was a hole and not the end. */
  #gap: { url: string; nothing: NoNewRecords } | undefined;

  constructor(next?: NextPage & { max_pages: number }) {
    this.#isCounted = isCounted(next);
    this.#step = next?.step ?? 1;
    this.#maxPages = next?.max_pages ?? Number.POSITIVE_INFINITY;
  }

  /** A later page has brought new records, so the shop understands how the spec asks for them. */
  get hasSecondPage(): boolean {
    return this.#pages > 1;
  }

  /** `countedNext` is the page after this one by number, for a visit that could not work it out. */
  advance(visit: Visit, countedNext: () => string): ChainStep {
    // One identity at another price is no repeat: it is a conflict, for the gate to see.
    const entries = visit.follow ?? visit.records.map(({ id, hash, data }) => `${id ?? hash} ${data.price ?? null}`);
    const last = this.#last;
    const nothing = last && this.#nothingIn(visit, entries);
    const gap = this.#gap;
    this.#gap = undefined;
    this.#urls.add(pageKey(visit.url)).add(pageKey(visit.page?.url ?? visit.url));
    if (gap && (nothing || visit.outcome === "http_error" || visit.emptyListing)) return { patch: CLOSED };
    if (last && nothing) return this.#close(visit, last, nothing, countedNext);
    if (visit.outcome !== "ok") return {};
    if (gap && gap.nothing !== "stated")
      return failing(visit, "listing_gap", `it has records, but the page before it, ${quote(gap.url)}, brought none`);
    if (this.#pages > 0 && Math.max(this.#largest, entries.length) < this.#step && this.#isCounted)
      return failing(
        visit,
        "listing_gap",
        `\`next.step\` is ${this.#step}, and skips products: a page has ${this.#largest}`,
      );
    return this.#goOn(visit, entries);
  }

  #nothingIn({ outcome, emptyListing, failure }: Visit, entries: string[]): NoNewRecords | undefined {
    if (outcome === "empty" || failure?.status === 204) return "stated";
    if (outcome === "gone" || (outcome === "not_stored" && this.#isCounted)) return "missing";
    if (outcome === "selector_drift") return emptyListing && "blank";
    if (outcome !== "ok" || entries.some((entry) => !this.#entries.has(entry))) return undefined;
    // Where the page itself names the next one, known records alone are no end: a catalogue may shift while it is read.
    return this.#isCounted || entries.join("\n") === this.#last?.entries.join("\n") ? "repeat" : undefined;
  }

  #close(visit: Visit, last: FullPage, nothing: NoNewRecords, countedNext: () => string): ChainStep {
    const ending = this.#endingAt(visit, last, nothing);
    if (ending === "cut") return {};
    const looping = (message: string): Partial<Visit> => ({
      ...CLOSED,
      ...failing(visit, "pagination_loop", message).patch,
    });
    if (ending === "loop")
      return { patch: looping("it only repeats an earlier page, though the page before it links to more") };
    // Many shops show their last page for any later number. Few APIs do, and most of those say how many there are.
    const { rest, entries } = last;
    const mayHaveMore = rest === "unknown" ? isPageSize(entries.length) : rest === "more" || rest === "larger total";
    const repeatsFirst = nothing === "repeat" && this.#isCounted && this.#pages === 1;
    if (repeatsFirst && mayHaveMore) return { patch: CLOSED, doubt: looping(IGNORED) };
    // An HTML page with no sign of more is most likely whole, so it is published, and the report names it.
    const closed: ChainStep = { patch: CLOSED };
    if (repeatsFirst && rest === undefined) closed.doubt = { ...CLOSED, repeatsFirstPage: true };
    const next = this.#isCounted ? countedNext() : visit.next;
    if (ending === "end" || next === undefined || this.#urls.has(pageKey(next))) return closed;
    this.#gap = { url: visit.url, nothing };
    return { ...closed, next };
  }

  #endingAt(visit: Visit, last: FullPage, nothing: NoNewRecords): Ending {
    const wasPromised = last.link !== undefined;
    // Only a last page has fewer entries than the others.
    const wasShort = last.entries.length < this.#largest;
    if (nothing === "stated") return wasShort || this.#isCounted ? "end" : "look further";
    // A page that lacks the site's markers may be a redesigned one, with products.
    if (nothing === "blank" && wasPromised && visit.emptyListing === "marker missing") return "cut";
    if (wasShort) return "end";
    if (!wasPromised) return "look further";
    if (nothing === "missing") return "cut";
    const link = this.#linkOf(visit);
    const leadsOn = link !== undefined && link !== last.link;
    if (nothing === "blank")
      return visit.emptyListing === "markers match" && (leadsOn || this.#pages > 1) ? "look further" : "cut";
    // The first page again, with its own link, is what a shop sends that does not understand the request.
    const isIgnored = this.#pages === 1 && !leadsOn && (this.#isCounted || link !== undefined);
    return isIgnored && !FIRST_PAGE.test(visit.url) ? "loop" : "look further";
  }

  #goOn(visit: Visit, entries: string[]): ChainStep {
    const { url, next, unfollowed, page, rest } = visit;
    for (const entry of entries) this.#entries.add(entry);
    this.#largest = Math.max(this.#largest, entries.length);
    this.#last = { entries, link: this.#linkOf(visit), rest };
    this.#pages++;
    if (next === undefined)
      return rest === "more" && this.#pages === 1
        ? failing(visit, "listing_gap", "it says that it has more pages, but `source.next` finds none")
        : {};

    const isSelf = [url, page?.url ?? url].some((own) => pageKey(own) === pageKey(next));
    if (isSelf && unfollowed === undefined) return {};
    if (this.#urls.has(pageKey(next)))
      return failing(visit, "pagination_loop", `the next page, ${quote(next)}, was read before`);
    // It takes one page more to see that a counted listing has ended.
    if (this.#pages >= this.#maxPages + Number(this.#isCounted))
      return {
        ...failing(
          visit,
          "max_pages",
          `\`max_pages\` is ${this.#maxPages}, and ${quote(this.#isCounted ? url : next)} is past it`,
        ),
        next,
      };
    return { patch: { unfollowed: undefined }, next };
  }

  #linkOf({ next, unfollowed }: Visit): string | undefined {
    return this.#isCounted ? unfollowed : next;
  }
}

/** Shops page by 10, 12, 25 or 48. A list of 7 or 13 is whole. */
function isPageSize(count: number): boolean {
  return count >= 10 && [4, 5, 6].some((row) => count % row === 0);
}

function failing({ url }: Visit, category: PageFailureCategory, message: string): ChainStep {
  return { patch: { failure: { category, url, message }, unfollowed: undefined } };
}
