import { quote } from "../model/text.ts";
import { resolveUrl } from "../values/url.ts";
import { headerOf, type Outgoing, type Reply } from "./exchange.ts";
import { FetchError } from "./failure.ts";

export const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** One request of a chain of redirects. */
export interface Hop extends Pick<Outgoing, "url" | "method" | "body"> {
  /** The caller's own headers. */
  headers: Record<string, string>;
  /** The chain has not left the origin that was first asked, so credentials may go along. */
  atHome: boolean;
  /** What this host has set during the chain. Many shops redirect until they get a region cookie back. */
  cookies: string[];
}

/** Undefined where the reply is no redirect. */
export function nextHop(hop: Hop, reply: Reply): Hop | undefined {
  const location = REDIRECTS.has(reply.status) ? headerOf(reply, "location") : undefined;
  if (location === undefined) return undefined;
  // Headers arrive as Latin-1, but browsers read the raw bytes of a Location as UTF-8.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const url = resolveUrl(escaped, hop.url.href);
  if (!url) throw new FetchError("url_not_allowed", `it redirects to ${quote(location)}, which is not an http(s) URL`);
  const atHome = hop.atHome && url.origin === hop.url.origin;
  const keepsMethod = reply.status >= 307 || hop.method === "HEAD";
  if (!atHome && keepsMethod && hop.body !== undefined)
    throw new FetchError("url_not_allowed", `it redirects a request's body to another origin, ${quote(url.origin)}`);
  return {
    url,
    method: keepsMethod ? hop.method : "GET",
    body: keepsMethod ? hop.body : undefined,
    headers: atHome ? hop.headers : {},
    atHome,
    cookies: url.host === hop.url.host ? [...hop.cookies, ...setCookies(reply)] : [],
  };
}

export function setCookies({ headers }: Reply): string[] {
  return [headers["set-cookie"] ?? []].flat();
}

/** The cookies that were given win over the shop's: they are how a spec chooses its region. */
export function cookieHeader(set: string[], given = ""): string {
  const pairs = [...set.map((cookie) => cookie.split(";", 1)[0] ?? ""), ...given.split(";")].map((pair) => pair.trim());
  return [...new Map(pairs.filter(Boolean).map((pair) => [pair.split("=", 1)[0], pair])).values()].join("; ");
}
