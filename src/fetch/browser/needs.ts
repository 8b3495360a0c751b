import type { FetchFailureCategory } from "../../model/fetch.ts";
import { quote } from "../../model/text.ts";
import { FetchError } from "../failure.ts";

/** A script or a data request: what a value on the page may be waiting for. */
export interface NeededRequest {
  url: URL;
  body: string | null;
  isData: boolean;
  /** It goes to one of the shop's own hosts. */
  isOwn: boolean;
  askedAt: number;
  endedAt?: number;
  failure?: FetchError;
}

/** These come and go, so a page that read well yesterday may show its placeholder today. */
const TROUBLE: FetchFailureCategory[] = ["denied", "rate_limited", "server_error", "timeout", "host_backed_off"];
/** What is missing for good is a change of the site. */
const CHANGE: FetchFailureCategory[] = ["gone", "http_error"];
const MAX_NAMED = 8;

/** What one page asked for, and whether it can be read without what it did not get. */
export class Needs {
  readonly #all: NeededRequest[] = [];

  /** A page that asks for the same again, say with a fresh token, is judged by the later answer. */
  add(need: NeededRequest): void {
    for (const earlier of this.#all)
      if (earlier.url.href === need.url.href && earlier.body === need.body) earlier.failure = undefined;
    this.#all.push(need);
  }

  /** When the last of those asked for by this time ended. Other hosts' scripts are not waited for. */
  answeredAt(askedBy: number): number {
    const awaited = this.#all.filter(({ askedAt, isData, isOwn }) => askedAt <= askedBy && (isData || isOwn));
    return Math.max(0, ...awaited.map(({ endedAt = Infinity }) => endedAt));
  }

  /**
   * Why a page that looks ready may show a placeholder. Trackers fail all the time, so the unlikely causes are let
   * pass where `wait_for` was seen to be filled in.
   */
  doubt(wasFilledIn: boolean): FetchError | undefined {
    return this.#blame((need) => !wasFilledIn || isLikelyCause(need));
  }

  /**
   * The failed request that explains a page without a product. Undefined where the site itself seems to have changed.
   * A page that shows one of the spec's markers has run its scripts, so only a likely cause counts against it.
   */
  obstacle(hasMarker: boolean): FetchError | undefined {
    return this.#blame((need) => !isAmong(need, CHANGE) && (isLikelyCause(need) || !(need.isData || hasMarker)));
  }

  #blame(counts: (need: NeededRequest) => boolean): FetchError | undefined {
    const lost = this.#all.filter((need) => need.failure && counts(need));
    const first = lost.find(isLikelyCause) ?? lost[0];
    if (!first?.failure) return undefined;
    const [named, ...others] = new Set([first, ...lost].map(({ url }) => quote(url.origin + url.pathname)));
    const more = others.length > 0 ? ` (as did ${others.slice(0, MAX_NAMED).join(", ")})` : "";
    return new FetchError(
      // The product is not gone because one of its page's requests is.
      isAmong(first, CHANGE) ? "render_error" : first.failure.category,
      `the page asked for ${named}, which failed${more}: ${first.failure.message}; add what no value depends on to \`source.render.skip\``,
    );
  }
}

function isLikelyCause(need: NeededRequest): boolean {
  const isTrouble = isAmong(need, TROUBLE) || need.failure?.details.transient === true;
  return need.isData ? need.isOwn || isTrouble : need.isOwn && isTrouble;
}

function isAmong({ failure }: NeededRequest, categories: FetchFailureCategory[]): boolean {
  return failure !== undefined && categories.includes(failure.category);
}
