/** Where the monitor finds pages, and how it asks for them. */
export interface SourceRules extends Pace {
  /** Pages to fetch: product pages, or listings. */
  urls?: string[];
  /** A file with a `url` column, or one URL a line, relative to the folder that holds `schemas/`. Other columns travel to the export. */
  urls_file?: string;
  /** A sitemap that lists the pages. */
  sitemap?: Sitemap;
  /** Treat the URLs as listings that link to detail pages, and read the records from those. */
  follow?: Links;
  /** How a listing leads to its next page. */
  next?: NextPage;
  /** What may be fetched. Default: `site`, its subdomains, and the origins that `urls` and `urls_file` name. */
  allow?: Allow;
  /** How the listed pages and their next pages are asked for, where that is no plain GET. */
  request?: PageRequest;
  /** Fetched first, in order, as to choose a store or a currency. The cookies that they set last for the site's run. */
  before?: (string | FirstRequest)[];
  /** The encoding of the pages, such as `windows-1252`, for a shop that names the wrong one. */
  charset?: string;
  /**
   * `false` always asks for whole pages, for a shop that answers "not modified" when its prices have changed.
   * @default true
   */
  conditional?: boolean;
  /** Request headers, such as `Accept-Language`. A secret is written `{ env: SITESPEC_NAME }`. */
  headers?: Record<string, string | SecretReference>;
  /**
   * The environment variable that holds the URL of an HTTP proxy for all of this site's requests.
   * @pattern ^SITESPEC_[A-Z0-9_]+$
   */
  proxy_env?: string;
  /** `SITESPEC_*` environment variables whose values the plugin's `fetch` hook is given, such as a signing key. */
  plugin_secrets?: SecretName[];
  /** Whether failing pages are kept as drift evidence. By default they are, unless they were fetched with a secret. */
  keep_evidence?: boolean;
  /** Fetch with a headless browser. */
  render?: Render;
}

export interface Pace {
  /**
   * Requests a minute, at most. With `min_interval_s`, the stricter holds. Default: one request a second.
   * @exclusiveMinimum 0
   */
  max_rpm?: number;
  /**
   * Seconds between requests, at least.
   * @minimum 0
   */
  min_interval_s?: number;
  /**
   * Requests in flight to the host, at most. The pace still holds. Default: 2, or 1 with `render`.
   * @asType integer
   * @minimum 1
   * @maximum 32
   */
  concurrency?: number;
}

export interface Sitemap {
  /** A sitemap or an index of sitemaps, compressed or not. Default: those that the site's robots.txt names. */
  url?: string;
  /** A regular expression: only the pages whose URL holds a match are read. */
  match?: string;
  /** A regular expression: of the sitemaps that an index names, only those whose URL holds a match are read. */
  within?: string;
}

export interface PageRequest {
  /** Default: `POST` where there is a body. */
  method?: "GET" | "POST";
  /** An object is sent as JSON. Text is sent as it is: as a form, unless it is JSON or `headers` names a Content-Type. */
  body?: string | Record<string, unknown>;
}

export interface FirstRequest extends PageRequest {
  /** What to ask for. */
  url: string;
}

export interface Links {
  /** A CSS selector for the links. */
  selector?: string;
  /**
   * The attribute that holds the URL.
   * @default "href"
   */
  attribute?: string;
  /** Instead of `selector`: a JSONPath into a JSON response. */
  path?: string;
}

export interface NextPage extends Links {
  /** Instead of `selector`: the reply's header that names the next page. `Link` is read by RFC 8288. */
  header?: string;
  /** The parameter, in the URL or in `request.body`, that takes the cursor which was found. Alone, it is a page number, and counts up. */
  param?: string;
  /**
   * By how much `param` counts up. Above 1 it is an offset, and starts from 0.
   * @default 1
   * @asType integer
   * @minimum 1
   */
  step?: number;
  /**
   * Pages to read from one start URL, at most. Reaching it with pages left blocks the run.
   * @default 50
   * @asType integer
   * @minimum 1
   */
  max_pages?: number;
}

export interface Allow {
  /** URL schemes. */
  schemes?: ("http" | "https")[];
  /** Host names, with a port where it is not the scheme's own. `*.shop.example` matches subdomains. */
  hosts?: string[];
  /** Path prefixes. */
  paths?: string[];
}

export interface SecretReference {
  /**
   * The environment variable that holds the value.
   * @pattern ^SITESPEC_[A-Z0-9_]+$
   */
  env: string;
}

/** @pattern ^SITESPEC_[A-Z0-9_]+$ */
export type SecretName = string;

export interface Render {
  /** A CSS selector that matches once the page is ready, as a `page.require` marker does. Default: wait until the page makes no more requests. */
  wait_for?: string;
  /** Requests of the page that are not made: those whose URL holds one of these texts, such as `/recommendations`. */
  skip?: string[];
}

const RESERVED_HEADER =
  /^(user-agent|host|accept-encoding|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|proxy-.*|sec-ch-ua.*)$/i;

/** sitespec sets these itself: they identify the client, or control the connection. No spec, plugin or page may. */
export function isReservedHeader(name: string): boolean {
  return RESERVED_HEADER.test(name);
}
