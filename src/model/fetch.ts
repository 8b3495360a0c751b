import type { PageInput } from "./page.ts";

/** The `fetch` section of sitespec.yml. */
export interface FetchSettings {
  /** Allow host names that resolve to private addresses. Link-local addresses are always refused. */
  allow_private_addresses?: boolean;
}

export type FetchFailureCategory =
  | "timeout"
  | "connection"
  | "rate_limited"
  | "server_error"
  | "http_error"
  | "denied"
  | "gone"
  | "robots_disallowed"
  | "url_not_allowed"
  | "address_refused"
  | "host_backed_off"
  | "over_limit"
  | "not_stored";

export interface FetchFailure {
  category: FetchFailureCategory;
  url: string;
  message: string;
  status?: number;
}

/** A failure of one page is a result, never an exception. */
export type FetchResult =
  | { ok: true; page: PageInput & { url: string }; status: number; retries: number }
  | { ok: false; failure: FetchFailure; retries: number };

/** Gets one site's pages: over HTTP, with a browser or from fixtures. Rejects only when `signal` aborts. */
export interface Fetcher {
  fetch(url: string, options?: { signal?: AbortSignal }): Promise<FetchResult>;
}
