import type { FetchAttempt, FetchedPage, Fetcher, FetchOptions } from "../model/fetch.ts";
import type { SiteClient } from "./client.ts";
import { headerOf, type Reply } from "./exchange.ts";
import { asFetchError, FetchError } from "./failure.ts";

export type Loaded = Omit<FetchedPage, "source"> & { status: number };

/** One way to get a page. Throws `FetchError`. */
export type Load = (url: string, options: FetchOptions) => Promise<Loaded>;

export function pageFetcher(load: Load): Fetcher {
  return {
    async fetch(url, options = {}) {
      let retries = 0;
      const onAttempt = (attempt: FetchAttempt): void => {
        if (attempt.retryInMs !== undefined) retries++;
        options.onAttempt?.(attempt);
      };
      try {
        options.signal?.throwIfAborted();
        const { status, ...page } = await load(url, { signal: options.signal, onAttempt });
        return { ok: true, page: { source: url, ...page }, status, retries };
      } catch (error) {
        options.signal?.throwIfAborted();
        return { ok: false, failure: asFetchError(error).toFailure(url), retries };
      }
    },
  };
}

export function overHttp(client: SiteClient): Load {
  return async (url, options) => {
    const reply = await client.request({ url, ...options });
    const { status, body } = reply;
    // Read as a page, half of one could give half a price, and none could give an `absent_means`.
    if (status === 206 || body.length === 0)
      throw new FetchError("http_error", `HTTP ${status} without a whole page`, { status });
    return loadedFrom(reply);
  };
}

export function loadedFrom(reply: Reply): Loaded {
  return { url: reply.url.href, status: reply.status, bytes: reply.body, contentType: headerOf(reply, "content-type") };
}
