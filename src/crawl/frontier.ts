// Which pages a site has. It depends on nothing but the plan and each page's visit, whatever order they come in.
import { LIMITS } from "../model/limits.ts";
import type { Target, Visit } from "../model/run.ts";
import { plural } from "../model/text.ts";
import { countedUrl } from "../spec/request.ts";
import type { SourcePlan } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import { Chain } from "./chain.ts";
import { isListing, targetKey } from "./targets.ts";

/** A listing's page or a sitemap. */
export interface Listing {
  target: Target;
  /** The listing's first page. Its pages share their cookies. */
  first: Listing | undefined;
  chain: Chain;
  /** The listings that it led to; for a first page, its next pages. */
  later: Listing[];
  /** The product pages that it links to. */
  links: string[];
  patch?: Partial<Visit>;
}

interface SitemapTotals {
  /** How many sitemaps the indexes name, and how many pages those list. */
  count: number;
  pages: number;
  /** The URLs of the sitemaps that are gone. */
  lost: string[];
  /** A sitemap failed in some other way. */
  hasFailed: boolean;
}

/** Listings and sitemaps come first, so that a catalogue has little time to shift between its pages. */
export class Frontier {
  readonly #spec: Spec;
  readonly #plan: SourcePlan;
  readonly #roots: Listing[] = [];
  readonly #known = new Set<string>();
  readonly #queue: Listing[] = [];
  readonly #sitemaps: SitemapTotals = { count: 0, pages: 0, lost: [], hasFailed: false };
  readonly #doubts = new Map<Listing, Partial<Visit>>();
  #taken = 0;

  constructor(spec: Spec, plan: SourcePlan) {
    this.#spec = spec;
    this.#plan = plan;
    for (const target of plan.starts.filter(isListing)) this.#add(target, this.#roots);
  }

  /** A sitemap that an index names was not there, so pages that are missing from the others may still exist. */
  get lacksSitemap(): boolean {
    return this.#sitemaps.lost.length > 0 && this.#sitemaps.pages > 0;
  }

  /** Undefined where none is waiting now. Each that is taken may bring more, once it is settled. */
  take(): Listing | undefined {
    return this.#taken < this.#queue.length ? this.#queue[this.#taken++] : undefined;
  }

  /** Returns the visit as its listing judges it. */
  settle(listing: Listing, visit: Visit): Visit {
    if (listing.target.kind === "sitemap") this.#settleSitemap(listing, visit);
    else this.#settlePage(listing, visit);
    return { ...visit, ...listing.patch };
  }

  /** In the plan's order, each followed by those that it led to. */
  *listings(from = this.#roots): Generator<Listing> {
    for (const listing of from) {
      yield listing;
      yield* this.listings(listing.later);
    }
  }

  /** Call when all listings are settled. A page is in it once, as the first row or link that names it. */
  products(): Target[] {
    const targets = new Map<string, Target>();
    const add = (target: Target): void => {
      const key = targetKey(target);
      if (!targets.has(key)) targets.set(key, target);
    };
    for (const target of this.#plan.starts) if (!isListing(target)) add(target);
    for (const {
      target: { kind, columns },
      links,
    } of this.listings())
      for (const url of links)
        add({ url, kind: kind === "sitemap" ? "mapped" : "followed", ...(columns && { columns }) });
    this.#requireMappedPages();
    if (!this.#queue.some(({ chain }) => chain.hasSecondPage))
      for (const [listing, doubt] of this.#doubts) listing.patch = doubt;
    return [...targets.values()];
  }

  #settlePage(listing: Listing, visit: Visit): void {
    const { target, chain, first = listing } = listing;
    const { next: paging, request } = this.#spec.source ?? {};
    const { patch, next, doubt } = chain.advance(visit, () => countedUrl(target.url, paging ?? {}, request?.body));
    if (doubt) this.#doubts.set(listing, doubt);
    const onward =
      next === undefined
        ? undefined
        : { url: next, kind: target.kind, continued: true as const, columns: target.columns };
    // A next page that is another start URL is read anyway, so `max_pages` has not cut anything off.
    const joinsAnother = onward !== undefined && this.#known.has(targetKey(onward));
    listing.patch = joinsAnother && patch?.failure ? { unfollowed: undefined } : patch;
    listing.links = { ...visit, ...listing.patch }.follow ?? [];
    if (onward && !listing.patch?.failure) this.#add(onward, first.later, first);
  }

  #settleSitemap(listing: Listing, { url, outcome, follow = [], sitemaps = [] }: Visit): void {
    const totals = this.#sitemaps;
    const kind = this.#plan.sitemapLeadsTo;
    if (outcome === "gone") totals.lost.push(url);
    else if (outcome !== "ok") totals.hasFailed = true;
    totals.count += sitemaps.length;
    totals.pages += follow.length;
    if (totals.count > LIMITS.sitemaps || totals.pages > LIMITS.sitemapPages) {
      const message =
        totals.count > LIMITS.sitemaps
          ? `the site has more than ${LIMITS.sitemaps} sitemaps; narrow them with \`source.sitemap.within\``
          : `the sitemaps list more than ${LIMITS.sitemapPages} pages; narrow them with \`source.sitemap.match\``;
      listing.patch = { outcome: "over_limit", failure: { category: "over_limit", url, message } };
      this.#taken = this.#queue.length;
      return;
    }
    for (const child of sitemaps) this.#add({ url: child, kind: "sitemap" }, listing.later);
    if (isListing({ kind })) for (const page of follow) this.#add({ url: page, kind }, listing.later);
    else listing.links = follow;
  }

  /**
   * Sitemaps that list no page at all count as a failure: more likely they moved, or `match` no longer fits, than the
   * shop closed.
   */
  #requireMappedPages(): void {
    const { pages, lost, hasFailed } = this.#sitemaps;
    const root = this.#roots.find(({ target }) => target.kind === "sitemap");
    if (!root || pages > 0 || hasFailed) return;
    const cause = lost.length > 0 ? `${plural(lost.length, "sitemap is", "sitemaps are")} not there, and ` : "";
    const message = `${cause}no page is listed that \`source.sitemap\` and \`source.allow\` let through`;
    root.patch ??= { failure: { category: "invalid_sitemap", url: lost[0] ?? root.target.url, message } };
  }

  #add(target: Target, into: Listing[], first?: Listing): void {
    const key = targetKey(target);
    if (this.#known.has(key)) return;
    this.#known.add(key);
    const listing = { target, first, chain: first?.chain ?? new Chain(this.#spec.source?.next), later: [], links: [] };
    into.push(listing);
    this.#queue.push(listing);
  }
}
