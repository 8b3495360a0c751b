import { type UrlPolicy, urlPolicy } from "../extract/url-policy.ts";
import { quote } from "../model/text.ts";
import type { Spec } from "../spec/spec.ts";
import { resolveUrl } from "../values/url.ts";
import { spellsOutLocal } from "./addresses.ts";
import { type Cookies, joinCookies } from "./cookies.ts";
import { type Credentials, readCredentials, standardProxy } from "./credentials.ts";
import { FetchError } from "./failure.ts";
import type { Hop } from "./redirect.ts";
import type { OriginRoute } from "./transport.ts";

/** A page obeys all of `source.allow`; a sitemap, its hosts; robots.txt and what a page loads in the browser, none of it. */
export type Purpose = "page" | "sitemap" | "robots" | "resource";

const ACCEPT = "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8";

/** Where one spec's requests may go, by which route, and what they carry there. */
export class SiteAccess {
  readonly credentials: Credentials;
  readonly #specPolicy: UrlPolicy;
  readonly #policy: UrlPolicy;

  /** A local URL among `typedUrls` counts as the spec's own, but gets none of its secrets. */
  constructor(spec: Spec, typedUrls: string[] = []) {
    const local = typedUrls.flatMap((text) => resolveUrl(text) ?? []).filter(spellsOutLocal);
    const listedOrigins = [...(spec.listedOrigins ?? []), ...local.map(({ origin }) => origin)];
    this.credentials = readCredentials(spec.source);
    this.#specPolicy = urlPolicy(spec);
    this.#policy = urlPolicy({ ...spec, listedOrigins });
  }

  isOwn(url: URL): boolean {
    return this.#policy.allowsOrigin(url);
  }

  check(url: URL, purpose: Purpose, redirected: boolean): void {
    if (purpose === "page" || purpose === "sitemap") checkAllowed(this.#policy, url, purpose, redirected);
  }

  route(url: URL, allowPrivate = false): OriginRoute {
    const proxy = this.credentials.proxy || standardProxy(url);
    return { proxy, allowPrivate: allowPrivate || (this.#policy.isNamed(url) && spellsOutLocal(url)) };
  }

  headers({ url, headers: own, atHome }: Hop, cookies: Cookies, userAgent: string): Record<string, string> {
    const { plain, confidential } = this.credentials;
    // A link on a page must not be able to move a secret from HTTPS to plain text.
    const trusted =
      atHome && this.#specPolicy.allowsOrigin(url) && (url.protocol === "https:" || this.#specPolicy.isNamed(url));
    const headers: Record<string, string> = {
      accept: ACCEPT,
      ...(this.isOwn(url) && plain),
      ...(trusted && confidential),
      ...own,
      "accept-encoding": "gzip, br",
      "user-agent": userAgent,
    };
    const cookie = cookies.header(url, joinCookies(own.cookie, trusted ? confidential.cookie : undefined));
    return cookie ? { ...headers, cookie } : headers;
  }
}

export function parseTarget(text: string): URL {
  const url = resolveUrl(text);
  if (!url) throw new FetchError("url_not_allowed", `${quote(text)} is not an http(s) URL`);
  return url;
}

export function checkAllowed(policy: UrlPolicy, url: URL, purpose: Purpose = "page", redirected = false): void {
  const refuse = (what: string, problem: string): never => {
    const subject = redirected ? `it redirects to ${quote(what)}, which` : quote(what);
    throw new FetchError("url_not_allowed", `${subject} ${problem}`);
  };
  if (url.username || url.password) refuse(url.origin, "has a password in its URL; use a secret in `source.headers`");
  if (!policy.allowsOrigin(url)) refuse(url.origin, "is not among the hosts and schemes of `site` and `source.allow`");
  if (purpose === "page" && !policy.allows(url)) refuse(url.pathname, "is outside `source.allow.paths`");
}
